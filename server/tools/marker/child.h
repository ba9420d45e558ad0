/* Runs a user's program under limits. Only the command line does this, and never the service.
 *
 * All of it is for a keeper: a fresh process, so that its children are only those that it started.
 */
#ifndef TOOLS_MARKER_CHILD_H
#define TOOLS_MARKER_CHILD_H

#include <sys/types.h>

#include "runtime/clock.h"
#include "text/slice.h"

enum { MAX_PROCESSES = 200, MAX_DATA_MIB = 2048 };

typedef struct {
    const char *shell_command;
    const char *input; /* Short. */
    nanos patience;
    bool answers_apart; /* Its output is what it writes to descriptor 3, and not what it prints. */
    bool is_confined;   /* To one group of MAX_PROCESSES, and limits on memory and files. */
} child_task;

typedef struct {
    enum { CHILD_ENDED, CHILD_TOO_SLOW, CHILD_TOO_WORDY, CHILD_TOO_MANY, CHILD_CALLED_OFF } fate;
    int status; /* As from waitpid, if it ended by itself. */
    nanos time;
    slice output;                              /* Until the next run. */
    char first_errors[2048], last_errors[256]; /* Of its standard error. */
} child_result;

/* Forks a keeper. It is called off by SIGTERM, or by its parent's end however that comes. SIGTSTP
 * stops its program and the clock, and SIGCONT lets them go on. */
pid_t keeper_fork(void);
bool keeper_is_called_off(void);

/* By the time that it returns, all that the command started has ended. */
child_result keeper_run(child_task task);

#endif
