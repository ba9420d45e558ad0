/* Writes squares and positions, as JSON and as text. */
#ifndef CALL_SQUARES_H
#define CALL_SQUARES_H

#include "call/json.h"

void add_queen(json_builder *b, cJSON *parent, const char *name, nq_queen queen);
void add_queens(json_builder *b, cJSON *parent, const char *name, const nq_queen *queens,
                size_t count);
/* NULL is written as null. */
void add_squares(json_builder *b, const char *name, const nq_square *squares, size_t count);

/* As in "0:2,3:1" after `before`; nothing if there is no square. */
void print_squares(FILE *out, const char *before, const nq_square *squares, size_t count);
void print_column_numbers(FILE *out, unsigned n, int width);
void print_position(FILE *out, const nq_problem *position); /* Nothing if it is too wide. */

#endif
