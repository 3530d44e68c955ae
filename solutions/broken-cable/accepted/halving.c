// Probes the middle of the sections that are left.
#include <stdio.h>

int main(void) {
  int first = 1, last;
  char reply[8];
  scanf("%d", &last);
  while (first < last) {
    int middle = first + (last - first) / 2;
    printf("? %d\n", middle);
    fflush(stdout);
    scanf("%7s", reply);
    if (reply[0] == 'l') first = middle + 1;
    else last = middle;
  }
  printf("! %d\n", first);
}
