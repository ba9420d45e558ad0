/* This file makes the plan of a count by colours, and sets up each pair of sets of rows. */
#include "count/colours/plan.h"

#include <stdlib.h>
#include <string.h>

#include "count/turns.h"

enum { DARK, LIGHT };

size_t nqi_colours_plan_bytes(unsigned n)
{
    const size_t even_and_odd_sets = (size_t)bit((n + 1) / 2) + bit(n / 2);
    return sizeof(colours_plan) + even_and_odd_sets * sizeof(keyed_set);
}

/* On an empty odd board, mirroring keeps the dark rows and reverses the dark columns. So the lower
 * of an even set and its reverse stands for both. */
unsigned nqi_weight_of_even_set(const colours_numbering *numbering, uint32_t set)
{
    if (!numbering->symmetric || numbering->n % 2 == 0)
        return 1;
    uint32_t image = mirrored(set, numbering->lines[EVEN]);
    if (set == image)
        return 1;
    return set < image ? 2 : 0;
}

static int compare_sets(const void *first, const void *second)
{
    const keyed_set *a = first, *b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return a->set - b->set;
}

/* Lists and sorts the sets of columns of one parity, without the even sets whose weight is 0. */
static void order_sets(const colours_numbering *numbering, unsigned parity, column_sets *sets)
{
    uint32_t count = 0, all = bit(numbering->lines[parity]);
    for (unsigned size = 0; size <= numbering->lines[parity]; size++) {
        uint32_t first = count;
        for (uint32_t set = 0; set < all; set++)
            if (bit_count(set) == size && (parity == ODD || nqi_weight_of_even_set(numbering, set)))
                sets->in_order[count++] =
                    (keyed_set){nqi_line_key(numbering, parity, set), (uint16_t)set};
        qsort(&sets->in_order[first], count - first, sizeof(keyed_set), compare_sets);
        /* sets->first[0] is 0 from the start. */
        sets->first[size + 1] = count;
    }
}

uint64_t nqi_colours_prepare(void *memory, const nq_problem *problem, const grid *g, uint32_t parts)
{
    (void)parts;
    colours_plan *plan = memset(memory, 0, sizeof *plan);
    nqi_colours_number(&plan->numbering, problem->n, g->empty);
    plan->board = nqi_small_board(g);
    for (unsigned parity = EVEN; parity <= ODD; parity++) {
        size_t before = parity == EVEN ? 0 : bit(plan->numbering.lines[EVEN]);
        plan->columns[parity] = (column_sets){.in_order = &plan->room[before]};
        order_sets(&plan->numbering, parity, &plan->columns[parity]);
    }
    return plan->numbering.tasks;
}

/* Returns the quarter of one colour that has the columns of one parity. Square (0, 0) is dark, so a
 * dark quarter has rows and columns of the same parity. Its rows are ordered from the edges to the
 * middle. The last row is the first to have its queen fixed, and a queen near the middle attacks
 * the most squares. */
static quarter quarter_of(const colours_plan *plan, unsigned colour, unsigned column_parity,
                          const uint32_t dark_rows[2])
{
    const unsigned n = plan->numbering.n, columns = plan->numbering.lines[column_parity];
    const unsigned row_parity = column_parity ^ colour;
    quarter q = {.flip = (uint16_t)(colour == LIGHT ? bits_below(columns) : 0)};
    for (unsigned i = n; i-- > 0;) {
        /* At n = 5, this visits the rows 0, 4, 1, 3 and 2. */
        unsigned row = (i + n) % 2 ? (n - 1 - i) / 2 : (n + i) / 2;
        unsigned row_colour = dark_rows[row % 2] & bit(row / 2) ? DARK : LIGHT;
        if (row % 2 != row_parity || row_colour != colour)
            continue;
        quarter_row *r = &q.rows[q.row_count++];
        /* Diagonals of one colour are two apart, so their numbers are halved. Adding n keeps the
         * numbers of the two directions apart. */
        *r = (quarter_row){0, (uint8_t)((row + column_parity) / 2),
                           (uint8_t)(n + (n - 1 + column_parity - row) / 2)};
        /* Column k of the quarter is column 2k or 2k + 1 of the board. */
        for (unsigned k = 0; k < columns; k++)
            r->columns |= (uint16_t)((plan->board.free[row] >> (2 * k + column_parity) & 1) << k);
    }
    return q;
}

/* Returns the sets of columns of one size, and how many of them have a key up to `key`. */
static set_range sets_up_to(const column_sets *columns, unsigned size, uint64_t key)
{
    set_range r = {&columns->in_order[columns->first[size]],
                   .all = columns->first[size + 1] - columns->first[size]};
    for (; r.count < r.all && r.sets[r.count].key <= key; r.count++)
        if (r.sets[r.count].key < key)
            r.below++;
    return r;
}

static bool has_blocked_row(const quarter *q)
{
    for (unsigned i = 0; i < q->row_count; i++)
        if (!q->rows[i].columns)
            return true;
    return false;
}

/* Returns the "spread" of k lines, which is k^2 times the variance of their numbers. */
static unsigned spread_of(uint32_t lines)
{
    unsigned count = 0, sum = 0, squares = 0;
    FOR_EACH_BIT (line, lines) {
        count++;
        sum += line;
        squares += line * line;
    }
    return count * squares - sum * sum;
}

/* Returns true if no half board can have its k queens in these rows. That rules out a colour with
 * about four fifths of the queens or more.
 *
 * For any queens, spread(row + column) + spread(row - column) = 2 * (spread(rows) +
 * spread(columns)). The queens of one colour are on distinct diagonals that are at least two apart.
 * So each term on the left is at least 4 * spread(0, 1, ..., k - 1). No k columns have a larger
 * spread than the outermost ones, so if even those fall short, there is no half board. */
static bool is_too_crowded(unsigned n, uint32_t rows)
{
    unsigned k = bit_count(rows);
    uint32_t outermost = bits_below(n) ^ bits_below(n - k) << k / 2;
    return spread_of(rows) + spread_of(outermost) < 4 * spread_of(bits_below(k));
}

bool nqi_set_up_pair(const colours_plan *plan, const colours_task *task, unsigned index,
                     row_pair *pair)
{
    const colours_numbering *numbering = &plan->numbering;
    const unsigned n = numbering->n;
    const uint32_t rows[] = {task->sets[EVEN][index / task->counts[ODD]],
                             task->sets[ODD][index % task->counts[ODD]]};
    pair->weight = nqi_pair_weight(numbering, rows[EVEN], rows[ODD]);
    if (!pair->weight)
        return false;
    /* Interleave the even and the odd set into one set of rows of the board. */
    uint32_t dark = 0;
    for (unsigned row = 0; row < n; row++)
        dark |= (rows[row % 2] >> row / 2 & 1) << row;
    if (is_too_crowded(n, dark) || is_too_crowded(n, bits_below(n) ^ dark))
        return false;
    uint64_t key =
        larger(nqi_line_key(numbering, EVEN, rows[EVEN]), nqi_line_key(numbering, ODD, rows[ODD]));
    unsigned fewer = 2 * bit_count(dark) > n ? LIGHT : DARK;
    for (unsigned parity = EVEN; parity <= ODD; parity++) {
        set_range r = sets_up_to(&plan->columns[parity], bit_count(rows[parity]), key);
        pair->ranges[parity] = r;
        for (unsigned colour = DARK; colour <= LIGHT; colour++) {
            quarter *q = &pair->quarters[colour == fewer ? FEWER : MORE][parity];
            *q = quarter_of(plan, colour, parity, rows);
            q->sets = r.sets;
            /* A pair needs only the first r.count sets, and that number differs within a tile.
             * Listing all sets lets the tile's pairs share their cached lists. */
            q->set_count = (uint16_t)(numbering->tile > 1 ? r.all : r.count);
            if (has_blocked_row(q))
                return false;
        }
    }
    return true;
}

bool nqi_add_turns(const colours_plan *plan, const colours_task *task,
                   const nq_workspace *workspace, nq_wide_tally *tally)
{
    if (!task->counts_turns)
        return true;
    small_board board = plan->board;
    board.free[board.n / 2 - 1] = bit(task->columns[0]);
    board.free[board.n / 2 - 2] = bit(task->columns[1]);
    uint64_t turns = nqi_count_turns(&board, workspace);
    tally->turns += turns;
    return turns != NQ_REFUSED;
}
