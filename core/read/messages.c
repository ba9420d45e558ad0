/* Words what is wrong with an input. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "read/reader.h"

enum { EXCERPT_BYTES = 40 };

nq_error nqi_fail(nq_input *input, nq_error error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(input->message, sizeof input->message, format, arguments);
    va_end(arguments);
    return error;
}

nq_error nqi_fail_at(reader *rd, const char *cause)
{
    const run *r = &rd->current;
    int length = r->end - r->start < EXCERPT_BYTES ? (int)(r->end - r->start) : EXCERPT_BYTES;
    return nqi_fail(rd->input, NQ_UNREADABLE, "line %zu: \"%.*s\" %s", r->line, length, r->start,
                    cause);
}

nq_error nqi_no_board_found(nq_input *input)
{
    const char *newline = memchr(input->text, '\n', input->length);
    size_t length = newline ? (size_t)(newline - input->text) : input->length;
    return nqi_fail(input, NQ_UNREADABLE,
                    "no board was found; line 1 is \"%.*s\". Write a board as 1 3 0 2, or as rows "
                    "like .Q..",
                    length < EXCERPT_BYTES ? (int)length : EXCERPT_BYTES, input->text);
}

void nqi_describe_flaw(const written_board *board, unsigned n, char *text, size_t size)
{
    size_t row = board->flaw.row;
    long value = board->flaw.value;
    if (board->flaw.kind == FLAW_WIDTH)
        (void)snprintf(text, size, "row %zu has %ld squares, not %u", row, value, n);
    else if (board->flaw.kind == FLAW_OFF_BOARD)
        (void)snprintf(text, size, "the queen in row %zu, column %ld is off a board of size %u",
                       row, value, n);
    else if (board->flaw.kind == FLAW_TOO_MANY)
        (void)snprintf(text, size, "the board has over %d queens", NQ_MAX_QUEENS);
    else
        (void)snprintf(text, size, "the board has %zu rows, not %u", board->rows, n);
}
