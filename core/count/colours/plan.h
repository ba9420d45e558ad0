/* The plan of a count by colours turns a pair of sets of rows (see numbering.h) into four quarters
 * to fill, and the sets of columns to fill them on. The CPU and the GPU share the plan, and count
 * in different ways from there on. */
#ifndef NQ_COLOURS_PLAN_H
#define NQ_COLOURS_PLAN_H

#include "board/small.h"
#include "count/colours/quarter.h"
#include "count/method.h"

/* These are the sets of even or of odd columns, sorted by size and then by symmetry key (see
 * nqi_line_key). */
typedef struct {
    keyed_set *in_order;
    uint32_t first[MAX_LINES + 2]; /* The sets of size k start at in_order[first[k]]. */
} column_sets;

typedef struct {
    colours_numbering numbering;
    small_board board;
    column_sets columns[2]; /* These are indexed by EVEN and ODD. */
    unsigned least_fixed;   /* This is for the member of the same name in pairing.h. */
    keyed_set room[];       /* Both arrays of sets are stored here. */
} colours_plan;

/* These are the sets of columns of one size, in the order of their symmetry keys. Only the first
 * `count` of them add to a pair's boards. A pair's key is the larger key of its two sets of
 * rows. */
typedef struct {
    const keyed_set *sets;
    size_t count; /* The first `count` sets have a key that is at most the pair's key. */
    size_t below; /* The first `below` sets have a key that is below the pair's key. */
    size_t all;   /* This is the number of sets with any key. */
} set_range;

/* These index the colour with fewer queens, and the other colour. */
enum { FEWER, MORE };

/* This is a pair of sets of dark rows, ready to be counted. For each even and odd set of dark
 * columns in `ranges`, the pair has (dark half boards) * (light half boards) boards. Each of those
 * boards counts `weight` times, multiplied by the even set's weight, and doubled if both sets are
 * among the first `below` of their range. */
typedef struct {
    quarter quarters[2][2]; /* The first index is FEWER or MORE, the second the columns' parity. */
    set_range ranges[2];
    unsigned weight;
} row_pair;

/* These two are the method's `plan_bytes` and `prepare`: see count/method.h. */
size_t nqi_colours_plan_bytes(unsigned n);
uint64_t nqi_colours_prepare(void *memory, const nq_problem *problem, const grid *g,
                             uint32_t parts);

/* Returns how often the boards with this set of even dark columns count: 0, 1 or 2 times. */
unsigned nqi_weight_of_even_set(const colours_numbering *numbering, uint32_t set);

static inline unsigned pairs_in(const colours_task *task)
{
    return task->counts[EVEN] * task->counts[ODD];
}

/* Fills in the task's pair with this index. Returns false if that pair adds nothing to the
 * count. */
bool nqi_set_up_pair(const colours_plan *plan, const colours_task *task, unsigned index,
                     row_pair *pair);

/* Adds to *boards those boards of the pair whose even dark columns are the set
 * ranges[EVEN].sets[index]. It counts on the CPU, in a workspace of any size. Returns false if the
 * workspace is told to stop. */
bool nqi_count_even_set(const colours_plan *plan, nq_workspace *workspace, row_pair pair,
                        size_t index, nq_wide *boards);

/* Adds the task's turns to the tally, if it is a task that counts turns. Returns false if the
 * workspace is told to stop. */
bool nqi_add_turns(const colours_plan *plan, const colours_task *task,
                   const nq_workspace *workspace, nq_wide_tally *tally);

#endif
