// Depth-first search that may branch at its second cell, for the T, and drops a path that can't win.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;

class Main {
    static int[] board, steps;
    static int largest, best;

    // A cell holds 0 while it is taken, as the margin always does.
    static void extend(int from, int cells, int sum) {
        if (sum + (4 - cells) * largest <= best) return;
        if (cells == 4) {
            best = sum;
            return;
        }
        for (int step : steps) {
            int next = from + step, value = board[next];
            if (value == 0) continue;
            board[next] = 0;
            extend(next, cells + 1, sum + value);
            if (cells == 2) extend(from, cells + 1, sum + value);
            board[next] = value;
        }
    }

    static int read(StreamTokenizer in) throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        int n = read(in), m = read(in), width = m + 2;
        board = new int[(n + 2) * width];
        steps = new int[] {-1, 1, -width, width};
        for (int row = 1; row <= n; row++) {
            for (int column = 1; column <= m; column++) {
                board[row * width + column] = read(in);
                largest = Math.max(largest, board[row * width + column]);
            }
        }
        for (int start = 0; start < board.length; start++) {
            int value = board[start];
            if (value == 0) continue;
            board[start] = 0;
            extend(start, 1, value);
            board[start] = value;
        }
        System.out.println(best);
    }
}
