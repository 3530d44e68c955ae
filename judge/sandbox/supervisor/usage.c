// What a running program and its descendants use now, read from /proc.
#include "supervisor.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

// The path stays valid until the next call.
const char *thread_path(pid_t pid, pid_t thread, const char *name) {
  static char path[64];
  snprintf(path, sizeof path, "/proc/%d/task/%d/%s", pid, thread, name);
  return path;
}

// The text stays valid until the next call, and is empty if the thread has gone.
static const char *thread_file(pid_t pid, pid_t thread, const char *name) {
  static char text[16 << 10];
  int file = open(thread_path(pid, thread, name), O_RDONLY | O_CLOEXEC);
  ssize_t size = file < 0 ? 0 : read(file, text, sizeof text - 1);
  text[size > 0 ? size : 0] = '\0';
  if (file >= 0) close(file);
  return text;
}

static DIR *open_threads(pid_t pid) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/task", pid);
  return opendir(path);
}

// After the last thread, this closes the folder and returns 0.
static pid_t next_thread(DIR *threads) {
  if (threads == NULL) return 0;
  for (struct dirent *entry; (entry = readdir(threads));) {
    if (entry->d_name[0] != '.') return atoi(entry->d_name);
  }
  closedir(threads);
  return 0;
}

static uint64_t field(const char *text, const char *name, int base) {
  const char *found = strstr(text, name);
  return found == NULL ? 0 : strtoull(found + strlen(name), NULL, base);
}

static uint64_t memory_kib_in(const char *status) {
  static const char *const parts[] = {"\nVmRSS:", "\nVmSwap:", "\nVmPTE:", "\nHugetlbPages:"};
  uint64_t kib = 0;
  for (size_t i = 0; i < COUNT(parts); i++) kib += field(status, parts[i], 10);
  return kib;
}

bool is_live(pid_t pid, pid_t thread) { return memory_kib_in(thread_file(pid, thread, "status")) > 0; }

static bool is_full(const struct processes *list) { return list->count == COUNT(list->items); }

static void list_children(pid_t pid, pid_t thread, bool are_unwaited, struct processes *list) {
  const char *text = thread_file(pid, thread, "children");
  char *rest;
  for (long child; !is_full(list) && (child = strtol(text, &rest, 10)) > 0; text = rest) {
    list->items[list->count++] = (struct process){.pid = (pid_t)child, .is_unwaited = are_unwaited};
  }
}

// A parent that ignores SIGCHLD takes its children's CPU time out of wait4's figure, so it is also added up here.
// Such a child counts as one poll interval at least, to make up for those that start and end between two polls.
static uint64_t cpu_us_since(const struct processes *previous, struct process *process) {
  uint64_t before = 0;
  for (size_t i = 0; i < previous->count; i++) {
    if (previous->items[i].pid == process->pid) before = previous->items[i].cpu_us;
  }
  clockid_t clock;
  struct timespec time;
  process->cpu_us = process->is_unwaited && before == 0 ? POLL_US : before;
  if (clock_getcpuclockid(process->pid, &clock) == 0 && clock_gettime(clock, &time) == 0) {
    uint64_t used = (uint64_t)time.tv_sec * 1000000 + (uint64_t)time.tv_nsec / 1000;
    if (used > process->cpu_us) process->cpu_us = used;
  }
  return process->cpu_us - before;
}

// For a process that has served other runs before.
void skip_earlier_usage(struct usage *usage, pid_t pid) {
  struct process process = {.pid = pid};
  usage->processes.count = 0;
  cpu_us_since(&usage->processes, &process);
  usage->processes.items[usage->processes.count++] = process;
}

static void add_threads(struct process *process, struct usage *usage, bool whole_tree) {
  DIR *threads = open_threads(process->pid);
  bool ignores_children = false;
  for (pid_t thread; (thread = next_thread(threads));) {
    if (++usage->threads > MOST_THREADS) return (void)closedir(threads);
    bool is_needed = process->live_thread == 0 || !usage->is_active;
    const char *status = is_needed ? thread_file(process->pid, thread, "status") : "";
    if (process->live_thread == 0) {
      uint64_t kib = memory_kib_in(status);
      if (kib > 0) process->live_thread = thread;
      usage->memory_kib += kib;
      ignores_children = field(status, "\nSigIgn:", 16) >> (SIGCHLD - 1) & 1;
    }
    bool is_runnable = strstr(status, "\nState:\tR"), is_blocked = strstr(status, "\nState:\tD");
    size_t listed = usage->processes.count;
    if (whole_tree) list_children(process->pid, thread, ignores_children, &usage->processes);
    // State D is a wait for the disk, except in a parent that is waiting in vfork.
    usage->is_active |= is_runnable || (is_blocked && usage->processes.count == listed);
  }
}

// Brings `usage` up to date. It stops counting at the limits on tasks, since a fork bomb grows meanwhile.
void measure(struct usage *usage, pid_t pid, bool whole_tree) {
  const struct processes previous = usage->processes;
  struct processes *current = &usage->processes;
  usage->memory_kib = current->count = usage->threads = 0;
  usage->is_active = false;
  // Orphans become the supervisor's children, so its own descendants are the whole tree.
  if (whole_tree) list_children(getpid(), getpid(), false, current);
  if (current->count == 0) current->items[current->count++] = (struct process){.pid = pid};
  for (size_t i = 0; i < current->count && !is_full(current) && usage->threads <= MOST_THREADS; i++) {
    pause_run_if_poll_is_slow(current);
    usage->cpu_us += cpu_us_since(&previous, &current->items[i]);
    add_threads(&current->items[i], usage, whole_tree);
  }
}

void kill_children(void) {
  struct processes children;
  children.count = 0;
  list_children(getpid(), getpid(), false, &children);
  for (size_t i = 0; i < children.count; i++) kill(children.items[i].pid, SIGKILL);
}
