// Reads N and prints it, after idling for a time that grows as N to the power EXPONENT.
#include <stdio.h>

#ifndef EXPONENT
#define EXPONENT 1
#endif

int main(void) {
  long n;
  if (scanf("%ld", &n) != 1) return 1;
  double steps = 1e8;
  for (int power = 0; power < EXPONENT; power++) steps *= (double)n / 500;
  for (volatile long step = 0; step < (long)steps; step++) continue;
  printf("%ld\n", n);
}
