/* These functions run child processes, which die with the test that started them. A failure to
 * start a process aborts the test. */
#ifndef PROCESS_H
#define PROCESS_H

#include <stdio.h>
#include <sys/types.h>

typedef struct {
    pid_t pid;
    FILE *out, *err;
} process;

/* This starts a shell command, in which the built programs are first on the PATH. */
process process_start(const char *command);

/* This waits for the process and returns its exit status, or 128 plus the number of the signal that
 * killed it. What the process wrote to stderr is copied to the test's stderr. */
int process_wait(process *p);

/* This runs a shell command to its end and returns its exit status. `output` gets stdout and stderr
 * together. */
__attribute__((format(printf, 3, 4))) int process_run(char *output, size_t size, const char *format,
                                                      ...);

void pause_ms(unsigned ms);

#endif
