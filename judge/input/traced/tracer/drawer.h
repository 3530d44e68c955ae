// Chooses one value: a texture proposes it, and the rules narrow, force or exclude it.
#pragma once
#include "pattern.h"

namespace tracer {
typedef unsigned long long Bits;

inline Bits mix(Bits bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9ULL;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebULL;
  return bits ^ (bits >> 31);
}

inline Int clamp(Int value, Int least, Int most) { return value < least ? least : value > most ? most : value; }

/** SplitMix64. Only whole numbers are used, so every machine draws the same. */
struct Random {
  Bits state = 0;
  Bits next() { return mix(state += 0x9e3779b97f4a7c15ULL); }
  static Int scaled(Bits bits, Int least, Int most) {
    return least + Int((unsigned __int128)bits * (unsigned __int128)std::min(most - least + 1, Int(1) << 64) >> 64);
  }
  Int between(Int least, Int most) { return scaled(next(), least, most); }
};

/** Where a value stands among those of its list. A row is a line of numbers, or the letters of one string. */
struct Place {
  long long index = -1, expected = 1, row = -1, column = 0, width = 1;
  long long at(bool inRow) const { return inRow ? column : index; }
  long long left(bool inRow) const { return std::max(0LL, (inRow ? width : expected) - at(inRow) - 1); }
  /** Walls leave one corridor, which winds through the whole grid from its first corner to its last. */
  bool isWall() const { return row % 2 == 1 && left(false) >= width && column != (row % 4 == 1 ? width - 1 : 0); }
};

struct Rule {
  virtual ~Rule() {}
  /** Called before each value, be it drawn or given. */
  virtual void begin(const Place &) {}
  virtual bool force(const Place &, Int, Int, Int &) { return false; }
  virtual void narrow(const Place &, Int &, Int &) {}
  virtual bool allows(const Place &, Int) { return true; }
  virtual void note(const Place &, Int) {}
};

enum Texture { UNIFORM, LARGEST, SMALLEST, MIDDLE, EQUAL, FEW, ASCENDING, DESCENDING, PERIODIC, HALVES, COUNTER, SMALL,
               LARGE, EXTREMES, SPARSE, DENSE, NEXT, SLOPE, MAZE, INVERTED_MAZE, TEXTURES };
const char *const TEXTURE_NAMES[] = {"uniform", "largest", "smallest", "middle", "equal", "few", "ascending",
                                     "descending", "periodic", "halves", "counter", "small", "large", "extremes",
                                     "sparse", "dense", "next", "slope", "maze", "inverted-maze"};

struct Drawer {
  Texture texture = SMALL;
  /** With a wish, the value is the nearest to it, or with `isUneven` any up to it. */
  bool hasWish = false, isUneven = false;
  Int wish = 0;
  Random random;
  Bits salt = 0;
  vector<Rule *> rules;
  Place place;

  void seed(Bits bits) { random.state = salt = mix(bits); }

  void advance(bool startsList, bool startsRow) {
    place.index = startsList ? 0 : place.index + 1;
    place.row = startsList ? 0 : place.row + startsRow;
    place.column = startsList || startsRow ? 0 : place.column + 1;
  }

  void begin() {
    for (Rule *rule : rules) rule->begin(place);
  }

  void note(Int value) {
    for (Rule *rule : rules) rule->note(place, value);
  }

  /** A rule that leaves no value is passed over, and the validator then says whether it mattered. */
  void narrow(Int &least, Int &most) {
    for (Rule *rule : rules) {
      Int low = least, high = most;
      rule->narrow(place, low, high);
      if (low <= high) least = low, most = high;
    }
  }

  /** With `letters`, the range is of places in them, and the result is a letter. */
  Int draw(Int least, Int most, const string *letters = nullptr) {
    Int value;
    for (Rule *rule : rules)
      if (rule->force(place, least, most, value)) return letters ? value : clamp(value, least, most);
    if (!letters) narrow(least, most);
    auto valueOf = [&](Int step) { return letters ? Int((*letters)[step]) : step; };
    auto isAllowed = [&](Int step) {
      for (Rule *rule : rules)
        if (!rule->allows(place, valueOf(step))) return false;
      return true;
    };
    Int first = propose(least, most, letters && place.width > 1), step = first;
    if (isAllowed(first)) return valueOf(first);

    int direction = texture == LARGEST || texture == DESCENDING || texture == LARGE || hasWish ? -1 : 1;
    Int mostTries = 16 * std::min(most - least + 1, Int(1) << 21);
    for (Int tries = 0; tries < mostTries; tries++) {
      if (texture == UNIFORM && !hasWish) step = random.between(least, most);
      // Going on from the last value that was taken keeps a list of distinct values linear.
      else step = (tries == NEAR_TRIES ? clamp(lastStep, least, most) : step) + direction;
      step = step < least ? most : step > most ? least : step;
      if (isAllowed(step)) return valueOf(lastStep = step);
    }
    return valueOf(first);
  }

 private:
  static const int NEAR_TRIES = 4;
  Int lastStep = 0;

  Int propose(Int least, Int most, bool inRow) {
    if (hasWish) return isUneven ? random.between(least, clamp(wish, least, most)) : clamp(wish, least, most);
    Int span = most - least;
    long long at = place.at(inRow), last = std::max(1LL, at + place.left(inRow));
    switch (texture) {
      case LARGEST: return most;
      case SMALLEST: return least;
      case MIDDLE: return least + span / 2;
      case EQUAL: return Random::scaled(salt, least, most);
      case FEW: return Random::scaled(mix(salt + random.next() % 3), least, most);
      case ASCENDING: return least + std::min(span, (span + (span < last)) * at / last);
      case DESCENDING: return most - std::min(span, (span + (span < last)) * at / last);
      case PERIODIC: return least + std::min<Int>(span, (at + (inRow ? place.row : 0)) % 2);
      case HALVES: return least + std::min<Int>(span, 2 * at > last);
      case COUNTER: return least + at % (span + 1);
      case SMALL: return random.between(clamp(-2, least, most), clamp(clamp(0, least, most) + 3, least, most));
      case LARGE: return random.between(most - span / 16, most);
      case EXTREMES: return random.next() % 2 ? most : least;
      case SPARSE: return random.next() % 8 ? least : random.between(least, most);
      case DENSE: return random.next() % 8 ? most : random.between(least, most);
      case NEXT: return least + std::min<Int>(span, at + 1);
      // A grid that falls from its first corner, and whose last cell can't be reached downhill.
      case SLOPE: return place.left(false) == 0 ? most : std::max(least, most - place.row - place.column);
      // With three values, the third marks where a search starts.
      case MAZE: return place.isWall() ? least : least + std::min<Int>(span, 1 + (span == 2 && place.index == 0));
      case INVERTED_MAZE: return place.isWall() ? least + std::min<Int>(span, 1) : least;
      default: return random.between(least, most);
    }
  }
};
}  // namespace tracer
