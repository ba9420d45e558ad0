/* What /validate and /grade both say of a pasted text. */
#ifndef CALL_PASTED_H
#define CALL_PASTED_H

#include "call/call.h"

extern const char *const notation_names[];

/* Returns false after answering with the reader's error. */
bool check_reading(call *c, size_t param_index, const nq_input *input, nq_error error, size_t line);

void add_lines(json_builder *b, const char *name, const nq_skipped *lines);
void print_lines(FILE *out, const char *after_number, const nq_skipped *lines);

#endif
