#include "call/writer.h"

#include <string.h>

const char *const format_names[] = {[FORMAT_BOARDS] = "boards", "columns", "text", "svg", NULL};

/* Returns the text that follows the last board of a JSON list. */
static slice closing_of(const board_writer *w)
{
    return slice_of(w->object_start.start ? "]}\n" : "]\n");
}

/* Returns the length of one board, with the comma or the empty line that separates it from the
 * next. All boards of a size have the same length, because each uses every column once. */
static size_t board_length(board_format format, size_t n)
{
    if (format == FORMAT_TEXT)
        return n * (n + 1) + 1;
    if (format == FORMAT_BOARDS)
        return n * (n + 3) + 2;
    size_t length = 2 * n + 2;
    for (size_t power = 10; power < n; power *= 10)
        length += n - power; /* The columns from `power` on have one more digit. */
    return length;
}

size_t writer_length(const board_writer *w)
{
    size_t boards = w->boards * board_length(w->format, w->n);
    if (w->format == FORMAT_TEXT) /* No empty line follows the last board. */
        return boards ? boards - 1 : 0;
    const size_t opened_list =
        boards ? boards : strlen("["); /* The first board has [ for a comma. */
    return w->object_start.length + opened_list + closing_of(w).length;
}

size_t writer_boards_within(board_format format, size_t n, size_t bytes)
{
    if (format == FORMAT_SVG)
        return MAX_PICTURED_BOARDS;
    return (format == FORMAT_TEXT ? bytes + 1 : bytes - 2) / board_length(format, n);
}

/* Like the other put_ functions, this returns the end of what it wrote. */
static char *put_text(char *out, slice text)
{
    return mempcpy(out, text.start, text.length);
}

static char *put_number(char *out, uint32_t number)
{
    char *end = out + 1;
    for (uint32_t rest = number; rest >= 10; rest /= 10)
        end++;
    for (char *digit = end; digit > out; number /= 10)
        *--digit = (char)('0' + number % 10);
    return end;
}

/* Writes one row, and the comma or newline after it. */
static inline char *put_row(char *out, board_format format, size_t n, uint32_t column)
{
    if (format == FORMAT_COLUMNS) {
        out = put_number(out, column);
    } else {
        if (format == FORMAT_BOARDS)
            *out++ = '"';
        memset(out, '.', n);
        out[column] = 'Q';
        out += n;
        if (format == FORMAT_BOARDS)
            *out++ = '"';
    }
    *out++ = format == FORMAT_TEXT ? '\n' : ',';
    return out;
}

/* Writes the writer's next row, with whatever opens or closes a board or the list there. */
static inline char *put_next_row(const board_writer *w, char *out)
{
    const bool is_json = w->format != FORMAT_TEXT;
    const bool follows_a_board = w->board > 0 || w->is_open;
    if (w->row == 0 && is_json) {
        *out++ = follows_a_board ? ',' : '[';
        *out++ = '[';
    } else if (w->row == 0 && follows_a_board) {
        *out++ = '\n';
    }
    out = put_row(out, w->format, w->n, writer_column(w, w->board, w->row));
    if (w->row + 1 == w->n && is_json) {
        out[-1] = ']'; /* This replaces the row's comma. */
        if (w->board + 1 == w->boards && !w->stays_open)
            out = put_text(out, closing_of(w));
    }
    return out;
}

/* This is the fast way to draw whole boards, other than the list's first and last. Those boards
 * differ only in where their queens stand. So it writes one empty board, copies that to fill the
 * room, and then sets the queens. */
static char *stamp_boards(board_writer *w, char *out, const char *end)
{
    const size_t n = w->n, length = board_length(w->format, n);
    const size_t count = smaller((size_t)(end - out) / length, w->boards - 1 - w->board);
    if (count == 0)
        return out;
    /* In JSON a board starts with ,[" and each row adds "," to its squares. In text a board starts
     * with a newline, and each row adds a newline. So `margin` is the length of either. */
    const size_t margin = w->format == FORMAT_BOARDS ? 3 : 1, row_length = n + margin;
    const uint16_t *columns = &w->columns[w->board * n];
    char *squares = out + margin, *filled = out, *const stop = out + count * length;

    for (board_writer first = *w; first.row < n; first.row++) {
        filled = put_next_row(&first, filled);
        squares[first.row * row_length + columns[first.row]] = '.';
    }
    while (filled < stop) /* Each copy doubles the empty boards. */
        filled = mempcpy(filled, out, smaller((size_t)(filled - out), (size_t)(stop - filled)));

    for (char *board = out; board < stop; board += length) {
        char *row = board + margin;
#pragma GCC unroll 4
        for (size_t rows_left = n; rows_left > 0; rows_left--, row += row_length)
            row[*columns++] = 'Q';
    }
    w->board += count;
    return stop;
}

/* Writes what fits of the text before the list. That text may be longer than the room. */
static char *put_object_start(board_writer *w, char *out, const char *end)
{
    const slice piece = {w->object_start.start,
                         smaller(w->object_start.length, (size_t)(end - out))};
    w->object_start.start += piece.length;
    w->object_start.length -= piece.length;
    return put_text(out, piece);
}

/* Writes the brackets of a JSON list that has no boards, or no further boards, if they fit. */
static char *put_empty_list(board_writer *w, char *out, const char *end)
{
    const slice opening = slice_of(w->is_open ? "" : "["), closing = closing_of(w);
    if (opening.length + closing.length > (size_t)(end - out))
        return out;
    w->row = 1; /* The next call of writer_fill then writes nothing. */
    return put_text(put_text(out, opening), closing);
}

size_t writer_fill(board_writer *writer, char *start, size_t room)
{
    /* The compiler must assume that a store through a char pointer changes *writer, and would read
     * it again after each. A local copy stays in registers. */
    board_writer w = *writer;
    char *out = start, *end = start + room;
    if (w.object_start.length)
        out = put_object_start(&w, out, end);
    if (w.boards == 0 && w.format != FORMAT_TEXT && w.row == 0)
        out = put_empty_list(&w, out, end);

    bool may_stamp = w.format != FORMAT_COLUMNS && w.columns;
    while (w.board < w.boards) {
        if (may_stamp && w.row == 0 && w.board > 0) {
            out = stamp_boards(&w, out, end);
            may_stamp = false;
        }
        if (end - out >= WRITER_MIN_ROOM) {
            out = put_next_row(&w, out);
        } else { /* The row may not fit, so it is written aside first. */
            char row[WRITER_MIN_ROOM];
            ptrdiff_t length = put_next_row(&w, row) - row;
            if (length > end - out)
                break;
            out = mempcpy(out, row, (size_t)length);
        }
        if (++w.row == w.n) {
            w.row = 0;
            w.board++;
        }
    }
    *writer = w;
    return (size_t)(out - start);
}
