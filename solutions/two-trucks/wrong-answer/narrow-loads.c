// Keeps the loads in 32 bits, where they wrap round.
#include <stdio.h>

int main(void) {
  int count;
  unsigned loads[2] = {0, 0}, weight;
  scanf("%d", &count);
  while (count-- > 0 && scanf("%u", &weight) == 1) {
    int truck = loads[1] < loads[0];
    loads[truck] += weight;
    printf("%d ", truck + 1);
  }
}
