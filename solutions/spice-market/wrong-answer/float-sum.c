// Adds up the prices in single precision, which is too coarse for many sacks.
#include <stdio.h>
#include <stdlib.h>

static struct sack { double weight, price; } sacks[100000];

static int by_rate(const void *first, const void *second) {
  const struct sack *a = first, *b = second;
  double rate_a = a->price / a->weight, rate_b = b->price / b->weight;
  return (rate_a < rate_b) - (rate_a > rate_b);
}

int main(void) {
  int cases, n;
  for (scanf("%d", &cases); cases > 0; cases--) {
    double room;
    scanf("%d %lf", &n, &room);
    for (int i = 0; i < n; i++) scanf("%lf %lf", &sacks[i].weight, &sacks[i].price);
    qsort(sacks, n, sizeof *sacks, by_rate);
    float earned = 0;
    for (int i = 0; i < n && room > 0; i++) {
      earned += sacks[i].price * (room < sacks[i].weight ? room / sacks[i].weight : 1);
      room -= sacks[i].weight;
    }
    printf("%.7f\n", earned);
  }
}
