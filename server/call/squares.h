/* Writes squares and positions, as JSON and as text. */
#ifndef CALL_SQUARES_H
#define CALL_SQUARES_H

#include "call/json.h"

/* Adds a queen as [row, column]. `parent` and `name` are as for json_add. */
void add_queen(json_builder *b, cJSON *parent, const char *name, nq_queen queen);
void add_queens(json_builder *b, cJSON *parent, const char *name, const nq_queen *queens,
                size_t count);

/* Adds an array of [row, column] to the root, or null if `squares` is NULL. */
void add_squares(json_builder *b, const char *name, const nq_square *squares, size_t count);

/* Prints `before` and then the squares, as in "0:2,3:1". Prints nothing if there is no square. */
void print_squares(FILE *out, const char *before, const nq_square *squares, size_t count);

/* Prints the heading of a grid whose cells are `width` characters each. */
void print_column_numbers(FILE *out, unsigned n, int width);

/* Prints a grid with Q for a queen and x for a blocked square. Prints nothing if n is 0, or too
 * large for a terminal. */
void print_position(FILE *out, const nq_problem *position);

#endif
