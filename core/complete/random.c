/* Draws a board of an empty problem by local search, in linear time.
 *
 * How it works: the columns are always a permutation, so only diagonals can clash. First each row
 * in turn draws from the unused columns until one is safe. That leaves only a few of the last rows
 * attacked. Then the rows are checked from the last one up. An attacked queen swaps columns with a
 * random row, and the swap is kept if it leaves both queens safe. If no swap helps for too long,
 * the search starts again. */
#include "complete/random.h"

#include <stdlib.h>
#include <string.h>

#include "board/bits.h"

enum {
    DRAWS_PER_ROW = 128, /* After this many draws, a row keeps its column even if it is attacked. */
    MAX_SWAPS_PER_ROW = 20000,
    WORK_PER_DRAW = 10,
    TINY_N = 4, /* Up to this size, a full search first checks that there is a board. */
};

struct nq_random {
    uint32_t n, *columns;
    uint64_t state;       /* This is the state of the random generator. */
    uint32_t placed;      /* This many rows from the top have a queen. */
    uint32_t checked;     /* This many rows from the bottom are known to be safe. */
    uint32_t swaps_tried; /* This many swaps have been tried for the row being checked. */
    uint8_t queens_on[];  /* Each diagonal has its number of queens: 2n sums, 2n differences. */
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

/* Counts the row's queen on its diagonals if `change` is +1, and takes it off them if -1. */
static void add_queen(nq_random *r, uint32_t row, int change)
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

/* Gives the next row its queen. Returns the number of draws that this took. */
static unsigned place_next(nq_random *r)
{
    const uint32_t row = r->placed++;
    uint32_t other;
    unsigned draws = 0;
    do {
        other = row + random_below(&r->state, r->n - row);
        draws++;
    } while (draws < DRAWS_PER_ROW && queens_seen(r, row, r->columns[other]));
    swap_columns(r, row, other);
    add_queen(r, row, +1);
    return draws;
}

static bool is_safe(nq_random *r, uint32_t row)
{
    return queens_seen(r, row, r->columns[row]) == 2; /* The queen sees itself, twice. */
}

static void swap_queens(nq_random *r, uint32_t a, uint32_t b)
{
    add_queen(r, a, -1);
    add_queen(r, b, -1);
    swap_columns(r, a, b);
    add_queen(r, a, +1);
    add_queen(r, b, +1);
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
        uint32_t other = (row + 1 + random_below(&r->state, r->n - 1)) % r->n;
        swap_queens(r, row, other);
        if (!is_safe(r, row) || !is_safe(r, other))
            swap_queens(r, row, other);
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

    for (uint64_t spent = 0; r->checked < r->n; spent += WORK_PER_DRAW) {
        if (spent > work)
            return NQ_PAUSED;
        if (r->placed < r->n)
            spent += (uint64_t)place_next(r) * WORK_PER_DRAW;
        else
            repair_next(r);
    }
    return NQ_FULL;
}

void nq_random_free(nq_random *random)
{
    free(random);
}
