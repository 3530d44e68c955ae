// The right answer, after a blank line.
#include <stdio.h>

typedef struct { int cells[20][20]; } Board;

static int n, best;

static void search(Board board, int moves) {
    for (int side = 0; side < 4 && moves > 0; side++) {
        Board slid = {0}, turned = {0};
        for (int row = 0; row < n; row++) {
            int filled = 0, waiting = 0;
            for (int column = 0; column < n; column++) {
                int tile = turned.cells[column][n - 1 - row] = board.cells[row][column];
                if (tile == 0) continue;
                if (tile == waiting) {
                    slid.cells[row][filled - 1] = 2 * tile;
                    if (2 * tile > best) best = 2 * tile;
                    waiting = 0;
                } else {
                    slid.cells[row][filled++] = waiting = tile;
                }
            }
        }
        search(slid, moves - 1);
        board = turned;
    }
}

int main(void) {
    Board board = {0};
    scanf("%d", &n);
    for (int cell = 0; cell < n * n; cell++) {
        int *tile = &board.cells[cell / n][cell % n];
        scanf("%d", tile);
        if (*tile > best) best = *tile;
    }
    search(board, 5);
    printf("\n%d\n", best);
}
