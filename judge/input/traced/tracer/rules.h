// What drawn values have to obey. Each has a twin in ../learn/, which says whether an input obeys it.
#pragma once
#include <unordered_map>

#include "site.h"

namespace tracer {
struct Range : Rule {
  Int low, high;
  Range(Int low, Int high) : low(low), high(high) {}
  void narrow(const Place &, Int &least, Int &most) override {
    least = std::max(least, low), most = std::min(most, high);
  }
};

/** Leaves room at either end for a later value that has to lie beyond this one. */
struct Inset : Rule {
  Int below, above;
  Inset(Int below, Int above) : below(below), above(above) {}
  void narrow(const Place &, Int &least, Int &most) override { least += below, most -= above; }
};

struct Avoid : Rule {
  Int avoided;
  explicit Avoid(Int avoided) : avoided(avoided) {}
  bool allows(const Place &, Int value) override { return value != avoided; }
};

struct Step : Rule {
  Int step, remainder;
  Step(Int step, Int remainder) : step(step), remainder(remainder) {}
  bool allows(const Place &, Int value) override { return (value - remainder) % step == 0; }
};

/** Compares with the latest value of another site, times a factor and plus an offset. */
struct Relation : Rule {
  Site *other;
  int side;
  Int factor, offset;
  Relation(Site *other, int side, Int factor, Int offset) : other(other), side(side), factor(factor), offset(offset) {}
  void narrow(const Place &, Int &least, Int &most) override {
    if (other->reads == 0) return;
    if (side >= 0) least = std::max(least, factor * other->last + offset);
    if (side <= 0) most = std::min(most, factor * other->last + offset);
  }
};

struct Differs : Rule {
  Site *other;
  explicit Differs(Site *other) : other(other) {}
  bool allows(const Place &, Int value) override { return other->reads == 0 || value != other->last; }
};

/** Added to the latest value of `other`, it stays within that of `total` and an offset. */
struct Fits : Rule {
  Site *other, *total;
  Int offset;
  Fits(Site *other, Site *total, Int offset) : other(other), total(total), offset(offset) {}
  void narrow(const Place &, Int &, Int &most) override {
    most = std::min(most, (total ? total->last : 0) + offset - other->last);
  }
};

/** At most its own index and an offset, as a parent is that comes before its child. */
struct Earlier : Rule {
  Int offset;
  explicit Earlier(Int offset) : offset(offset) {}
  void narrow(const Place &place, Int &least, Int &most) override {
    if (place.index > 0) least = std::max(least, offset > 0 ? Int(1) : Int(0));
    most = std::min(most, std::max(least, place.index + offset - 1));
  }
};

struct NotIndex : Rule {
  Int offset;
  explicit NotIndex(Int offset) : offset(offset) {}
  bool allows(const Place &place, Int value) override { return value != place.index + offset; }
};

/** A rule over one list, or with `inRow` over each of its rows. */
struct ListRule : Rule {
  bool inRow;
  explicit ListRule(bool inRow) : inRow(inRow) {}
  virtual void restart() = 0;
  void begin(const Place &place) override {
    if (place.at(inRow) == 0) restart();
  }
};

struct Distinct : ListRule {
  using ListRule::ListRule;
  std::unordered_set<Bits> seen;
  void restart() override { seen = std::unordered_set<Bits>(); }
  bool allows(const Place &, Int value) override { return !seen.count(value); }
  void note(const Place &, Int value) override { seen.insert(value); }
};

/** Notes the values of a list, for `Apart`. */
struct Noted : Distinct {
  Noted() : Distinct(false) {}
  bool allows(const Place &, Int) override { return true; }
};

/** It has none of the values in another site's latest list. */
struct Apart : Rule {
  Noted *noted = new Noted;
  explicit Apart(Site *other) { other->values.rules.push_back(noted); }
  bool allows(const Place &, Int value) override { return !noted->seen.count(value); }
};

struct Sorted : ListRule {
  int direction;
  Int gap, previous = 0;
  const Drawer *drawer;
  Sorted(bool inRow, int direction, Int gap, const Drawer *drawer)
      : ListRule(inRow), direction(direction), gap(gap), drawer(drawer) {}
  void restart() override {}
  void note(const Place &, Int value) override { previous = value; }
  void narrow(const Place &place, Int &least, Int &most) override {
    Int &near = direction > 0 ? least : most, &far = direction > 0 ? most : least;
    if (place.at(inRow) > 0) near = direction * std::max(direction * near, direction * previous + gap);
    far -= direction * gap * place.left(inRow);
    // Steps of any length would reach the far end after a few values.
    if (drawer->texture != LARGEST && drawer->texture != SMALLEST)
      far = near + (far - near) * std::min(2LL, place.left(inRow) + 1) / (place.left(inRow) + 1);
  }
};

/** The list's sum is at most a total, or exactly that. The total is a site's value, else a constant, else the bound. */
struct Sum : ListRule {
  bool isExact;
  Site *total;
  Int constant, sum = 0;
  Sum(bool inRow, bool isExact, Site *total, Int constant)
      : ListRule(inRow), isExact(isExact), total(total), constant(constant) {}
  void restart() override { sum = 0; }
  void note(const Place &, Int value) override { sum += value; }
  void narrow(const Place &place, Int &least, Int &most) override {
    Int left = place.left(inRow);
    if (!total && !constant) {
      Int count = place.at(inRow) + left + 1;
      least = std::max(least, least / count), most = std::max(least, most / count);
      return;
    }
    Int rest = (total ? total->last : constant) - sum, low = least;
    if (isExact) least = std::max(least, rest - left * most);
    most = std::min(most, std::max(least, std::min(rest - left * low, 2 * rest / (left + 1))));
  }
};

/** One value occurs a given number of times in the list: a site's value, or a constant. */
struct Quota : ListRule {
  Int symbol;
  Site *total;
  long long constant, used = 0;
  Drawer *drawer;
  Quota(bool inRow, Int symbol, Site *total, long long constant, Drawer *drawer)
      : ListRule(inRow), symbol(symbol), total(total), constant(constant), drawer(drawer) {}
  long long owed() const { return (total ? (long long)total->last : constant) - used; }
  void restart() override { used = 0; }
  void note(const Place &, Int value) override { used += value == symbol; }
  bool allows(const Place &, Int value) override { return value != symbol; }
  bool force(const Place &place, Int, Int, Int &value) override {
    long long owedInAll = 0, left = place.left(inRow) + 1;
    for (Rule *rule : drawer->rules)
      if (Quota *quota = dynamic_cast<Quota *>(rule)) owedInAll += quota->owed();
    value = symbol;
    // With one texture for the rest, the first goes to the start and the others to the end, as far apart as can be.
    bool isSpread = drawer->texture == LARGEST || drawer->texture == SMALLEST;
    bool isDue = isSpread ? place.at(inRow) == 0 : drawer->random.between(1, left) <= owed();
    return owed() > 0 && (isDue || owedInAll >= left);
  }
};

struct Diagonal : Rule {
  Int symbol;
  explicit Diagonal(Int symbol) : symbol(symbol) {}
  bool force(const Place &place, Int, Int, Int &value) override { return value = symbol, place.row == place.column; }
};

struct Border : Rule {
  Int symbol;
  explicit Border(Int symbol) : symbol(symbol) {}
  bool force(const Place &place, Int, Int, Int &value) override {
    value = symbol;
    return place.row == 0 || place.column == 0 || place.left(true) == 0 || place.left(false) < place.width;
  }
};

/** The first or the last value of a list is fixed. */
struct End : Rule {
  bool inRow, isLast;
  Int symbol;
  End(bool inRow, bool isLast, Int symbol) : inRow(inRow), isLast(isLast), symbol(symbol) {}
  bool force(const Place &place, Int, Int, Int &value) override {
    return value = symbol, (isLast ? place.left(inRow) : place.at(inRow)) == 0;
  }
};

struct NotFirst : Rule {
  Int symbol;
  explicit NotFirst(Int symbol) : symbol(symbol) {}
  bool allows(const Place &place, Int value) override { return place.column > 0 || value != symbol; }
};

struct Symmetric : Rule {
  vector<vector<long long>> rows;
  void begin(const Place &place) override { rows.resize(place.row + 1); }
  void note(const Place &place, Int value) override {
    rows[place.row].resize(place.column);
    rows[place.row].push_back(value);
  }
  bool force(const Place &place, Int, Int, Int &value) override {
    if (place.column >= place.row || place.row >= (long long)rows[place.column].size()) return false;
    return value = rows[place.column][place.row], true;
  }
};

/** Each string has as many closing letters as opening ones, and no start of it has more. */
struct Balanced : ListRule {
  Int opening, closing;
  long long depth = 0;
  Balanced(Int opening, Int closing) : ListRule(true), opening(opening), closing(closing) {}
  void restart() override { depth = 0; }
  void note(const Place &, Int value) override { depth += (value == opening) - (value == closing); }
  bool allows(const Place &place, Int value) override {
    long long after = depth + (value == opening) - (value == closing);
    return after >= 0 && after <= place.left(true);
  }
};

/** No two records are the same. A record is the latest values of some sites, and then this one's. */
struct DistinctRecords : ListRule {
  Site *own;
  vector<Site *> earlier;
  std::unordered_set<Bits> seen;
  std::unordered_map<Bits, long long> usesOfStart;
  DistinctRecords(Site *own, vector<Site *> earlier) : ListRule(false), own(own), earlier(earlier) {}
  Bits start(Int nearest) const {
    Bits hash = 0;
    for (size_t at = 0; at + 1 < earlier.size(); at++) hash = mix(hash + earlier[at]->last) + 1;
    return mix(hash + nearest) + 1;
  }
  void restart() override { seen = std::unordered_set<Bits>(), usesOfStart = std::unordered_map<Bits, long long>(); }
  bool allows(const Place &, Int value) override { return !seen.count(start(earlier.back()->last) + value); }
  void note(const Place &, Int value) override {
    seen.insert(start(earlier.back()->last) + value);
    usesOfStart[start(earlier.back()->last)]++;
  }
};

/** Keeps the value before the last of a record from starting one that no last value is left for. */
struct LeavesRoom : Rule {
  DistinctRecords *records;
  explicit LeavesRoom(DistinctRecords *records) : records(records) {}
  bool allows(const Place &place, Int value) override {
    auto uses = records->usesOfStart.find(records->start(value));
    return place.index == 0 || uses == records->usesOfStart.end() || uses->second <= records->own->lastSpan;
  }
};
}  // namespace tracer
