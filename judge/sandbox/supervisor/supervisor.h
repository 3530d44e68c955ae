// What the supervisor's files share. main.c describes how it works.
#ifndef SUPERVISOR_H
#define SUPERVISOR_H

#define _GNU_SOURCE
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#define COUNT(items) (sizeof(items) / sizeof((items)[0]))

enum { REQUEST_FD = 0, REPLY_FD = 1, CANCEL_FD = 3 };
enum { POLL_US = 10000, MOST_PROCESSES = 128, MOST_THREADS = 1024 };

// Calls from 424 on have one number on every architecture, and older headers lack them.
enum { CALL_CLOSE_RANGE = 436, CALL_FACCESSAT2 = 439, CALL_EPOLL_PWAIT2 = 441, CALL_FCHMODAT2 = 452 };
enum { CLOSE_RANGE_UNSHARES = 1 << 1, CLOSE_RANGE_ON_EXEC = 1 << 2 };

// Which new processes the filter allows. A fork server marks its own forks with a flag that no library uses.
enum forks { FORKS_NONE, FORKS_MARKED, FORKS_ANY };

// The numbers and structs from here to `struct reply` are mirrored by protocol.ts.
enum { MESSAGE_PROGRAM = 1, MESSAGE_RUN = 2, MESSAGE_PIPES = 3 };
enum { INPUT_BYTES, INPUT_PATH, INPUT_PIPES };
enum { FIRST_PIPE_FD = 200, PIPE_COUNT = 2, FIRST_RULE_FD = 256 };
enum { PROGRAM_READS_PROC_SELF = 1, PROGRAM_WARM = 2, PROGRAM_OUTPUT_COUNTS_STDERR = 4, PROGRAM_MAKES_LINKS = 8 };
enum ending { ENDING_EXITED, ENDING_SIGNALLED, ENDING_CANCELLED, ENDING_NOT_STARTED, ENDING_NOT_SAVED };
enum limit { LIMIT_NONE, LIMIT_CPU, LIMIT_WALL, LIMIT_MEMORY, LIMIT_OUTPUT, LIMIT_TASKS, LIMIT_DISK, LIMIT_STARVED };
enum { KEPT_STDOUT = 64 << 10, KEPT_STDERR_HEAD = 16 << 10, KEPT_STDERR_TAIL = 64 << 10 };

// Followed by `strings_size` bytes of strings, each a tag letter, its text and a NUL.
struct program_header {
  uint64_t cpu_us, wall_us, memory_kib, stack_kib, output_bytes, disk_bytes;
  uint32_t flags, strings_size;
};

// Followed by the input: its bytes, its path, or the paths of pipes for stdin and stdout with a NUL between them.
// A warm run's arguments come before that, each with a NUL after it.
enum { MOST_ARGUMENT_BYTES = 16 << 10 };
struct run_header {
  uint32_t id, input_kind, input_size, arguments_size;
};

// Followed by what is kept of stdout, then of stderr.
struct reply {
  uint32_t id, ending, code, limit;
  uint64_t cpu_us, wall_us, memory_kib, stdout_size, stderr_size;
};

struct program {
  struct program_header limits;
  char *strings;
  char **argv, **envp;
  const char *folder, *first_writable;
  int ruleset, open_rules;
  unsigned ruleset_uses;
};

// Settings that are fixed when the supervisor starts.
struct setup {
  bool isolated, may_fork, sees_children;
  int landlock_abi, signals;
  const char *spill_folder;
};

struct run {
  uint32_t id;
  pid_t pid;
  int streams[3];
  // The supervisor's end of a warm process's descriptor 3, or -1. `is_answered` says that the process lives on.
  int channel;
  bool is_answered;
  uint64_t started_us;
  struct reply reply;
};

struct process {
  // The main thread may have exited, and then shows no memory and no files. `live_thread` is 0 if all have.
  pid_t pid, live_thread;
  uint64_t cpu_us;
  bool is_unwaited;
};

// The list has room for one process more than the limit, so a full list means that the limit was passed.
struct processes {
  struct process items[MOST_PROCESSES + 1];
  size_t count;
};

struct usage {
  uint64_t cpu_us, memory_kib;
  unsigned threads;
  // Some thread is running, or is waiting for a core or a disk.
  bool is_active;
  struct processes processes;
};

// The disk space and kernel buffers that a run uses.
struct storage {
  uint64_t disk_bytes, buffer_kib;
};

// pipes.c
_Noreturn void die(const char *doing);
void receive(void *destination, size_t size);
bool receive_into_file(int file, size_t size);
void queue_reply(const void *bytes, size_t size);
void queue_file_range(int file, uint64_t offset, size_t size);
void finish_reply(void);
void flush_replies_if_room(void);
bool wait_for_request(int timeout_ms);
bool is_cancelled(uint32_t id);

// program.c
void receive_program(struct program *program);
const char *next_string(const struct program *program, const char *previous);

// streams.c
int open_streams(struct run *run, const struct run_header *header);
void open_warm_streams(struct run *run);
int refill_streams(const struct run *run, const struct run_header *header);
void close_streams(const struct run *run);
void make_pipes(void);
void close_pipes(struct run *run);
uint64_t file_size(int file);
void send_outcome(struct run *run, const struct setup *setup);

// launch.c
uint64_t now_us(void);
int launch(struct run *run, struct program *program, const struct setup *setup, int channel);

// warm.c
void serve_warm_run(const struct run_header *header, struct program *program, const struct setup *setup);
bool take_warm_answer(struct run *run);
void watch_warm_process(const struct program *program, const struct setup *setup);

// watch.c
_Noreturn void end_run_and_exit(int status);
void end_runs_on_signals(void);
void set_ending(struct reply *reply, int wait_status);
void pause_run_if_poll_is_slow(const struct processes *processes);
void watch(struct run *run, const struct program *program, const struct setup *setup);
void watch_until_request(struct run *run, const struct program *program, const struct setup *setup);

// usage.c
void skip_earlier_usage(struct usage *usage, pid_t pid);
void measure(struct usage *usage, pid_t pid, bool whole_tree);
const char *thread_path(pid_t pid, pid_t thread, const char *name);
bool is_live(pid_t pid, pid_t thread);
void kill_children(void);

// storage.c
struct storage measure_storage(const struct run *run, const struct program *program, const struct setup *setup,
                               const struct processes *processes);

// landlock.c
int landlock_abi(void);
void close_ruleset(struct program *program);
int prepare_ruleset(struct program *program, int abi);
int enter_ruleset(const struct program *program);

// seccomp.c
int install_filter(enum forks forks);
int confine_signals_to_self(void);
uint64_t filter_token(void);
long privileged(long call, long first, long second, long third);

#endif
