// Serves runs from one warm process: a program that is started once, and then does many runs.
//
// Its streams are refilled for each run, and it is watched under the run's limits as any program is. On its
// descriptor 3 it gets a 32-bit size and the run's arguments, each with a NUL after it. It answers with two 32-bit
// numbers: the run's wait status, and its peak memory in KiB if it knows that. The process runs users' code and is
// not trusted. If it ends, passes a limit or answers anything else, the run counts as cancelled, and the next run
// gets a new process.
#include "supervisor.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

struct request {
  uint32_t size;
  char arguments[MOST_ARGUMENT_BYTES];
};

struct answer {
  int32_t wait_status;
  uint32_t memory_kib;
};

// The latest run. Its process, streams and channel are those of the next one too.
static struct run warm = {.channel = -1};

static void forget_process(void) {
  close(warm.channel);
  close_streams(&warm);
  warm.channel = -1;
}

// Returns 0, or the errno that kept it from starting.
static int start_process(struct program *program, const struct setup *setup) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return errno;
  warm.channel = ends[0];
  int error = launch(&warm, program, setup, ends[1]);
  close(ends[1]);
  return error;
}

// False if the process has hung up, or has sent something else.
bool take_warm_answer(struct run *run) {
  struct answer answers[2];
  if (recv(run->channel, answers, sizeof answers, MSG_DONTWAIT) != sizeof answers[0]) return false;
  set_ending(&run->reply, answers[0].wait_status);
  if (answers[0].memory_kib > run->reply.memory_kib) run->reply.memory_kib = answers[0].memory_kib;
  run->reply.wall_us = now_us() - run->started_us;
  return run->is_answered = true;
}

static void run_once(const struct request *request, struct program *program, const struct setup *setup) {
  int error = warm.channel < 0 ? start_process(program, setup) : 0;
  warm.is_answered = false;
  if (error != 0) {
    warm.reply.ending = ENDING_NOT_STARTED;
    warm.reply.code = (uint32_t)error;
    return;
  }
  warm.started_us = now_us();
  // This never waits. A process that doesn't get its request never answers, and meets the wall limit.
  send(warm.channel, request, sizeof request->size + request->size, MSG_DONTWAIT | MSG_NOSIGNAL);
  watch(&warm, program, setup);
  if (!warm.is_answered) warm.reply.ending = ENDING_CANCELLED;
}

void serve_warm_run(const struct run_header *header, struct program *program, const struct setup *setup) {
  static struct request request;
  errno = EPROTO;
  if (header->arguments_size > sizeof request.arguments || header->input_kind == INPUT_PIPES) die("reading a warm run");
  receive(request.arguments, request.size = header->arguments_size);
  if (!warm.is_answered) open_warm_streams(&warm);
  warm.id = header->id;
  warm.reply = (struct reply){.id = header->id};
  int error = refill_streams(&warm, header);
  if (error != 0 || is_cancelled(warm.id)) warm.reply.ending = ENDING_CANCELLED;
  else run_once(&request, program, setup);
  send_outcome(&warm, setup);
  if (!warm.is_answered) forget_process();
}

// Returns when the judge has a request, or when there is no process to watch.
void watch_warm_process(const struct program *program, const struct setup *setup) {
  if (!warm.is_answered) return;
  watch_until_request(&warm, program, setup);
  if (!warm.is_answered) forget_process();
}
