// testlib's patterns. They are no regular expressions: a group can only end one, and matching never steps back.
#pragma once
#include <bitset>

#include "maxn-tracer.h"

namespace tracer {
using std::string;
using std::vector;

const long long UNBOUNDED = INT_MAX;

/** One class of characters, repeated. */
struct Atom {
  std::bitset<256> members;
  bool isNegated = false;
  long long least = 1, most = 1;
  /** The members that may be drawn, lower case first. */
  string letters;
};

struct Alternative {
  vector<Atom> atoms;
  long long shortest = 0, longest = 0;
};

struct Pattern {
  vector<Alternative> alternatives;
  long long shortest = UNBOUNDED, longest = 0;
  /** It doesn't list the characters that it takes. */
  bool isOpen = false;
  /** Its alternatives are words of fixed lengths, so one is chosen and no length is. */
  bool isChoice = true;
};

inline string lettersOf(const std::bitset<256> &members) {
  string letters;
  for (int code = 'a'; code <= 'z'; code++)
    if (members[code]) letters += char(code);
  for (int code = '!'; code <= '~'; code++)
    if (members[code] && !islower(code)) letters += char(code);
  return members[' '] ? letters + ' ' : letters;
}

class PatternReader {
 public:
  explicit PatternReader(const string &source) {
    for (size_t at = 0; at < source.size(); at++) {
      bool isEscaped = source[at] == '\\' && at + 1 < source.size();
      if (isEscaped || source[at] != ' ') symbols.push_back({source[at += isEscaped], isEscaped});
    }
  }

  Pattern read() {
    Pattern pattern;
    add(pattern, {}, 0, symbols.size());
    return pattern;
  }

 private:
  struct Symbol {
    char letter;
    bool isEscaped;
  };
  vector<Symbol> symbols;

  bool is(size_t at, char letter) const {
    return at < symbols.size() && !symbols[at].isEscaped && symbols[at].letter == letter;
  }

  void add(Pattern &pattern, Alternative start, size_t at, size_t end) {
    if (at >= end) {
      pattern.shortest = std::min(pattern.shortest, start.shortest);
      pattern.longest = std::max(pattern.longest, start.longest);
      pattern.isChoice &= start.shortest == start.longest;
      return pattern.alternatives.push_back(start);
    }
    size_t firstClose = 0;
    for (size_t place = at, depth = 0; place < end; place++) {
      depth += is(place, '(') - is(place, ')');
      if (is(place, ')') && depth == 0 && !firstClose) firstClose = place;
      if (is(place, '|') && depth == 0) return add(pattern, start, at, place), add(pattern, start, place + 1, end);
    }
    if (is(at, '(') && firstClose == end - 1) return add(pattern, start, at + 1, end - 1);
    Atom atom = readClass(at);
    readCounts(atom, at);
    pattern.isOpen |= atom.isNegated;
    start.shortest += atom.least;
    start.longest = std::min(UNBOUNDED, start.longest + atom.most);
    start.atoms.push_back(atom);
    add(pattern, start, at, end);
  }

  Atom readClass(size_t &at) const {
    Atom atom;
    auto codeAt = [&](size_t place) { return (unsigned char)symbols[place].letter; };
    if (!is(at, '[')) atom.members[codeAt(at)] = true;
    else {
      atom.isNegated = is(++at, '^');
      for (at += atom.isNegated; at < symbols.size() && !is(at, ']'); at++) {
        int first = codeAt(at);
        if (is(at + 1, '-') && at + 2 < symbols.size() && !is(at + 2, ']')) at += 2;
        for (int code = first; code <= codeAt(at); code++) atom.members[code] = true;
      }
      if (atom.isNegated) atom.members.flip();
    }
    at++;
    atom.letters = lettersOf(atom.members);
    return atom;
  }

  void readCounts(Atom &atom, size_t &at) const {
    if (is(at, '?') || is(at, '*')) atom.least = 0;
    if (is(at, '+') || is(at, '*')) atom.most = UNBOUNDED;
    if (is(at, '?') || is(at, '*') || is(at, '+')) at++;
    else if (is(at, '{')) {
      string counts;
      while (++at < symbols.size() && !is(at, '}')) counts += symbols[at].letter;
      at++;
      if (sscanf(counts.c_str(), "%lld,%lld", &atom.least, &atom.most) < 2) atom.most = atom.least;
    }
  }
};

const Pattern *compile(const string &source) {
  static std::map<string, Pattern> known;
  auto found = known.find(source);
  return &(found != known.end() ? found : known.emplace(source, PatternReader(source).read()).first)->second;
}

bool matches(const Pattern *pattern, const string &text) {
  for (const Alternative &alternative : pattern->alternatives) {
    size_t at = 0;
    bool fits = true;
    for (const Atom &atom : alternative.atoms) {
      long long taken = 0;
      while (taken < atom.most && at < text.size() && atom.members[(unsigned char)text[at]]) taken++, at++;
      fits &= taken >= atom.least;
    }
    if (fits && at == text.size()) return true;
  }
  return false;
}
}  // namespace tracer
