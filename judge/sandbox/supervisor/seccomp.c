// The system call filter. It is installed once, on the supervisor, because installing it for each run
// would cost half as much again as the run. The supervisor's own calls get through by a random token
// in their fifth argument, which none of them uses. A program can't learn the token: exec clears the
// registers, and Landlock keeps it from the supervisor's memory.
#include "supervisor.h"

#include <errno.h>
#include <unistd.h>

static uint64_t token;

uint64_t filter_token(void) { return token; }

long privileged(long call, long first, long second, long third) {
  return syscall(call, first, second, third, 0L, token);
}

#if (defined(__x86_64__) && !defined(__ILP32__)) || (defined(__aarch64__) && !defined(__AARCH64EB__))

#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#include "calls.h"

#ifdef __x86_64__
#define OWN_ARCHITECTURE AUDIT_ARCH_X86_64
#else
#define OWN_ARCHITECTURE AUDIT_ARCH_AARCH64
#endif

// Offsets of the low half of each value, on a little-endian machine.
#define CALL offsetof(struct seccomp_data, nr)
#define ARGUMENT(index) (offsetof(struct seccomp_data, args) + 8 * (size_t)(index))
#define VALUES(...) (const uint32_t[]){__VA_ARGS__}, COUNT(((const uint32_t[]){__VA_ARGS__}))
#define FAIL(error) (SECCOMP_RET_ERRNO | (error))
#define WHOLE UINT32_MAX

enum { TOKEN_ARGUMENT = 4, SET_MEMORY_NAME = 0x53564d41, SOCKET_TYPE_BITS = 0xf };

static struct sock_filter code[768];
static unsigned short length;

static void emit(uint16_t operation, uint32_t value, size_t if_true, size_t if_false) {
  if (length == COUNT(code)) die("building the filter");
  code[length++] = (struct sock_filter){operation, (uint8_t)if_true, (uint8_t)if_false, value};
}

static void load(size_t offset) { emit(BPF_LD | BPF_W | BPF_ABS, (uint32_t)offset, 0, 0); }
static void finish(uint32_t action) { emit(BPF_RET | BPF_K, action, 0, 0); }
static void skip_unless(uint32_t value, size_t count) { emit(BPF_JMP | BPF_JEQ | BPF_K, value, 0, count); }

static void answer_calls(const int *calls, size_t count, uint32_t action) {
  load(CALL);
  for (size_t i = 0; i < count; i++) {
    skip_unless((uint32_t)calls[i], 1);
    finish(action);
  }
}

// Gives `action` to a call whose masked argument is one of the values. Others go on to the next rule.
static void answer_if(uint32_t action, int call, int argument, uint32_t mask, const uint32_t *values, size_t count) {
  load(CALL);
  skip_unless((uint32_t)call, 2 + 2 * count);
  load(ARGUMENT(argument));
  emit(BPF_ALU | BPF_AND | BPF_K, mask, 0, 0);
  for (size_t i = 0; i < count; i++) {
    skip_unless(values[i], 1);
    finish(action);
  }
}

static void allow_only(int call, int argument, uint32_t mask, const uint32_t *values, size_t count, int error) {
  answer_if(SECCOMP_RET_ALLOW, call, argument, mask, values, count);
  answer_calls(&call, 1, FAIL((uint32_t)error));
}

static void refuse_only(int call, int argument, uint32_t mask, const uint32_t *values, size_t count) {
  answer_if(FAIL(EPERM), call, argument, mask, values, count);
  answer_calls(&call, 1, SECCOMP_RET_ALLOW);
}

static void allow_with_token(void) {
  load(ARGUMENT(TOKEN_ARGUMENT));
  skip_unless((uint32_t)token, 3);
  load(ARGUMENT(TOKEN_ARGUMENT) + 4);
  skip_unless((uint32_t)(token >> 32), 1);
  finish(SECCOMP_RET_ALLOW);
}

static void limit_new_tasks(enum forks forks) {
  const bool may_fork = forks == FORKS_ANY;
  const uint32_t escapes = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER |
                           CLONE_NEWPID | CLONE_NEWNET | CLONE_PARENT;
  // clone3 keeps its flags where a filter can't look. Unlisted, it gets ENOSYS, and libc then uses clone.
  if (may_fork) answer_if(SECCOMP_RET_ALLOW, SYS_clone, 0, escapes | CLONE_THREAD, VALUES(0));
  if (forks == FORKS_MARKED) answer_if(SECCOMP_RET_ALLOW, SYS_clone, 0, WHOLE, VALUES(CLONE_UNTRACED | SIGCHLD));
  // A thread with descriptors of its own would multiply the limit on them, and hide the files that it holds.
  // With CLONE_VFORK, its parent's sleep would look like a wait for the disk.
  const uint32_t thread = CLONE_THREAD | CLONE_FILES;
  allow_only(SYS_clone, 0, escapes | thread | CLONE_VFORK, VALUES(thread), EPERM);
  allow_only(CALL_CLOSE_RANGE, 2, CLOSE_RANGE_UNSHARES, VALUES(0), EINVAL);
#ifdef __x86_64__
  answer_calls((const int[]){SYS_fork, SYS_vfork}, 2, may_fork ? SECCOMP_RET_ALLOW : FAIL(EPERM));
#endif
}

static void limit_arguments(void) {
  // Pages of a shared anonymous mapping can be held without being resident.
  refuse_only(SYS_mmap, 3, MAP_SHARED | MAP_ANONYMOUS, VALUES(MAP_SHARED | MAP_ANONYMOUS));
  // Before version 3, Landlock lets a file be truncated by an open that doesn't ask to write.
  refuse_only(SYS_openat, 2, O_TRUNC | O_ACCMODE, VALUES(O_TRUNC | O_RDONLY, O_TRUNC | O_ACCMODE));
#ifdef __x86_64__
  refuse_only(SYS_open, 1, O_TRUNC | O_ACCMODE, VALUES(O_TRUNC | O_RDONLY, O_TRUNC | O_ACCMODE));
#endif
  // Left out: F_SETOWN, which aims signals at other processes, leases, and larger pipes.
  allow_only(SYS_fcntl, 1, WHOLE,
             VALUES(F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK, F_SETLKW,
                    F_GETPIPE_SZ, F_ADD_SEALS, F_GET_SEALS),
             EINVAL);
  allow_only(SYS_ioctl, 1, WHOLE, VALUES(FIONREAD, FIONBIO, FIOCLEX, FIONCLEX), ENOTTY);
  allow_only(SYS_prctl, 0, WHOLE, VALUES(PR_SET_NAME, PR_GET_NAME, PR_GET_DUMPABLE, SET_MEMORY_NAME), EINVAL);
  allow_only(SYS_prlimit64, 0, WHOLE, VALUES(0), EPERM);
  allow_only(SYS_sched_setaffinity, 0, WHOLE, VALUES(0), EPERM);
  // Mono gives each thread the usual policy, and aborts if that fails. An error of 0 skips the call and reports success.
  answer_if(FAIL(0), SYS_sched_setscheduler, 1, WHOLE, VALUES(SCHED_OTHER));
  // One end of a datagram pair could send to any named socket.
  answer_if(FAIL(EPERM), SYS_socketpair, 1, SOCKET_TYPE_BITS, VALUES(SOCK_DGRAM, SOCK_RAW));
  allow_only(SYS_socketpair, 0, WHOLE, VALUES(AF_UNIX), EPERM);
  // Landlock doesn't govern file times, so no run may set them. `touch` creates its file and then sets the times
  // through the descriptor, with a null path. That form reports success and does nothing.
  answer_if(FAIL(0), SYS_utimensat, 1, WHOLE, VALUES(0));
  // Linkers fall back to writing when they get this error.
  answer_calls((const int[]){SYS_fallocate}, 1, FAIL(EOPNOTSUPP));
}

static int install(void) {
  return (int)privileged(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                         (long)&(struct sock_fprog){length, code});
}

int install_filter(enum forks forks) {
  if (syscall(SYS_getrandom, &token, sizeof token, 0) != sizeof token) return -1;
  // No address of ours has these bits, so the kernel writes nothing where the token stands in for a pointer.
  token |= UINT64_C(1) << 63 | UINT64_C(1) << 55;
  length = 0;
  load(offsetof(struct seccomp_data, arch));
  emit(BPF_JMP | BPF_JEQ | BPF_K, OWN_ARCHITECTURE, 1, 0);
  finish(FAIL(ENOSYS));
  // First, and with no look at the arguments, so that the kernel caches these answers and skips the filter.
  answer_calls(allowed_calls, COUNT(allowed_calls), SECCOMP_RET_ALLOW);
  allow_with_token();
  limit_new_tasks(forks);
  limit_arguments();
  answer_calls(refused_calls, COUNT(refused_calls), FAIL(EPERM));
  finish(FAIL(ENOSYS));
  return prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) || install();
}

// Called in the child where Landlock can't scope signals: only now is the program's own id known.
int confine_signals_to_self(void) {
  const uint32_t self = (uint32_t)syscall(SYS_getpid);
  length = 0;
  allow_only(SYS_kill, 0, WHOLE, VALUES(self, -self, 0), EPERM);
  allow_only(SYS_tkill, 0, WHOLE, VALUES(self), EPERM);
  allow_only(SYS_tgkill, 0, WHOLE, VALUES(self), EPERM);
  finish(SECCOMP_RET_ALLOW);
  return install();
}

#else

// No list of calls is kept for other architectures, so they get limits without isolation.
int install_filter(enum forks forks) {
  (void)forks;
  return -1;
}

int confine_signals_to_self(void) { return -1; }

#endif
