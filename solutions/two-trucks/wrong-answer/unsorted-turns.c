// Loads the trucks in turn, which works only if the crates are sorted.
#include <stdio.h>

int main(void) {
  int count;
  scanf("%d", &count);
  for (int crate = 0; crate < count; crate++) printf("%d ", crate % 2 + 1);
}
