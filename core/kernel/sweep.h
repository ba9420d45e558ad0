/* These are the input and the output of the sweep, which fills some rows with queens in every
 * possible way. sweep_loop.h explains how it works. */
#ifndef NQ_SWEEP_H
#define NQ_SWEEP_H

#include "board/small.h"

enum {
    SWEEP_MAX_ROWS = 17, /* One sweep fills at most this many rows. */
    SWEEP_BATCH = 256,   /* The sweep extends partial boards in batches of up to this many. */
    MAX_LANES = 32,      /* No kernel has more partial boards than this in one vector. */
    /* A "frontier" holds the partial boards that wait for a queen in one row. It may hold just
     * under a batch when another batch is added, and writing a whole vector may touch MAX_LANES
     * entries beyond that. */
    FRONTIER_SIZE = 2 * SWEEP_BATCH + MAX_LANES,

    /* A "key" holds the columns that were chosen in a sweep's first rows, one digit for each row.
     * The first row has the highest digit, so keys sort as their boards do. */
    KEY_DIGIT_BITS = 5,
    /* During the sweep a key is built in two lanes of 32 bits, which are joined at the end. */
    KEY_DIGITS_PER_LANE = 6,
    KEY_DIGITS = 2 * KEY_DIGITS_PER_LANE,
    MAX_KEYS = 1 << 15, /* One sweep can list at most this many keys. */
};

_Static_assert(MAX_SMALL_N <= 1 << KEY_DIGIT_BITS, "a key's digit must hold any column");
_Static_assert(32 > KEY_DIGITS_PER_LANE * KEY_DIGIT_BITS, "a lane must hold its digits");
_Static_assert(MAX_KEYS <= UINT16_MAX, "keys are sorted with 16-bit counters");

/* A "plan" lists rows to fill with one queen each. The union of the sets in `free` must have at
 * most `rows` columns, so that the last row can take only the one column that is left over. */
typedef struct {
    unsigned n, rows;              /* `n` is the board's size. There is at least one row. */
    uint32_t free[SWEEP_MAX_ROWS]; /* These are the columns in which each row may have its queen. */
    /* The plan's rows need not be adjacent: its row i + 1 lies drop[i] rows of the board beyond its
     * row i. The last drop leads to the row at which a half_list records diagonals (see join.h). */
    uint8_t drop[SWEEP_MAX_ROWS];
} sweep_plan;

/* Returns a plan to sweep the set `rows` from the top down, on the squares that `taken` leaves
 * free. */
sweep_plan nqi_plan_rows(const small_board *board, attacks taken, uint32_t rows);

/* Returns how many digits the plan's keys have. The last row needs none, as it has no choice. */
static inline unsigned key_digits(const sweep_plan *plan)
{
    return plan->rows - 1 < KEY_DIGITS ? plan->rows - 1 : KEY_DIGITS;
}

typedef struct {
    /* `boards` counts the ways to fill all rows, and `placements` the queens placed on the way. */
    uint64_t boards, placements;
    bool gave_up; /* The output outgrew its array, or the placements exceeded their limit. */
} sweep_result;

#endif
