// Walks along the cable, and runs out of probes.
#include <stdio.h>

int main(void) {
  int section = 0;
  char reply[8] = "live";
  scanf("%*d");
  while (reply[0] == 'l') {
    printf("? %d\n", ++section);
    fflush(stdout);
    scanf("%7s", reply);
  }
  printf("! %d\n", section);
}
