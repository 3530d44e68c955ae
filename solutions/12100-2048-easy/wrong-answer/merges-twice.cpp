// Lets a tile that a merge has just made merge again in the same move: 2 2 4 becomes 8.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;
using Board = vector<vector<int>>;

int n;

Board slideLeft(Board board) {
    for (auto& row : board) {
        vector<int> tiles;
        for (int tile : row) {
            if (tile == 0) continue;
            if (!tiles.empty() && tiles.back() == tile) tiles.back() *= 2;
            else tiles.push_back(tile);
        }
        tiles.resize(n);
        row = tiles;
    }
    return board;
}

Board turn(const Board& board) {
    Board turned = board;
    for (int row = 0; row < n; row++)
        for (int column = 0; column < n; column++) turned[column][n - 1 - row] = board[row][column];
    return turned;
}

int search(Board board, int moves) {
    int best = 0;
    if (moves == 0) {
        for (auto& row : board) best = max(best, *max_element(row.begin(), row.end()));
        return best;
    }
    for (int side = 0; side < 4; side++, board = turn(board)) best = max(best, search(slideLeft(board), moves - 1));
    return best;
}

int main() {
    cin >> n;
    Board board(n, vector<int>(n));
    for (auto& row : board)
        for (int& tile : row) cin >> tile;
    cout << search(board, 5) << '\n';
}
