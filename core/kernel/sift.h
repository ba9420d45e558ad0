/* These types describe placements on a quarter of the board, for the sift and the match.
 *
 * A "quarter" is the squares whose row has one parity and whose column has one parity, such as the
 * even rows with the odd columns. Its columns are numbered from 0 on, so the board's column 2k or
 * 2k + 1 is column k here. A "placement" puts a queen in each of some rows of a quarter, with no
 * two queens attacking each other. It is stored as a "key", in which hexadecimal digit i is the
 * column in row i. For example, 0x052 has queens in columns 2, 5 and 0 of the first three rows. */
#ifndef NQ_SIFT_H
#define NQ_SIFT_H

#include "nqueens.h"

enum {
    QUARTER_DIGITS = 8, /* A key has 32 bits, so a placement has at most this many rows. */
    LIST_PADDING = 16,  /* This many keys past a list's end may be read or written. */
};

/* This is one row of a quarter. Its square in column k lies on the diagonals numbered sum + k and
 * difference + k. The two directions use separate ranges of numbers, both below 63. */
typedef struct {
    uint16_t columns; /* This is the set of the row's free columns. */
    uint8_t sum, difference;
} quarter_row;

/* This is a list of placements in the same rows. The keys that take the same set of columns lie
 * together, and are called a "run". */
typedef struct {
    const quarter_row *rows;
    unsigned row_count;
    uint32_t *keys;
    uint32_t *starts; /* Run i has the keys from starts[i] up to starts[i + 1]. */
    size_t sets;      /* This is the number of runs: one for each set of columns, even if empty. */
} placements;

/* Returns the number of keys in the list. */
static inline uint32_t size_of_list(const placements *list)
{
    return list->starts[list->sets];
}

/* A filter compares keys with two patterns. A key and a pattern have a digit "in common" if they
 * have the same digit in the same place, as 0x32 and 0x12 do. A key passes if it has no digit in
 * common with either pattern. If `wants_common` is set, a key passes instead if it has a digit in
 * common with the first pattern. The digit 15 is in no key, so it matches nothing. */
typedef struct {
    uint32_t patterns[2];
    bool wants_common;
} filter;

/* This describes a row that is to be added to the placements in the rows before it. */
typedef struct {
    const uint32_t *keys; /* These are the placements in the rows before. */
    /* runs[set] tells which of those keys take exactly that set of columns. */
    struct key_run {
        uint32_t first, count;
    } * runs;
    unsigned digit;     /* The new row gets this digit of the keys. */
    uint32_t columns;   /* These columns are free in the new row. */
    filter filters[16]; /* filters[k] passes the keys that do not attack column k of the new row. */
} next_row;

#endif
