// Loaded into a process that is profiled. At every tick of its processor time it appends the running
// thread's stack to a file: a line of addresses in hexadecimal, the innermost first.
#define _GNU_SOURCE
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

enum { MAX_FRAMES = 512, OWN_FRAMES = 2, DIGITS = 16, INTERVAL_US = 500 };

static int samples;

static void sample(int signal __attribute__((unused))) {
  int interrupted_errno = errno;
  void *frames[MAX_FRAMES];
  char line[MAX_FRAMES * (DIGITS + 1)], *end = line;
  int count = backtrace(frames, MAX_FRAMES);
  for (int i = OWN_FRAMES; i < count; i++) {
    for (int digit = DIGITS - 1; digit >= 0; digit--) *end++ = "0123456789abcdef"[(uint64_t)(uintptr_t)frames[i] >> 4 * digit & 15];
    *end++ = i + 1 < count ? ' ' : '\n';
  }
  ssize_t written __attribute__((unused)) = write(samples, line, (size_t)(end - line));
  errno = interrupted_errno;
}

__attribute__((constructor)) static void start(void) {
  const char *path = getenv("ORCHESTRATE_SAMPLES");
  if (!path) return;
  samples = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
  unsetenv("ORCHESTRATE_SAMPLES"); // The programs that it starts are not sampled.
  void *frame;
  backtrace(&frame, 1); // Its first call loads the unwinder, which a signal handler may not do.
  sigaction(SIGPROF, &(struct sigaction){.sa_handler = sample, .sa_flags = SA_RESTART}, NULL);
  setitimer(ITIMER_PROF, &(struct itimerval){{0, INTERVAL_US}, {0, INTERVAL_US}}, NULL);
}
