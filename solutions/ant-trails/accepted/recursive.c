// A tunnel with s chambers beyond it is on s * (n - s) trails. On a path, the search goes 200,000 calls deep.
#include <stdio.h>

enum { MOST = 200001 };

static int n, first[MOST], next[2 * MOST], target[2 * MOST], length[2 * MOST];
static long long total;

static int chambers_from(int chamber, int parent) {
  int count = 1;
  for (int exit = first[chamber]; exit; exit = next[exit]) {
    if (target[exit] == parent) continue;
    int beyond = chambers_from(target[exit], chamber);
    total += (long long)length[exit] * beyond * (n - beyond);
    count += beyond;
  }
  return count;
}

int main(void) {
  scanf("%d", &n);
  for (int exit = 1; exit < 2 * n - 1; exit += 2) {
    scanf("%d %d %d", &target[exit + 1], &target[exit], &length[exit]);
    length[exit + 1] = length[exit];
    next[exit] = first[target[exit + 1]], first[target[exit + 1]] = exit;
    next[exit + 1] = first[target[exit]], first[target[exit]] = exit + 1;
  }
  chambers_from(1, 0);
  printf("%lld\n", total);
}
