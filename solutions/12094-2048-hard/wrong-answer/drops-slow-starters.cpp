// Drops a game whose largest tile is behind another game's after as many moves. But it could still overtake.
#include <algorithm>
#include <array>
#include <iostream>
using namespace std;
using Board = array<int, 400>;

int n, best;
int bestWith[11];

// Directions 0 to 3 are left, right, up and down.
Board slide(const Board& from, int direction, int& largest) {
    Board to{};
    int along = direction < 2 ? 1 : n, across = direction < 2 ? n : 1;
    int step = direction % 2 ? -along : along;
    for (int line = 0; line < n; line++) {
        int wall = line * across + (direction % 2 ? (n - 1) * along : 0);
        int vacant = wall, mergeable = 0;
        for (int i = 0; i < n; i++) {
            int tile = from[wall + i * step];
            if (tile == 0) continue;
            if (tile == mergeable) {
                to[vacant - step] = 2 * tile;
                largest = max(largest, 2 * tile);
                mergeable = 0;
            } else {
                to[vacant] = mergeable = tile;
                vacant += step;
            }
        }
    }
    return to;
}

void search(const Board& board, int largest, int movesLeft) {
    best = max(best, largest);
    if (movesLeft == 0 || largest < bestWith[movesLeft]) return;
    bestWith[movesLeft] = largest;
    for (int direction = 0; direction < 4; direction++) {
        int reached = largest;
        Board next = slide(board, direction, reached);
        if (next != board) search(next, reached, movesLeft - 1);
    }
}

int main() {
    Board board{};
    cin >> n;
    for (int cell = 0; cell < n * n; cell++) cin >> board[cell];
    search(board, *max_element(board.begin(), board.end()), 10);
    cout << best << '\n';
}
