// Reads the script that comes first on stdin. ../script.ts writes it.
#pragma once
#include "edges.h"

namespace tracer {
inline Int parseInteger(const string &text) {
  Int value = 0;
  for (size_t at = text[0] == '-'; at < std::min<size_t>(text.size(), 30) && isdigit(text[at]); at++)
    value = 10 * value + (text[at] - '0');
  return text[0] == '-' ? -value : value;
}

struct Script {
  /** Values come from the input that follows the script. */
  bool reads = false;
  /** A failed check doesn't end the run. */
  bool isLenient = false;
  bool prints = false, logs = false;
  Bits seed = 0;
  long long mostReads = 0, mostBytes = 0;
  vector<Site *> sites;

  Site *addSite(const string &key) {
    Site *site = new Site;
    site->key = key, site->index = sites.size();
    Bits own = mix(seed) + 4 * sites.size();
    site->values.seed(own), site->letters.seed(own + 1), site->words.seed(own + 2);
    site->letters.texture = site->words.texture = UNIFORM;
    sites.push_back(site);
    return site;
  }
};

class ScriptReader {
 public:
  size_t at = 0;
  explicit ScriptReader(const string &text) : text(text) {}

  Script read() {
    script.reads = number(), script.isLenient = number(), script.prints = number(), script.logs = number();
    script.seed = number(), script.mostReads = number(), script.mostBytes = number();
    for (string command = word(); command != "end" && !command.empty(); command = word()) {
      if (command == "site") script.addSite(word());
      else obey(command, site());
    }
    return script;
  }

 private:
  const string &text;
  Script script;

  string upTo(const char *ends) {
    size_t start = std::min(at, text.size()), end = std::min(text.find_first_of(ends, start), text.size());
    at = end + 1;
    return text.substr(start, end - start);
  }
  string word() { return upTo(" \n"); }
  string line() { return upTo("\n"); }
  Int number() { return parseInteger(word()); }
  Site *site() {
    Int index = number();
    return index < 0 ? nullptr : script.sites[index];
  }
  vector<string> lines() {
    vector<string> all(number());
    for (string &one : all) one = line();
    return all;
  }
  Texture texture() { return Texture(std::find(TEXTURE_NAMES, TEXTURE_NAMES + TEXTURES, word()) - TEXTURE_NAMES); }

  void obey(const string &command, Site *own) {
    if (command == "texture") own->values.texture = texture();
    else if (command == "text") own->letters.texture = own->words.texture = texture();
    else if (command == "wish") own->values.hasWish = true, own->values.wish = number(), own->values.isUneven = number();
    else if (command == "count") own->count = {site(), site(), site(), site(), (long long)number(), (long long)number()};
    else if (command == "digits") own->digits = number();
    else if (command == "tape") own->tape = lines();
    else if (command == "words") own->vocabulary = lines();
    else if (command == "unique") own->isUnique = true;
    else if (command == "among") (own->source = site())->keepsHistory = true;
    else if (command == "rounds") own->rounds = number(), own->sentinel = lines()[0];
    else if (command == "follows") own->leader = site(), own->sentinel = lines()[0];
    else if (command == "edit") own->editStart = number(), own->editEnd = number();
    else if (command == "alphabet") {
      vector<string> given = lines();
      for (char letter : given[0]) own->alphabet.members[(unsigned char)letter] = true;
      own->alphabet.letters = lettersOf(own->alphabet.members);
    } else if (command == "edges") {
      Site *second = site();
      Edges *edges = new Edges{word(), word(), number() != 0, &own->values.random};
      own->values.rules.push_back(edges), second->values.rules.push_back(new SecondEnd(edges));
    } else if (command == "records") {
      vector<Site *> earlier(number());
      for (Site *&one : earlier) one = site();
      DistinctRecords *records = new DistinctRecords(own, earlier);
      own->values.rules.push_back(records), earlier.back()->values.rules.push_back(new LeavesRoom(records));
    } else if (command == "letters") own->letters.rules.push_back(ruleOf(word(), &own->letters));
    else own->values.rules.push_back(ruleOf(command, &own->values));
  }

  // Arguments in braces are read in order.
  Rule *ruleOf(const string &name, Drawer *drawer) {
    auto flag = [&] { return number() != 0; };
    if (name == "range") return new Range{number(), number()};
    if (name == "inset") return new Inset{number(), number()};
    if (name == "avoid") return new Avoid{number()};
    if (name == "step") return new Step{number(), number()};
    if (name == "relation") return new Relation{site(), int(number()), number(), number()};
    if (name == "differs") return new Differs{site()};
    if (name == "apart") return new Apart{site()};
    if (name == "fits") return new Fits{site(), site(), number()};
    if (name == "earlier") return new Earlier{number()};
    if (name == "not-index") return new NotIndex{number()};
    if (name == "distinct") return new Distinct{flag()};
    if (name == "sorted") return new Sorted{flag(), int(number()), number(), drawer};
    if (name == "sum") return new Sum{flag(), flag(), site(), number()};
    if (name == "quota") return new Quota{flag(), number(), site(), (long long)number(), drawer};
    if (name == "diagonal") return new Diagonal{number()};
    if (name == "border") return new Border{number()};
    if (name == "ends") return new End{flag(), flag(), number()};
    if (name == "not-first") return new NotFirst{number()};
    if (name == "symmetric") return new Symmetric;
    if (name == "balanced") return new Balanced{number(), number()};
    fprintf(stderr, "unknown command %s\n", name.c_str());
    _Exit(2);
  }
};
}  // namespace tracer
