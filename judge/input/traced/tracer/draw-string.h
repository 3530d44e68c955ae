// Draws a string that fits a pattern.
#pragma once
#include "site.h"

namespace tracer {
/** The letters of a class that the site may draw: only those of its own alphabet, if it has one. */
inline const string &lettersFor(const Site &site, const Atom &atom, string &buffer) {
  if (site.alphabet.letters.empty()) return atom.letters;
  for (char letter : site.alphabet.letters)
    if (atom.members[(unsigned char)letter]) buffer += letter;
  return buffer.empty() ? atom.letters : buffer;
}

inline const Alternative &chooseAlternative(Site &site, const Pattern &pattern, long long length) {
  if (pattern.alternatives.size() == 1) return pattern.alternatives[0];
  vector<const Alternative *> fitting;
  for (const Alternative &one : pattern.alternatives)
    if (pattern.isChoice || (one.shortest <= length && length <= one.longest)) fitting.push_back(&one);
  return fitting.empty() ? pattern.alternatives.back() : *fitting[site.words.draw(0, fitting.size() - 1)];
}

inline string drawString(Site &site, const Pattern &pattern, long long length) {
  const Alternative &chosen = chooseAlternative(site, pattern, length);
  length = clamp(length, chosen.shortest, chosen.longest);
  Drawer &letters = site.letters;
  letters.place.width = length;
  letters.place.expected = site.values.place.expected * length;
  long long spare = length - chosen.shortest, room = 0;
  for (const Atom &atom : chosen.atoms) room += atom.most - atom.least;

  string text;
  for (const Atom &atom : chosen.atoms) {
    room -= atom.most - atom.least;
    long long extra = site.words.random.between(std::max(0LL, spare - room), std::min(spare, atom.most - atom.least));
    spare -= extra;
    string buffer;
    const string &choices = lettersFor(site, atom, buffer);
    for (long long left = atom.least + extra; left > 0 && !choices.empty(); left--) {
      letters.advance(text.empty() && site.values.place.index == 0, text.empty());
      letters.begin();
      // Solutions trim and split lines, and statements seldom say whether a space may lead, trail or come twice.
      bool avoidsSpace = text.empty() || text.back() == ' ' || (long long)text.size() == length - 1;
      text += char(letters.draw(0, choices.size() - 1 - (avoidsSpace && choices.size() > 1 && choices.back() == ' '), &choices));
      letters.note(text.back());
    }
  }
  return text;
}

/** Draws again, evenly, until the string is a new one. */
inline string drawNewString(Site &site, const Pattern &pattern, long long length) {
  const int MOST_TRIES = 200;
  if (site.values.place.index == 0) site.seen = std::unordered_set<Bits>();
  Texture texture = site.letters.texture;
  string text = drawString(site, pattern, length);
  site.letters.texture = UNIFORM;
  for (int tries = 1; tries < MOST_TRIES && !site.seen.insert(hashOf(text)).second; tries++)
    text = drawString(site, pattern, length + (site.values.rules.empty() ? tries / 16 : 0));
  site.letters.texture = texture;
  return text;
}
}  // namespace tracer
