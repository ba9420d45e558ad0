/* This file chooses a counting method, by rules of thumb that were fitted to timings. */
#include "count/method.h"

/* Returns the product of the numbers of free squares in all rows, each divided by `unit`. With a
 * unit of 10, that is the product divided by 10^n. A row with a given queen has one free square. */
static double free_square_product(const grid *g, double unit)
{
    double product = 1;
    for (unsigned row = 0; row < g->n; row++)
        product *= bit_count((uint32_t)*grid_row(g, row)) / unit;
    return product;
}

/* Returns whether the method `search` beats the method `halves`. The kernel of `halves` fills up to
 * 14 open rows at once. With more open rows `halves` meets dead ends late, and wins only if the
 * rows have enough free squares: the geometric mean of their numbers must be at least 6 for 15 open
 * rows, 8 for 16, 10 for 17, and 12 for more. */
static bool is_sparse(const grid *g)
{
    if (g->open_rows <= 14)
        return false;
    double needed_mean = (double)smaller(UINT64_C(2) * (g->open_rows - 12), 12);
    double threshold = 1;
    for (unsigned row = 0; row < g->open_rows; row++)
        threshold *= needed_mean;
    return free_square_product(g, 1) < threshold;
}

/* Filling row after row costs about the product of the rows' free squares. The method `colours`
 * visits every set of rows, however few squares are free. Timed on positions from n = 10 to 22, the
 * two are equally fast where that product is about 400 * 10^n. An empty board passes that point at
 * n = 15.
 *
 * From n = 28 on, `halves` does not apply. At n = 28, `colours` takes as long as a search does for
 * about 10^14 boards, so it is chosen from a product of 10^8 * 10^n on. Above n = 28, only an empty
 * board is counted by colours. */
nq_count_method nqi_fastest_method(const grid *g)
{
    if (g->n > NQ_MAX_ORDERED_N) {
        bool is_roomy = g->n <= NQ_MAX_COUNTED_N && free_square_product(g, 10) >= 1e8;
        return g->empty || is_roomy ? NQ_COUNT_COLOURS : NQ_COUNT_SEARCH;
    }
    if (free_square_product(g, 10) >= 400)
        return NQ_COUNT_COLOURS;
    return is_sparse(g) ? NQ_COUNT_SEARCH : NQ_COUNT_HALVES;
}
