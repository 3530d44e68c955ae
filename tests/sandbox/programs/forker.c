// Like actor.c, for what needs --allow-fork: child processes and a scratch folder.
#define _GNU_SOURCE
#include <assert.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define ACT(name) if (strcmp(act, name) == 0)
#define MB (1L << 20)

static char act[64], name[16], block[MB];
static long number;

static void spin(long ms) {
  while (clock() < ms * 1000) continue;
}

static void hold(long megabytes) {
  volatile char *bytes = malloc(megabytes * MB);
  for (long at = 0; at < megabytes * MB; at += 4096) bytes[at] = 1;
  sleep(60);
}

static void open_sockets(long count) {
  for (long i = 0; i < count; i++) socketpair(AF_UNIX, SOCK_STREAM, 0, (int[2]){0});
  sleep(60);
}

// Takes the name that the test looks for, once it has done what it can to get away.
static void linger(long escapes) {
  if (escapes && fork() != 0) _exit(0);
  if (escapes) setsid();
  signal(SIGTERM, SIG_IGN);
  prctl(PR_SET_NAME, name);
  sleep(60);
}

static void in_children(long count, void (*work)(long), long amount) {
  for (long i = 0; i < count; i++) {
    pid_t child = fork();
    assert(child >= 0);
    if (child == 0) work(amount), _exit(0);
  }
}

static void wait_for_all(void) {
  while (wait(NULL) > 0) continue;
}

static int write_file(long index, long megabytes) {
  char path[32];
  sprintf(path, "%ld", index);
  int file = open(path, O_RDWR | O_CREAT | O_EXCL, 0600);
  assert(file >= 0);
  for (long i = 0; i < megabytes; i++) write(file, block, sizeof block);
  if (strncmp(act, "deleted", 7) == 0) unlink(path);
  return file;
}

// Only root may look at the descriptors of a process whose file can't be read.
static void restart_unreadable(const char *self) {
  int copy = open("copy", O_WRONLY | O_CREAT, 0100);
  sendfile(copy, open(self, O_RDONLY), NULL, 64 * MB);
  close(copy);
  execl("copy", "copy", "deleted-open 10", NULL);
}

static void use_processes(void) {
  ACT("spin") in_children(4, spin, number), wait_for_all();
  ACT("spin-unwaited") signal(SIGCHLD, SIG_IGN), in_children(4, spin, number), wait_for_all();
  ACT("spin-briefly") {
    signal(SIGCHLD, SIG_IGN);
    for (long i = 0; i < number; i++) in_children(1, spin, 2), wait_for_all();
  }
  ACT("hold") in_children(4, hold, number), wait_for_all();
  ACT("crowd") in_children(number, hold, 0), wait_for_all();
  // Two to the power of the number, and no more.
  ACT("multiply") {
    for (long i = 0; i < number; i++) fork();
    spin(5), sleep(60);
  }
  ACT("sockets") in_children(2, open_sockets, number), wait_for_all();
  ACT("linger") in_children(1, linger, 0), in_children(1, linger, number), linger(0);
  ACT("abandon") {
    int started[2];
    pipe(started);
    prctl(PR_SET_NAME, name);
    if (fork() == 0) setsid(), write(started[1], "", 1), sleep(60), _exit(0);
    read(started[0], block, 1);
  }
}

static void use_disk(void) {
  ACT("file") write_file(0, number);
  ACT("files") for (long i = 0; i < number; i++) close(write_file(i, 8));
  ACT("empty-files") for (long i = 0; i < number; i++) close(write_file(i, 0));
  ACT("closed-folder") mkdir("in", 0300), chdir("in"), write_file(0, number / 2), write_file(1, number / 2);
  ACT("deep-folders") for (long i = 0; i < number; i++) mkdir("in", 0700), chdir("in");
  ACT("long-paths") {
    fputs(getcwd(block, MB), stderr);
    memset(block, 'x', 200), block[200] = '\0';
    for (long i = 0; i < number; i++) mkdir(block, 0700), chdir(block);
  }
  ACT("deleted-open") for (long i = 0; i < number; i++) write_file(i, 8);
  ACT("deleted-as-streams") dup2(write_file(0, number / 2), 0), close(3), dup2(write_file(1, number / 2), 2), close(3);
  ACT("deleted-mapped") for (long i = 0; i < number; i++) {
    int file = write_file(i, 1);
    mmap(NULL, 1, PROT_READ, MAP_PRIVATE, file, 0);
    close(file);
  }
  if (strncmp(act, "deleted-", 8) == 0) sleep(60);
  ACT("deleted") write_file(0, number), in_children(4, spin, 20), wait_for_all();
}

int main(int count, char **words) {
  if (count > 1) sscanf(words[1], "%63s %ld", act, &number);
  else scanf("%63s %ld %15s", act, &number, name);
  ACT("unreadable-program") restart_unreadable(words[0]);
  use_processes();
  use_disk();
  puts("3");
}
