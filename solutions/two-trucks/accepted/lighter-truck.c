// Puts each crate on the truck that is lighter so far.
#include <stdio.h>

int main(void) {
  int count;
  long long loads[2] = {0, 0}, weight;
  scanf("%d", &count);
  while (count-- > 0 && scanf("%lld", &weight) == 1) {
    int truck = loads[1] < loads[0];
    loads[truck] += weight;
    printf("%d%c", truck + 1, count > 0 ? ' ' : '\n');
  }
}
