// Touches as many megabytes and does as many million steps as its input says, then prints the
// kernel's own figures for itself: CPU time in milliseconds, and peak resident memory in KiB.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int main(void) {
  long megabytes, millions, peak = 0;
  if (scanf("%ld %ld", &megabytes, &millions) != 2) return 1;
  volatile char *block = malloc(megabytes << 20);
  for (long at = 0; at < megabytes << 20; at += 4096) block[at] = 1;
  for (volatile long step = 0; step < millions * 1000000; step++) continue;

  char line[256];
  FILE *status = fopen("/proc/self/status", "r");
  while (status != NULL && fgets(line, sizeof line, status)) sscanf(line, "VmHWM: %ld", &peak);
  // Giving the memory back is part of the work, and would otherwise happen at exit, after the clock is read.
  free((void *)block);
  struct timespec used;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
  printf("%.3f %ld\n", used.tv_sec * 1e3 + used.tv_nsec / 1e6, peak);
}
