/* Reads a list of squares, such as "0:1,1:3" or "[[0,1],[1,3]]", as a row and a column each. */
#include "nqueens.h"

typedef enum { OTHER, SPACE = 1, SEPARATOR = 2, OPENING = 4, CLOSING = 8, QUOTE = 16 } punctuation;

static const uint8_t kinds[256] = {
    [' '] = SPACE,   ['\t'] = SPACE,    ['\n'] = SPACE,    ['\v'] = SPACE,  ['\f'] = SPACE,
    ['\r'] = SPACE,  [','] = SEPARATOR, [';'] = SEPARATOR, ['['] = OPENING, ['('] = OPENING,
    [']'] = CLOSING, [')'] = CLOSING,   ['"'] = QUOTE,
};

/* Returns what follows any spaces, and any punctuation of the kinds in `also`. */
static const char *skip(const char *at, const char *end, unsigned also)
{
    while (at < end && kinds[(unsigned char)*at] & (SPACE | also))
        at++;
    return at;
}

/* Reads a row or a column, and returns what follows it and any spaces. Returns NULL if there is no
 * number, or if it is above NQ_MAX_RANDOM_N, which is the largest size of any board. */
static const char *read_coordinate(const char *at, const char *end, uint32_t *coordinate)
{
    const char *start = at;
    unsigned value = 0;
    for (; at < end && *at >= '0' && *at <= '9' && value <= NQ_MAX_RANDOM_N; at++)
        value = value * 10 + (unsigned)(*at - '0');
    *coordinate = value;
    return at > start && value <= NQ_MAX_RANDOM_N ? skip(at, end, 0) : NULL;
}

nq_error nq_read_squares(const char *text, size_t length, nq_queen *squares, size_t capacity,
                         size_t *count)
{
    if (!text || !count || (capacity && !squares))
        return NQ_BAD_ARGUMENT;
    const char *at = text, *end = text + length;
    /* Each square uses up some text, so the bound is never reached: the loop ends by returning. */
    for (*count = 0; *count <= length; ++*count) {
        const char *opening = skip(at, end, SEPARATOR | CLOSING | QUOTE);
        at = skip(opening, end, OPENING | QUOTE);
        bool bracketed = at > opening;
        if (skip(at, end, SEPARATOR | CLOSING) == end)
            return NQ_OK;
        nq_queen square;
        const char *between = read_coordinate(at, end, &square.row);
        if (!between || between == end)
            return NQ_UNREADABLE;
        at = read_coordinate(skip(between + 1, end, 0), end, &square.col);
        if (!at)
            return NQ_UNREADABLE;
        /* A comma joins a row to a column only in brackets, since it also separates squares. */
        bool closed = at < end && kinds[(unsigned char)*at] == CLOSING;
        if (*between != ':' && !(*between == ',' && bracketed && closed))
            return NQ_UNREADABLE;
        if (*count < capacity)
            squares[*count] = square;
    }
    return NQ_UNREADABLE;
}
