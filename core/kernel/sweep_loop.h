/* The sweep fills some rows with queens in every possible way. It visits the same partial boards as
 * backtracking does, but a vector of them at a time, and with no branch that depends on a single
 * board.
 *
 * How it works. A partial board is four sets of columns, which describe the next row to fill. With
 * a queen in column 1 of the first row at n = 4, the second row has (column 0 is on the right):
 *
 *     TAKEN    0010   the columns that have a queen
 *     LEFT     0100   the squares attacked along one diagonal; it shifts left with each row
 *     RIGHT    0001   the squares attacked along the other diagonal; it shifts right
 *     UNTRIED  1000   the free squares that have not been tried yet
 *
 * Each row has a "frontier", which is a stack of such partial boards. A "pass" takes a batch off
 * one frontier, and puts a queen on the lowest untried square of each board. That makes a child,
 * which is pushed on the next row's frontier if it has a square to try. The parent is pushed back
 * if it has another square to try. Both pushes pack the surviving lanes together, so the next pass
 * has full vectors again.
 *
 * The sweep goes down a row as soon as the next frontier holds a whole batch, and back up when a
 * frontier holds less. So no frontier grows past two batches, and all of them stay in the cache.
 * The last row never has a choice, so each entry that reaches its frontier is one solution.
 *
 * sweep.h defines plans and keys. The including file defines `vec`, a vector of LANES integers of
 * the type `lane`, and the functions whose names start with v_. loops.h says what each does. */
#include <string.h>

#include "board/bits.h"
#include "kernel/kernel.h"

/* These are the fields of a partial board. A sweep that lists keys also uses the two fields that
 * hold a key's high and low digits. Below, `fields` says how many fields are in use. */
enum { TAKEN, LEFT, RIGHT, UNTRIED, KEY_HIGH, KEY_LOW, MAX_FIELDS, BASIC_FIELDS = KEY_HIGH };

enum { MAX_LOOKAHEAD = 3 }; /* squares_to_try checks at most this many further rows. */

/* A frontier has an array for each field, so that one load gets that field of LANES boards. */
typedef struct {
    lane field[MAX_FIELDS][FRONTIER_SIZE];
} frontier;

/* These are LANES partial boards, one in each lane. */
typedef struct {
    vec field[MAX_FIELDS];
} entries;

/* A sweep can count its boards, list their keys, or store their diagonals for the join. */
typedef enum { WANT_COUNT, WANT_KEYS, WANT_HALF } sweep_output;

/* Returns a vector that has the value in every lane. */
ALWAYS_INLINE vec broadcast(uint32_t value)
{
    return (vec){0} + (lane)value;
}

ALWAYS_INLINE entries load_entries(const frontier *from, size_t index, int fields)
{
    entries batch = {0};
#pragma GCC unroll 6
    for (int f = 0; f < fields; f++)
        memcpy(&batch.field[f], &from->field[f][index], sizeof(vec));
    return batch;
}

/* Pushes the boards that have a square to try, and returns the frontier's new size. */
ALWAYS_INLINE size_t push_unfinished(frontier *to, size_t size, const entries *batch, int fields)
{
    selection unfinished = v_nonzero(batch->field[UNTRIED]);
#pragma GCC unroll 6
    for (int f = 0; f < fields; f++) {
        vec packed = v_pack(batch->field[f], unfinished);
        memcpy(&to->field[f][size], &packed, sizeof packed);
    }
    return size + v_count(unfinished);
}

/* Returns the free squares of the child's next row, or none if one of the `lookahead` rows after
 * that row has no free square. Seeing such a dead end early costs less than storing the child.
 * Counting the child's next row as row 0, free[i] has the plan's columns for row i, and distance[i]
 * says how far row i is from row 0 on the board. */
ALWAYS_INLINE vec squares_to_try(const vec *child, const vec *free, const vec *distance,
                                 int lookahead)
{
    vec untried = free[0] & ~(child[TAKEN] | child[LEFT] | child[RIGHT]);
#pragma GCC unroll 4
    for (int i = 1; i <= lookahead; i++) {
        vec attacked = child[TAKEN] | child[LEFT] << distance[i] | child[RIGHT] >> distance[i];
        untried = v_unless_zero(untried, free[i] & ~attacked);
    }
    return untried;
}

/* Makes one pass over the last batch of a row's frontier, and returns how many queens it placed.
 * sizes[r] is the number of boards in frontiers[r]. If `keyed` is set, each queen's column is
 * appended to the key in the last field in use. */
ALWAYS_INLINE size_t place_lowest(frontier *frontiers, size_t *sizes, const sweep_plan *plan,
                                  unsigned row, int fields, bool keyed, int lookahead)
{
    frontier *same = &frontiers[row];
    size_t end = sizes[row];
    size_t first = end > SWEEP_BATCH ? end - SWEEP_BATCH : 0;
    size_t kept = first, children = sizes[row + 1];
    vec drop = broadcast(plan->drop[row]);
    vec free[MAX_LOOKAHEAD + 1], distance[MAX_LOOKAHEAD + 1] = {0};
    for (unsigned i = 0; i <= (unsigned)lookahead; i++) {
        free[i] = broadcast(plan->free[row + 1 + i]);
        if (i > 0)
            distance[i] = distance[i - 1] + broadcast(plan->drop[row + i]);
    }

    /* The last vector may reach past the end. Its spare lanes get every column taken and nothing
     * untried, so they push nothing, and the last few boards need no loop of their own. */
    memset(&same->field[TAKEN][end], 0xff, sizeof(vec));
    memset(&same->field[UNTRIED][end], 0, sizeof(vec));

    for (size_t i = first; i < end; i += LANES) {
        entries parent = load_entries(same, i, fields), child = parent;
        vec untried = parent.field[UNTRIED];
        /* x & (x - 1) clears the lowest bit of x: 0110 becomes 0100, and the queen is 0010. */
        parent.field[UNTRIED] = untried & (untried - 1);
        vec queen = untried ^ parent.field[UNTRIED];
        kept = push_unfinished(same, kept, &parent, fields);

        vec *c = child.field;
        c[TAKEN] |= queen;
        c[LEFT] = (c[LEFT] | queen) << drop;
        c[RIGHT] = (c[RIGHT] | queen) >> drop;
        c[UNTRIED] = squares_to_try(c, free, distance, lookahead);
        if (keyed)
            c[fields - 1] = c[fields - 1] << KEY_DIGIT_BITS | v_bit_index(queen);
        children = push_unfinished(same + 1, children, &child, fields);
    }
    sizes[row] = kept;
    sizes[row + 1] = children;
    return end - first;
}

/* Calls place_lowest with a constant lookahead, so that the compiler makes an unrolled loop for
 * each value. Far from the last row, looking ahead finds too few dead ends to pay. */
ALWAYS_INLINE size_t pass(frontier *frontiers, size_t *sizes, const sweep_plan *plan, unsigned row,
                          int fields, bool keyed)
{
    unsigned beyond_next = plan->rows - row - 2; /* This many rows follow the next row. */
    if (beyond_next > MAX_LOOKAHEAD + 1 || beyond_next == 0)
        return place_lowest(frontiers, sizes, plan, row, fields, keyed, 0);
    if (beyond_next == 1)
        return place_lowest(frontiers, sizes, plan, row, fields, keyed, 1);
    if (beyond_next == 2)
        return place_lowest(frontiers, sizes, plan, row, fields, keyed, 2);
    return place_lowest(frontiers, sizes, plan, row, fields, keyed, MAX_LOOKAHEAD);
}

/* Combines the two key fields of each board in the last row's frontier into one key. */
ALWAYS_INLINE void store_keys(const frontier *last, size_t count, unsigned digits, uint64_t *keys)
{
    unsigned high_digits = digits < KEY_DIGITS_PER_LANE ? digits : KEY_DIGITS_PER_LANE;
    unsigned low_bits = (digits - high_digits) * KEY_DIGIT_BITS;
    /* A key field starts with whatever the frontier held, so it is masked to its digits. */
    uint64_t high = bits_below(high_digits * KEY_DIGIT_BITS), low = bits_below(low_bits);
    for (size_t i = 0; i < count; i++)
        keys[i] = (last->field[KEY_HIGH][i] & high) << low_bits | (last->field[KEY_LOW][i] & low);
}

/* Places the last queen of each board in the last row's frontier, and writes the diagonals of all
 * the board's queens to `half`, from index `at` on. */
ALWAYS_INLINE void store_diagonals(const frontier *restrict last, size_t count,
                                   const sweep_plan *plan, half_list *restrict half, size_t at)
{
    unsigned drop = plan->drop[plan->rows - 1];
    uint32_t on_board = bits_below(plan->n);
    for (size_t i = 0; i < count; i++) {
        uint32_t queen = last->field[UNTRIED][i];
        half->diagonals[0][at + i] = (last->field[LEFT][i] | queen) << drop & on_board;
        half->diagonals[1][at + i] = (last->field[RIGHT][i] | queen) >> drop;
    }
}

/* Runs a whole sweep. `want` is a constant in each caller, so each gets a loop of its own. */
ALWAYS_INLINE sweep_result sweep(nq_workspace *workspace, const sweep_plan *plan, sweep_output want,
                                 uint64_t max_placements, half_list *half)
{
    frontier *frontiers = (frontier *)workspace->frontiers;
    /* The first frontier starts with one board without queens, unless its row has no square. */
    size_t sizes[SWEEP_MAX_ROWS] = {plan->free[0] != 0};
    frontiers->field[TAKEN][0] = frontiers->field[LEFT][0] = frontiers->field[RIGHT][0] = 0;
    frontiers->field[UNTRIED][0] = (lane)plan->free[0];

    sweep_result result = {0};
    unsigned last = plan->rows - 1;
    /* The frontiers of the rows before `top` are empty for good, so nothing can refill that of row
     * `top`. It is the only frontier that gets a pass even if it holds less than a batch. */
    unsigned top = 0;
    for (unsigned row = 0; top <= last;) {
        if (row == top && sizes[row] == 0) {
            top++;
            row = top;
        } else if (row > top && sizes[row] < SWEEP_BATCH) {
            row--;
        } else if (row == last) {
            size_t at = result.boards;
            result.boards += sizes[row];
            if ((want == WANT_KEYS && result.boards > MAX_KEYS) ||
                (want == WANT_HALF && result.boards > HALF_CAPACITY))
                return (sweep_result){.gave_up = true};
            if (want == WANT_KEYS)
                store_keys(&frontiers[row], sizes[row], key_digits(plan), workspace->keys + at);
            if (want == WANT_HALF)
                store_diagonals(&frontiers[row], sizes[row], plan, half, at);
            sizes[row] = 0;
        } else {
            /* The last two arguments are `fields` and `keyed`. The first rows add their columns to
             * KEY_HIGH, the next rows to KEY_LOW, and any further rows only carry the key along. */
            if (want != WANT_KEYS)
                result.placements += pass(frontiers, sizes, plan, row, BASIC_FIELDS, false);
            else if (row < KEY_DIGITS_PER_LANE)
                result.placements += pass(frontiers, sizes, plan, row, KEY_HIGH + 1, true);
            else if (row < KEY_DIGITS)
                result.placements += pass(frontiers, sizes, plan, row, MAX_FIELDS, true);
            else
                result.placements += pass(frontiers, sizes, plan, row, MAX_FIELDS, false);
            if (result.placements > max_placements)
                return (sweep_result){.gave_up = true};
            row += sizes[row + 1] >= SWEEP_BATCH; /* Go down if a batch is waiting there. */
        }
    }
    return result;
}

/* The next three functions are nq_kernel's count, list and half, which kernel.h describes. */

static inline uint64_t sweep_count(nq_workspace *workspace, const sweep_plan *plan)
{
    return sweep(workspace, plan, WANT_COUNT, UINT64_MAX, NULL).boards;
}

static inline sweep_result sweep_list(nq_workspace *workspace, const sweep_plan *plan,
                                      uint64_t max_placements)
{
    return sweep(workspace, plan, WANT_KEYS, max_placements, NULL);
}

static inline bool sweep_half(nq_workspace *workspace, const sweep_plan *plan, half_list *half)
{
    sweep_result result = sweep(workspace, plan, WANT_HALF, UINT64_MAX, half);
    half->count = result.boards;
    return !result.gave_up;
}
