// What a run prints as it ends: the input, the log, a line of JSON, and a line with the lengths of those three.
#pragma once
#include "site.h"

namespace tracer {
inline string spell(Int value) {
  if (value >= LLONG_MIN && value <= LLONG_MAX) return std::to_string((long long)value);
  if (value < 0) return "-" + spell(-value);
  return spell(value / 10) + char('0' + value % 10);
}

inline string quoted(const string &text) {
  string json = "\"";
  for (char letter : text) json += letter < ' ' || letter > '~' || letter == '"' || letter == '\\' ? '?' : letter;
  return json + '"';
}

struct Ending {
  const char *status;
  /** The address of the check that failed. */
  Bits check;
  string message;
};

inline string describe(const Site &site) {
  auto flag = [](bool value) { return value ? "true" : "false"; };
  return format(
      "{\"key\":\"%s\",\"name\":%s,\"kind\":\"%s\",\"isUnbounded\":%s,\"hasOpenAlphabet\":%s,\"startsCases\":%s,"
      "\"choices\":%lld,\"reads\":%lld,\"cells\":%lld,\"lastTurn\":%lld,\"mostRounds\":%lld,"
      "\"least\":%s,\"most\":%s,\"lowerBound\":%s,\"upperBound\":%s}",
      site.key.c_str(), quoted(site.name).c_str(), site.kind, flag(site.isUnbounded), flag(site.hasOpenAlphabet),
      flag(site.startsCases), site.choices, site.reads, site.cells, site.lastTurn, site.mostRounds,
      spell(site.least).c_str(), spell(site.most).c_str(), spell(site.lowerBound).c_str(),
      spell(site.upperBound).c_str());
}

inline void report(const Ending &ending, const vector<Site *> &sites, const string &text, const string &log) {
  string json = format("{\"status\":\"%s\",\"check\":\"%llx\",\"message\":%s,\"steps\":%lld,\"sites\":[", ending.status,
                       ending.check, quoted(ending.message.substr(0, 200)).c_str(), steps);
  for (const Site *site : sites) json += (site == sites[0] ? "" : ",") + describe(*site);
  json += "]}";
  fwrite(text.data(), 1, text.size(), stdout);
  fwrite(log.data(), 1, log.size(), stdout);
  printf("%s\n%zu %zu %zu\n", json.c_str(), text.size(), log.size(), json.size());
  fflush(stdout);
}
}  // namespace tracer
