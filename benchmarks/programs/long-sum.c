// Adds up N numbers. With TOTAL defined as int, it overflows.
#include <stdio.h>

#ifndef TOTAL
#define TOTAL long long
#endif

static long long next(void) {
  long long value = 0;
  for (int digit; (digit = getchar_unlocked()) >= '0';) value = 10 * value + digit - '0';
  return value;
}

int main(void) {
  TOTAL total = 0;
  for (long long left = next(); left > 0; left--) total += next();
  printf("%lld\n", (long long)total);
}
