#include <stdio.h>

static int position_of[100001];

int main(void) {
  int n, value, first = 0, second = 0;
  scanf("%d", &n);
  for (int at = 1; at <= n; at++) {
    scanf("%d", &value);
    if (position_of[value]) first = position_of[value], second = at;
    position_of[value] = at;
  }
  if (first) printf("%d %d\n", first, second);
  else puts("none");
}
