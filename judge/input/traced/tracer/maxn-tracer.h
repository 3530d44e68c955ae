// Takes the place of testlib.h in a validator. It has testlib's interface, and passes every read to tracer.cpp.
#ifndef MAXN_TRACER_H
#define MAXN_TRACER_H

// A header of the validator's own may include the real testlib.h, which then adds nothing.
#define _TESTLIB_H_

// Validators count on testlib to include these.
#include <algorithm>
#include <cctype>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <functional>
#include <iostream>
#include <iterator>
#include <limits>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

// A read is known by the address that it is called from, so each has to be a call of its own in the validator.
#define MAXN_INLINE inline __attribute__((always_inline))

namespace tracer {
struct Pattern;
typedef __int128 Int;
typedef const std::string &Name;

extern long long steps;

const Pattern *compile(const std::string &source);
bool matches(const Pattern *pattern, const std::string &text);

/** `row` is the number of values that are read together, or 0. */
Int integer(Int least, Int most, bool isBounded, Name name, int row);
double real(double least, double most, bool isBounded, int leastDigits, int mostDigits, Name name, int row);
std::string text(bool isLine, const Pattern *pattern, Name name);
char character();
bool isAtEnd(bool ofLine, bool skipsBlanks);
void expect(char separator);
void skipBlanks();
void expectEnd();
void startCase();
void refuse(const char *format, ...);
}  // namespace tracer

class pattern {
 public:
  pattern(std::string source) : compiled(tracer::compile(source)), source(source) {}
  bool matches(const std::string &text) const { return tracer::matches(compiled, text); }
  std::string src() const { return source; }
  const tracer::Pattern *compiled;

 private:
  std::string source;
};

enum TResult { _ok, _wa, _pe, _fail };

#define ensuref(condition, ...) ((condition) ? (void)++tracer::steps : tracer::refuse(__VA_ARGS__))
#define ensure(condition) ensuref(condition, "%s", #condition)
#define quitf(result, ...) ((result) == _ok ? std::exit(0) : tracer::refuse(__VA_ARGS__))
#define quitif(condition, result, ...) ((condition) ? quitf(result, __VA_ARGS__) : (void)++tracer::steps)

#define MAXN_ROW(Type, read)                \
  std::vector<Type> row;                    \
  for (int at = 0; at < size; at++) {       \
    if (at > 0) tracer::expect(' ');        \
    row.push_back(read);                    \
  }                                         \
  return row;

#define MAXN_INTEGERS(Type, one, many)                                                                            \
  MAXN_INLINE Type one(Type least, Type most, tracer::Name name = "") {                                           \
    return tracer::integer(least, most, true, name, 0);                                                           \
  }                                                                                                               \
  MAXN_INLINE std::vector<Type> many(int size, Type least, Type most, tracer::Name name = "", int = 1) {          \
    MAXN_ROW(Type, tracer::integer(least, most, true, name, size))                                                \
  }

#define MAXN_ANY_INTEGERS(Type, one, many)                                                                        \
  MAXN_INTEGERS(Type, one, many)                                                                                  \
  MAXN_INLINE Type one() {                                                                                        \
    return tracer::integer(std::numeric_limits<Type>::min(), std::numeric_limits<Type>::max(), false, "", 0);     \
  }                                                                                                               \
  MAXN_INLINE std::vector<Type> many(int size, int = 1) { MAXN_ROW(Type, one()) }

#define MAXN_REALS(one, many, strictOne, strictMany)                                                              \
  MAXN_INLINE double one() { return tracer::real(-1e18, 1e18, false, 0, 18, "", 0); }                             \
  MAXN_INLINE double one(double least, double most, tracer::Name name = "") {                                     \
    return tracer::real(least, most, true, 0, 18, name, 0);                                                       \
  }                                                                                                               \
  MAXN_INLINE double strictOne(double least, double most, int fewest, int digits, tracer::Name name = "") {       \
    return tracer::real(least, most, true, fewest, digits, name, 0);                                              \
  }                                                                                                               \
  MAXN_INLINE std::vector<double> many(int size, int = 1) { MAXN_ROW(double, one()) }                             \
  MAXN_INLINE std::vector<double> many(int size, double least, double most, tracer::Name name = "", int = 1) {    \
    MAXN_ROW(double, tracer::real(least, most, true, 0, 18, name, size))                                          \
  }                                                                                                               \
  MAXN_INLINE std::vector<double> strictMany(int size, double least, double most, int fewest, int digits,         \
                                             tracer::Name name = "", int = 1) {                                   \
    MAXN_ROW(double, tracer::real(least, most, true, fewest, digits, name, size))                                 \
  }

#define MAXN_TEXT_ROW(isLine, read)                \
  std::vector<std::string> row;                    \
  for (int at = 0; at < size; at++) {              \
    if (at > 0 && !isLine) tracer::expect(' ');    \
    row.push_back(read);                           \
  }                                                \
  return row;

#define MAXN_TEXTS(isLine, one, many, into)                                                                       \
  MAXN_INLINE std::string one() { return tracer::text(isLine, 0, ""); }                                           \
  MAXN_INLINE std::string one(const pattern &form, tracer::Name name = "") {                                      \
    return tracer::text(isLine, form.compiled, name);                                                             \
  }                                                                                                               \
  MAXN_INLINE std::string one(const std::string &form, tracer::Name name = "") {                                  \
    return tracer::text(isLine, tracer::compile(form), name);                                                     \
  }                                                                                                               \
  MAXN_INLINE std::vector<std::string> many(int size, int = 1) { MAXN_TEXT_ROW(isLine, one()) }                   \
  MAXN_INLINE std::vector<std::string> many(int size, const pattern &form, tracer::Name name = "", int = 1) {     \
    MAXN_TEXT_ROW(isLine, one(form, name))                                                                        \
  }                                                                                                               \
  MAXN_INLINE std::vector<std::string> many(int size, const std::string &form, tracer::Name name = "", int = 1) { \
    MAXN_TEXT_ROW(isLine, one(form, name))                                                                        \
  }                                                                                                               \
  MAXN_INLINE void into(std::string &result) { result = one(); }                                                  \
  MAXN_INLINE void into(std::string &result, const pattern &form, tracer::Name name = "") {                       \
    result = one(form, name);                                                                                     \
  }                                                                                                               \
  MAXN_INLINE void into(std::string &result, const std::string &form, tracer::Name name = "") {                   \
    result = one(form, name);                                                                                     \
  }

struct InStream {
  bool strict;

  MAXN_ANY_INTEGERS(int, readInt, readInts)
  MAXN_ANY_INTEGERS(int, readInteger, readIntegers)
  MAXN_ANY_INTEGERS(long long, readLong, readLongs)
  MAXN_ANY_INTEGERS(unsigned long long, readUnsignedLong, readUnsignedLongs)
  MAXN_INTEGERS(unsigned long long, readLong, readLongs)
  MAXN_REALS(readReal, readReals, readStrictReal, readStrictReals)
  MAXN_REALS(readDouble, readDoubles, readStrictDouble, readStrictDoubles)
  MAXN_TEXTS(false, readToken, readTokens, readTokenTo)
  MAXN_TEXTS(false, readWord, readWords, readWordTo)
  MAXN_TEXTS(true, readLine, readLines, readLineTo)
  MAXN_TEXTS(true, readString, readStrings, readStringTo)

  MAXN_INLINE char readChar() { return tracer::character(); }
  MAXN_INLINE char nextChar() { return tracer::character(); }
  MAXN_INLINE char readChar(char wanted) { return tracer::expect(wanted), wanted; }
  MAXN_INLINE char readSpace() { return readChar(' '); }
  MAXN_INLINE void readEoln() { tracer::expect('\n'); }
  MAXN_INLINE void readEof() { tracer::expectEnd(); }
  MAXN_INLINE void skipBlanks() { tracer::skipBlanks(); }
  MAXN_INLINE bool eof() { return tracer::isAtEnd(false, false); }
  MAXN_INLINE bool seekEof() { return tracer::isAtEnd(false, true); }
  MAXN_INLINE bool eoln() { return tracer::isAtEnd(true, false); }
  MAXN_INLINE bool seekEoln() { return tracer::isAtEnd(true, true); }
  MAXN_INLINE void setTestCase(int) { tracer::startCase(); }
};

/** Polygon passes these as `--testset NAME` and `--group NAME`. */
struct Validator {
  std::string testsetName, groupName;
  std::string testset() const { return testsetName; }
  std::string group() const { return groupName; }
};

extern InStream inf;
extern Validator validator;

void registerValidation(int count = 0, char **arguments = 0);
std::string format(const char *format, ...);
std::string format(const std::string format, ...);

inline void setTestCase(int) { tracer::startCase(); }
inline void unsetTestCase() {}
inline void addFeature(const std::string &) {}
inline void feature(const std::string &) {}
MAXN_INLINE void quit(TResult result, const std::string &message) { quitf(result, "%s", message.c_str()); }

template <typename Value>
std::string toString(const Value &value) {
  std::ostringstream text;
  text << value;
  return text.str();
}

template <typename Value>
std::string vtos(const Value &value) {
  return toString(value);
}

#endif
