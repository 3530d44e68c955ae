// Breadth-first search from each cell: the shortest paths of three steps are the I, L and S shapes.
// The T and the square are no such path, so they are tried apart.
#include <algorithm>
#include <cstdio>
using namespace std;

struct Cell { int row, column, steps; };
const struct { int row, column; } STEPS[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

int n, m, board[500][500], sum[500][500];
// One more than the steps that it took to reach a cell, or 0.
short visited[500][500];

bool inside(int row, int column) { return row >= 0 && row < n && column >= 0 && column < m; }
int valueAt(int row, int column) { return inside(row, column) ? board[row][column] : -4000; }

int bestPath(int startRow, int startColumn) {
    Cell queue[25] = {{startRow, startColumn, 0}};
    int size = 1, best = 0;
    visited[startRow][startColumn] = 1;
    sum[startRow][startColumn] = board[startRow][startColumn];
    for (int head = 0; head < size; head++) {
        Cell from = queue[head];
        if (from.steps == 3) {
            best = max(best, sum[from.row][from.column]);
            continue;
        }
        for (auto step : STEPS) {
            int row = from.row + step.row, column = from.column + step.column;
            if (!inside(row, column)) continue;
            if (!visited[row][column]) {
                visited[row][column] = from.steps + 2;
                sum[row][column] = 0;
                queue[size++] = {row, column, from.steps + 1};
            }
            // Several shortest paths can end in one cell, and the first to arrive need not be the best.
            if (visited[row][column] == from.steps + 2)
                sum[row][column] = max(sum[row][column], sum[from.row][from.column] + board[row][column]);
        }
    }
    for (int at = 0; at < size; at++) visited[queue[at].row][queue[at].column] = 0;
    return best;
}

int bestT(int row, int column) {
    int total = board[row][column], least = 1000;
    for (auto step : STEPS) {
        int arm = valueAt(row + step.row, column + step.column);
        total += arm;
        least = min(least, arm);
    }
    return total - least;
}

int square(int row, int column) {
    return board[row][column] + valueAt(row, column + 1) + valueAt(row + 1, column) + valueAt(row + 1, column + 1);
}

int main() {
    scanf("%d %d", &n, &m);
    for (int row = 0; row < n; row++)
        for (int column = 0; column < m; column++) scanf("%d", &board[row][column]);

    int best = 0;
    for (int row = 0; row < n; row++)
        for (int column = 0; column < m; column++)
            best = max({best, bestPath(row, column), bestT(row, column), square(row, column)});
    printf("%d\n", best);
}
