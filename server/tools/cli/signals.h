/* What signals ask of a command that searches. None of those here ends it with its work lost. */
#ifndef TOOLS_CLI_SIGNALS_H
#define TOOLS_CLI_SIGNALS_H

#include <stdbool.h>

#include "runtime/clock.h"

typedef enum { ASKED_NOTHING, ASKED_TO_SAVE, ASKED_TO_STOP } signal_request;

/* Call before any thread starts, MPI's own included. */
void signals_block(void);

/* Waits for a signal, for signals_wake, or for under a second to pass. */
signal_request signals_wait(nanos patience);
void signals_wake(void);

/* Whether a stop has been asked for, waited for or not. It is safe in a signal handler. */
bool signals_ask_to_stop(void);

#endif
