// Echoes each tile under a long rule, but scanf returns -1 at the end of the input, not 0, so the loop never ends.
#include <stdio.h>
#include <string.h>

int main(void) {
    char rule[2001] = {0};
    memset(rule, '-', 2000);
    int tile, best = 0;
    scanf("%*d");
    while (scanf("%d", &tile)) {
        puts(rule);
        printf("%d\n", tile);
        if (tile > best) best = tile;
    }
    printf("%d\n", best);
}
