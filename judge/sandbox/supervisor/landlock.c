// Which files a run may open. The kernel's interface is spelled out here, as older headers lack it.
#include "supervisor.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CREATE_RULESET = 444, ADD_RULE = 445, RESTRICT_SELF = 446, ASK_VERSION = 1, PATH_BENEATH = 1 };

enum {
  EXECUTE = 1 << 0,
  WRITE_FILE = 1 << 1,
  READ_FILE = 1 << 2,
  READ_DIR = 1 << 3,
  REMOVE_DIR = 1 << 4,
  REMOVE_FILE = 1 << 5,
  MAKE_DIR = 1 << 7,
  MAKE_FILE = 1 << 8,
  ALL_OF_VERSION_1 = (1 << 13) - 1,
  REFER = 1 << 13,
  TRUNCATE = 1 << 14,
  DEVICE_IOCTL = 1 << 15,

  FOR_FILES = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE,
  READING = EXECUTE | READ_FILE | READ_DIR,
  // No links, pipes, sockets or devices can be made, so the judge meets only plain files afterwards.
  WRITING = READING | WRITE_FILE | TRUNCATE | MAKE_FILE | MAKE_DIR | REMOVE_FILE | REMOVE_DIR | REFER,
};

enum { SCOPE_ABSTRACT_SOCKETS = 1 << 0, SCOPE_SIGNALS = 1 << 1 };

// Each run that reads /proc/self leaves a dead rule in the shared ruleset, which is rebuilt after this many.
enum { MOST_DEAD_RULES = 32 };

struct ruleset_attributes {
  uint64_t files, network, scopes;
};

struct __attribute__((packed)) path_rule {
  uint64_t access;
  int32_t parent;
};

int landlock_abi(void) {
  long version = privileged(CREATE_RULESET, 0, 0, ASK_VERSION);
  return version > 0 ? (int)version : 0;
}

static uint64_t rights_known_to(int abi) {
  return ALL_OF_VERSION_1 | (abi >= 2 ? REFER : 0) | (abi >= 3 ? TRUNCATE : 0) | (abi >= 5 ? DEVICE_IOCTL : 0);
}

static int add_rule(int ruleset, int place, uint64_t access) {
  struct path_rule rule = {access, place};
  return (int)privileged(ADD_RULE, ruleset, PATH_BENEATH, (long)&rule);
}

// A path that is missing or out of reach needs no rule: it can't be opened either way.
static int allow(int ruleset, const char *path, uint64_t access) {
  int place = open(path, O_PATH | O_CLOEXEC);
  if (place < 0) return 0;
  struct stat status;
  if (fstat(place, &status) == 0 && !S_ISDIR(status.st_mode)) access &= FOR_FILES;
  int result = access == 0 ? 0 : add_rule(ruleset, place, access);
  close(place);
  return result;
}

int prepare_ruleset(struct program *program, int abi) {
  bool gains_rules = program->limits.flags & PROGRAM_READS_PROC_SELF;
  if (program->ruleset >= 0 && !(gains_rules && ++program->ruleset_uses % MOST_DEAD_RULES == 0)) return 0;
  if (program->ruleset >= 0) close(program->ruleset);

  // The network is left to seccomp, which refuses sockets of every kind on every version.
  struct ruleset_attributes handled = {rights_known_to(abi), 0, abi >= 6 ? SCOPE_ABSTRACT_SOCKETS | SCOPE_SIGNALS : 0};
  program->ruleset = (int)privileged(CREATE_RULESET, (long)&handled, sizeof handled, 0);
  if (program->ruleset < 0) return -1;
  for (const char *string = NULL; (string = next_string(program, string));) {
    uint64_t access = string[0] == 'r' ? READING : string[0] == 'w' ? WRITING : string[0] == 'l' ? READ_DIR : 0;
    if (access != 0 && allow(program->ruleset, string + 1, access & handled.files) != 0) {
      close(program->ruleset);
      return program->ruleset = -1;
    }
  }
  return 0;
}

// Called in the child, the only place where /proc/self means the program.
int enter_ruleset(const struct program *program) {
  if (program->limits.flags & PROGRAM_READS_PROC_SELF) {
    // Left open on purpose: /proc forgets an unused entry, and the rule would not match its successor.
    int self = open("/proc/self", O_PATH | O_CLOEXEC);
    if (self < 0 || fcntl(self, F_DUPFD, 100) < 0 || add_rule(program->ruleset, self, READ_FILE | READ_DIR)) return -1;
  }
  return (int)privileged(RESTRICT_SELF, program->ruleset, 0, 0);
}
