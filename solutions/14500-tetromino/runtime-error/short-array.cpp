// Has room for 100 rows and columns, not 500, so reading a large board writes past the end of the stack.
#include <algorithm>
#include <cstdio>

const int SIZE = 100;
const int DOWN[] = {0, 0, 1, -1}, ACROSS[] = {1, -1, 0, 0};
int n, m;

int extend(int board[][SIZE], int row, int column, int cells) {
    int best = cells == 4 ? 0 : -4000;
    for (int side = 0; side < 4 && cells < 4; side++) {
        int r = row + DOWN[side], c = column + ACROSS[side];
        if (r < 0 || r >= n || c < 0 || c >= m || board[r][c] == 0) continue;
        int value = board[r][c];
        board[r][c] = 0;
        best = std::max(best, value + extend(board, r, c, cells + 1));
        if (cells == 2) best = std::max(best, value + extend(board, row, column, cells + 1));
        board[r][c] = value;
    }
    return best;
}

int main() {
    int board[SIZE][SIZE];
    std::scanf("%d %d", &n, &m);
    for (int row = 0; row < n; row++)
        for (int column = 0; column < m; column++) std::scanf("%d", &board[row][column]);

    int best = 0;
    for (int row = 0; row < n; row++)
        for (int column = 0; column < m; column++) {
            int value = board[row][column];
            board[row][column] = 0;
            best = std::max(best, value + extend(board, row, column, 1));
            board[row][column] = value;
        }
    std::printf("%d\n", best);
}
