// Tries all 19 shapes at every cell. The board has a margin of zeros, and a piece that reaches into it
// never wins: what it covers on the board is part of some piece that fits.
#include <stdio.h>

static const int SHAPES[19][4][2] = {
    {{0, 0}, {0, 1}, {0, 2}, {0, 3}},  // I
    {{0, 0}, {1, 0}, {2, 0}, {3, 0}},  // I
    {{0, 0}, {0, 1}, {1, 0}, {1, 1}},  // O
    {{0, 0}, {0, 1}, {0, 2}, {1, 1}},  // T
    {{0, 1}, {1, 0}, {1, 1}, {2, 1}},  // T
    {{0, 1}, {1, 0}, {1, 1}, {1, 2}},  // T
    {{0, 0}, {1, 0}, {1, 1}, {2, 0}},  // T
    {{0, 1}, {0, 2}, {1, 0}, {1, 1}},  // S
    {{0, 0}, {1, 0}, {1, 1}, {2, 1}},  // S
    {{0, 0}, {0, 1}, {1, 1}, {1, 2}},  // Z
    {{0, 1}, {1, 0}, {1, 1}, {2, 0}},  // Z
    {{0, 0}, {1, 0}, {2, 0}, {2, 1}},  // L
    {{0, 0}, {0, 1}, {0, 2}, {1, 0}},  // L
    {{0, 0}, {0, 1}, {1, 1}, {2, 1}},  // L
    {{0, 2}, {1, 0}, {1, 1}, {1, 2}},  // L
    {{0, 1}, {1, 1}, {2, 0}, {2, 1}},  // J
    {{0, 0}, {1, 0}, {1, 1}, {1, 2}},  // J
    {{0, 0}, {0, 1}, {1, 0}, {2, 0}},  // J
    {{0, 0}, {0, 1}, {0, 2}, {1, 2}},  // J
};

static int board[503][503];

int main(void) {
    int n, m, best = 0;
    scanf("%d %d", &n, &m);
    for (int row = 0; row < n; row++)
        for (int column = 0; column < m; column++) scanf("%d", &board[row][column]);

    for (int row = 0; row < n; row++)
        for (int column = 0; column < m; column++)
            for (int shape = 0; shape < 19; shape++) {
                int sum = 0;
                for (int cell = 0; cell < 4; cell++)
                    sum += board[row + SHAPES[shape][cell][0]][column + SHAPES[shape][cell][1]];
                if (sum > best) best = sum;
            }
    printf("%d\n", best);
}
