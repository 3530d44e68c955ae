// Sizes its table of path sums for a board of 10,000 by 10,000, and fills all 1.6 GB before it starts.
#include <stdio.h>
#include <string.h>

static int sums[4][10000][10000];

static int larger(int a, int b) { return a > b ? a : b; }

int main(void) {
    int n, m, best = 0;
    memset(sums, 0xc0, sizeof sums);
    scanf("%d %d", &n, &m);
    for (int row = 1; row <= n; row++)
        for (int column = 1; column <= m; column++) scanf("%d", &sums[0][row][column]);

    for (int steps = 1; steps < 4; steps++)
        for (int row = 1; row <= n; row++)
            for (int column = 1; column <= m; column++) {
                int before = larger(sums[steps - 1][row - 1][column], sums[steps - 1][row][column - 1]);
                sums[steps][row][column] = before + sums[0][row][column];
                best = larger(best, sums[steps][row][column]);
            }
    printf("%d\n", best);
}
