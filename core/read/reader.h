/* The one reader of boards. A program prints every board from one template, so the reader tries
 * templates on the start of the text, reads all of it by the one that accounts for the most, and
 * then audits what is left. It judges by shape alone, never by whether queens attack each other.
 * steps.h shows what a pass over the text does. */
#ifndef NQ_READER_H
#define NQ_READER_H

#include "read/leftovers.h"
#include "read/written.h"

typedef struct {
    bool wants_one; /* Which may be partial. */
    board_visitor *visit;
    void (*restart)(void *context); /* Forget the boards so far. May be NULL if it wants one. */
    void *context;
} board_consumer;

typedef struct {
    refusal refused; /* The caller sets its input, whose n may be 0, and zeroes the rest. */
    size_t boards;
    size_t cut_line;       /* The first that says that more was left out, or 0. */
    bool is_binary;        /* Or has a token that is too long. */
    bool has_lone_drawing; /* One drawing was taken for an example, and the lists were read. */
    bool nested_pair;      /* The one board is two numbers in two brackets. */
    size_t first_line;     /* Of what is left, with more than brackets on it; or 0. */
    nq_skipped skipped;
} reading_report;

typedef struct reader reader;

nq_error nqi_reader_new(reading_report *report, board_consumer consumer, reader **result);
nq_status nqi_reader_step(reader *rd, uint64_t work, nq_error *error);

/* Once the reading is done: makes it as if no board had been found, and no line refused. */
void nqi_forget_boards(reader *rd);

/* Once the reading is done: starts to sort the text that the boards left. */
void nqi_begin_leftovers_of(const reader *rd, leftovers *l);

size_t nqi_reader_bytes(const nq_input *input); /* One block, to be freed. */
size_t nqi_most_queens(const nq_input *input);

/* Completes "line 3 ..." for a text in which no board was found. */
const char *nqi_no_board_cause(const nq_input *input);

#endif
