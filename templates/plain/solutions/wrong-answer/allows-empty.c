// Prints 0 where every number is negative.
#include <stdio.h>

int main(void) {
  int n;
  long long value, sum = 0, lowest = 0, best = 0;
  scanf("%d", &n);
  while (n--) {
    scanf("%lld", &value);
    sum += value;
    if (sum < lowest) lowest = sum;
    if (sum - lowest > best) best = sum - lowest;
  }
  printf("%lld\n", best);
}
