/* Pasted text is a board, or a solver's output, in any notation. This file has what /validate and
 * /grade both say about such a text. */
#ifndef CALL_PASTED_H
#define CALL_PASTED_H

#include "call/call.h"

/* These are the values of `notation`, in the order of nq_notation. The list ends with NULL. */
extern const char *const notation_names[];

/* Returns true if `error` is NQ_OK. Otherwise this answers with the error, which names the
 * parameter that held the text and the line at fault, and returns false. */
bool check_reading(call *c, size_t param_index, const nq_input *input, nq_error error, size_t line);

/* Adds the member {"count":7,"lines":[{"line":1,"text":"..."}]}, with the first few lines. */
void add_lines(json_builder *b, const char *name, const nq_skipped *lines);

/* Prints the first few lines, each as "  line 1: ...", with `after_number` before the colon. */
void print_lines(FILE *out, const char *after_number, const nq_skipped *lines);

#endif
