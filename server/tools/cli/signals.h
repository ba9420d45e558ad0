/* Says what each signal means to each kind of process, and hands signals over as requests.
 *
 * How it works. A process blocks the signals that it answers, so they do not interrupt it. They
 * wait in the kernel until the process asks for the next one, at a moment when it can act on it.
 * For example, Ctrl-C does not end a long count. The count's loop gets ASKED_TO_STOP from
 * signals_wait, saves its checkpoint, and exits. Blocking also works for process 1 of a container,
 * which would never see a signal that was left at its default action.
 *
 * Threads inherit the blocked set. So call signals_block or signals_open before any thread starts,
 * including the threads of MPI and of GPU drivers. */
#ifndef TOOLS_CLI_SIGNALS_H
#define TOOLS_CLI_SIGNALS_H

#include <stdbool.h>

#include "runtime/clock.h"

/* These are the kinds of process: a command that searches, the HTTP service, and the marker's
 * grader and supervisors, which tools/marker/grade.c describes. Each kind is one bit. */
typedef enum { FOR_SEARCH = 1, FOR_SERVICE = 2, FOR_GRADER = 4, FOR_SUPERVISOR = 8 } signal_role;

typedef enum {
    ASKED_NOTHING,
    ASKED_TO_SAVE,
    ASKED_TO_STOP,
    ASKED_TO_PAUSE,
    ASKED_TO_RESUME
} signal_request;

/* Blocks the signals of a command that searches. */
void signals_block(void);

/* Blocks the role's signals, for a process that waits in poll. Returns a descriptor that is
 * readable while a signal is waiting, or -1 on failure. signals_wait(0) takes that signal. */
int signals_open(signal_role role);

/* Unblocks every signal. Call it before exec, because a program inherits the blocked set. */
void signals_unblock_all(void);

/* Takes one signal, and returns what it asks for. Returns ASKED_NOTHING if the timeout passes
 * first, if a child process has ended, or if signals_wake was called. */
signal_request signals_wait(nanos timeout);

/* Makes signals_wait return in a command that searches. Any thread may call it. */
void signals_wake(void);

/* Returns whether a signal to stop has arrived, whether or not signals_wait has taken it yet. It
 * is safe to call in a signal handler. */
bool signals_ask_to_stop(void);

#endif
