// Skips a board that it has seen before, even if it now has more moves left than it had then.
#include <algorithm>
#include <iostream>
#include <set>
#include <vector>
using namespace std;
using Board = vector<int>;

int n, best;
set<Board> seen;

int indexOf(int direction, int line, int step) {
    if (direction % 2) step = n - 1 - step;
    return direction < 2 ? step * n + line : line * n + step;
}

Board slide(const Board& board, int direction) {
    Board next(n * n);
    for (int line = 0; line < n; line++) {
        int filled = 0, waiting = 0;
        for (int step = 0; step < n; step++) {
            int tile = board[indexOf(direction, line, step)];
            if (tile == 0) continue;
            if (tile == waiting) {
                next[indexOf(direction, line, filled - 1)] *= 2;
                waiting = 0;
            } else {
                next[indexOf(direction, line, filled++)] = waiting = tile;
            }
        }
    }
    return next;
}

void search(const Board& board, int moves) {
    if (!seen.insert(board).second) return;
    best = max(best, *max_element(board.begin(), board.end()));
    if (moves == 0) return;
    for (int direction = 0; direction < 4; direction++) search(slide(board, direction), moves - 1);
}

int main() {
    cin >> n;
    Board board(n * n);
    for (int& tile : board) cin >> tile;
    search(board, 5);
    cout << best << '\n';
}
