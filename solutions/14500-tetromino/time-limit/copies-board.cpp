// A right depth-first search that takes the board by value, and so copies it at every step.
#include <bits/stdc++.h>
using namespace std;
using Board = vector<vector<int>>;

const int DOWN[] = {0, 0, 1, -1}, ACROSS[] = {1, -1, 0, 0};
int n, m, best;

void take(Board board, int row, int column, int cells, int sum, int lastRow, int lastColumn) {
    sum += exchange(board[row][column], 0);
    if (++cells == 4) {
        best = max(best, sum);
        return;
    }
    auto extendFrom = [&](int fromRow, int fromColumn) {
        for (int side = 0; side < 4; side++) {
            int r = fromRow + DOWN[side], c = fromColumn + ACROSS[side];
            if (r >= 0 && r < n && c >= 0 && c < m && board[r][c]) take(board, r, c, cells, sum, row, column);
        }
    };
    extendFrom(row, column);
    if (cells == 3) extendFrom(lastRow, lastColumn);
}

int main() {
    cin >> n >> m;
    Board board(n, vector<int>(m));
    for (auto& row : board)
        for (int& value : row) cin >> value;
    for (int row = 0; row < n; row++)
        for (int column = 0; column < m; column++) take(board, row, column, 0, 0, row, column);
    cout << best << '\n';
}
