// A run's stdin, stdout and stderr. They are memory files rather than pipes: /dev/stdin and mmap
// work on them, nobody has to feed or drain them, and ignoring the input is harmless. Only a run
// that interacts with another gets pipes, which the judge names by their paths under /proc.
#include "supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/memfd.h>
#include <stdio.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifndef F_SEAL_FUTURE_WRITE
#define F_SEAL_FUTURE_WRITE 0x10
#endif

enum { PIPE_BYTES = 1 << 20 };

static int memory_file(const char *name, unsigned flags) {
  int file = (int)privileged(SYS_memfd_create, (long)name, MFD_CLOEXEC | flags, 0);
  if (file < 0) die("memfd_create");
  return file;
}

static bool copy_file(int from, int to) {
  off_t offset = 0;
  ssize_t copied;
  while ((copied = sendfile(to, from, &offset, 1 << 30)) > 0) continue;
  return copied == 0;
}

static void receive_path(char path[PATH_MAX], size_t size) {
  errno = ENAMETOOLONG;
  if (size >= PATH_MAX) die("reading an input's path");
  receive(path, size);
  path[size] = '\0';
}

// Node can't make a pipe. The reading ends stay open here until the next are made, and either end is opened
// through /proc. Unlike a named pipe, these need no Landlock rule, and opening /dev/stdin on one never waits.
void make_pipes(void) {
  for (int i = 0; i < PIPE_COUNT; i++) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0 || dup3(ends[0], FIRST_PIPE_FD + i, O_CLOEXEC) < 0) die("making a pipe");
    // As large as other judges have them, where that is allowed.
    privileged(SYS_fcntl, ends[0], F_SETPIPE_SZ, PIPE_BYTES);
    close(ends[0]);
    close(ends[1]);
  }
  queue_reply(&(struct reply){0}, sizeof(struct reply));
}

static int open_pipes(struct run *run, size_t paths_size) {
  char paths[PATH_MAX];
  receive_path(paths, paths_size);
  errno = EPROTO;
  if (strlen(paths) == paths_size) die("reading the paths of pipes");
  run->streams[0] = open(paths, O_RDONLY | O_CLOEXEC);
  run->streams[1] = run->streams[0] < 0 ? -1 : open(paths + strlen(paths) + 1, O_WRONLY | O_CLOEXEC);
  return run->streams[1] < 0 ? errno : 0;
}

// Called once the program has its own copies, so that the other side notices when the program closes one.
void close_pipes(struct run *run) {
  for (int stream = 0; stream < 2; stream++) {
    close(run->streams[stream]);
    run->streams[stream] = -1;
  }
}

static int copy_named_input(int input, size_t path_size) {
  char path[PATH_MAX];
  receive_path(path, path_size);
  int source = open(path, O_RDONLY | O_CLOEXEC);
  if (source < 0) return errno;
  int error = copy_file(source, input) ? 0 : errno;
  close(source);
  return error;
}

// F_SEAL_WRITE would make mmap(PROT_READ, MAP_SHARED), a common way to read fast, fail before Linux 6.7.
static int seal(int input) {
  const int size_seals = F_SEAL_GROW | F_SEAL_SHRINK;
  if (fcntl(input, F_ADD_SEALS, size_seals | F_SEAL_FUTURE_WRITE) == 0) return 0;
  return fcntl(input, F_ADD_SEALS, size_seals) == 0 ? 0 : errno;
}

static int fill_input(int input, const struct run_header *header) {
  int error = 0;
  if (header->input_kind == INPUT_PATH) error = copy_named_input(input, header->input_size);
  else if (!receive_into_file(input, header->input_size)) error = ENOSPC;
  lseek(input, 0, SEEK_SET);
  return error;
}

// Returns 0, or the errno that kept the input from being set up.
int open_streams(struct run *run, const struct run_header *header) {
  run->streams[2] = memory_file("stderr", 0);
  if (header->input_kind == INPUT_PIPES) return open_pipes(run, header->input_size);
  int input = run->streams[0] = memory_file("stdin", MFD_ALLOW_SEALING);
  run->streams[1] = memory_file("stdout", 0);
  int error = fill_input(input, header);
  return error != 0 ? error : seal(input);
}

// These serve all the runs of a warm process, so its input can't be sealed.
void open_warm_streams(struct run *run) {
  const char *const names[] = {"stdin", "stdout", "stderr"};
  for (size_t i = 0; i < COUNT(names); i++) run->streams[i] = memory_file(names[i], 0);
}

// The process shares the descriptors' offsets. Each file is cut to its new size, so that it keeps the input's pages.
int refill_streams(const struct run *run, const struct run_header *header) {
  const off_t sizes[] = {header->input_kind == INPUT_BYTES ? header->input_size : 0, 0, 0};
  for (size_t i = 0; i < COUNT(sizes); i++) {
    if (ftruncate(run->streams[i], sizes[i]) != 0 || lseek(run->streams[i], 0, SEEK_SET) != 0) die("emptying a stream");
  }
  return fill_input(run->streams[0], header);
}

void close_streams(const struct run *run) {
  for (size_t i = 0; i < COUNT(run->streams); i++) close(run->streams[i]);
}

uint64_t file_size(int file) {
  struct stat status;
  return fstat(file, &status) == 0 ? (uint64_t)status.st_size : 0;
}

// Long output goes to a file named by the run's id, for the judge to read piece by piece.
static void spill_stdout(struct run *run, const char *folder) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/%u", folder, run->id);
  int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  int error = file >= 0 && copy_file(run->streams[1], file) ? 0 : errno;
  if (file >= 0 && close(file) != 0 && error == 0) error = errno;
  if (error == 0) return;
  unlink(path);
  run->reply = (struct reply){.id = run->id, .ending = ENDING_NOT_SAVED, .code = (uint32_t)error};
}

void send_outcome(struct run *run, const struct setup *setup) {
  if (run->reply.stdout_size > KEPT_STDOUT && run->reply.limit != LIMIT_OUTPUT) spill_stdout(run, setup->spill_folder);
  const uint64_t stdout_size = run->reply.stdout_size, stderr_size = run->reply.stderr_size;
  queue_reply(&run->reply, sizeof run->reply);
  queue_file_range(run->streams[1], 0, stdout_size < KEPT_STDOUT ? stdout_size : KEPT_STDOUT);
  if (stderr_size <= KEPT_STDERR_HEAD + KEPT_STDERR_TAIL) {
    queue_file_range(run->streams[2], 0, stderr_size);
  } else {
    queue_file_range(run->streams[2], 0, KEPT_STDERR_HEAD);
    queue_file_range(run->streams[2], stderr_size - KEPT_STDERR_TAIL, KEPT_STDERR_TAIL);
  }
  finish_reply();
}
