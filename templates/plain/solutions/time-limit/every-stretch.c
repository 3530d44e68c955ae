#include <stdio.h>

static int a[200000];

int main(void) {
  int n;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  long long best = a[0];
  for (int first = 0; first < n; first++) {
    long long sum = 0;
    for (int last = first; last < n; last++) {
      sum += a[last];
      if (sum > best) best = sum;
    }
  }
  printf("%lld\n", best);
}
