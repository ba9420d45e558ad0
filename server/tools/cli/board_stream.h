/* Prints the boards of `nqueens solve` while the search is still running. So a list may be of any
 * length, and its first boards appear at once. */
#ifndef TOOLS_CLI_BOARD_STREAM_H
#define TOOLS_CLI_BOARD_STREAM_H

#include "call/call.h"
#include "tools/cli/progress.h"

/* A call whose answer goes to standard output. */
typedef struct {
    call call; /* This comes first, so that a pointer to the call is one to the shell_call. */
    progress_bar bar;
    uint64_t boards_printed;
} shell_call;

/* Returns a copy of the route /solve that prints the boards found after each step. Every call that
 * is given to this route must be the first member of a shell_call. */
route board_stream_route(void);

/* Prints some boards (see call/writer.h) after those that the call has printed so far. The route
 * does so between its steps, and the command does so for the last boards, which are in the reply.
 */
void board_stream_print(shell_call *shell, board_writer boards);

#endif
