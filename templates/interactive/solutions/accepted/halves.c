#include <stdio.h>

int main(void) {
  int low = 1, high;
  char reply[8] = "";
  scanf("%d", &high);
  while (reply[0] != 'r') {
    int guess = (low + high) / 2;
    printf("%d\n", guess);
    fflush(stdout);
    if (scanf("%7s", reply) != 1) break;
    if (reply[0] == 'h') low = guess + 1;
    else high = guess - 1;
  }
}
