// Looks through all the sacks for the best one that is left, each time: n^2 steps.
#include <stdio.h>

static double weight[100000], rate[100000];

int main(void) {
  int cases, n;
  for (scanf("%d", &cases); cases > 0; cases--) {
    double room, price, earned = 0;
    scanf("%d %lf", &n, &room);
    for (int i = 0; i < n; i++) scanf("%lf %lf", &weight[i], &price), rate[i] = price / weight[i];
    for (int loaded = 0; loaded < n && room > 0; loaded++) {
      int best = 0;
      for (int i = 1; i < n; i++)
        if (rate[i] > rate[best]) best = i;
      earned += rate[best] * (room < weight[best] ? room : weight[best]);
      room -= weight[best];
      rate[best] = -1;
    }
    printf("%.7f\n", earned);
  }
}
