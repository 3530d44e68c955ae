#include <stdio.h>

int main(void) {
  char reply[8];
  scanf("%*d");
  for (int guess = 1;; guess++) {
    printf("%d\n", guess);
    fflush(stdout);
    if (scanf("%7s", reply) != 1 || reply[0] == 'r') break;
  }
}
