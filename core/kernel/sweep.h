/* These are the input and the output of the sweep, which fills some rows with queens in every
 * possible way. sweep_loop.h explains how it works. */
#ifndef NQ_SWEEP_H
#define NQ_SWEEP_H

#include "board/small.h"

enum {
    SWEEP_MAX_ROWS = 17,
    SWEEP_BATCH = 256, /* One pass takes up to this many partial boards. */
    MAX_LANES = 32,
    /* A frontier that holds less than a batch can gain a whole batch, and a store may write a whole
     * vector past its end. */
    FRONTIER_SIZE = 2 * SWEEP_BATCH + MAX_LANES,

    /* A key holds the columns that were chosen in a sweep's first rows, one digit for each row. The
     * first row has the highest digit, so keys sort as their boards do. */
    KEY_DIGIT_BITS = 5,
    KEY_DIGITS_PER_LANE = 6,
    KEY_DIGITS = 2 * KEY_DIGITS_PER_LANE,
    KEY_CAPACITY = 1 << 15,
};

_Static_assert(MAX_SMALL_N <= 1 << KEY_DIGIT_BITS, "a key's digit must hold any column");
_Static_assert(KEY_DIGITS_PER_LANE *KEY_DIGIT_BITS < 32, "a lane must hold its digits");
_Static_assert(KEY_CAPACITY <= UINT16_MAX, "keys are sorted with 16-bit counters");

/* A plan lists rows to fill with one queen each. Together they may use only as many columns as
 * there are rows, so the last row never has a choice. */
typedef struct {
    unsigned n, rows;              /* `n` is the board's size. There is at least one row. */
    uint32_t free[SWEEP_MAX_ROWS]; /* These are the columns in which each row may have its queen. */
    uint8_t drop[SWEEP_MAX_ROWS]; /* This is the distance on the board from each row to the next. */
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
    bool gave_up; /* The boards outgrew their array, or the placements passed their limit. */
} sweep_result;

#endif
