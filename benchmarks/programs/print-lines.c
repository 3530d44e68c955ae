// Prints as many lines as its input says, each with a space at its end, so that they are compared token by token.
#include <stdio.h>

int main(void) {
  long count;
  if (scanf("%ld", &count) != 1) return 1;
  while (count-- > 0) fputs("123456789 \n", stdout);
}
