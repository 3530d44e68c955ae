// The floor: starts a program again and again with nothing but vfork, exec and wait4.
// Usage: launch-loop RUNS INPUT PROGRAM [ARGUMENT...]. Prints the last run's CPU time (ms) and peak memory (KiB).
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
  if (argc < 4) return 2;
  int report = dup(1);
  if (dup2(open(argv[2], O_RDONLY), 0) < 0 || dup2(open("/dev/null", O_WRONLY), 1) < 0) return 2;
  struct rusage used = {0};
  for (int runs = atoi(argv[1]); runs > 0; runs--) {
    lseek(0, 0, SEEK_SET);
    pid_t child = vfork();
    if (child == 0) {
      execv(argv[3], argv + 3);
      _exit(127);
    }
    int status;
    if (wait4(child, &status, 0, &used) < 0 || status != 0) return 1;
  }
  long microseconds = (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000 + used.ru_utime.tv_usec + used.ru_stime.tv_usec;
  dprintf(report, "%.3f %ld\n", (double)microseconds / 1000, used.ru_maxrss);
  return 0;
}
