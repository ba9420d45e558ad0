/* Child processes, which die with the test that started them. Any failure aborts. */
#ifndef PROCESS_H
#define PROCESS_H

#include <stdio.h>
#include <sys/types.h>

typedef struct {
    pid_t pid;
    FILE *out, *err;
} process;

/* Runs a shell command, in which the built programs are first on the PATH. */
process process_start(const char *command);

/* Returns the exit status, or 128 plus the signal. What the process wrote to stderr is passed on.
 */
int process_wait(process *p);

/* Runs to the end. `output` gets stdout and stderr together. */
__attribute__((format(printf, 3, 4))) int process_run(char *output, size_t size, const char *format,
                                                      ...);

void pause_ms(unsigned ms);

#endif
