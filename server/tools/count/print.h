/* Prints the result of a count on standard output. */
#ifndef TOOLS_COUNT_PRINT_H
#define TOOLS_COUNT_PRINT_H

#include "routes/count/result.h"

/* Prints a sentence, or else a line of JSON. Exits if the total is impossible, or if it cannot be
 * printed. */
void print_count(const count_result *result, bool as_sentence);

/* A "backlog" holds lines that wait for standard output, so that a slow reader cannot keep the
 * command from its record, its signals and its MPI ranks. Start with all members 0. */
typedef struct {
    char *text;
    size_t length, printed;
} backlog;

void backlog_add(backlog *lines, const count_result *result);

/* Prints as many lines as standard output takes without blocking. Returns false if a write
 * fails. */
bool backlog_print_some(backlog *lines);

/* Prints the other lines, however long that takes, and frees them. Exits if it cannot print. */
void backlog_finish(backlog *lines);

#endif
