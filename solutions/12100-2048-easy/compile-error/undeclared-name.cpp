// Declares `largest` and prints `best`.
#include <cstdio>

int main() {
    int tile, largest = 0;
    std::scanf("%*d");
    while (std::scanf("%d", &tile) == 1)
        if (tile > largest) largest = tile;
    std::printf("%d\n", best);
}
