// Its table has the S but not the S's mirror image.
#include <algorithm>
#include <cstdio>

const struct { int row, column; } SHAPES[][4] = {
    {{0, 0}, {0, 1}, {0, 2}, {0, 3}},  // I
    {{0, 0}, {1, 0}, {2, 0}, {3, 0}},  // I
    {{0, 0}, {0, 1}, {1, 0}, {1, 1}},  // O
    {{0, 0}, {0, 1}, {0, 2}, {1, 1}},  // T
    {{0, 1}, {1, 0}, {1, 1}, {2, 1}},  // T
    {{0, 1}, {1, 0}, {1, 1}, {1, 2}},  // T
    {{0, 0}, {1, 0}, {1, 1}, {2, 0}},  // T
    {{0, 1}, {0, 2}, {1, 0}, {1, 1}},  // S
    {{0, 0}, {1, 0}, {1, 1}, {2, 1}},  // S
    {{0, 0}, {1, 0}, {2, 0}, {2, 1}},  // L
    {{0, 0}, {0, 1}, {0, 2}, {1, 0}},  // L
    {{0, 0}, {0, 1}, {1, 1}, {2, 1}},  // L
    {{0, 2}, {1, 0}, {1, 1}, {1, 2}},  // L
    {{0, 1}, {1, 1}, {2, 0}, {2, 1}},  // J
    {{0, 0}, {1, 0}, {1, 1}, {1, 2}},  // J
    {{0, 0}, {0, 1}, {1, 0}, {2, 0}},  // J
    {{0, 0}, {0, 1}, {0, 2}, {1, 2}},  // J
};

int board[503][503];

int main() {
    int n, m, best = 0;
    std::scanf("%d %d", &n, &m);
    for (int row = 0; row < n; row++)
        for (int column = 0; column < m; column++) std::scanf("%d", &board[row][column]);

    for (int row = 0; row < n; row++)
        for (int column = 0; column < m; column++)
            for (auto& shape : SHAPES) {
                int sum = 0;
                for (auto cell : shape) sum += board[row + cell.row][column + cell.column];
                best = std::max(best, sum);
            }
    std::printf("%d\n", best);
}
