// An interactor for both protocols. The input is a mode, which it passes on, and a number to be found.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
  const int is_kattis = argv[argc - 1][strlen(argv[argc - 1]) - 1] == '/';
  const int right = is_kattis ? 42 : 0, wrong = is_kattis ? 43 : 1;
  char mode[4096];
  int secret, guess, guesses = 0;
  fscanf(fopen(argv[1], "r"), "%s %d", mode, &secret);
  if (!strcmp(mode, "slow-host")) usleep(1500000);
  if (!strcmp(mode, "hung-host")) pause();
  printf("%s\n", strcmp(mode, "peek") ? mode : argv[1]);
  fflush(stdout);
  for (int line = 0; !strcmp(mode, "deaf") && line < 30000; line++) printf("%99d\n", line);
  while (scanf("%d", &guess) == 1) {
    guesses++;
    if (!strcmp(mode, "broken-host")) abort();
    if (!strcmp(mode, "wrong-crash")) usleep(50000);
    if (guess < 1) return fprintf(stderr, "%d is too low", guess), wrong;
    puts(guess == secret ? "yes" : "no");
    fflush(stdout);
    if (guess != secret) continue;
    if (!is_kattis) fprintf(fopen(argv[2], "w"), "%d\n", guesses);
    return right;
  }
  return fputs("the output ended too soon", stderr), wrong;
}
