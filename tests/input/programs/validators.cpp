// Many small validators in one program, to compile only once. `--testset NAME` chooses among them.
#include "maxn-tracer.h"
using namespace std;

static int root(vector<int> &parent, int vertex) {
  return parent[vertex] == vertex ? vertex : parent[vertex] = root(parent, parent[vertex]);
}

static void list() {
  int n = inf.readInt(1, 2000, "n");
  inf.readEoln();
  inf.readInts(n, -1000000000, 1000000000, "a");
  inf.readEoln();
}

static void permutation() {
  int n = inf.readInt(1, 2000, "n");
  inf.readEoln();
  vector<int> p = inf.readInts(n, 1, n, "p");
  inf.readEoln();
  ensure(int(set<int>(p.begin(), p.end()).size()) == n);
}

static void sorted() {
  int n = inf.readInt(1, 2000, "n"), previous = 0;
  inf.readEoln();
  for (int at = 0; at < n; at++) {
    int x = inf.readInt(1, 1000000, "x");
    inf.readEoln();
    ensuref(x > previous, "not rising");
    previous = x;
  }
}

static int readTree() {
  int n = inf.readInt(2, 2000, "n");
  inf.readEoln();
  vector<int> parent(n + 1);
  for (int vertex = 1; vertex <= n; vertex++) parent[vertex] = vertex;
  for (int at = 1; at < n; at++) {
    int u = root(parent, inf.readInt(1, n, "u"));
    inf.readSpace();
    int v = root(parent, inf.readInt(1, n, "v"));
    inf.readEoln();
    ensuref(u != v, "a cycle");
    parent[u] = v;
  }
  return n;
}

static void tree() { readTree(); }

static void maze() {
  int rows = inf.readInt(1, 5000, "R");
  inf.readSpace();
  int columns = inf.readInt(2, 5000, "C"), starts = 0;
  inf.readEoln();
  ensuref(rows * columns <= 10000, "too many cells");
  for (int row = 0; row < rows; row++) {
    string line = inf.readLine("[.#S]+", "row");
    ensure(int(line.size()) == columns);
    starts += count(line.begin(), line.end(), 'S');
  }
  ensuref(starts == 1, "there are %d starts", starts);
}

static void cases() {
  int t = inf.readInt(1, 500, "T"), total = 0;
  inf.readEoln();
  while (t--) {
    int n = inf.readInt(1, 2000, "n");
    inf.readEoln();
    ensuref((total += n) <= 2000, "the sum of n is too large");
    inf.readInts(n, 0, 9, "digit");
    inf.readEoln();
  }
}

static void sentinel() {
  for (;;) {
    int n = inf.readInt(0, 300, "n");
    inf.readEoln();
    if (n == 0) return;
    inf.readInts(n, 1, 99, "a");
    inf.readEoln();
  }
}

static void queries() {
  int n = inf.readInt(1, 1000, "n");
  inf.readSpace();
  int q = inf.readInt(1, 500, "q");
  inf.readEoln();
  while (q--) {
    string kind = inf.readToken("add|ask", "kind");
    inf.readSpace();
    int left = inf.readInt(1, n, "l");
    inf.readSpace();
    int right = inf.readInt(1, n, "r");
    inf.readEoln();
    ensure(left <= right);
  }
}

static void treeQueries() {
  int n = readTree(), q = inf.readInt(1, 300, "q");
  inf.readEoln();
  while (q--) {
    inf.readInt(1, n, "a");
    inf.readSpace();
    inf.readInt(1, n, "b");
    inf.readEoln();
  }
}

static void successors() {
  int n = inf.readInt(1, 500, "n");
  inf.readEoln();
  inf.readInts(n, 1, n, "next");
  inf.readEoln();
}

// Its statement would say that they form a tree under 0.
static void parents() {
  int n = inf.readInt(1, 500, "n");
  inf.readEoln();
  inf.readInts(n, 0, n, "parent");
  inf.readEoln();
}

static void roads() {
  int n = inf.readInt(2, 20, "n");
  inf.readSpace();
  int m = inf.readInt(1, 2000, "m");
  inf.readEoln();
  while (m--) {
    int from = inf.readInt(1, n, "from");
    inf.readSpace();
    ensure(inf.readInt(1, n, "to") != from);
    inf.readEoln();
  }
}

static void board() {
  int rows = inf.readInt(1, 5, "R");
  inf.readSpace();
  int columns = inf.readInt(1, 4, "C");
  inf.readEoln();
  for (int row = 0; row < rows; row++) inf.readInts(columns, -1, 1, "cell"), inf.readEoln();
}

static void word() { inf.readLine("[a-z]{1,3000}", "s"); }

static void number() {
  inf.readLong(1LL, 1000000000000000000LL, "N");
  inf.readEoln();
}

static void boundedSum() {
  int n = inf.readInt(1, 2000, "n");
  inf.readEoln();
  long long sum = 0;
  for (int value : inf.readInts(n, 1, 1000000000, "a")) sum += value;
  inf.readEoln();
  ensuref(sum <= INT_MAX, "the sum passes 32 bits");
}

static void uncheckedText() { inf.readLine(); }

static void impossible() {
  int n = inf.readInt(1, 1000000000, "n");
  inf.readEoln();
  ensuref(n < 0, "never");
}

int main(int count, char **arguments) {
  registerValidation(count, arguments);
  map<string, void (*)()> all = {
      {"list", list},         {"permutation", permutation}, {"sorted", sorted},
      {"tree", tree},         {"maze", maze},               {"cases", cases},
      {"sentinel", sentinel}, {"queries", queries},         {"word", word},
      {"number", number},     {"bounded-sum", boundedSum},  {"unchecked-text", uncheckedText},
      {"board", board},       {"successors", successors},   {"tree-queries", treeQueries},
      {"parents", parents},   {"roads", roads},             {"impossible", impossible}};
  all.at(validator.testset())();
  inf.readEof();
}
