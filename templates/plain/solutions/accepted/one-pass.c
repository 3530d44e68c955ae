#include <stdio.h>

int main(void) {
  int n;
  long long value, ending_here = 0, best = -1000000000;
  scanf("%d", &n);
  while (n--) {
    scanf("%lld", &value);
    ending_here = (ending_here > 0 ? ending_here : 0) + value;
    if (ending_here > best) best = ending_here;
  }
  printf("%lld\n", best);
}
