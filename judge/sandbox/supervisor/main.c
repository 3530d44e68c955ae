// The supervisor runs programs for the judge, one at a time, and reports how each ended.
//
// It exists because Node can't act between fork and exec, can't read a child's CPU time or peak
// memory, and is slow to spawn. It lives as long as its job slot, so the costly steps happen once:
// the seccomp filter is installed on the supervisor itself and inherited by every child, and the
// Landlock ruleset is built once for each program. A run is then: three memory files for its
// streams, vfork, a few calls in the child, exec, and a poll until it ends. Two programs that
// interact have a supervisor each, and pipes in place of two of those files. A warm program has a
// supervisor to itself, and is started once for many runs: see warm.c.
//
// It holds no input or output in its own memory, because a child's peak memory starts from its
// parent's. It knows nothing of problems or verdicts. When the judge's pipe hangs up it kills what
// is running and exits, so nothing outlives the judge.
//
// Usage: supervisor <forks: none|marked|any> <highest Landlock version to use, 0 for no isolation> <spill folder>
#include "supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <unistd.h>

// Sent once, before any reply.
struct greeting {
  uint32_t landlock_abi, has_seccomp, sees_children;
};

static int take_signals_by_descriptor(void) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  sigaddset(&signals, SIGPIPE);
  sigprocmask(SIG_BLOCK, &signals, NULL);
  int descriptor = signalfd(-1, &signals, SFD_NONBLOCK | SFD_CLOEXEC);
  if (descriptor < 0) die("signalfd");
  return descriptor;
}

static void keep_descriptors_from_children(void) {
  // A descriptor that the judge's own parent left open would be a way round Landlock.
  // Every kernel with Landlock has close_range, but a container's own filter may refuse it.
  if (syscall(CALL_CLOSE_RANGE, CANCEL_FD, ~0U, CLOSE_RANGE_ON_EXEC) != 0) {
    for (int descriptor = CANCEL_FD; descriptor < 1 << 16; descriptor++) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  }
  fcntl(CANCEL_FD, F_SETFL, O_NONBLOCK);
}

static void forbid_core_dumps(void) {
  // A limit of 1 byte, unlike 0, also stops the kernel from piping the dump to a crash reporter.
  if (setrlimit(RLIMIT_CORE, &(struct rlimit){1, 1}) != 0) setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

static struct setup set_up(char **argv) {
  enum forks forks = strcmp(argv[1], "any") == 0 ? FORKS_ANY : strcmp(argv[1], "marked") == 0 ? FORKS_MARKED : FORKS_NONE;
  struct setup setup = {.may_fork = forks != FORKS_NONE, .spill_folder = argv[3]};
  // Out of the judge's process group, it survives a kill of that group long enough to clean up.
  setsid();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  keep_descriptors_from_children();
  forbid_core_dumps();
  // With huge pages, touching one byte makes 2 MB resident. Runs inherit this, and the filter stops them undoing it.
  prctl(PR_SET_THP_DISABLE, 1L, 0L, 0L, 0L);
  setup.signals = take_signals_by_descriptor();
  end_runs_on_signals();
  srandom((unsigned)now_us());

  int highest = atoi(argv[2]), offered = landlock_abi();
  setup.landlock_abi = offered < highest ? offered : highest;
  setup.sees_children = access("/proc/thread-self/children", R_OK) == 0;
  setup.isolated = setup.landlock_abi > 0 && setup.sees_children && install_filter(forks) == 0;
  if (!setup.isolated) setup.may_fork = true;

  struct greeting greeting = {(uint32_t)setup.landlock_abi, setup.isolated, setup.sees_children};
  queue_reply(&greeting, sizeof greeting);
  return setup;
}

static void serve_cold_run(const struct run_header *header, struct program *program, const struct setup *setup) {
  struct run run = {.id = header->id, .channel = -1, .reply = {.id = header->id}};
  int error = open_streams(&run, header);
  if (is_cancelled(run.id)) {
    run.reply.ending = ENDING_CANCELLED;
  } else if (error != 0 || (error = launch(&run, program, setup, -1)) != 0) {
    run.reply.ending = ENDING_NOT_STARTED;
    run.reply.code = (uint32_t)error;
  } else {
    if (header->input_kind == INPUT_PIPES) close_pipes(&run);
    watch(&run, program, setup);
  }
  send_outcome(&run, setup);
  close_streams(&run);
}

static void serve_run(struct program *program, const struct setup *setup) {
  struct run_header header;
  receive(&header, sizeof header);
  if (program->limits.flags & PROGRAM_WARM) serve_warm_run(&header, program, setup);
  else serve_cold_run(&header, program, setup);
}

int main(int argc, char **argv) {
  errno = EINVAL;
  if (argc != 4) die("reading its arguments");
  const struct setup setup = set_up(argv);
  struct program program = {.ruleset = -1};
  for (;;) {
    watch_warm_process(&program, &setup);
    uint32_t message;
    receive(&message, sizeof message);
    errno = EPROTO;
    if (message == MESSAGE_PROGRAM) receive_program(&program);
    else if (message == MESSAGE_RUN && program.argv != NULL) serve_run(&program, &setup);
    else if (message == MESSAGE_PIPES) make_pipes();
    else die("reading a request");
  }
}
