/* This file pairs the placements on two quarters into half boards.
 *
 * How it works. Matching all of one list with all of the other would mostly find clashes. So, while
 * it pays, pair_lists "fixes" the queen in the last row of one list: it tries each column in turn.
 * The kernel's "sift" then splits the list into parts, one for each column. Each part needs to meet
 * only those placements of the other list that do not attack the fixed queen, which are fewer than
 * half. When the estimate of cost.c says that another split would not pay, the kernel matches the
 * two lists.
 *
 * A quarter may also be too large to list at all. Then pair_quarters fixes queens on the board
 * itself, before anything is listed, until the rest of both quarters fits. */
#include "count/colours/pairing.h"

#include <string.h>

_Static_assert((int)SLICED == EVEN && (int)PROBES == ODD,
               "a matrix has a row for each set of even columns");

/* Returns the list in which to fix a queen next, or NO_SIDE. */
static unsigned side_to_fix(const pairing *p, const placements lists[2], const unsigned fixed[2])
{
    if (lists[PROBES].row_count > MAX_PROBE_ROWS)
        return PROBES;
    for (unsigned side = 0; side < 2; side++)
        if (fixed[side] < p->least_fixed && lists[side].row_count)
            return side;
    return nqi_side_to_fix(p->workspace->kernel, lists, p->lines, fixed);
}

static bool has_empty_list(const match_plan *plan)
{
    return !size_of_list(&plan->lists[0]) || !size_of_list(&plan->lists[1]);
}

/* Points both lists at new arrays, as large as their present ones, for the sift to fill. Returns
 * false if the arena has no room. */
static bool allocate_copies(arena *memory, match_plan *plan)
{
    for (placements *list = plan->lists; list < plan->lists + 2; list++) {
        list->keys = nqi_arena_take(memory, (size_of_list(list) + LIST_PADDING) * sizeof(uint32_t));
        list->starts = nqi_arena_take(memory, (list->sets + 1) * sizeof(uint32_t));
        if (!list->keys || !list->starts)
            return false;
    }
    return true;
}

static bool must_stop(pairing *p)
{
    p->is_stopped = p->is_stopped || is_told_to_stop(p->workspace);
    return p->is_stopped;
}

/* Adds the pairs of the two lists that share no diagonal to the plan's matrix. fixed[side] is how
 * many queens have been fixed in each list on the way here. */
static void pair_lists(pairing *p, const match_plan *whole, const unsigned fixed[2])
{
    if (has_empty_list(whole) || must_stop(p))
        return;
    const nq_kernel *kernel = p->workspace->kernel;
    unsigned char *before = p->memory.at;
    match_plan part = *whole;
    unsigned side = side_to_fix(p, whole->lists, fixed);
    if (side != NO_SIDE && allocate_copies(&p->memory, &part)) {
        placements *own = &part.lists[side], *other = &part.lists[!side];
        own->row_count--;
        quarter_row row = own->rows[own->row_count];
        unsigned fixed_after[] = {fixed[0], fixed[1]};
        fixed_after[side]++;
        FOR_EACH_BIT (col, row.columns) {
            /* The pattern has `col` in the fixed row's digit, and in every other digit 15, which
             * matches nothing. So the sift keeps the placements whose last queen is in `col`. */
            uint32_t pattern = ~((15 - col) << 4 * own->row_count);
            kernel->sift(&whole->lists[side], (filter){{pattern, pattern}, .wants_common = true},
                         own);
            if (!size_of_list(own) || p->is_stopped)
                continue;
            kernel->sift(&whole->lists[!side],
                         nqi_filter_for(other->rows, other->row_count, row, col), other);
            pair_lists(p, &part, fixed_after);
        }
    } else {
        kernel->match(p->workspace, whole);
    }
    p->memory.at = before;
}

/* Puts a queen in column `col` of the last row of one quarter, removes that row, and removes the
 * squares that she attacks from both quarters. Returns false if some row has no square left. */
static bool fix_queen(quarter quarters[2], unsigned side, unsigned col)
{
    quarters[side].row_count--;
    quarter_row queen = quarters[side].rows[quarters[side].row_count];
    uint64_t diagonals = (UINT64_C(1) << queen.sum | UINT64_C(1) << queen.difference) << col;
    quarters[side].fixed |= (uint16_t)bit(col);
    for (quarter *q = quarters; q < quarters + 2; q++) {
        for (quarter_row *row = q->rows; row < q->rows + q->row_count; row++) {
            row->columns &=
                (uint16_t) ~(q->fixed | diagonals >> row->sum | diagonals >> row->difference);
            if (!row->columns)
                return false;
        }
    }
    return true;
}

/* Lists both quarters into the plan, and returns whether they fit the arena. If the list of probes
 * has more than MAX_PROBE_ROWS rows, pair_lists must split it, so there must also be room for a
 * copy of both lists. */
static bool list_both(pairing *p, const quarter quarters[2], match_plan *plan)
{
    for (unsigned side = 0; side < 2; side++) {
        const placements *list =
            nqi_list_quarter(p->workspace->kernel, &p->memory, &quarters[side]);
        if (!list)
            return false;
        plan->lists[side] = *list;
        plan->lists[side].sets = p->set_counts[side];
    }
    unsigned char *before = p->memory.at;
    match_plan part = *plan;
    bool fits =
        plan->lists[PROBES].row_count <= MAX_PROBE_ROWS || allocate_copies(&p->memory, &part);
    p->memory.at = before;
    return fits;
}

/* Lists both quarters. If they do not fit, it drops the cached lists and tries once more. Returns
 * whether they fit. */
static bool list_or_clear(pairing *p, const quarter quarters[2], match_plan *plan)
{
    bool had_cached_lists = p->memory.cached;
    if (list_both(p, quarters, plan))
        return true;
    nqi_arena_clear(&p->memory);
    return had_cached_lists && list_or_clear(p, quarters, plan);
}

static size_t entries(const pairing *p)
{
    return matrix_entries(p->set_counts[EVEN], p->set_counts[ODD]);
}

/* p->counts starts from 0 for each two lists that are matched, and a run has at most 8! keys, so no
 * entry overflows. */
_Static_assert(QUARTER_DIGITS <= 8 && UINT64_C(40320) * 40320 <= UINT32_MAX,
               "two runs' pairs must fit an entry");

typedef enum { FILL_WEIGHTS, SUM_WEIGHTS } pairing_goal;

/* Goes through the half boards on the two quarters. For FILL_WEIGHTS, it counts them into
 * p->weights, and returns 0. For SUM_WEIGHTS, it returns the sum of their entries in p->weights. */
static nq_wide pair_quarters(pairing *p, const quarter quarters[2], pairing_goal goal)
{
    match_plan plan = {.matrix = goal == SUM_WEIGHTS ? p->counts : p->weights};
    unsigned side = quarters[PROBES].row_count >= quarters[SLICED].row_count ? PROBES : SLICED;
    nq_wide total = {0};
    if (must_stop(p))
        return total;
    if (quarters[side].row_count > QUARTER_DIGITS || !list_or_clear(p, quarters, &plan)) {
        /* The quarters are too large to list, so fix a queen in the one with more rows. */
        FOR_EACH_BIT (col, quarters[side].rows[quarters[side].row_count - 1].columns) {
            quarter rest[] = {quarters[0], quarters[1]};
            if (fix_queen(rest, side, col))
                total = nq_wide_add(total, pair_quarters(p, rest, goal));
        }
    } else if (goal == FILL_WEIGHTS) {
        pair_lists(p, &plan, (unsigned[2]){0});
    } else if (!has_empty_list(&plan)) {
        memset(p->counts, 0, entries(p) * sizeof *p->counts);
        pair_lists(p, &plan, (unsigned[2]){0});
        total = p->workspace->kernel->dot(p->counts, p->weights, entries(p));
    }
    return total;
}

void nqi_weights_from(pairing *p, const quarter quarters[2])
{
    memset(p->weights, 0, entries(p) * sizeof *p->weights);
    pair_quarters(p, quarters, FILL_WEIGHTS);
}

nq_wide nqi_weigh_half_boards(pairing *p, const quarter quarters[2])
{
    return pair_quarters(p, quarters, SUM_WEIGHTS);
}
