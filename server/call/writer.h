/* Writes lists of boards, a chunk at a time. These alone bypass cJSON, whose tree would take many
 * times the memory of the text; a test holds the two to the same bytes. */
#ifndef CALL_WRITER_H
#define CALL_WRITER_H

#include <stddef.h>
#include <stdint.h>

#include "nqueens.h"

typedef enum { FORMAT_BOARDS, FORMAT_COLUMNS, FORMAT_TEXT, FORMAT_SVG } board_format;
extern const char *const format_names[];

enum { MAX_DRAWN_N = NQ_MAX_N, MAX_PICTURED_BOARDS = 100, WRITER_MIN_ROOM = MAX_DRAWN_N + 16 };

typedef struct {
    board_format format; /* A picture is for api/picture.h. */
    size_t n, boards;
    const uint16_t *columns;
    const uint32_t *long_columns; /* Instead of `columns`. */
    /* For a list that is written in pieces: whether boards came before, and more may follow. */
    bool continues, stays_open;
    size_t board, row; /* What comes next. */
} board_writer;

static inline uint32_t writer_column(const board_writer *w, size_t board, size_t row)
{
    return w->columns ? w->columns[board * w->n + row] : w->long_columns[board * w->n + row];
}

size_t writer_length(const board_writer *w); /* Of a list in one piece. */
size_t writer_boards_within(board_format format, size_t n, size_t bytes);

/* Writes what comes next, and returns its length. That is only 0 at the end, provided that `room`
 * is WRITER_MIN_ROOM or more, or else enough for all the rest. */
size_t writer_fill(board_writer *writer, char *start, size_t room);

#endif
