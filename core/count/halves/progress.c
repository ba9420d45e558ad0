/* This file estimates the share of its time that a count by halves has spent.
 *
 * How it works. The share of the task numbers would mislead, because most prefixes (see
 * numbering.h) are "dead": their queens attack each other, so they take no time. At n = 27 the
 * first 0.15% of the numbers are all dead, and pass in an instant, while the count takes years. So
 * the estimate gives time only to queens that can be placed. Suppose that a row has 5 squares that
 * no earlier queen attacks, and that the task's queen is on the third. Then 2/5 of the time under
 * the earlier queens is spent, and the later rows share out the next 1/5.
 *
 * Equal shares would be too rough for the first two rows, where an error matters most. So each
 * opening (see halves.h) gets a share by how many squares it leaves free in the other rows. */
#include "complete/prune.h"
#include "count/halves/halves.h"

enum { OPENING_ROWS = 2 };

static unsigned opening_rows(const halves_numbering *numbering)
{
    return (unsigned)smaller(numbering->depth, OPENING_ROWS);
}

/* Places the queens of the task's opening, and returns whether they fit together. */
static bool place_opening(const halves_plan *plan, uint64_t task, attacks *taken)
{
    const halves_numbering *numbering = &plan->numbering;
    for (unsigned level = 0; level < opening_rows(numbering); level++) {
        unsigned row = numbering->rows[level];
        unsigned col = nqi_halves_column(numbering, task, level, taken->columns);
        if (!(free_in_row(&plan->board, *taken, row) & bit(col)))
            return false;
        *taken = with_queen(*taken, row, col);
    }
    return true;
}

/* Returns a number that is about proportional to the time under the task's opening. It is the
 * product of the other rows' numbers of free squares, or 0 if the count will skip the opening. */
static double opening_weight(const halves_plan *plan, uint64_t task)
{
    const halves_numbering *numbering = &plan->numbering;
    attacks taken = {0};
    if (!place_opening(plan, task, &taken))
        return 0;
    uint32_t unfilled = plan->board.open_rows;
    for (unsigned level = 0; level < opening_rows(numbering); level++)
        unfilled &= ~bit(numbering->rows[level]);
    /* The count skips an opening of a position if nqi_refute, with a budget of 0, proves it a dead
     * end. That test is not worth its time if the opening is the whole prefix, because such a count
     * is short. */
    unsigned budget = 0;
    if (numbering->depth > OPENING_ROWS && !numbering->half_rows &&
        nqi_refute(&plan->board, taken, unfilled, &budget))
        return 0;
    double weight = 1;
    FOR_EACH_BIT (row, unfilled)
        weight *= bit_count(free_in_row(&plan->board, taken, row));
    return weight;
}

void nqi_estimate_openings(halves_plan *plan)
{
    const halves_numbering *numbering = &plan->numbering;
    if (!numbering->tasks_under[0])
        return;
    const uint64_t tasks_each = numbering->tasks_under[opening_rows(numbering)];
    const uint64_t openings = numbering->tasks_under[0] / tasks_each;
    /* The sums are below 27^27, or 4.4e38, which a float cannot hold. So they are scaled down. */
    const double scale = 1e-10;
    double sum = 0;
    for (uint64_t i = 0; i < openings; i++) {
        sum += scale * opening_weight(plan, i * tasks_each);
        plan->time_before[i + 1] = (float)sum;
    }
    for (uint64_t i = 1; sum > 0 && i <= openings; i++)
        plan->time_before[i] /= (float)sum;
}

/* Returns the share of the time under the queens in `taken` that comes before the task. Those
 * queens are the first `level` of the task's prefix. */
static double share_from(const halves_plan *plan, uint64_t task, unsigned level, attacks taken)
{
    const halves_numbering *numbering = &plan->numbering;
    if (level == numbering->depth) {
        const uint64_t splits = numbering->tasks_under[level];
        return (double)(task % splits) / (double)splits;
    }
    const unsigned row = numbering->rows[level];
    const unsigned col = nqi_halves_column(numbering, task, level, taken.columns);
    const uint32_t choices = free_in_row(&plan->board, taken, row);
    if (!choices)
        return 0;
    double done = bit_count(choices & bits_below(col));
    if (choices & bit(col))
        done += share_from(plan, task, level + 1, with_queen(taken, row, col));
    return done / bit_count(choices);
}

double nqi_halves_progress(const void *memory, uint64_t task)
{
    const halves_plan *plan = memory;
    const halves_numbering *numbering = &plan->numbering;
    const unsigned level = opening_rows(numbering);
    const float *before = &plan->time_before[task / numbering->tasks_under[level]];
    double share = before[0];
    attacks taken = {0};
    if (place_opening(plan, task, &taken))
        share += ((double)before[1] - before[0]) * share_from(plan, task, level, taken);
    /* Passing a dead prefix takes a little time too, so every task has a tiny share of its own. */
    const double tiny = 1e-9;
    return (1 - tiny) * share + tiny * (double)task / (double)numbering->tasks_under[0];
}
