// What a running program and its descendants use now, read from /proc.
#include "supervisor.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// Every file costs an inode and a directory entry, however empty it is.
enum { MOST_LISTED = 512, FILE_OVERHEAD_BYTES = 32 << 10 };

struct process {
  pid_t pid;
  uint64_t cpu_us;
};

struct processes {
  struct process items[MOST_LISTED];
  size_t count;
};

// A parent that ignores SIGCHLD takes its children's CPU time out of wait4's figure, so it is also added up here.
static struct processes previous;
static uint64_t seen_cpu_us;

void forget_usage(void) { previous.count = seen_cpu_us = 0; }

// The text stays valid until the next call, and is empty if the thread has gone.
static const char *thread_file(pid_t pid, pid_t thread, const char *name) {
  static char text[8192];
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/task/%d/%s", pid, thread, name);
  int file = open(path, O_RDONLY | O_CLOEXEC);
  ssize_t size = file < 0 ? 0 : read(file, text, sizeof text - 1);
  text[size > 0 ? size : 0] = '\0';
  if (file >= 0) close(file);
  return text;
}

static DIR *process_folder(pid_t pid, const char *name) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
  return opendir(path);
}

static uint64_t field(const char *status, const char *name) {
  const char *found = strstr(status, name);
  return found == NULL ? 0 : strtoull(found + strlen(name), NULL, 10);
}

static void list_children(pid_t pid, pid_t thread, struct processes *list) {
  const char *text = thread_file(pid, thread, "children");
  char *rest;
  for (long child; list->count < MOST_LISTED && (child = strtol(text, &rest, 10)) > 0; text = rest) {
    list->items[list->count++] = (struct process){(pid_t)child, 0};
  }
}

static void add_cpu_time(struct process *process) {
  uint64_t before = 0;
  for (size_t i = 0; i < previous.count; i++) {
    if (previous.items[i].pid == process->pid) before = previous.items[i].cpu_us;
  }
  clockid_t clock;
  struct timespec time;
  process->cpu_us = before;
  if (clock_getcpuclockid(process->pid, &clock) != 0 || clock_gettime(clock, &time) != 0) return;
  process->cpu_us = (uint64_t)time.tv_sec * 1000000 + (uint64_t)time.tv_nsec / 1000;
  if (process->cpu_us > before) seen_cpu_us += process->cpu_us - before;
}

static void add_threads(pid_t pid, struct usage *usage, struct processes *descendants) {
  DIR *threads = process_folder(pid, "task");
  if (threads == NULL) return;
  uint64_t memory_kib = 0;
  for (struct dirent *entry; (entry = readdir(threads));) {
    pid_t thread = atoi(entry->d_name);
    if (thread == 0) continue;
    usage->threads++;
    // The main thread may have exited, and then shows no memory.
    if (memory_kib == 0) {
      const char *status = thread_file(pid, thread, "status");
      memory_kib = field(status, "\nVmRSS:") + field(status, "\nVmSwap:") + field(status, "\nVmPTE:");
      uint64_t starved_us = field(thread_file(pid, thread, "schedstat"), " ") / 1000;
      if (starved_us > usage->starved_us) usage->starved_us = starved_us;
    }
    if (descendants != NULL) list_children(pid, thread, descendants);
  }
  closedir(threads);
  usage->memory_kib += memory_kib;
}

static void add_unlinked_files(pid_t pid, struct usage *usage) {
  DIR *files = process_folder(pid, "fd");
  if (files == NULL) return;
  struct stat status;
  for (struct dirent *entry; (entry = readdir(files));) {
    if (fstatat(dirfd(files), entry->d_name, &status, 0) != 0 || !S_ISREG(status.st_mode)) continue;
    // The standard streams are unlinked too, but have the output limit to bound them.
    if (status.st_nlink == 0 && atoi(entry->d_name) > 2) usage->unlinked_bytes += (uint64_t)status.st_blocks * 512;
  }
  closedir(files);
}

// Orphans become the supervisor's children, so its own descendants are the whole tree.
struct usage measure(pid_t pid, bool whole_tree) {
  static struct processes current;
  struct usage usage = {0};
  current.count = 0;
  if (whole_tree) list_children(getpid(), getpid(), &current);
  if (current.count == 0) current.items[current.count++] = (struct process){pid, 0};
  for (size_t i = 0; i < current.count; i++) {
    add_cpu_time(&current.items[i]);
    add_threads(current.items[i].pid, &usage, whole_tree ? &current : NULL);
    if (whole_tree) add_unlinked_files(current.items[i].pid, &usage);
  }
  previous.count = current.count;
  memcpy(previous.items, current.items, current.count * sizeof current.items[0]);
  usage.processes = (unsigned)current.count;
  usage.cpu_us = seen_cpu_us;
  return usage;
}

static uint64_t walked_bytes;

static int add_walked_file(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)path, (void)place;
  if (kind == FTW_DNR) return 1;
  if (kind != FTW_NS) walked_bytes += (uint64_t)status->st_blocks * 512 + FILE_OVERHEAD_BYTES;
  return 0;
}

// A folder that can't be listed could hold anything, and counts as more than any limit.
uint64_t folder_bytes(const char *folder) {
  walked_bytes = 0;
  return nftw(folder, add_walked_file, 16, FTW_PHYS) == 1 ? UINT64_MAX / 2 : walked_bytes;
}

void kill_children(void) {
  static struct processes children;
  children.count = 0;
  list_children(getpid(), getpid(), &children);
  for (size_t i = 0; i < children.count; i++) kill(children.items[i].pid, SIGKILL);
}
