/* Writes on standard output. Every command ends in the same way if it cannot write there: quietly
 * by SIGPIPE if the reader has gone, and otherwise with a message and EXIT_UNFINISHED. */
#ifndef TOOLS_CLI_OUTPUT_H
#define TOOLS_CLI_OUTPUT_H

#include "runtime/clock.h"
#include "text/slice.h"

/* Makes output_write end the command if the reader has stalled, and either the deadline has passed
 * or a signal has asked the command to stop. Call signals_block first. */
void output_watch(nanos deadline);

/* Writes the text, and flushes it. */
void output_write(slice text);

/* Flushes what printf and its like have written. */
void output_flush(void);

/* Returns whether a line written to the descriptor would go through, or fail, without waiting. */
bool is_ready_for_line(int descriptor);

#endif
