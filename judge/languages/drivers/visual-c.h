// The functions of Visual C++'s library that solutions use, for C and C++. builtin/visual-c.ts maps their names to these.
// Where Windows would end a program for a buffer that is too small, these abort too, except that the scanf family checks no size.
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define maxn_printf_s printf
#define maxn_fprintf_s fprintf
#define maxn_strtok_s strtok_r

typedef int errno_t;

enum { MAXN_MOST_TARGETS = 32 };

// Reads from `text`, or from `file` if that is null. Each %c, %s and %[ has a size after its pointer, which is dropped.
static inline int maxn_scan(FILE *file, const char *text, const char *format, va_list arguments) {
  void *t[MAXN_MOST_TARGETS] = {0};
  int count = 0;
  for (const char *at = format; (at = strchr(at, '%')) && at[1]; at++) {
    int is_stored = at[1] != '*';
    at += 1 + strspn(at + 1, "*0123456789hlLjzt");
    char kind = *at;
    if (kind == '[') at = strchr(at + (at[1] == '^' ? 3 : 2), ']');
    if (!at || !kind) break;
    if (kind == '%' || !is_stored) continue;
    if (count == MAXN_MOST_TARGETS) abort();
    t[count++] = va_arg(arguments, void *);
    if (strchr("cs[", kind)) (void)va_arg(arguments, unsigned);
  }
#define MAXN_EIGHT(i) t[i], t[i + 1], t[i + 2], t[i + 3], t[i + 4], t[i + 5], t[i + 6], t[i + 7]
#define MAXN_TARGETS MAXN_EIGHT(0), MAXN_EIGHT(8), MAXN_EIGHT(16), MAXN_EIGHT(24)
  return text ? sscanf(text, format, MAXN_TARGETS) : fscanf(file, format, MAXN_TARGETS);
}

#define MAXN_SCAN(file, text)                           \
  va_list arguments;                                    \
  va_start(arguments, format);                          \
  int found = maxn_scan(file, text, format, arguments); \
  va_end(arguments);                                    \
  return found

static inline int maxn_scanf_s(const char *format, ...) { MAXN_SCAN(stdin, NULL); }
static inline int maxn_fscanf_s(FILE *file, const char *format, ...) { MAXN_SCAN(file, NULL); }
static inline int maxn_sscanf_s(const char *text, const char *format, ...) { MAXN_SCAN(NULL, text); }

static inline int maxn_sprintf_s(char *target, size_t size, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(target, size, format, arguments);
  va_end(arguments);
  if (length >= 0 && (size_t)length >= size) abort();
  return length;
}

static inline char *maxn_gets_s(char *target, size_t size) {
  size_t length = 0;
  int byte = getchar();
  if (byte == EOF) return NULL;
  for (; byte != EOF && byte != '\n'; byte = getchar()) {
    if (length + 1 >= size) abort();
    target[length++] = (char)byte;
  }
  target[length] = '\0';
  return target;
}

static inline errno_t maxn_memcpy_s(void *target, size_t size, const void *source, size_t count) {
  if (count > size) abort();
  memmove(target, source, count);
  return 0;
}

static inline errno_t maxn_strncpy_s(char *target, size_t size, const char *source, size_t most) {
  size_t length = strnlen(source, most);
  if (length >= size) abort();
  memmove(target, source, length);
  target[length] = '\0';
  return 0;
}

static inline errno_t maxn_strcpy_s(char *target, size_t size, const char *source) {
  return maxn_strncpy_s(target, size, source, strlen(source));
}

static inline errno_t maxn_strcat_s(char *target, size_t size, const char *source) {
  return maxn_strcpy_s(target + strlen(target), size - strlen(target), source);
}

static inline errno_t maxn_fopen_s(FILE **opened, const char *name, const char *mode) {
  return (*opened = fopen(name, mode)) ? 0 : errno;
}

static inline errno_t maxn_freopen_s(FILE **opened, const char *name, const char *mode, FILE *stream) {
  return (*opened = freopen(name, mode, stream)) ? 0 : errno;
}

#ifdef __cplusplus
// In C++, an array's size may be left out.
template <size_t size> char *maxn_gets_s(char (&target)[size]) { return maxn_gets_s(target, size); }

template <size_t size> errno_t maxn_strcpy_s(char (&target)[size], const char *source) {
  return maxn_strcpy_s(target, size, source);
}

template <size_t size> errno_t maxn_strcat_s(char (&target)[size], const char *source) {
  return maxn_strcat_s(target, size, source);
}

template <size_t size> errno_t maxn_strncpy_s(char (&target)[size], const char *source, size_t most) {
  return maxn_strncpy_s(target, size, source, most);
}

template <size_t size, class... Values> int maxn_sprintf_s(char (&target)[size], const char *format, Values... values) {
  return maxn_sprintf_s(target, size, format, values...);
}
#endif
