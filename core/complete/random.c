/* Finds a random board by local search, in linear time, for a problem with no given queens or
 * blocked squares.
 *
 * How it works: the columns are always a permutation, so only diagonals can clash. First each row
 * in turn picks at random from the unused columns until it finds one that is not attacked. That
 * leaves only a few of the last rows attacked. Then the rows are checked from the last one up. An
 * attacked queen swaps columns with a random row, and the swap is kept if it leaves both queens
 * safe. If too many swaps in succession fail, the search starts again. */
#include "complete/random.h"

#include <stdlib.h>
#include <string.h>

#include "board/bits.h"

enum {
    PICKS_PER_ROW = 128, /* After this many picks, a row keeps its column even if it is attacked. */
    MAX_SWAPS_PER_ROW = 20000, /* A row tries 2n swaps, but at most this many. */
    WORK_PER_PICK = 10,        /* Picking a column costs this much, and so does trying a swap. */
    TINY_N = 4, /* Up to this size, a full search first checks that there is a board. */
};

struct nq_random {
    uint32_t n, *columns;
    uint64_t state;       /* This is the state of the random generator. */
    uint32_t placed;      /* This many rows from the top have a queen. */
    uint32_t checked;     /* This many rows from the bottom are known to be safe. */
    uint32_t swaps_tried; /* This many swaps have been tried for the row being checked. */
    /* This counts the queens on each diagonal. The first 2n entries are for the diagonals on which
     * row + col is constant, and the next 2n for those on which row - col is. */
    uint8_t queens_on[];
};

static uint8_t *on_sum(nq_random *r, uint32_t row, uint32_t col)
{
    return &r->queens_on[row + col];
}

static uint8_t *on_difference(nq_random *r, uint32_t row, uint32_t col)
{
    return &r->queens_on[3 * r->n + row - col];
}

/* Returns the number of queens on one diagonal of the square, plus the number on the other. */
static unsigned queens_seen(nq_random *r, uint32_t row, uint32_t col)
{
    return (unsigned)*on_sum(r, row, col) + *on_difference(r, row, col);
}

/* Adds `change`, which is +1 or -1, to the counts of the two diagonals of the row's queen. */
static void count_queen(nq_random *r, uint32_t row, int change)
{
    uint8_t *sum = on_sum(r, row, r->columns[row]);
    uint8_t *difference = on_difference(r, row, r->columns[row]);
    *sum = (uint8_t)(*sum + change);
    *difference = (uint8_t)(*difference + change);
}

static void swap_columns(nq_random *r, uint32_t a, uint32_t b)
{
    uint32_t kept = r->columns[a];
    r->columns[a] = r->columns[b];
    r->columns[b] = kept;
}

static void start_again(nq_random *r)
{
    r->placed = r->checked = r->swaps_tried = 0;
    memset(r->queens_on, 0, (size_t)4 * r->n);
    for (uint32_t row = 0; row < r->n; row++)
        r->columns[row] = row;
}

/* Gives the next row its queen. Returns the number of picks that this took. */
static unsigned place_next(nq_random *r)
{
    const uint32_t row = r->placed++;
    uint32_t other;
    unsigned picks = 0;
    do {
        other = row + random_below(&r->state, r->n - row);
        picks++;
    } while (picks < PICKS_PER_ROW && queens_seen(r, row, r->columns[other]));
    swap_columns(r, row, other);
    count_queen(r, row, +1);
    return picks;
}

static bool is_safe(nq_random *r, uint32_t row)
{
    return queens_seen(r, row, r->columns[row]) == 2; /* Each diagonal has only this queen. */
}

static void swap_queens(nq_random *r, uint32_t a, uint32_t b)
{
    count_queen(r, a, -1);
    count_queen(r, b, -1);
    swap_columns(r, a, b);
    count_queen(r, a, +1);
    count_queen(r, b, +1);
}

/* Checks the next row, and tries one swap if its queen is attacked. A swap is kept only if neither
 * queen attacks any other, so the rows that are already checked stay safe. */
static void repair_next(nq_random *r)
{
    uint32_t row = r->n - 1 - r->checked;
    if (is_safe(r, row)) {
        r->checked++;
        r->swaps_tried = 0;
    } else if (r->swaps_tried >= smaller(MAX_SWAPS_PER_ROW, UINT64_C(2) * r->n)) {
        start_again(r);
    } else {
        r->swaps_tried++;
        /* This picks any row but the queen's own. */
        uint32_t other = (row + 1 + random_below(&r->state, r->n - 1)) % r->n;
        swap_queens(r, row, other);
        if (!is_safe(r, row) || !is_safe(r, other))
            swap_queens(r, row, other); /* Swapping again undoes the swap. */
    }
}

void nqi_random_begin(nq_random *r, uint64_t seed, uint32_t *columns)
{
    r->columns = columns;
    r->state = scramble(seed);
    start_again(r);
}

size_t nq_random_memory(uint32_t n)
{
    return sizeof(nq_random) + (size_t)4 * n;
}

nq_error nq_random_new(uint32_t n, uint64_t seed, uint32_t *columns, nq_random **random)
{
    if (n < 1 || n > NQ_MAX_RANDOM_N || !columns || !random)
        return NQ_BAD_ARGUMENT;
    nq_random *r = malloc(nq_random_memory(n));
    if (!r)
        return NQ_NO_MEMORY;
    r->n = n;
    nqi_random_begin(r, seed, columns);
    *random = r;
    return NQ_OK;
}

nq_status nq_random_step(nq_random *r, uint64_t work)
{
    if (!r)
        return NQ_MISUSED;
    /* Local search cannot prove that there is no board, and would run for ever. */
    if (r->n <= TINY_N && nq_textbook(r->n, NQ_METHOD_BITS, NULL, NULL).solutions == 0)
        return NQ_DONE;

    for (uint64_t spent = 0; r->checked < r->n; spent += WORK_PER_PICK) {
        if (spent > work)
            return NQ_PAUSED;
        if (r->placed < r->n)
            spent += (uint64_t)place_next(r) * WORK_PER_PICK;
        else
            repair_next(r);
    }
    return NQ_FULL;
}

void nq_random_free(nq_random *random)
{
    free(random);
}
