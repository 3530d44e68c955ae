// Linked into the programs that maxn compiles. In a cold run it does nothing. In a warm one it stops the program before
// its own constructors, and forks it for each run. sandbox/supervisor/warm.c describes the messages on descriptor 3.
//
// It makes its own system calls and has no data, so it can't collide with a solution that calls a function `read`, and
// an index past the end of a global array reaches what it would reach without it.
#include <features.h>

// Only glibc gives a constructor the program's arguments.
#if defined(__GLIBC__) && defined(__LP64__) && (defined(__x86_64__) || defined(__aarch64__))

#include <linux/mman.h>
#include <linux/sched.h>
#include <signal.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/syscall.h>

enum { CHANNEL = 3, REQUEST_BYTES = 4 + (16 << 10) };

// The constructor and the destructor of std::ios_base::Init, in a program that has them.
extern void open_streams(void *) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));
extern void flush_streams(void *) __asm__("_ZNSt8ios_base4InitD1Ev") __attribute__((weak));

static long call(long number, long first, long second, long third, long fourth) {
#ifdef __x86_64__
  register long r10 __asm__("r10") = fourth, r8 __asm__("r8") = 0, r9 __asm__("r9") = 0;
  __asm__ volatile("syscall"
                   : "+a"(number)
                   : "D"(first), "S"(second), "d"(third), "r"(r10), "r"(r8), "r"(r9)
                   : "rcx", "r11", "memory");
  return number;
#else
  register long x8 __asm__("x8") = number, x0 __asm__("x0") = first, x1 __asm__("x1") = second;
  register long x2 __asm__("x2") = third, x3 __asm__("x3") = fourth, x4 __asm__("x4") = 0, x5 __asm__("x5") = 0;
  __asm__ volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5) : "memory");
  return x0;
#endif
}

static long or_exit(long result) {
  if (result < 0) call(SYS_exit_group, 1, 0, 0, 0);
  return result;
}

static int is_wanted(char **variables) {
  for (; *variables != 0; variables++) {
    const char *given = *variables, *wanted = "MAXN_FORK_SERVER=";
    while (*wanted != '\0' && *given == *wanted) given++, wanted++;
    if (*wanted == '\0') return 1;
  }
  return 0;
}

// The request comes in one piece. Its arguments take the places of the empty ones that the process started with.
static void take_request(int count, char **arguments) {
  uint32_t size;
  char *request = (char *)&size;
  if (count > 1) {
    request = (char *)or_exit(call(SYS_mmap, 0, REQUEST_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS));
  }
  long got = call(SYS_read, CHANNEL, (long)request, count > 1 ? REQUEST_BYTES : (long)sizeof size, 0);
  if (got < (long)sizeof size || got != (long)sizeof size + *(uint32_t *)request) or_exit(-1);
  char *next = request + sizeof size;
  for (int i = 1; i < count; i++) {
    arguments[i] = next;
    while (*next++ != '\0') continue;
  }
  call(SYS_close, CHANNEL, 0, 0, 0);
}

// 101 is the earliest priority that a program may use.
__attribute__((constructor(101))) static void serve(int count, char **arguments, char **variables) {
  if (!is_wanted(variables)) return;
  // Setting up C++'s streams and locale takes as long as a small run, and reads nothing.
  char streams;
  if (open_streams && flush_streams) open_streams(&streams), flush_streams(&streams);
  struct rusage own, used;
  or_exit(call(SYS_getrusage, RUSAGE_SELF, (long)&own, 0, 0));
  // The sandbox allows a fork only with this flag, so the program's own forks fail as they do in a cold run.
  for (long child; (child = or_exit(call(SYS_clone, CLONE_UNTRACED | SIGCHLD, 0, 0, 0))) != 0;) {
    uint32_t answer[2];
    or_exit(call(SYS_wait4, child, (long)answer, 0, (long)&used));
    // A child's peak leaves out the pages of the program's file that only its parent has touched.
    answer[1] = (uint32_t)(own.ru_maxrss + used.ru_maxrss);
    or_exit(call(SYS_write, CHANNEL, (long)answer, sizeof answer, 0));
  }
  take_request(count, arguments);
}

#endif
