/* Finds the boards in a text. Both /validate and /grade read through this file.
 *
 * How it works. A program prints every board from one template (see template.h). So the reader
 *   1. tries many templates on a sample from the start of the text, and scores each of them;
 *   2. reads the whole text by the best template, and hands each board to the consumer;
 *   3. audits the rest of the text, and refuses a line that may be a board which it could not read.
 * If the boards were drawings, steps 1 and 2 run once more before the audit, on the text that the
 * drawings left. They look for lists, which must then be the same boards.
 *
 * A board counts as a board by its shape, even if its queens attack each other. steps.h shows what
 * one pass over the text does. */
#ifndef NQ_READER_H
#define NQ_READER_H

#include "read/leftovers.h"
#include "read/written.h"

/* The reader hands each board to `visit`, with the context. */
typedef struct {
    bool wants_one; /* The text must hold a single board, which may be partial. */
    board_visitor *visit;
    void (*restart)(void *context); /* This forgets all boards. With wants_one it may be NULL. */
    void *context;
} board_consumer;

/* The caller sets `refused.input`, whose n may be 0, and zeroes the rest. */
typedef struct {
    refusal refused;
    size_t boards;         /* This many boards have been read. */
    size_t cut_line;       /* This is the first line that says that more was left out, or 0. */
    bool is_not_text;      /* The input is not text, or has a token that is too long. */
    bool has_lone_drawing; /* One drawing was taken for an example, and the lists were read. */
    bool nested_pair;      /* The single board is two numbers in two brackets, as in [[0,2]]. */
    size_t first_line;     /* This is the first line with content that is no board, or 0. */
    nq_skipped skipped;
} reading_report;

typedef struct reader reader;

/* Makes a reader, as one block of nqi_reader_bytes that the caller frees. */
nq_error nqi_reader_new(reading_report *report, board_consumer consumer, reader **result);
size_t nqi_reader_bytes(const nq_input *input);

/* Reads for about `work` units. Returns NQ_PAUSED, or else NQ_DONE and stores the error, if any. */
nq_status nqi_reader_step(reader *rd, uint64_t work, nq_error *error);

/* Once the reading is done, makes it as if no board had been found, and no line refused. */
void nqi_forget_boards(reader *rd);

/* Once the reading is done, starts to sort the text that the boards left. */
void nqi_begin_leftovers(const reader *rd, leftovers *rest);

/* Returns the most queens that one board of this input can have. */
size_t nqi_most_queens(const nq_input *input);

/* Returns the words that complete "line 3 ..." for a text in which no board was found. */
const char *nqi_no_board_cause(const nq_input *input);

#endif
