/* Finds what is wrong with a written board, and words the messages that say so. */
#include "read/written.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "board/bits.h"

enum { EXCERPT_BYTES = 60 };

nq_error nqi_refuse(refusal *r, nq_error error, size_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(r->input->message, sizeof r->input->message, format, arguments);
    va_end(arguments);
    r->line = line;
    return error;
}

int nqi_excerpt_length(const char *line, size_t length)
{
    size_t end = 0;
    /* A character of UTF-8 has up to three continuation bytes, which must not be cut off. */
    while (end < length && line[end] != '\n' && line[end] != '\r' &&
           (end < EXCERPT_BYTES || (end < EXCERPT_BYTES + 3 && (line[end] & 0xc0) == 0x80)))
        end++;
    return (int)end;
}

nq_error nqi_refuse_line(refusal *r, nq_error error, size_t line, const char *cause)
{
    const char *at = r->input->length ? r->input->text : "", *end = at + r->input->length;
    line = larger(line, 1);
    for (size_t passed = 1; passed < line && at < end; at++)
        if (*at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n')))
            passed++;
    return nqi_refuse(r, error, line, "line %zu: \"%.*s\" %s", line,
                      nqi_excerpt_length(at, (size_t)(end - at)), at, cause);
}

/* Returns the clash of the queen at `later` with the first queen on its line in that direction.
 * Here a line is a row, a column or a diagonal, as in board/clashes.h, and not a line of text. */
static nq_clash clash_with(const written_board *board, size_t later, unsigned direction)
{
    const uint32_t line = line_of(board->queens[later], direction, board->n);
    size_t earlier = 0;
    while (earlier < later && line_of(board->queens[earlier], direction, board->n) != line)
        earlier++;
    return (nq_clash){board->queens[earlier], board->queens[later], kind_of_line(direction)};
}

unsigned nqi_clash_directions(const written_board *board, nq_clash *first)
{
    const unsigned n = board->n, every_direction = bits_below(DIRECTIONS);
    if (n > board->capacity || board->count > board->capacity)
        return every_direction;
    memset(board->scratch, 0, line_words(n) * sizeof *board->scratch);
    unsigned shared = 0;
    for (size_t i = 0; i < board->count; i++) {
        const nq_queen queen = board->queens[i];
        if (!is_on_board(queen, n))
            return every_direction;
        for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
            if (!take_line(board->scratch, queen, direction, n))
                continue;
            if (!shared)
                *first = clash_with(board, i, direction);
            shared |= bit(direction);
        }
    }
    return shared;
}

bool nqi_describe_flaw(const written_board *board, unsigned n, char *text, size_t size)
{
    size_t row = board->flaw.row, value = board->flaw.value;
    /* If a board of size n has too few rows, any other flaw is named as the likely cause. */
    if (board->rows > n || (board->rows < n && (!board->flaw.kind || board->n != n)))
        (void)snprintf(text, size, "the board has %zu row%s, not %u", board->rows,
                       board->rows == 1 ? "" : "s", n);
    else if (board->flaw.kind == FLAW_WIDTH)
        (void)snprintf(text, size, "row %zu has %zu squares, not %u", row, value, n);
    else if (board->flaw.kind == FLAW_OFF_BOARD)
        (void)snprintf(text, size, "the queen in row %zu, column %zu is off a board of size %u",
                       row, value, n);
    else if (board->flaw.kind == FLAW_NO_COLUMN)
        (void)snprintf(text, size, "a number is below 0, or far too large for a board of size %u",
                       n);
    else if (board->flaw.kind == FLAW_TOO_MANY)
        (void)snprintf(text, size, "the board has too many queens: over %d, and more than rows",
                       NQ_MAX_QUEENS);
    return board->rows != n || board->flaw.kind;
}

void nqi_describe_invalid(const written_board *board, unsigned n, char *text, size_t size)
{
    static const char *const lines[] = {[NQ_ROW] = "row", "column", "diagonal"};
    nq_clash clash = {0};
    if (nqi_describe_flaw(board, n, text, size))
        return;
    if (board->count != n)
        (void)snprintf(text, size, "the board has %zu queen%s, not %u", board->count,
                       board->count == 1 ? "" : "s", n);
    else if (board->n == n && nqi_clash_directions(board, &clash))
        (void)snprintf(text, size, "the queens at (%u,%u) and (%u,%u) share a %s", clash.a.row,
                       clash.a.col, clash.b.row, clash.b.col, lines[clash.line]);
    else
        (void)snprintf(text, size, "the board stands among boards of size %u", board->n);
}
