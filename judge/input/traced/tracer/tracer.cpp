// Linked with a validator, this answers its reads, and so turns it into a tracer.
//
// A script on stdin says where the values come from. They are read from an input that follows the script, or replayed
// from a tape for each site, or drawn. Whichever it is, the validator's own code runs on them, so its loops say how
// many values there are, its bounds say what they can be, and its checks say whether they are valid.
//
// It is one translation unit, compiled once for all validators.
#include <signal.h>
#include <unistd.h>

#include "report.h"
#include "script.h"
#include "draw-string.h"

// An offset, since a program may be loaded at another address in each run.
#define CALLER (Bits(__builtin_return_address(0)) - Bits(&registerValidation))

InStream inf;
Validator validator;

static std::string formatted(const char *form, va_list values) {
  char *text = nullptr;
  std::string result = vasprintf(&text, form, values) < 0 ? "" : text;
  free(text);
  return result;
}

#define FORMAT(result, last, form) \
  va_list values;                  \
  va_start(values, last);          \
  std::string result = formatted(form, values); \
  va_end(values);

std::string format(const char *form, ...) {
  FORMAT(text, form, form)
  return text;
}

std::string format(const std::string form, ...) {
  FORMAT(text, form, form.c_str())
  return text;
}

namespace tracer {
long long steps = 0;

namespace {
/** A validator that gives every value a name of its own would otherwise have a site for each. */
const size_t MOST_NAMED_SITES = 300;

struct Run {
  string input, output, log;
  size_t at = 0;
  Script script;
  std::unordered_map<Bits, Site *> sites;
  Site *latest = nullptr;
  long long turn = 0, line = 0, cells = 0;
  bool isComplete = false;
};

Run &run();

[[noreturn]] void end(const Ending &ending, int status = 0) {
  bool printsText = run().script.prints && run().isComplete;
  report(ending, run().script.sites, printsText ? run().output : string(), run().log);
  _exit(status);
}

void onExit() {
  if (!run().isComplete) end({"refused", 0, "the validator ends before the input does"});
  report({"valid", 0, ""}, run().script.sites, run().script.prints ? run().output : string(), run().log);
}

void onCrash(int) { end({"refused", 1, "the validator fails an assertion, or crashes"}); }

Run &run() {
  static Run *current = nullptr;
  if (current) return *current;
  current = new Run;
  char buffer[1 << 16];
  for (ssize_t size; (size = read(0, buffer, sizeof buffer)) > 0;) current->input.append(buffer, size);
  ScriptReader reader(current->input);
  current->script = reader.read();
  current->at = reader.at;
  atexit(onExit);
  for (int number : {SIGABRT, SIGFPE, SIGSEGV}) signal(number, onCrash);
  return *current;
}

Site &siteAt(Bits address, Name name, const char *kind) {
  Run &now = run();
  Bits stem = 0;
  for (char letter : name)
    if (!isdigit((unsigned char)letter)) stem = 31 * stem + letter;
  Bits id = mix(address) + stem;
  if (now.sites.size() >= MOST_NAMED_SITES && !now.sites.count(id)) id = mix(address);
  Site *&site = now.sites[id];
  if (site) return *site;
  string key = format("%llx", id);
  for (Site *known : now.script.sites)
    if (known->key == key) site = known;
  if (!site) site = now.script.addSite(key);
  site->name = name, site->kind = kind;
  return *site;
}

void begin(Site &site, int row) {
  bool startsList = site.reads == 0 || (site.count.scope && site.count.scope->lastTurn > site.lastTurn);
  bool startsRow = site.lastLine != run().line;
  Place &place = site.values.place;
  if (startsList) place.expected = std::max<long long>(site.expected(), row);
  // Until a row has ended, it is taken to be as long as the latest size.
  if (startsList) place.width = site.count.second ? clamp(site.count.second->last, 1, INT_MAX) : place.expected;
  else if (startsRow) place.width = place.column + 1;
  if (row > 0) place.width = row;
  site.values.advance(startsList, startsRow);
  site.words.place = place;
  site.values.begin();
}

void finish(Site &site, Int value, Int least, Int most, const string &text, long long cells) {
  Run &now = run();
  if (site.reads++ == 0) site.least = site.most = value, site.lowerBound = least, site.upperBound = most;
  site.least = std::min(site.least, value), site.most = std::max(site.most, value);
  site.lowerBound = std::min(site.lowerBound, least), site.upperBound = std::max(site.upperBound, most);
  site.last = value, site.lastSpan = most - least, site.lastLine = now.line, site.lastTurn = now.turn++;
  site.cells += cells, now.cells += cells, now.latest = &site, steps++;
  site.values.note(value);
  bool isSentinel = cells == 0 ? value == 1 : text == site.sentinel;
  site.roundsRead = isSentinel ? 0 : site.roundsRead + 1, site.mostRounds = std::max(site.mostRounds, site.roundsRead);
  if (site.keepsHistory && site.values.place.index == 0) site.history.clear();
  if (site.keepsHistory) site.history.push_back(text);
  now.output += text;
  if (now.script.logs)
    now.log += spell(site.index) + ' ' + spell(now.line) + ' ' + spell(least) + ' ' + spell(most) + ' ' + spell(value) + ' ' + text + '\n';
  if (now.turn > now.script.mostReads || (long long)now.output.size() > now.script.mostBytes) end({"overrun", 0, ""});
}

bool isBlank(char letter) { return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n'; }

/** Whitespace is taken as it comes, since the real validator is there to be strict about it. */
string readToken(Bits check) {
  Run &now = run();
  while (now.at < now.input.size() && isBlank(now.input[now.at])) now.at++;
  size_t start = now.at;
  while (now.at < now.input.size() && !isBlank(now.input[now.at])) now.at++;
  if (start == now.at) end({"refused", check, "the input ends too early"});
  return now.input.substr(start, now.at - start);
}

string readLine(Bits check) {
  Run &now = run();
  if (now.at >= now.input.size()) end({"refused", check, "the input ends too early"});
  size_t start = now.at;
  now.at = std::min(now.input.find('\n', start), now.input.size());
  return now.input.substr(start, now.at - start - (now.at > start && now.input[now.at - 1] == '\r'));
}

/** The text that a site is given in place of drawing one, if there is any. */
const string *givenTo(Site &site) {
  if (!site.tape.empty()) return &site.tape[site.reads % site.tape.size()];
  if (site.isDueForSentinel()) return &site.sentinel;
  const vector<string> &pool = site.source ? site.source->history : site.vocabulary;
  return pool.empty() ? nullptr : &pool[site.words.draw(0, pool.size() - 1)];
}

/** A number that is read, given or drawn. `text` is set where it is read. */
template <typename Parse>
Int numberFor(Site &site, Int least, Int most, Bits check, string &text, Parse parse) {
  if (least > most) end({"refused", check, format("no value of %s fits its bounds", site.name.c_str())});
  if (run().script.reads) {
    text = readToken(check);
    if (site.cells < site.editStart || site.cells >= site.editEnd) return parse(text);
    text.clear();
  } else if (const string *given = givenTo(site)) return clamp(parse(*given), least, most);
  return site.values.draw(least, most);
}

string stringFor(Site &site, const Pattern &pattern, bool isLine, Bits check) {
  Int shortest = pattern.shortest, longest = std::min(pattern.longest, run().script.mostBytes + 1);
  if (run().script.reads) {
    string text = isLine ? readLine(check) : readToken(check);
    long long start = std::max(0LL, site.editStart - site.cells), size = text.size();
    long long stop = std::min(size, site.editEnd - site.cells);
    if (start >= stop) return text;
    string drawn = drawString(site, pattern, size);
    return drawn.size() == text.size() ? text.replace(start, stop - start, drawn, start, stop - start) : drawn;
  }
  if (const string *given = givenTo(site)) {
    if (site.tape.empty() || given->empty()) return *given;
    // A replayed string keeps in step with a size that its length depends on.
    site.values.narrow(shortest, longest);
    string text = *given;
    text.resize(clamp(text.size(), shortest, longest), text.back());
    return text;
  }
  // Few statements allow an empty string, though many patterns do.
  Int length = site.values.draw(std::min(std::max<Int>(shortest, 1), longest), longest);
  return site.isUnique ? drawNewString(site, pattern, length) : drawString(site, pattern, length);
}
}  // namespace

Int integer(Int least, Int most, bool isBounded, Name name, int row) {
  Site &site = siteAt(CALLER, name, "integer");
  site.isUnbounded = !isBounded;
  begin(site, row);
  string text;
  Int value = numberFor(site, least, most, CALLER, text, parseInteger);
  if (!text.empty() && (text != spell(value) || value < least || value > most))
    end({"refused", CALLER, name + " is " + text + ", expected an integer in " + spell(least) + ".." + spell(most)});
  finish(site, value, least, most, text.empty() ? spell(value) : text, 1);
  return value;
}

double real(double least, double most, bool isBounded, int leastDigits, int mostDigits, Name name, int row) {
  Site &site = siteAt(CALLER, name, "real");
  site.isUnbounded = !isBounded;
  begin(site, row);
  int digits = clamp(site.digits, leastDigits, mostDigits);
  double unit = 1;
  for (int place = 0; place < digits; place++) unit *= 10;
  auto scaled = [&](double value) { return std::max(-9e18, std::min(9e18, value * unit)); };
  Int low = std::ceil(scaled(least) - 1e-7), high = std::floor(scaled(most) + 1e-7);
  string text;
  Int value = numberFor(site, low, high, CALLER, text, [&](Name given) { return Int(std::round(scaled(atof(given.c_str())))); });
  if (text.empty()) {
    text = spell(value < 0 ? -value : value);
    text.insert(0, std::max(0, digits + 1 - int(text.size())), '0');
    if (digits > 0) text.insert(text.size() - digits, ".");
    if (value < 0) text.insert(0, "-");
  }
  finish(site, value, low, high, text, 1);
  return atof(text.c_str());
}

string text(bool isLine, const Pattern *pattern, Name name) {
  Site &site = siteAt(CALLER, name, "string");
  if (!pattern) pattern = compile(isLine ? "[^]*" : "[^\\ ]+");
  site.isUnbounded = pattern->longest == UNBOUNDED, site.hasOpenAlphabet = pattern->isOpen;
  const vector<Atom> &atoms = pattern->alternatives[0].atoms;
  if (pattern->isChoice && pattern->alternatives.size() > 1) site.choices = pattern->alternatives.size();
  else if (pattern->longest == 1 && atoms.size() == 1) site.choices = atoms[0].members.count();
  begin(site, 0);
  string text = stringFor(site, *pattern, isLine, CALLER);
  finish(site, text.size(), pattern->shortest, pattern->longest, text, std::max<size_t>(1, text.size()));
  if (!run().script.isLenient && (!matches(pattern, text) || (!isLine && text.find(' ') != string::npos)))
    end({"refused", CALLER, name + " doesn't fit its pattern"});
  if (isLine) expect('\n');
  return text;
}

char character() {
  Run &now = run();
  Site &site = siteAt(CALLER, "", "string");
  site.hasOpenAlphabet = true;
  begin(site, 0);
  // A log has a line for each value, so a line end can't be one.
  if (now.script.reads && (now.at >= now.input.size() || now.input[now.at] == '\n'))
    end({"refused", CALLER, "it reads a line end as a character"});
  string text = now.script.reads ? string(1, now.input[now.at++]) : stringFor(site, *compile("[^]"), false, CALLER);
  finish(site, 1, 1, 1, text, 1);
  return text[0];
}

bool isAtEnd(bool ofLine, bool skipsBlanks) {
  Run &now = run();
  Site &site = siteAt(CALLER, "", "end");
  begin(site, 0);
  if (skipsBlanks && !ofLine) skipBlanks();
  bool isEnd;
  if (now.script.reads) {
    size_t next = std::min(skipsBlanks ? now.input.find_first_not_of(" \t", now.at) : now.at, now.input.size());
    isEnd = ofLine ? next < now.input.size() && strchr("\r\n", now.input[next]) : next == now.input.size();
  } else {
    const string *given = givenTo(site);
    isEnd = given ? *given == "1" : site.rounds < 0 && site.values.draw(0, 1);
  }
  finish(site, isEnd, 0, 1, "", 0);
  // testlib's test for a line end also reads it.
  if (isEnd && ofLine) expect('\n');
  else if (skipsBlanks && ofLine && !isBlank(now.output.back())) now.output += ' ';
  return isEnd;
}

void expect(char separator) {
  Run &now = run();
  now.output += separator;
  now.line += separator == '\n';
  if ((long long)now.output.size() > now.script.mostBytes) end({"overrun", 0, ""});
  if (!now.script.reads) return;
  if (separator == '\n') now.at = std::min(now.input.find_first_not_of(" \t\r", now.at), now.input.size());
  if (now.at < now.input.size() && now.input[now.at++] != separator)
    end({"refused", CALLER, separator == '\n' ? "a line has too many values" : "a line has too few values"});
}

void skipBlanks() {
  Run &now = run();
  while (now.script.reads && now.at < now.input.size() && isBlank(now.input[now.at])) now.at++;
  if (!now.output.empty() && !isBlank(now.output.back())) now.output += '\n', now.line++;
}

void expectEnd() {
  Run &now = run();
  if (now.script.reads && now.input.find_first_not_of(" \t\r\n", now.at) != string::npos)
    end({"refused", CALLER, "the input goes on after its end"});
  now.isComplete = true;
}

void startCase() {
  if (run().turn == 1) run().latest->startsCases = true;
}

void refuse(const char *form, ...) {
  if (run().script.isLenient) return;
  FORMAT(message, form, form)
  run().isComplete = false;
  end({"refused", CALLER, message});
}
}  // namespace tracer

void registerValidation(int count, char **arguments) {
  tracer::run();
  for (int at = 1; at + 1 < count; at++) {
    if (!strcmp(arguments[at], "--testset")) validator.testsetName = arguments[at + 1];
    if (!strcmp(arguments[at], "--group")) validator.groupName = arguments[at + 1];
  }
}
