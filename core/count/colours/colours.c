/* This is the method `colours`. docs/colours.md works through an example.
 *
 * How it works. All squares of a diagonal have one colour, so a queen on a dark square can attack a
 * queen on a light square only along a row or a column. A "half board" is a board's queens of one
 * colour. Let dark(R, C) count the dark half boards with queens in exactly the rows R and the
 * columns C. Then
 *
 *     boards = the sum over R and C of  dark(R, C) * light(the other rows, the other columns)
 *
 * For one R, the colour with fewer queens fills a matrix with its number of half boards for every
 * C. The matrix has a row for each set of even columns, and a column for each set of odd columns.
 * Of boards that are reflections of one another, only one is counted, so each entry is then
 * multiplied by its "weight": the number of boards that such a board stands for. Finally each half
 * board of the other colour adds its entry of the matrix to the total.
 *
 * A set R is stored as its even rows and its odd rows, which together are called a "pair".
 *
 * A "quarter" is not a quadrant, but the squares whose rows have one parity and whose columns have
 * one parity. The even rows with the odd columns are one quarter. Each colour has two quarters.
 *
 * numbering.c says which sets R a task has, plan.c sets up each R, quarter.c lists the placements
 * on a quarter of the board, and pairing.c combines two quarters into half boards. */
#include "count/accelerator.h"
#include "count/colours/pairing.h"

/* A colour's two quarters have equally many queens, or differ by one on an odd board. The colour
 * with fewer queens has at most 15 on an even board, and 14 on an odd one. So it has at most 7 in
 * each quarter, and an entry counts at most 7! * 7! half boards, with a weight of up to 4. */
_Static_assert(COLOURS_MAX_N <= 30 && UINT64_C(5040) * 5040 * 4 <= UINT32_MAX,
               "an entry must fit 32 bits");
/* Every sum of boards is a part of the total, which is below n!, and 34! < 2^128. */
_Static_assert(COLOURS_MAX_N <= 34, "a tally must fit 128 bits");
_Static_assert(2 * MAX_LINES < 32, "a matrix must have under 2^32 entries");

/* count/method.h says what `cut`, `fits` and `run` do. Their `memory` is the colours_plan. An
 * "arena" is the scratch memory of a workspace. */
static uint64_t cut(const void *memory, task_range range, uint64_t work)
{
    const colours_numbering *numbering = &((const colours_plan *)memory)->numbering;
    /* A task has up to tile * tile sets R. Each takes a fixed amount of work, plus an amount that
     * grows by a factor of about 2^(5/3), or 3.2, from each n to the next. */
    uint64_t work_per_task = (uint64_t)numbering->tile * numbering->tile *
                             (1000 + (UINT64_C(1) << (5 * numbering->n / 3)) / 50000);
    return smaller(range.first + smaller(work / work_per_task + 1, range.end) * range.stride,
                   range.end);
}

/* Multiplies each entry by its weight under symmetry (see row_pair in plan.h), and returns whether
 * any entry is above 0. The matrix is stored in "strips" of STRIP_WIDTH columns (see
 * kernel/match.h). Every weight is a power of two, so one shift weighs a row of a strip. An even
 * set's weight is 1 or 2, so that weight minus 1 is the number of doublings. */
static bool weigh_matrix(const colours_numbering *numbering, const set_range ranges[2],
                         uint32_t *matrix)
{
    uint32_t any = 0;
    const size_t rows = ranges[EVEN].count;
    for (size_t row = 0; row < rows; row++) {
        unsigned doublings = nqi_weight_of_even_set(numbering, ranges[EVEN].sets[row].set) - 1;
        size_t doubled_columns = row < ranges[EVEN].below ? ranges[ODD].below : 0;
        for (size_t first = 0; first < ranges[ODD].count; first += STRIP_WIDTH) {
            uint32_t *entries = &matrix[first * rows + row * STRIP_WIDTH];
            bool is_all_doubled = first + STRIP_WIDTH <= doubled_columns;
            unsigned shift = is_all_doubled ? doublings + 1 : doublings;
            for (size_t i = 0; i < STRIP_WIDTH; i++) {
                entries[i] <<= shift;
                any |= entries[i];
            }
            /* The doubled columns may end inside this strip. */
            for (size_t i = 0; !is_all_doubled && first + i < doubled_columns; i++)
                entries[i] *= 2;
        }
    }
    return any;
}

/* Adds the boards of one pair, that is, of one set R, to *sum. */
static void add_pair(const colours_numbering *numbering, pairing *p, const row_pair *pair,
                     nq_wide *sum)
{
    for (unsigned parity = EVEN; parity <= ODD; parity++)
        p->set_counts[parity] = pair->ranges[parity].count;
    nqi_weights_from(p, pair->quarters[FEWER]);
    if (!weigh_matrix(numbering, pair->ranges, p->weights))
        return;
    nq_wide boards = nqi_weigh_half_boards(p, pair->quarters[MORE]);
    for (unsigned i = 0; i < pair->weight; i++)
        *sum = nq_wide_add(*sum, boards);
}

/* Adds one task to the tally. Returns false if the workspace is told to stop. */
static bool run_task(const colours_plan *plan, pairing *p, uint64_t number, nq_wide_tally *tally)
{
    const colours_task task = nqi_colours_task(&plan->numbering, number);
    nqi_arena_clear(&p->memory);
    row_pair pair;
    for (unsigned i = 0; i < pairs_in(&task); i++)
        if (nqi_set_up_pair(plan, &task, i, &pair))
            add_pair(&plan->numbering, p, &pair, &tally->boards);
    return !p->is_stopped && nqi_add_turns(plan, &task, p->workspace, tally);
}

/* An accelerator counts only a "symmetric" board, which is an empty one. */
static bool is_accelerated(const colours_plan *plan, const nq_workspace *workspace)
{
    return workspace->accelerator && plan->numbering.symmetric;
}

/* Returns the size of the largest matrix, which is the one whose sets have half of the columns. */
static size_t most_entries(const colours_numbering *numbering)
{
    return matrix_entries(numbering->choose[numbering->lines[EVEN]][numbering->lines[EVEN] / 2],
                          numbering->choose[numbering->lines[ODD]][numbering->lines[ODD] / 2]);
}

/* The arena must hold two matrices, and have the room of one more for the lists of placements. */
static bool fits(const void *memory, const nq_workspace *workspace)
{
    if (is_accelerated(memory, workspace))
        return !*workspace->accelerator->fault;
    return 3 * sizeof(uint32_t) * most_entries(&((const colours_plan *)memory)->numbering) <=
           workspace->arena_bytes;
}

/* Divides the workspace's arena into two matrices of `entries` each, and room for lists. */
static pairing pairing_in(nq_workspace *workspace, const colours_plan *plan, size_t entries)
{
    uint32_t *weights = (uint32_t *)workspace->arena;
    uint32_t *counts = weights + entries;
    unsigned char *lists = (unsigned char *)(counts + entries);
    return (pairing){.workspace = workspace,
                     .memory = {lists, lists, .end = workspace->arena + workspace->arena_bytes},
                     .lines = plan->numbering.lines[EVEN],
                     .weights = weights,
                     .counts = counts,
                     .least_fixed = plan->least_fixed};
}

bool nqi_count_even_set(const colours_plan *plan, nq_workspace *workspace, row_pair pair,
                        size_t index, nq_wide *boards)
{
    set_range *even = &pair.ranges[EVEN];
    const size_t below = index < even->below ? 1 : 0;
    *even = (set_range){&even->sets[index], .count = 1, .below = below, .all = 1};
    for (unsigned colour = FEWER; colour <= MORE; colour++) {
        pair.quarters[colour][EVEN].sets = even->sets;
        pair.quarters[colour][EVEN].set_count = 1;
    }
    pairing p = pairing_in(workspace, plan, matrix_entries(1, pair.ranges[ODD].count));
    add_pair(&plan->numbering, &p, &pair, boards);
    return !p.is_stopped;
}

static bool run(const void *memory, nq_workspace *workspace, task_range range, nq_wide_tally *tally)
{
    const colours_plan *plan = memory;
    if (is_accelerated(plan, workspace))
        return workspace->accelerator->run(plan, workspace, range, tally);
    pairing p = pairing_in(workspace, plan, most_entries(&plan->numbering));
    for (uint64_t task = range.first; task < range.end; task += range.stride)
        if (!run_task(plan, &p, task, tally))
            return false;
    return true;
}

/* The numbering mixes quick and slow tasks evenly, so the share of the tasks is the share of the
 * time. */
static double progress(const void *memory, uint64_t task)
{
    return (double)task / (double)((const colours_plan *)memory)->numbering.tasks;
}

const count_method nqi_by_colours = {.kind = CURSOR_COLOURS,
                                     .max_n = COLOURS_MAX_N,
                                     .plan_bytes = nqi_colours_plan_bytes,
                                     .prepare = nqi_colours_prepare,
                                     .cut = cut,
                                     .fits = fits,
                                     .run = run,
                                     .progress = progress};
