#include <stdio.h>

int main(void) {
  int n, value, before = 0;
  scanf("%d", &n);
  for (int at = 1; at <= n; at++, before = value) {
    scanf("%d", &value);
    if (value == before) return !printf("%d %d\n", at - 1, at);
  }
  puts("none");
}
