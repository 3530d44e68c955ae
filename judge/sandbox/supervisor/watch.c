// Watches a run until it ends, stops it at the first limit that it passes, and leaves no process behind.
#include "supervisor.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_WALL_STRETCH = 64, LONGEST_SAMPLE_US = 25 * POLL_US, SLOW_POLL_US = 3 * POLL_US, FEW_PROCESSES = 4 };
enum { IDLE_POLL_MS = 50 };

struct watch {
  struct run *run;
  const struct program *program;
  const struct setup *setup;
  struct usage usage;
  uint64_t reaped_cpu_us, previous_memory_kib, sampled_us, asleep_us;
  bool ended, cancelled, may_reap;
};

static volatile sig_atomic_t running_group;
static uint64_t poll_started_us;
static bool is_paused;

// Kills the whole group, because the parent-death signal reaches only the run's first process.
_Noreturn void end_run_and_exit(int status) {
  if (running_group != 0) kill(-running_group, SIGKILL);
  _exit(status);
}

static void exit_on_signal(int number) { end_run_and_exit(128 + number); }

void end_runs_on_signals(void) {
  const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
  for (size_t i = 0; i < COUNT(numbers); i++) signal(numbers[i], exit_on_signal);
}

// The supervisor competes with every process of the run for a core. During a fork bomb one poll could
// take minutes, so the run is paused until a slow poll is done.
void pause_run_if_poll_is_slow(const struct processes *processes) {
  if (is_paused || processes->count <= FEW_PROCESSES || now_us() - poll_started_us < SLOW_POLL_US) return;
  is_paused = kill(-running_group, SIGSTOP) == 0;
}

static uint64_t larger(uint64_t a, uint64_t b) { return a > b ? a : b; }

static uint64_t smaller(uint64_t a, uint64_t b) { return a < b ? a : b; }

static uint64_t microseconds(struct timeval time) { return (uint64_t)time.tv_sec * 1000000 + (uint64_t)time.tv_usec; }

void set_ending(struct reply *reply, int wait_status) {
  reply->ending = WIFEXITED(wait_status) ? ENDING_EXITED : ENDING_SIGNALLED;
  reply->code = (uint32_t)(WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : WTERMSIG(wait_status));
}

// Collects one ended child, the program or an orphan of it. False if there was none.
static bool reap(struct watch *watch, pid_t which, int options) {
  struct reply *reply = &watch->run->reply;
  struct rusage used;
  int status;
  pid_t pid = wait4(which, &status, options | __WALL, &used);
  if (pid <= 0) return false;
  watch->reaped_cpu_us += microseconds(used.ru_utime) + microseconds(used.ru_stime);
  reply->memory_kib = larger(reply->memory_kib, (uint64_t)used.ru_maxrss);
  if (pid == watch->run->pid) {
    watch->ended = true;
    reply->wall_us = now_us() - watch->run->started_us;
    set_ending(reply, status);
  }
  return true;
}

static void stop(struct watch *watch) {
  privileged(SYS_kill, -watch->run->pid, SIGKILL, 0);
  if (watch->setup->isolated) return;
  // Without isolation a process can leave its group.
  if (!watch->ended) kill(watch->run->pid, SIGKILL);
  kill_children();
}

static void end_every_process(struct watch *watch) {
  for (;;) {
    stop(watch);
    // Where children can't be listed, one that left the group can't be killed, and is not waited for.
    pid_t which = watch->setup->sees_children ? -1 : watch->ended ? -watch->run->pid : watch->run->pid;
    if (!reap(watch, which, 0)) return;
    while (reap(watch, -1, WNOHANG)) continue;
  }
}

// The wall limit counts the time that a run computes or sleeps, and not the time that it waits for a core or a
// disk. Sleep is sampled: the time since the last poll counts if no thread of the run is active at this one.
static enum limit passed_by_wall_time(struct watch *watch) {
  uint64_t elapsed = now_us() - watch->run->started_us, limit = watch->program->limits.wall_us;
  if (!watch->usage.is_active) watch->asleep_us += smaller(elapsed - watch->sampled_us, LONGEST_SAMPLE_US);
  watch->sampled_us = elapsed;
  if (smaller(elapsed, watch->asleep_us + watch->run->reply.cpu_us) > limit) return LIMIT_WALL;
  return elapsed / MOST_WALL_STRETCH > limit ? LIMIT_STARVED : LIMIT_NONE;
}

// Until it execs, a child reports its parent's memory too. So a sum over processes counts only if two polls see it.
static void note_memory(struct watch *watch) {
  const struct usage *usage = &watch->usage;
  uint64_t kib = usage->memory_kib;
  if (usage->processes.count > 1 && watch->previous_memory_kib < kib) kib = watch->previous_memory_kib;
  watch->previous_memory_kib = usage->memory_kib;
  watch->run->reply.memory_kib = larger(watch->run->reply.memory_kib, kib);
}

static enum limit passed_by_totals(struct watch *watch) {
  const struct program_header *limits = &watch->program->limits;
  struct reply *reply = &watch->run->reply;
  reply->stdout_size = file_size(watch->run->streams[1]);
  reply->stderr_size = file_size(watch->run->streams[2]);
  if (reply->memory_kib > limits->memory_kib) return LIMIT_MEMORY;
  bool counts_both = limits->flags & PROGRAM_OUTPUT_COUNTS_STDERR;
  uint64_t printed = larger(reply->stdout_size + (counts_both ? reply->stderr_size : 0), reply->stderr_size);
  if (printed > limits->output_bytes) return LIMIT_OUTPUT;
  return reply->cpu_us > limits->cpu_us ? LIMIT_CPU : LIMIT_NONE;
}

// Only a run that may write is searched for files, and for pipes and sockets beyond what one process may have.
static enum limit passed_by_storage(const struct watch *watch) {
  const struct program_header *limits = &watch->program->limits;
  if (limits->disk_bytes == 0) return LIMIT_NONE;
  struct storage used = measure_storage(watch->run, watch->program, watch->setup, &watch->usage.processes);
  if (used.disk_bytes > limits->disk_bytes) return LIMIT_DISK;
  bool buffers_too_much = used.buffer_kib > 0 && used.buffer_kib + watch->usage.memory_kib > limits->memory_kib;
  return buffers_too_much ? LIMIT_MEMORY : LIMIT_NONE;
}

static enum limit passed_now(struct watch *watch) {
  struct usage *usage = &watch->usage;
  struct reply *reply = &watch->run->reply;
  measure(usage, watch->run->pid, watch->setup->may_fork);
  reply->cpu_us = larger(usage->cpu_us, watch->reaped_cpu_us);
  note_memory(watch);
  enum limit limit = passed_by_totals(watch);
  if (limit != LIMIT_NONE) return limit;
  if (usage->processes.count > MOST_PROCESSES || usage->threads > MOST_THREADS) return LIMIT_TASKS;
  limit = passed_by_storage(watch);
  return limit == LIMIT_NONE ? passed_by_wall_time(watch) : limit;
}

static enum limit poll_limits(struct watch *watch) {
  poll_started_us = now_us();
  enum limit limit = passed_now(watch);
  if (is_paused && limit == LIMIT_NONE) kill(-watch->run->pid, SIGCONT);
  is_paused = false;
  return limit;
}

static void wait_for_event(struct watch *watch, uint64_t until_us) {
  struct run *run = watch->run;
  struct pollfd sources[] = {
      {watch->setup->signals, POLLIN, 0}, {CANCEL_FD, POLLIN, 0}, {REQUEST_FD, POLLRDHUP, 0}, {run->channel, POLLIN, 0}};
  uint64_t now = now_us();
  if (poll(sources, COUNT(sources), until_us > now ? (int)((until_us - now + 999) / 1000) : 0) <= 0) return;
  if (sources[2].revents != 0) {
    end_every_process(watch);
    _exit(0);
  }
  if (sources[0].revents != 0) {
    struct signalfd_siginfo signals[2];
    if (read(watch->setup->signals, signals, sizeof signals) < 0 && errno != EAGAIN) die("reading signals");
    watch->may_reap = true;
  }
  watch->cancelled = sources[1].revents != 0 && is_cancelled(run->id);
  if (sources[3].revents != 0 && !take_warm_answer(run)) watch->cancelled = true;
}

void watch(struct run *run, const struct program *program, const struct setup *setup) {
  struct watch watch = {.run = run, .program = program, .setup = setup};
  struct reply *reply = &run->reply;
  running_group = run->pid;
  if (run->channel >= 0) skip_earlier_usage(&watch.usage, run->pid);
  uint64_t next_poll_us = run->started_us + POLL_US;
  while (!watch.ended && !run->is_answered && !watch.cancelled && reply->limit == LIMIT_NONE) {
    wait_for_event(&watch, watch.may_reap ? 0 : next_poll_us);
    // One at a time, so that a stream of orphans can't keep the limits from being checked.
    if (watch.may_reap) watch.may_reap = reap(&watch, -1, WNOHANG);
    if (watch.ended || run->is_answered || now_us() < next_poll_us) continue;
    flush_replies_if_room();
    reply->limit = poll_limits(&watch);
    // The gaps vary, so that a program that wakes at a steady rate is not seen awake at every poll.
    next_poll_us = now_us() + POLL_US / 2 + (uint64_t)random() % POLL_US;
  }
  if (watch.ended) run->is_answered = false;
  if (!run->is_answered) {
    if (!watch.ended || setup->may_fork) end_every_process(&watch);
    running_group = 0;
  }
  watch.usage.processes.count = 0;

  reply->cpu_us = larger(reply->cpu_us, watch.reaped_cpu_us);
  // A limit can also be passed between the last poll and the end. The first limit passed is reported.
  enum limit at_end = passed_by_totals(&watch);
  if (reply->limit == LIMIT_NONE) reply->limit = at_end;
  if (reply->limit == LIMIT_NONE && !watch.cancelled) reply->limit = passed_by_storage(&watch);
  if (watch.cancelled) reply->ending = ENDING_CANCELLED;
}

// Between its runs a warm process may sleep for any length of time. Every other limit still holds.
void watch_until_request(struct run *run, const struct program *program, const struct setup *setup) {
  if (wait_for_request(0)) return;
  struct watch watch = {.run = run, .program = program, .setup = setup};
  run->reply = (struct reply){0};
  skip_earlier_usage(&watch.usage, run->pid);
  while (!wait_for_request(IDLE_POLL_MS)) {
    run->started_us = now_us();
    if (poll_limits(&watch) == LIMIT_NONE) continue;
    end_every_process(&watch);
    running_group = 0;
    run->is_answered = false;
    return;
  }
}
