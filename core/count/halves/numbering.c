/* FROZEN: numbering.h explains the tasks of the method `halves`. */
#include "count/halves/numbering.h"

#include <stdlib.h>

#include "board/bits.h"

/* A position's prefix leaves ROWS_LEFT rows to the sweep, since more would make a task too long to
 * wait for. From MANY_ROWS open rows on it leaves MAX_ROWS_LEFT, so that the task numbers fit 64
 * bits: 27!/14! is 1.2e17. */
enum { ROWS_LEFT = 12, MANY_ROWS = 22 };

/* The four images of a task are numbered by these two bits: see weigh_images. */
enum { MIRROR = 1, FLIP = 2, HALF_TURN = MIRROR | FLIP, IMAGES = 4, NAME_DIGIT_BITS = 5 };

_Static_assert(HALVES_MAX_N + (HALVES_MAX_N - 2 * MAX_HALF_ROWS) * NAME_DIGIT_BITS <= 64,
               "a task's name must fit one word");

/* Moves rows to the prefix, if they are in both `rows` and `rows_left`, until the prefix has
 * `depth` rows. */
static void add_prefix_rows(halves_numbering *p, uint32_t rows, unsigned depth)
{
    FOR_EACH_BIT (row, rows & p->rows_left) {
        if (p->depth < depth) {
            p->rows[p->depth++] = (uint8_t)row;
            p->rows_left &= ~bit(row);
        }
    }
}

/* Makes the middle rows the prefix, and returns the number of splits. */
static uint64_t number_empty_board(halves_numbering *p, unsigned max_half_rows)
{
    unsigned half = (unsigned)smaller(p->n / 2, max_half_rows);
    p->half_rows = half;
    add_prefix_rows(p, ~bits_below(half), p->n - 2 * half);
    for (unsigned from = 0; from <= 2 * half; from++) {
        p->choose[from][0] = 1;
        for (unsigned k = 1; k <= half && from; k++)
            p->choose[from][k] = p->choose[from - 1][k - 1] + p->choose[from - 1][k];
    }
    return p->choose[(size_t)2 * half][half];
}

/* Sets counts[row], for each open row, to how many of its squares are neither blocked nor
 * attacked. */
static void count_free_squares(const halves_numbering *p, const nq_problem *problem,
                               unsigned *counts)
{
    uint32_t taken[HALVES_MAX_N] = {0}, queens[HALVES_MAX_N] = {0};
    for (size_t i = 0; i < problem->blocked_count; i++)
        taken[problem->blocked[i].row] |= bit(problem->blocked[i].col);
    for (size_t i = 0; i < problem->queen_count; i++)
        queens[problem->queens[i].row] |= bit(problem->queens[i].col);
    FOR_EACH_BIT (row, p->rows_left) {
        for (unsigned other = 0; other < p->n; other++) {
            int distance = abs((int)row - (int)other);
            taken[row] |= queens[other] << distance | queens[other] >> distance;
        }
        counts[row] = bit_count(p->columns & ~taken[row]);
    }
}

/* Chooses a position's prefix, and returns the number of splits, which is 1. Rows with under half
 * as many free squares as the freest row go first, fewest first, so that a prefix meets its dead
 * ends early. The other rows follow from the top down. */
static uint64_t number_position(halves_numbering *p, const nq_problem *problem)
{
    unsigned open = bit_count(p->rows_left), counts[HALVES_MAX_N] = {0}, most = 0;
    unsigned left = open >= MANY_ROWS ? MAX_ROWS_LEFT : ROWS_LEFT;
    unsigned depth = open > left ? open - left : 0;
    count_free_squares(p, problem, counts);
    FOR_EACH_BIT (row, p->rows_left)
        most = counts[row] > most ? counts[row] : most;
    for (unsigned squares = 1; 2 * squares < most; squares++)
        FOR_EACH_BIT (row, p->rows_left)
            if (counts[row] == squares)
                add_prefix_rows(p, bit(row), depth);
    add_prefix_rows(p, p->rows_left, depth);
    return 1;
}

void nqi_halves_number(halves_numbering *p, const nq_problem *problem, unsigned max_half_rows)
{
    unsigned n = problem->n;
    *p = (halves_numbering){n, .rows_left = bits_below(n), .columns = bits_below(n)};
    for (size_t i = 0; i < problem->queen_count; i++) {
        p->rows_left &= ~bit(problem->queens[i].row);
        p->columns &= ~bit(problem->queens[i].col);
    }
    if (bit_count(p->rows_left) != bit_count(p->columns))
        return; /* Two given queens share a row or a column, so there are no tasks. */

    /* The board of n = 1 has no halves, so it is numbered as a position. */
    bool empty = !problem->queen_count && !problem->blocked_count && n > 1;
    uint64_t splits = empty ? number_empty_board(p, max_half_rows) : number_position(p, problem);
    p->tasks_under[p->depth] = splits;
    for (unsigned level = p->depth; level-- > 0;)
        p->tasks_under[level] = p->tasks_under[level + 1] * (bit_count(p->columns) - level);
}

unsigned nqi_halves_column(const halves_numbering *p, uint64_t task, unsigned level, uint32_t used)
{
    uint32_t unused = p->columns & ~used;
    /* The level's digit says how many of the unused columns to pass over, from the left. */
    for (uint64_t digit = task % p->tasks_under[level] / p->tasks_under[level + 1]; digit; digit--)
        unused &= unused - 1;
    return lowest_index(unused);
}

/* Returns the columns of the top half. The task's last digit is the rank of that set among the
 * subsets of `unused` of its size. The sets without the highest column come first, so the rank
 * tells whether that column is in the set, and so on downwards. */
static uint32_t top_columns(const halves_numbering *p, uint64_t task, uint32_t unused)
{
    uint32_t rank = (uint32_t)(task % p->tasks_under[p->depth]), top = 0;
    unsigned wanted = p->half_rows, below = 2 * p->half_rows;
    for (unsigned col = p->n; col-- > 0;) {
        if (!(unused & bit(col)))
            continue;
        below--;
        uint32_t sets_without = p->choose[below][wanted];
        if (rank >= sets_without) {
            top |= bit(col);
            rank -= sets_without;
            wanted--;
        }
    }
    return top;
}

/* Mirroring left to right, flipping top to bottom, and doing both turn a task into three images
 * with as many boards, so only one of the four is counted. Each has a "name", which packs its split
 * and its prefix into one number. The image whose scrambled name is lowest stands for all, which
 * spreads the work evenly over the task numbers. Its weight is the number of distinct images, and
 * the others keep the weight 0. */
static void weigh_images(const halves_numbering *p, const uint8_t *middle, halves_task *task)
{
    unsigned unchanged = 0;
    uint64_t names[IMAGES];
    for (unsigned image = 0; image < IMAGES; image++) {
        uint32_t top = task->columns[image & FLIP ? 1 : 0];
        uint64_t name = image & MIRROR ? mirrored(top, p->n) : top;
        for (unsigned i = 0; i < p->depth; i++) {
            unsigned col = middle[image & FLIP ? p->depth - 1 - i : i];
            name = name << NAME_DIGIT_BITS | (image & MIRROR ? p->n - 1 - col : col);
        }
        names[image] = scramble(name);
        if (names[image] < names[0])
            return;
        if (names[image] == names[0])
            unchanged++;
    }
    task->same_after_half_turn = names[HALF_TURN] == names[0];
    task->weight = IMAGES / unchanged;
}

/* On an odd board, transposing swaps the queen of the middle row with the queen of the middle
 * column. Unless they are the same queen, they are never equally far from the centre, since they
 * would share a diagonal. So only the boards in which the column's queen is nearer to the centre
 * are searched, and they count twice. */
static void weigh_transposing(const halves_numbering *p, const uint8_t *middle, halves_task *task)
{
    unsigned centre = p->n / 2;
    if (p->n % 2 == 0 || middle[p->depth / 2] == centre)
        return;
    unsigned distance = (unsigned)abs(middle[p->depth / 2] - (int)centre);
    task->margin = centre + 1 - distance;
    task->weight *= 2;
    for (unsigned i = 0; i < p->depth; i++)
        if (middle[i] == centre && (unsigned)abs(p->rows[i] - (int)centre) >= distance)
            task->weight = 0;
}

halves_task nqi_halves_task(const halves_numbering *p, uint64_t task, const uint8_t *middle)
{
    uint32_t unused = p->columns;
    for (unsigned i = 0; i < p->depth; i++)
        unused &= ~bit(middle[i]);
    uint32_t top = top_columns(p, task, unused);
    halves_task result = {.columns = {top, unused & ~top}};
    weigh_images(p, middle, &result);
    weigh_transposing(p, middle, &result);
    return result;
}
