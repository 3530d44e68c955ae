/** As much of testlib's interface as the tests' validators use. It is strict, and compiles at once. */
export const TESTLIB = `#include <stdio.h>
#include <stdlib.h>
#define ensure(condition) ((condition) ? (void)0 : (fputs("not " #condition, stderr), exit(3)))
struct InStream {
  int readInt(int least, int most, const char *) {
    int value, first = getchar();
    ensure(first > ' ' && ungetc(first, stdin) && scanf("%d", &value) == 1 && value >= least && value <= most);
    return value;
  }
  void readSpace() { ensure(getchar() == ' '); }
  void readEoln() { ensure(getchar() == '\\n'); }
  void readEof() { ensure(getchar() == EOF); }
} inf;
void registerValidation(int, char **) {}
`;

/** For a count and then that many numbers. `check` runs at the end, and sees `n`. */
export function listValidator(check = '') {
  return `#include "testlib.h"
int main(int count, char **words) {
  registerValidation(count, words);
  int n = inf.readInt(1, 5000, "n");
  inf.readEoln();
  for (int at = 0; at < n; at++) {
    if (at > 0) inf.readSpace();
    inf.readInt(1, 1000000000, "a");
  }
  inf.readEoln();
  ${check}
  inf.readEof();
}
`;
}

/** Adds up those numbers in C. `twist` runs before the sum is printed, and sees `n`, `a` and `sum`. */
export function listSum(twist = '', type = 'long long') {
  return `#include <stdio.h>
#include <stdlib.h>
#include <time.h>
static void spend(double ms) { while (clock() < ms * (CLOCKS_PER_SEC / 1000)) continue; }
int n, a[5000];
int main(void) {
  ${type} sum = 0;
  scanf("%d", &n);
  for (int at = 0; at < n; at++) scanf("%d", &a[at]), sum += a[at];
  ${twist}
  printf("%lld\\n", (long long)sum);
}
`;
}
