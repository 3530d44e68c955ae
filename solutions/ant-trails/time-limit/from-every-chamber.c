// Walks the whole nest from every chamber: n^2 steps.
#include <stdio.h>

enum { MOST = 200001 };

static int first[MOST], next[2 * MOST], target[2 * MOST], length[2 * MOST];

static unsigned long long distances_from(int chamber, int parent, int distance) {
  unsigned long long sum = distance;
  for (int exit = first[chamber]; exit; exit = next[exit])
    if (target[exit] != parent) sum += distances_from(target[exit], chamber, distance + length[exit]);
  return sum;
}

int main(void) {
  int n;
  scanf("%d", &n);
  for (int exit = 1; exit < 2 * n - 1; exit += 2) {
    scanf("%d %d %d", &target[exit + 1], &target[exit], &length[exit]);
    length[exit + 1] = length[exit];
    next[exit] = first[target[exit + 1]], first[target[exit + 1]] = exit;
    next[exit + 1] = first[target[exit]], first[target[exit]] = exit + 1;
  }
  unsigned long long twice = 0;
  for (int chamber = 1; chamber <= n; chamber++) twice += distances_from(chamber, 0, 0);
  printf("%llu\n", twice / 2);
}
