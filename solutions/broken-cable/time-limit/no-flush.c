// Never flushes, so its first probe stays in the buffer while it waits for the reply.
#include <stdio.h>

int main(void) {
  int first = 1, last;
  char reply[8];
  scanf("%d", &last);
  while (first < last) {
    int middle = first + (last - first) / 2;
    printf("? %d\n", middle);
    scanf("%7s", reply);
    if (reply[0] == 'l') first = middle + 1;
    else last = middle;
  }
  printf("! %d\n", first);
}
