/* Turns boards into text, a chunk at a time. A board is held as the column of each row's queen, so
 * {1, 3, 0, 2} is written as [".Q..","...Q","Q...","..Q."], or as [1,3,0,2], or as four lines.
 *
 * Lists of boards are the only JSON that cJSON does not write, because its tree would take many
 * times the memory of the text. A test checks that both give the same bytes. */
#ifndef CALL_WRITER_H
#define CALL_WRITER_H

#include <stddef.h>
#include <stdint.h>

#include "nqueens.h"
#include "text/slice.h"

typedef enum { FORMAT_BOARDS, FORMAT_COLUMNS, FORMAT_TEXT, FORMAT_SVG } board_format;
extern const char *const format_names[];

enum {
    MAX_DRAWN_N = NQ_MAX_N, /* Larger boards can only be written as columns. */
    MAX_PICTURED_BOARDS = 100,
    WRITER_MIN_ROOM = MAX_DRAWN_N + 16, /* This holds the longest row, with its punctuation. */
};

typedef struct {
    board_format format; /* call/board_list.c draws FORMAT_SVG, which is not written here. */
    size_t n, boards;
    const uint16_t *columns;      /* This holds n columns for each board. */
    const uint32_t *long_columns; /* This is used if `columns` is NULL, for boards of any size. */
    /* If this is set, the list is the last member of a JSON object, and this text comes before it,
     * as in {"n":4,"boards": . The writer closes the object. It drops the text as it writes it. */
    slice object_start;
    /* A list may be written in pieces, each by its own writer. */
    bool is_open;      /* An earlier piece has opened the list. */
    bool stays_open;   /* A later piece will close the list. */
    size_t board, row; /* This row of this board is written next. */
} board_writer;

static inline uint32_t writer_column(const board_writer *w, size_t board, size_t row)
{
    return w->columns ? w->columns[board * w->n + row] : w->long_columns[board * w->n + row];
}

/* Returns the length of the whole text, for a list in one piece of which nothing is written yet. */
size_t writer_length(const board_writer *w);
/* Returns the most boards whose list is no longer than `bytes`. */
size_t writer_boards_within(board_format format, size_t n, size_t bytes);

/* Writes as many whole rows as fit in `room` bytes, and returns their length. It returns 0 only at
 * the end of the list, provided that `room` is at least WRITER_MIN_ROOM or holds all the rest. */
size_t writer_fill(board_writer *writer, char *start, size_t room);

#endif
