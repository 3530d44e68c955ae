// Both sides of a conversation. With arguments it is a Kattis interactor, whose input is the number of exchanges.
#include <stdio.h>

static int send_number(int number) { return printf("%d\n", number) > 0 && fflush(stdout) == 0; }

int main(int argc, char **argv) {
  const int is_interactor = argc > 1;
  int count, number;
  if (fscanf(is_interactor ? fopen(argv[1], "r") : stdin, "%d", &count) != 1) return 1;
  if (is_interactor) send_number(count);
  for (int at = 0; at < count; at++) {
    if (!is_interactor) send_number(at);
    if (scanf("%d", &number) != 1 || number != at) return 43;
    if (is_interactor) send_number(number);
  }
  return is_interactor ? 42 : 0;
}
