/* Standard output. Every command ends alike if it cannot write there: quietly by SIGPIPE if the
 * reader has gone, and else with a message and EXIT_UNFINISHED. */
#ifndef TOOLS_CLI_OUTPUT_H
#define TOOLS_CLI_OUTPUT_H

#include "runtime/clock.h"
#include "text/slice.h"

/* From now on, a write also ends so if its reader stalls past the deadline, or past a signal to
 * stop. Call signals_block first. */
void output_watch(nanos deadline);

void output_write(slice text);
void output_flush(void); /* What was printed by stdio. */

#endif
