#include "call/writer.h"

#include <string.h>

const char *const format_names[] = {[FORMAT_BOARDS] = "boards", "columns", "text", "svg", NULL};

static const char no_boards[] = "[]\n";

/* With the comma or empty line that follows it. Every board has each column once. */
static size_t board_length(board_format format, size_t n)
{
    if (format != FORMAT_COLUMNS)
        return format == FORMAT_TEXT ? n * (n + 1) + 1 : n * (n + 3) + 2;
    size_t length = 2 * n + 2;
    for (size_t power = 10; power < n; power *= 10)
        length += n - power;
    return length;
}

size_t writer_length(const board_writer *w)
{
    size_t boards = w->boards * board_length(w->format, w->n);
    if (w->format == FORMAT_TEXT)
        return boards ? boards - 1 : 0;
    return boards ? boards + 2 : strlen(no_boards);
}

size_t writer_boards_within(board_format format, size_t n, size_t bytes)
{
    if (format == FORMAT_SVG)
        return MAX_PICTURED_BOARDS;
    return (format == FORMAT_TEXT ? bytes + 1 : bytes - 2) / board_length(format, n);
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

/* A row and the comma or newline after it. */
static inline char *put_row(char *out, board_format format, size_t n, uint32_t col)
{
    if (format == FORMAT_COLUMNS) {
        out = put_number(out, col);
    } else {
        size_t quotes = format == FORMAT_BOARDS;
        if (quotes)
            out[0] = out[n + 1] = '"';
        memset(out + quotes, '.', n);
        out[quotes + col] = 'Q';
        out += n + 2 * quotes;
    }
    *out++ = format == FORMAT_TEXT ? '\n' : ',';
    return out;
}

/* The next row, with the brackets around it. */
static inline char *put_piece(const board_writer *w, char *out)
{
    bool json = w->format != FORMAT_TEXT;
    bool follows = w->board > 0 || w->continues;
    if (w->row == 0 && (json || follows))
        *out++ = (char)(!json ? '\n' : follows ? ',' : '[');
    if (w->row == 0 && json)
        *out++ = '[';
    out = put_row(out, w->format, w->n, writer_column(w, w->board, w->row));
    if (w->row + 1 == w->n && json) {
        out[-1] = ']';
        if (w->board + 1 == w->boards && !w->stays_open) {
            *out++ = ']';
            *out++ = '\n';
        }
    }
    return out;
}

/* The fast way, for whole drawn boards between the first and the last. They differ only in where
 * their queens stand, so one empty board is copied over and over, and the queens are set after. */
static char *stamp_boards(board_writer *w, char *out, const char *end)
{
    size_t n = w->n, length = board_length(w->format, n), count = (size_t)(end - out) / length;
    if (count > w->boards - 1 - w->board)
        count = w->boards - 1 - w->board;
    if (count == 0)
        return out;
    size_t json = w->format == FORMAT_BOARDS, row_length = n + 1 + 2 * json;
    char *square = out + 1 + 2 * json, *stop = out + count * length, *filled = out;
    const uint16_t *columns = &w->columns[w->board * n];
    for (board_writer one = *w; one.row < n; one.row++) {
        filled = put_piece(&one, filled);
        square[one.row * row_length + columns[one.row]] = '.';
    }
    while (filled < stop)
        filled = mempcpy(filled, out,
                         (size_t)(filled - out < stop - filled ? filled - out : stop - filled));

    for (w->board += count; count--; square += length - n * row_length)
#pragma GCC unroll 4
        for (size_t row = 0; row < n; row++, square += row_length)
            square[*columns++] = 'Q';
    return stop;
}

size_t writer_fill(board_writer *writer, char *start, size_t room)
{
    board_writer w = *writer; /* Stores through a char pointer would force it to be reread. */
    char *out = start, *end = start + room;
    if (w.boards == 0 && w.format != FORMAT_TEXT && w.row++ == 0)
        out = mempcpy(out, no_boards + w.continues, strlen(no_boards) - w.continues);

    bool stampable = w.format != FORMAT_COLUMNS && w.columns;
    while (w.board < w.boards) {
        if (stampable && w.row == 0 && w.board > 0) {
            out = stamp_boards(&w, out, end);
            stampable = false;
        }
        if (end - out >= WRITER_MIN_ROOM) {
            out = put_piece(&w, out);
        } else {
            char piece[WRITER_MIN_ROOM];
            ptrdiff_t length = put_piece(&w, piece) - piece;
            if (length > end - out)
                break;
            out = mempcpy(out, piece, (size_t)length);
        }
        if (++w.row == w.n) {
            w.row = 0;
            w.board++;
        }
    }
    *writer = w;
    return (size_t)(out - start);
}
