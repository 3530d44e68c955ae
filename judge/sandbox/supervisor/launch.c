// Starts a run: vfork, confine the child, exec.
#include "supervisor.h"

#include <errno.h>
#include <linux/capability.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { LANDLOCK_SCOPES_SIGNALS = 6, OPEN_FILES_ALONE = 128, OPEN_FILES_FORKING = 1024 };

// musl passes clone's last two arguments on only with a flag that uses them.
#ifdef __GLIBC__
#define CLONE_PASSES_TOKEN 0
#else
#define CLONE_PASSES_TOKEN CLONE_CHILD_SETTID
#endif

// The child shares the supervisor's memory until it execs, which is how `error` comes back.
struct launch {
  const struct run *run;
  const struct program *program;
  const struct setup *setup;
  int channel, error;
};

uint64_t now_us(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

// Never asks for more than the hard limit that the judge was started under.
static int lower_limit(int resource, rlim_t value, bool may_be_raised) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) != 0) return -1;
  limit.rlim_cur = value < limit.rlim_max ? value : limit.rlim_max;
  if (!may_be_raised) limit.rlim_max = limit.rlim_cur;
  return setrlimit(resource, &limit);
}

static int apply_limits(const struct program_header *limits, bool may_fork) {
  // One byte over, so that an output of exactly the limit can be told from a longer one.
  uint64_t largest_file = (limits->disk_bytes > limits->output_bytes ? limits->disk_bytes : limits->output_bytes) + 1;
  // A warm process's CPU time adds up over its runs, each of which is polled.
  rlim_t cpu_seconds = limits->flags & PROGRAM_WARM ? RLIM_INFINITY : limits->cpu_us / 1000000 + 2;
  // The stack limit may be raised, because some solutions do that and check the result. Memory is polled anyway.
  return lower_limit(RLIMIT_STACK, limits->stack_kib << 10, true) ||
         lower_limit(RLIMIT_FSIZE, largest_file, false) ||
         lower_limit(RLIMIT_NOFILE, may_fork ? OPEN_FILES_FORKING : OPEN_FILES_ALONE, false) ||
         lower_limit(RLIMIT_CPU, cpu_seconds, false);
}

// With no_new_privs set, exec can't restore the capabilities, even for root.
static int drop_capabilities(void) {
  struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
  struct __user_cap_data_struct none[2] = {{0, 0, 0}, {0, 0, 0}};
  return (int)privileged(SYS_capset, (long)&header, (long)none, 0);
}

static int isolate(const struct program *program, int abi) {
  return enter_ruleset(program) || drop_capabilities() || (abi < LANDLOCK_SCOPES_SIGNALS && confine_signals_to_self());
}

static int attach_streams(const struct run *run, int channel) {
  for (int stream = 0; stream < 3; stream++) {
    if (dup2(run->streams[stream], stream) < 0) return -1;
  }
  return channel >= 0 && dup2(channel, 3) < 0;
}

// The address sanitizer can't follow a function that runs on a borrowed stack and never returns.
__attribute__((no_sanitize_address)) static int become_program(void *argument) {
  struct launch *launch = argument;
  const struct program *program = launch->program;
  const struct setup *setup = launch->setup;
  sigset_t none;
  sigemptyset(&none);
  bool failed = privileged(SYS_setpgid, 0, 0, 0) || chdir(program->folder) ||
                (setup->isolated && isolate(program, setup->landlock_abi)) ||
                attach_streams(launch->run, launch->channel) || apply_limits(&program->limits, setup->may_fork) ||
                privileged(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL, 0) || sigprocmask(SIG_SETMASK, &none, NULL);
  if (!failed) execve(program->argv[0], program->argv, program->envp);
  launch->error = errno;
  return 127;
}

// Returns 0, or the errno that kept the program from starting. `channel` becomes its descriptor 3, unless it is -1.
int launch(struct run *run, struct program *program, const struct setup *setup, int channel) {
  static _Alignas(16) char child_stack[64 << 10];
  if (setup->isolated && prepare_ruleset(program, setup->landlock_abi) != 0) return errno;
  struct launch launch = {run, program, setup, channel, 0};
  // The order of clone's last two arguments differs by architecture, so both carry the token.
  void *token = (void *)filter_token();
  const int flags = CLONE_VM | CLONE_VFORK | CLONE_PASSES_TOKEN | SIGCHLD;
  run->started_us = now_us();
  run->pid = clone(become_program, child_stack + sizeof child_stack, flags, &launch, NULL, token, token);
  if (run->pid < 0) return errno;
  if (launch.error != 0) waitpid(run->pid, NULL, 0);
  return launch.error;
}
