/* A supervisor is the process that runs one submission's commands, holds them to their limits, and
 * ends all that they leave behind. grade.c explains why it is a process of its own. */
#ifndef TOOLS_MARKER_SUPERVISOR_H
#define TOOLS_MARKER_SUPERVISOR_H

#include <sys/types.h>

#include "runtime/clock.h"
#include "text/slice.h"
#include "tools/marker/sandbox.h"

/* This says what to run, and under which limits. */
typedef struct {
    char *const *shell_arguments; /* These are the arguments of /bin/sh, and end with NULL. */
    /* This is the command's standard input, which must fit in a pipe's buffer. */
    const char *input;
    nanos timeout;
    /* A driver writes its answer to descriptor 3. If this is set, that answer is collected as the
     * output, and whatever the submission prints on standard output is thrown away. */
    bool uses_driver;
    /* This is NULL for the user's own command, whose only limits are its time and its output. */
    const sandbox *sandbox;
} run_spec;

/* This says why the supervisor killed a run, if it did. */
typedef enum {
    NOT_KILLED,
    NOT_STARTED, /* The machine or the sandbox has failed, and the run's errors say how. */
    TOO_SLOW,
    TOO_MUCH_OUTPUT,
    TOO_MANY_PROCESSES,
    TOO_MUCH_MEMORY,
    TOO_MUCH_ON_DISK,
    CANCELLED
} kill_reason;

typedef struct {
    kill_reason killed;
    int status;   /* This is waitpid's status, if the run ended by itself. */
    nanos time;   /* The time leaves out any pause by Ctrl-Z. */
    slice output; /* The next run overwrites this text. */
    /* These hold the start and the end of the run's standard error. */
    char first_errors[2048], last_errors[512];
} run_result;

/* Forks a supervisor, and returns as fork does. Only a supervisor may call the functions below. */
pid_t supervisor_fork(void);

/* Returns whether the grader has told this supervisor to stop, or has ended. While the grader is
 * paused, the call waits. */
bool supervisor_is_cancelled(void);

/* Runs a command. When the call returns, every process that the command started has ended. */
run_result supervisor_run(run_spec spec);

/* Returns whether the run has complained of a full disk. The sandbox's own limit on disk space
 * never gives that error, so the fault is the machine's. */
bool run_met_full_disk(const run_result *run);

#endif
