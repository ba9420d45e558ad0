/* Looks for a proof that a position has no board, by matrix scaling (Sinkhorn's iteration).
 *
 * How it works: give each row and each column a positive factor, and each diagonal a positive
 * factor of at most 1. The "weight" of a free square is the product of the factors of its four
 * "lines": its row, its column and its two diagonals. Suppose that there is a board, and multiply
 * the weights of its queens. The result is:
 *
 * - at least the product of all factors, because a board uses every row and column once, and the
 *   diagonals that it leaves out have factors of at most 1;
 * - at most the product of the heaviest weights of the rows, because each row has one queen.
 *
 * So if the second product is smaller than the first, there is no board. For example, let rows 0
 * and 1 both have only column 0 free. Give column 0 the factor 1/2, and every other line 1. The
 * product of all factors is 1/2, but that of the heaviest weights is at most 1/4.
 *
 * Any factors give a sound proof. To find good ones, each iteration takes one of the four
 * directions, and scales its lines' factors so that the weights add up to 1 along each row or
 * column, or to at most 1 along each diagonal. */
#include "complete/scaling.h"

#include <string.h>

#include "board/clashes.h"

/* An iteration costs some work for each free square, and some for each row. */
enum { MAX_ITERATIONS = 4000, WORK_PER_SQUARE = 3, WORK_PER_ROW = 20 };

/* While all factors lie between these two, no weight can leave the range of a double. */
#define LARGE 0x1p200
#define SMALL 0x1p-200
/* A proof must hold by this ratio, which is far more than rounding errors can add up to. */
#define MARGIN 1.001

/* The memory holds an array of 2n factors for each direction, and then an array of 2n totals, which
 * is reached as factors_of(s, DIRECTIONS). */
size_t nqi_scaling_bytes(unsigned n)
{
    return sizeof(double) * (DIRECTIONS + 1) * 2 * n;
}

static double *factors_of(const scaling *s, size_t direction)
{
    return &s->factors[direction * 2 * s->g->n];
}

void nqi_scaling_begin(scaling *s, const grid *g, void *memory)
{
    *s = (scaling){g, memory, .work_per_iteration = (uint64_t)WORK_PER_ROW * g->n};
    for (size_t i = 0; i < 2UL * DIRECTIONS * g->n; i++)
        s->factors[i] = 1;
    for (size_t i = 0; i < (size_t)g->n * g->words; i++)
        s->work_per_iteration += WORK_PER_SQUARE * (uint64_t)__builtin_popcountll(g->free[i]);
}

/* A product of thousands of factors would overflow, so it is kept as fraction * LARGE^exponent. The
 * fraction stays from 1 to LARGE, so the product is below 1 just when the exponent is negative. */
typedef struct {
    double fraction;
    int exponent;
} product;

/* Multiplies the product by a factor, which must be positive. */
static void multiply(product *p, double factor)
{
    p->fraction *= factor;
    for (; p->fraction > LARGE; p->exponent++)
        p->fraction *= SMALL;
    for (; p->fraction < 1; p->exponent--)
        p->fraction *= LARGE;
}

/* Sets `totals` to the sum of the weights along each line of one direction. Returns whether the
 * factors, as they are, prove that there is no board. */
static bool weigh(const scaling *s, size_t direction, double *totals)
{
    const size_t n = s->g->n;
    const double *rows = factors_of(s, BY_ROW);
    const double *columns = factors_of(s, BY_COLUMN);
    /* This becomes the product of the rows' heaviest weights, divided by that of all factors. */
    product ratio = {MARGIN, 0};
    memset(totals, 0, 2 * n * sizeof *totals);
    for (unsigned row = 0; row < n; row++) {
        /* These are the numbers of the four lines through this row's first square. Each step to the
         * right adds 1 to the numbers of the column and of both diagonals. */
        const size_t first_line[DIRECTIONS] = {row, 0, row, n - row};
        const double *sums = factors_of(s, BY_SUM) + first_line[BY_SUM];
        const double *differences = factors_of(s, BY_DIFFERENCE) + first_line[BY_DIFFERENCE];
        double heaviest = 0;
        FOR_EACH_FREE (col, s->g, row) {
            double weight = rows[row] * columns[col] * sums[col] * differences[col];
            totals[first_line[direction] + (direction == BY_ROW ? 0 : col)] += weight;
            heaviest = weight > heaviest ? weight : heaviest;
        }
        multiply(&ratio, heaviest);
    }
    for (size_t i = 0; i < 2 * n * DIRECTIONS; i++)
        multiply(&ratio, 1 / s->factors[i]);
    return ratio.exponent < 0;
}

scaling_result nqi_scaling_iterate(scaling *s)
{
    const size_t direction = s->iterations++ % DIRECTIONS;
    double *factors = factors_of(s, direction);
    double *totals = factors_of(s, DIRECTIONS);
    if (weigh(s, direction, totals))
        return SCALING_REFUTES;
    for (size_t i = 0; i < 2UL * s->g->n; i++) {
        factors[i] = totals[i] > 0 ? factors[i] / totals[i] : 1;
        if (direction >= BY_SUM && factors[i] > 1) /* A diagonal's factor is at most 1. */
            factors[i] = 1;
        if (factors[i] > LARGE || factors[i] < SMALL)
            return SCALING_GIVES_UP;
    }
    return s->iterations < MAX_ITERATIONS ? SCALING_GOES_ON : SCALING_GIVES_UP;
}
