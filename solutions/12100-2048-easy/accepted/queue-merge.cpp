// Tries every sequence of five moves, merging each line through a queue.
// It reads once more after its input ends, and prints no final newline.
#include <algorithm>
#include <iostream>
#include <queue>
#include <vector>
using namespace std;
using Board = vector<vector<int>>;

int n;

// The cell of a line that is `step` cells from the wall.
int& cell(Board& board, int direction, int line, int step) {
    if (direction % 2) step = n - 1 - step;
    return direction < 2 ? board[line][step] : board[step][line];
}

void slide(Board& board, int direction) {
    queue<int> tiles;
    for (int line = 0; line < n; line++) {
        for (int step = 0; step < n; step++) {
            int& tile = cell(board, direction, line, step);
            if (tile) tiles.push(tile);
            tile = 0;
        }
        for (int step = 0; !tiles.empty(); step++) {
            int tile = tiles.front();
            tiles.pop();
            if (!tiles.empty() && tiles.front() == tile) {
                tile *= 2;
                tiles.pop();
            }
            cell(board, direction, line, step) = tile;
        }
    }
}

int main() {
    cin >> n;
    Board start(n, vector<int>(n));
    for (auto& row : start)
        for (int& tile : row) cin >> tile;

    int best = 0;
    for (int sequence = 0; sequence < 1024; sequence++) {
        Board board = start;
        for (int move = 0; move < 5; move++) slide(board, sequence >> 2 * move & 3);
        for (auto& row : board) best = max(best, *max_element(row.begin(), row.end()));
    }
    cout << best;
    cin >> n;
}
