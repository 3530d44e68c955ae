// Takes the lower chamber of every tunnel for the one nearer to chamber 1.
#include <stdio.h>

static int parent[200001], length[200001], below[200001];

int main(void) {
  int n;
  scanf("%d", &n);
  for (int tunnel = 1, one, other, given; tunnel < n; tunnel++) {
    scanf("%d %d %d", &one, &other, &given);
    int child = one > other ? one : other;
    parent[child] = one + other - child, length[child] = given;
  }
  long long total = 0;
  for (int chamber = n; chamber > 1; chamber--) {
    int beyond = below[chamber] + 1;
    total += (long long)length[chamber] * beyond * (n - beyond);
    below[parent[chamber]] += beyond;
  }
  printf("%lld\n", total);
}
