// Buffered traffic with the judge: requests in, replies out, and cancellations on a pipe of their own.
#include "supervisor.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

// Replies are sent in groups, because waking the judge costs as much as a tenth of a tiny run.
enum { REPLIES_PER_WRITE = 16 };

static char requests[16 << 10], replies[16 << 10];
static size_t requests_start, requests_end, replies_size;
static unsigned replies_queued;

_Noreturn void die(const char *doing) {
  fprintf(stderr, "%s: %s\n", doing, strerror(errno));
  end_run_and_exit(1);
}

static bool write_all(int file, const char *bytes, size_t size) {
  while (size > 0) {
    ssize_t written = write(file, bytes, size);
    if (written < 0) return false;
    bytes += written;
    size -= (size_t)written;
  }
  return true;
}

// A failed write means that the judge is gone. The supervisor exits later, once no run is left.
static void flush_replies(void) {
  write_all(REPLY_FD, replies, replies_size);
  replies_size = replies_queued = 0;
}

// For use during a run, which must not go unwatched while the judge is busy or suspended.
void flush_replies_if_room(void) {
  if (replies_size > 0 && poll(&(struct pollfd){REPLY_FD, POLLOUT, 0}, 1, 0) > 0) flush_replies();
}

// True once a request, or the end of them, can be read.
bool wait_for_request(int timeout_ms) {
  if (requests_start != requests_end) return true;
  flush_replies();
  return poll(&(struct pollfd){REQUEST_FD, POLLIN, 0}, 1, timeout_ms) > 0;
}

// Up to `wanted` request bytes, at least one. Exits at the end of the requests.
static size_t take_requests(size_t wanted, const char **bytes) {
  if (requests_start == requests_end) {
    flush_replies();
    ssize_t size = read(REQUEST_FD, requests, sizeof requests);
    if (size <= 0) end_run_and_exit(0);
    requests_start = 0;
    requests_end = (size_t)size;
  }
  size_t held = requests_end - requests_start, taken = wanted < held ? wanted : held;
  *bytes = requests + requests_start;
  requests_start += taken;
  return taken;
}

void receive(void *destination, size_t size) {
  for (size_t done = 0; done < size;) {
    const char *bytes;
    size_t taken = take_requests(size - done, &bytes);
    memcpy((char *)destination + done, bytes, taken);
    done += taken;
  }
}

// Consumes all `size` bytes even if the file refuses them, so that the next request is still found.
bool receive_into_file(int file, size_t size) {
  bool written = true;
  while (size > 0) {
    const char *bytes;
    size_t taken = take_requests(size, &bytes);
    written = written && write_all(file, bytes, taken);
    size -= taken;
  }
  return written;
}

void queue_reply(const void *bytes, size_t size) {
  if (replies_size + size > sizeof replies) flush_replies();
  memcpy(replies + replies_size, bytes, size);
  replies_size += size;
}

void queue_file_range(int file, uint64_t offset, size_t size) {
  while (size > 0) {
    if (replies_size == sizeof replies) flush_replies();
    size_t room = sizeof replies - replies_size;
    ssize_t got = pread(file, replies + replies_size, size < room ? size : room, (off_t)offset);
    if (got <= 0) die("reading a program's output");
    replies_size += (size_t)got;
    offset += (uint64_t)got;
    size -= (size_t)got;
  }
}

void finish_reply(void) {
  if (++replies_queued >= REPLIES_PER_WRITE) flush_replies();
}

// Ids rise by one and the judge queues far fewer runs than this table holds, so none is overwritten early.
bool is_cancelled(uint32_t id) {
  static uint32_t cancelled[1024];
  uint32_t ids[64];
  ssize_t size;
  while ((size = read(CANCEL_FD, ids, sizeof ids)) > 0) {
    for (size_t i = 0; i < (size_t)size / sizeof ids[0]; i++) cancelled[ids[i] % COUNT(cancelled)] = ids[i];
  }
  return cancelled[id % COUNT(cancelled)] == id;
}
