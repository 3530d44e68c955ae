// Draws two sites together as the edges of a graph. A spanning tree comes first, so enough edges make it connected.
#pragma once
#include "rules.h"

namespace tracer {
struct Edges : Rule {
  /** `random`, `path`, `star` (round the first vertex) or `sink` (into the last). */
  string shape;
  /** `down` puts a parent before its child, and so the lower end first. `up` is the reverse, and `any` neither. */
  string order;
  /** No edge may come twice. */
  bool isSimple;
  Random *random;
  Int secondEnd = 0;

  Edges(string shape, string order, bool isSimple, Random *random)
      : shape(shape), order(order), isSimple(isSimple), random(random) {}

  bool force(const Place &place, Int least, Int most, Int &value) override {
    if (place.index == 0) restart(std::min<Int>(most - least + 1, MOST_VERTICES));
    if (vertices < 2) return secondEnd = least, false;
    Edge edge = isSimple || shape == "random" ? edgeAt(place.index) : edgeAt(place.index % (vertices - 1));
    if (isSimple && place.expected >= vertices) seen.insert(keyOf(edge));
    if (order == "up") std::swap(edge.first, edge.second);
    if (!labels.empty()) edge = {labels[edge.first], labels[edge.second]};
    if (!labels.empty() && random->next() % 2 && place.index < pairs()) std::swap(edge.first, edge.second);
    value = least + edge.first, secondEnd = least + edge.second;
    return true;
  }

 private:
  typedef std::pair<long long, long long> Edge;
  static const int MOST_VERTICES = 1 << 22;
  long long vertices = 0, stride = 0, start = 0;
  vector<int> labels;
  std::unordered_set<Bits> seen;

  long long pairs() const { return vertices * (vertices - 1) / 2; }
  Bits keyOf(Edge edge) const { return std::min(edge.first, edge.second) * vertices + std::max(edge.first, edge.second); }

  void restart(long long count) {
    vertices = count, stride = 2, start = 0, seen = std::unordered_set<Bits>();
    labels.assign(shape == "random" && order == "any" ? count : 0, 0);
    for (size_t at = 0; at < labels.size(); at++) labels[at] = at, std::swap(labels[at], labels[random->between(0, at)]);
  }

  Edge edgeAt(long long index) {
    if (index < vertices - 1) {
      if (shape == "sink") return {vertices - 2 - index, vertices - 1};
      return {shape == "path" ? index : shape == "star" ? 0 : (long long)random->between(0, index), index + 1};
    }
    // Short edges that lead backwards leave a path as long as it can stay.
    if (shape == "path" && stride < vertices) {
      Edge edge = order == "any" ? Edge(start + stride, start) : Edge(start, start + stride);
      if (++start + stride >= vertices) start = 0, stride++;
      return edge;
    }
    for (;;) {
      Edge edge(random->between(0, vertices - 2), random->between(1, vertices - 1));
      if (edge.first < edge.second && ((long long)seen.size() >= pairs() || !seen.count(keyOf(edge)))) return edge;
    }
  }
};

struct SecondEnd : Rule {
  Edges *edges;
  explicit SecondEnd(Edges *edges) : edges(edges) {}
  bool force(const Place &, Int, Int, Int &value) override { return value = edges->secondEnd, true; }
};
}  // namespace tracer
