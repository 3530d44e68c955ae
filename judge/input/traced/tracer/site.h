// A place in the validator that reads values: what it has read so far, and how it is to draw.
#pragma once
#include <unordered_set>

#include "drawer.h"

namespace tracer {
struct Site;

/** How many values a site is expected to read after each read of `scope`: factor × first × second + third + offset. */
struct Count {
  Site *scope = nullptr, *first = nullptr, *second = nullptr, *third = nullptr;
  long long factor = 0, offset = 1;
};

struct Site {
  int index = 0;
  string key, name;
  const char *kind = "";
  /** The validator states no bounds for it where it is read, or no alphabet. */
  bool isUnbounded = false, hasOpenAlphabet = false;
  /** How many different values it can read, where they are words or single letters. */
  long long choices = 0;
  /** The validator numbered a test case after it was read. */
  bool startsCases = false;

  /** Its value is the number, a string's length, or a decimal without its point. */
  Int last = 0, least = 0, most = 0, lowerBound = 0, upperBound = 0, lastSpan = 0;
  long long reads = 0, cells = 0, lastLine = -1, lastTurn = -1;

  Count count;
  Drawer values, letters, words;
  int digits = 0;
  Atom alphabet;
  vector<string> vocabulary;
  /** Its strings all differ, and `seen` holds them. */
  bool isUnique = false;
  std::unordered_set<Bits> seen;
  /** It reads only what this site has read, which keeps its `history` for that. */
  Site *source = nullptr;
  bool keepsHistory = false;
  vector<string> history;

  /** Given values, which start again when they run out. */
  vector<string> tape;
  /** After this many other values it reads `sentinel`. With a `leader`, it does so when that has just read its own. */
  long long rounds = -1, roundsDone = 0;
  /** The values that it has read since its last sentinel, and the most of those. */
  long long roundsRead = 0, mostRounds = 0;
  string sentinel;
  Site *leader = nullptr;
  bool isAtSentinel = false;
  /** While an input is read, its cells in this range are drawn anew. */
  long long editStart = 0, editEnd = 0;

  long long expected() const {
    auto valueOf = [](const Site *site, Int otherwise) { return site ? clamp(site->last, 0, INT_MAX) : otherwise; };
    Int total = count.factor * valueOf(count.first, 1) * valueOf(count.second, 1) + valueOf(count.third, 0);
    return clamp(total + count.offset, 1, INT_MAX);
  }

  bool isDueForSentinel() {
    isAtSentinel = leader ? leader->isAtSentinel : rounds >= 0 && roundsDone >= rounds;
    roundsDone = isAtSentinel ? 0 : roundsDone + 1;
    return isAtSentinel;
  }
};

inline Bits hashOf(const string &text) {
  Bits hash = 0;
  for (char letter : text) hash = (hash + (unsigned char)letter + 1) * 0x100000001b3ULL;
  return mix(hash);
}
}  // namespace tracer
