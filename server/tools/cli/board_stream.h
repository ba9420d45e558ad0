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

/* Returns /solve, changed to print its boards between its steps. Its calls must be shell_calls. */
route board_stream_route(void);

/* Prints the boards as the next piece of the call's list. */
void board_stream_print(shell_call *shell, board_writer boards);

#endif
