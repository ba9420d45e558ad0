/* Lists boards in ascending order. The search that does so is the "walk". It runs in "steps": a
 * step is one call that does a limited amount of work. A step skips the boards before the caller's
 * offset, and appends the next boards to the "page", which is the caller's array of boards.
 *
 * How it works: the walk backtracks through the first rows, one queen at a time and from left to
 * right, which keeps the order. When few enough rows remain, it hands the whole subtree to the
 * kernel's "sweep", which fills many boards at once with vector instructions. The sweep returns a
 * "key" for each board: its columns in the swept rows, as the digits of one number. Sorting the
 * keys puts the boards back in order.
 *
 * Between steps the walk keeps no stack, only a "path". The path 2 5 means that all boards which
 * start with columns 2 and 5, and all boards before those, are done. A step descends along the path
 * and goes on from there. So the path is all that the walk saves in a "cursor", the text from which
 * a list can be resumed later.
 *
 * Three things save time. A subtree whose boards are all to be skipped is counted rather than
 * listed. If the problem is "empty", with no given queens or blocked squares, the second half of
 * the list is mirrored from the first half: see give_mirrored. In any other problem, which is a
 * "position", the walk tries to prove that a subtree has no board before it enters the subtree: see
 * is_dead_end. */
#include "list/ordered.h"

#include <string.h>

#include "board/symmetry.h"
#include "complete/prune.h"
#include "kernel/kernel.h"

/* Work is measured in queens placed: see board/effort.h. */
enum {
    PATH_BITS = 5, /* A cursor takes this many bits for the depth, and for each column. */
    KEY_BASE = 1 << KEY_DIGIT_BITS,
    RADIX_BITS = 2 * KEY_DIGIT_BITS, /* One pass of the radix sort orders two digits. */
    RADIX = 1 << RADIX_BITS,
    SORTED_BITS = 3 * RADIX_BITS, /* The radix sort orders only this many leading bits. */
    FEW_KEYS = 64,                /* Up to this many keys are sorted by insertion alone. */
    /* A sweep gives up after this much work, and the walk goes one row further down. */
    MAX_SWEEP_WORK = 1000000,
    /* To prove that a subtree has no board, is_dead_end tries a short search, then the prover. */
    REFUTATION_BUDGET = 300,  /* The short search may place this many queens. */
    MAX_PROOF_WORK = 2000000, /* The prover may spend this much on one subtree. */
    /* The prover may spend more at the root, as a proof that the whole problem has no board ends
     * the list at once. */
    MAX_ROOT_PROOF_WORK = 10000000,
    /* These estimate the work of things that report none of their own. */
    WORK_PER_COUNTED_SWEEP = 50000, /* A sweep counts one subtree. */
    WORK_PER_WALKED_QUEEN = 20,     /* The walk itself places one queen. */
    WORK_PER_SYMMETRY_ROW = 8,      /* is_first_of_class costs this for each row of the board. */
    WORK_PER_REFUTING_QUEEN = 100,  /* The short search places one queen. */
};

/* This is the state of one step. To "give" a board is to pass it on, in the order of the list: see
 * give_board.
 *
 * When a function below returns NQ_DONE, only the board or subtree that it was called for is done,
 * and the step goes on. The other two results end the step: NQ_FULL if a board did not fit on the
 * page, and NQ_PAUSED if the work is used up. */
typedef struct {
    ordered_walk *walk;
    nq_workspace *workspace;
    nq_page *page;
    uint64_t *skip;                /* This many boards are still to be skipped. */
    uint64_t work, spent;          /* The step may do `work`, and has done `spent`. */
    uint16_t columns[MAX_SMALL_N]; /* These are the queens placed so far. */
    uint16_t spill[MAX_SMALL_N];   /* A board is built here if the page has no room for it. */
    /* Updating the path after every board would be slow. So this points to the latest board on the
     * page, and walk_on makes that board the path when the step ends. It is NULL while the path is
     * up to date. */
    const uint16_t *last_given;
    /* Unless this is NULL, the step lists no boards. It "hands out" the next small subtree instead:
     * it stores the subtree here, and sets this pointer to NULL. Threads count such subtrees in
     * parallel: see list/shared_walk.h. */
    subtree *found;
    /* Unless this is NULL, boards are not listed but "tallied": each of their queens adds 1 to her
     * square here. */
    uint32_t *squares;
} walk_step;

void nqi_ordered_init(ordered_walk *walk, const grid *g, bool unique, const prover *p)
{
    *walk = (ordered_walk){nqi_small_board(g), unique, g->empty, p,
                           .knows_skipped = g->empty && !unique};
    if (unique) /* A board that starts in the right half has a mirror image before it. */
        walk->board.free[0] &= bits_below((g->n + 1) / 2);
}

/* Returns how many rows a sweep takes. A sweep must be large enough to fill the vectors, yet take
 * only a fraction of a millisecond, so that a small page stays quick. On a larger board more queens
 * stand above the swept rows and leave them fewer squares, so a sweep can take more rows. */
static unsigned swept_rows(unsigned n)
{
    if (n < 14)
        return 11;
    return n < 16 ? 12 : 13 + (n - 16) / 3;
}

/* Sorts the workspace's keys, and returns the array that holds the result. A radix sort orders the
 * leading SORTED_BITS, which leaves little for the insertion sort after it to do. */
static const uint64_t *sort_keys(nq_workspace *workspace, size_t count, unsigned digits)
{
    uint64_t *keys = workspace->keys;
    uint64_t *spare = workspace->spare_keys;
    unsigned bits = digits * KEY_DIGIT_BITS;
    unsigned shift = bits > SORTED_BITS ? bits - SORTED_BITS : 0;
    for (; count > FEW_KEYS && shift < bits; shift += RADIX_BITS) {
        uint16_t starts[RADIX] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(keys[i] >> shift) % RADIX]++;
        /* Turn the size of each digit's bucket into the index at which the bucket starts. */
        for (unsigned digit = 0, end = 0; digit < RADIX; digit++) {
            end += starts[digit];
            starts[digit] = (uint16_t)(end - starts[digit]);
        }
        for (size_t i = 0; i < count; i++)
            spare[starts[(keys[i] >> shift) % RADIX]++] = keys[i];
        uint64_t *sorted = spare;
        spare = keys;
        keys = sorted;
    }
    for (size_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        size_t at = i;
        for (; at > 0 && keys[at - 1] > key; at--)
            keys[at] = keys[at - 1];
        keys[at] = key;
    }
    return keys;
}

static void set_path(walk_step *step, const uint16_t *columns, unsigned depth)
{
    memcpy(step->walk->path, columns, depth * sizeof *columns);
    step->walk->depth = depth;
    step->last_given = NULL;
}

/* Copies the queens so far to where the next board is built, and returns that place. It is the
 * page's next free place, if there is one, so that a finished board need not be copied again. */
static uint16_t *draft_board(walk_step *step)
{
    size_t n = step->walk->board.n;
    nq_page *page = step->page;
    uint16_t *draft = page->count < page->capacity ? &page->columns[page->count * n] : step->spill;
    return memcpy(draft, step->columns, n * sizeof *draft);
}

static bool is_first_of_class(walk_step *step, const uint16_t *board)
{
    unsigned n = step->walk->board.n;
    uint16_t first[MAX_SMALL_N];
    nqi_first_image(board, n, first);
    step->spent += (uint64_t)WORK_PER_SYMMETRY_ROW * n;
    return memcmp(first, board, n * sizeof *board) == 0;
}

/* Skips this many boards, and records them under the column that they all start with,
 * step->columns[0], for give_mirrored. Returns false, and skips none, if fewer than that are still
 * to be skipped. */
static bool skip_boards(walk_step *step, uint64_t boards)
{
    if (boards > *step->skip)
        return false;
    *step->skip -= boards;
    step->walk->skipped[step->columns[0]] += boards;
    return true;
}

/* Drops a finished board if `unique` rules it out. Otherwise it tallies, skips or lists the board.
 * `draft` comes from draft_board, so listing only has to keep it. */
static inline nq_status give_board(walk_step *step, const uint16_t *draft)
{
    if (step->walk->unique && !is_first_of_class(step, draft))
        return NQ_DONE;
    if (step->squares) {
        const unsigned n = step->walk->board.n;
        for (unsigned row = 0; row < n; row++)
            step->squares[row * n + draft[row]]++;
        --*step->skip; /* nqi_ordered_count counts the boards by how far this falls. */
        return NQ_DONE;
    }
    if (*step->skip) {
        skip_boards(step, 1);
        set_path(step, draft, step->walk->board.n);
        return NQ_DONE;
    }
    if (draft == step->spill)
        return NQ_FULL;
    step->page->count++;
    step->last_given = draft;
    return NQ_DONE;
}

/* Gives, in order, every way to fill a few last rows. */
static nq_status give_endings(walk_step *step, attacks taken, uint32_t rows)
{
    if (!rows)
        return give_board(step, draft_board(step));
    unsigned row = lowest_index(rows);
    FOR_EACH_BIT (col, free_in_row(&step->walk->board, taken, row)) {
        step->columns[row] = (uint16_t)col;
        if (give_endings(step, with_queen(taken, row, col), rows & (rows - 1)) == NQ_FULL)
            return NQ_FULL;
    }
    return NQ_DONE;
}

/* Turns a sweep's keys into boards, and gives them in order. A key has a digit for each of the
 * first `digits` rows of the set `rows`.
 *
 * Usually only the last row has no digit. A board's columns add up to 0 + 1 + ... + n - 1, so
 * subtracting the other columns from that sum gives the last row's column. But a key holds at most
 * KEY_DIGITS digits, so a long sweep leaves several rows without one. Then boards can share a key,
 * and those rows are searched again for each key. */
static nq_status give_swept_boards(walk_step *step, attacks taken, uint32_t rows, unsigned digits,
                                   size_t count)
{
    const small_board *board = &step->walk->board;
    /* The sweep leaves out the rows of given queens, each of which has one free square. */
    FOR_EACH_BIT (row, bits_below(board->n) & ~board->open_rows)
        step->columns[row] = (uint16_t)lowest_index(board->free[row]);
    unsigned column_sum = board->n * (board->n - 1) / 2;
    FOR_EACH_BIT (row, bits_below(board->n) & ~rows)
        column_sum -= step->columns[row];
    /* keyed[d] is the row of digit d. The top row has the highest digit. The loop leaves in `rows`
     * only the rows without a digit. */
    uint8_t keyed[KEY_DIGITS];
    for (unsigned d = digits; d-- > 0; rows &= rows - 1)
        keyed[d] = (uint8_t)lowest_index(rows);
    bool one_row_left = !(rows & (rows - 1));

    /* A tally needs no order, unless equal keys must be found. */
    const uint64_t *keys = step->squares && one_row_left
                               ? step->workspace->keys
                               : sort_keys(step->workspace, count, digits);
    nq_status status = NQ_DONE;
    for (size_t i = 0; i < count && status == NQ_DONE; i++) {
        uint16_t *columns = one_row_left ? draft_board(step) : step->columns;
        unsigned last = column_sum;
        uint64_t key = keys[i];
        for (unsigned d = 0; d < digits; d++) {
            columns[keyed[d]] = key % KEY_BASE;
            last -= key % KEY_BASE;
            key /= KEY_BASE;
        }
        if (one_row_left) {
            columns[lowest_index(rows)] = (uint16_t)last;
            status = give_board(step, columns);
        } else if (i == 0 || keys[i] != keys[i - 1]) {
            attacks all = taken;
            for (unsigned d = 0; d < digits; d++)
                all = with_queen(all, keyed[d], columns[keyed[d]]);
            status = give_endings(step, all, rows);
        }
    }
    return status;
}

/* Returns true if it can prove that the set `rows` cannot be filled. Without this, a walk from the
 * top would take very long to notice a dead end in the last rows. `row` is the first row below the
 * queens so far.
 *
 * A short search, nqi_refute, comes first, and the prover runs only if that search runs out of
 * budget. If the rows are few enough to sweep, the budget is 0 and the prover never runs: the
 * search only checks that each row has a free square, and that the rows have enough free columns
 * between them. The search and the prover have limits, so that the walk always advances: what is
 * too hard to prove here is easier one row further down. */
static bool is_dead_end(walk_step *step, attacks taken, unsigned row, uint32_t rows)
{
    const small_board *board = &step->walk->board;
    bool is_swept = bit_count(rows) <= swept_rows(board->n);
    unsigned budget = is_swept ? 0 : REFUTATION_BUDGET;
    step->spent += (uint64_t)(budget + 1) * WORK_PER_REFUTING_QUEEN;
    if (nqi_refute(board, taken, rows, &budget))
        return true;
    if (is_swept || budget) /* If some budget is left, the short search has found a board. */
        return false;

    const prover *p = step->walk->prover;
    step->spent += nqi_grid_copy(p->node, p->root);
    for (unsigned above = 0; above < row; above++)
        nqi_grid_give(p->node, (nq_square){(uint16_t)above, step->columns[above]});
    effort e = {.limit = row ? MAX_PROOF_WORK : MAX_ROOT_PROOF_WORK};
    nqi_search_begin(p->search, p->node, AIM_FIRST, /* seed */ 0);
    nq_status status = nqi_search_next(p->search, step->workspace->kernel, &e);
    step->spent += e.spent;
    return status == NQ_DONE; /* The prover has searched everywhere, and found no board. */
}

/* Skips a subtree by counting it, if all its boards are to be skipped, and otherwise lists and
 * gives its boards. Returns false if the subtree proves too large for the kernel. */
static bool sweep_subtree(walk_step *step, attacks taken, uint32_t rows, nq_status *status)
{
    const nq_kernel *kernel = step->workspace->kernel;
    sweep_plan plan = nqi_plan_rows(&step->walk->board, taken, rows);
    const bool count_may_suffice = *step->skip && !step->walk->unique && !step->squares;
    if (count_may_suffice) {
        step->spent += WORK_PER_COUNTED_SWEEP;
        if (skip_boards(step, kernel->count(step->workspace, &plan)))
            return true;
    }
    sweep_result swept = kernel->list(step->workspace, &plan, MAX_SWEEP_WORK);
    step->spent += swept.gave_up ? MAX_SWEEP_WORK : swept.placements;
    if (!swept.gave_up)
        *status = give_swept_boards(step, taken, rows, key_digits(&plan), swept.boards);
    return !swept.gave_up;
}

/* Deals with the whole subtree under the queens so far, and returns true, if the subtree is a
 * finished board, a dead end, or small enough to hand out or to sweep. It then sets *status, unless
 * that is to stay NQ_DONE. Returns false if the walk must go a row further down. */
static bool take_whole(walk_step *step, attacks taken, unsigned row, nq_status *status)
{
    const ordered_walk *walk = step->walk;
    const uint32_t rows = walk->board.open_rows & ~bits_below(row);
    if (row == walk->board.n && !step->found) {
        *status = give_board(step, draft_board(step));
        return true;
    }
    if (!walk->empty && is_dead_end(step, taken, row, rows))
        return true;
    if (walk->empty && row == 0) /* This row is always walked, so that half can be mirrored. */
        return false;

    /* A subtree that is handed out may have one more row than a sweep, but not in a position: there
     * that row would need the prover, which threads cannot share. */
    const unsigned most_swept = swept_rows(walk->board.n);
    const unsigned most_handed_out = walk->empty ? most_swept + 1 : most_swept;
    if (step->found && bit_count(rows) <= most_handed_out) {
        *step->found = (subtree){taken, .row = row};
        memcpy(step->found->columns, step->columns, sizeof step->columns);
        step->found = NULL;
        step->work = 0; /* The step ends as soon as its path is past the subtree. */
        return true;
    }
    return rows && bit_count(rows) <= most_swept && sweep_subtree(step, taken, rows, status);
}

/* In an empty problem, the boards that start in a column of the right half are the mirror images of
 * earlier boards, in reverse order. So they need no search in two cases: if their images were
 * skipped and they are to be skipped too, or if their images are still on the page and the page has
 * room. Returns whether it has dealt with all the boards that start in `first_column`. */
static bool give_mirrored(walk_step *step, unsigned first_column)
{
    const ordered_walk *walk = step->walk;
    const size_t n = walk->board.n;
    const size_t image = n - 1 - first_column;
    nq_page *page = step->page;
    if (!walk->empty || image >= first_column)
        return false;
    if (walk->knows_skipped && *step->skip)
        return skip_boards(step, walk->skipped[image]);
    if (walk->boards_on_page == NOT_ALL_ON_PAGE)
        return false;

    /* The boards from `begin` up to `end` on the page start in the column `image`. */
    size_t begin = 0;
    while (begin < page->count && page->columns[begin * n] < image)
        begin++;
    size_t end = begin;
    while (end < page->count && page->columns[end * n] == image)
        end++;
    if (end - begin > page->capacity - page->count)
        return false;

    step->spent += (end - begin) * n;
    while (end-- > begin) {
        const uint16_t *restrict from = &page->columns[end * n];
        uint16_t *restrict to = &page->columns[page->count++ * n];
        for (size_t row = 0; row < n; row++)
            to[row] = (uint16_t)(n - 1 - from[row]);
    }
    return true;
}

/* Walks the subtree under the queens so far, and returns NQ_DONE when it is through. `resuming`
 * says that those queens are the start of the walk's path, so part of the subtree is done. */
static nq_status visit(walk_step *step, attacks taken, unsigned row, bool resuming)
{
    ordered_walk *walk = step->walk;
    nq_status status = NQ_DONE;
    if (resuming && row == walk->depth)
        return NQ_DONE;
    if (!resuming && take_whole(step, taken, row, &status))
        return status;

    unsigned first = resuming ? walk->path[row] : 0;
    FOR_EACH_BIT (col, free_in_row(&walk->board, taken, row) & ~bits_below(first)) {
        bool on_path = resuming && col == first;
        step->columns[row] = (uint16_t)col;
        const bool was_mirrored = row == 0 && !on_path && give_mirrored(step, col);
        if (!was_mirrored)
            status = visit(step, with_queen(taken, row, col), row + 1, on_path);
        if (status != NQ_DONE)
            return status;
        if (on_path) /* A step must get past its old path before it may pause. */
            continue;
        set_path(step, step->columns, row + 1);
        step->spent += WORK_PER_WALKED_QUEEN;
        if (step->spent >= step->work)
            return NQ_PAUSED;
    }
    return NQ_DONE;
}

void nqi_ordered_seek(ordered_walk *walk, const uint16_t *columns, unsigned depth)
{
    memcpy(walk->path, columns, depth * sizeof *columns);
    walk->depth = depth;
    walk->boards_on_page = NOT_ALL_ON_PAGE;
    walk->knows_skipped = false;
}

/* Goes on from the walk's path, and leaves the path where the step has ended. */
static nq_status walk_on(walk_step *step)
{
    const unsigned n = step->walk->board.n;
    nq_status status = visit(step, (attacks){0}, 0, step->walk->depth > 0);
    if (status == NQ_DONE) /* A path of just the last column says that all boards are done. */
        set_path(step, (const uint16_t[]){(uint16_t)(n - 1)}, 1);
    else if (step->last_given)
        set_path(step, step->last_given, n);
    return status;
}

nq_status nqi_ordered_step(ordered_walk *walk, nq_workspace *workspace, uint64_t work,
                           uint64_t *skip, nq_page *page)
{
    walk_step step = {walk, workspace, page, skip, .work = work};
    /* If the caller has emptied the page, or boards are skipped, the page lacks some boards. */
    if (walk->boards_on_page != page->count || *skip)
        walk->boards_on_page = NOT_ALL_ON_PAGE;
    walk->knows_skipped = walk->knows_skipped && *skip;
    nq_status status = walk_on(&step);
    if (walk->boards_on_page != NOT_ALL_ON_PAGE)
        walk->boards_on_page = page->count;
    walk->knows_skipped = walk->knows_skipped && *skip;
    return status;
}

nq_status nqi_ordered_next_subtree(ordered_walk *walk, nq_workspace *workspace, uint64_t work,
                                   subtree *found)
{
    walk_step step = {walk, workspace, &(nq_page){0}, &(uint64_t){0}, work, .found = found};
    walk->boards_on_page = NOT_ALL_ON_PAGE;
    nq_status status = walk_on(&step);
    return step.found ? status : NQ_FULL;
}

uint64_t nqi_ordered_count(ordered_walk walk, nq_workspace *workspace, const subtree *tree,
                           uint32_t *squares)
{
    uint64_t skip = UINT64_MAX; /* To count the boards, skip them all and see how far this falls. */
    walk_step step = {&walk, workspace, &(nq_page){0}, &skip, .work = UINT64_MAX};
    step.squares = squares;
    memcpy(step.columns, tree->columns, sizeof step.columns);
    visit(&step, tree->taken, tree->row, /* resuming */ false);
    return UINT64_MAX - skip;
}

double nqi_ordered_progress(const ordered_walk *walk)
{
    double done = 0;
    double share = 1; /* This is the share of the tree that lies under the path so far. */
    attacks taken = {0};
    for (unsigned row = 0; row < walk->depth; row++) {
        const uint32_t choices = free_in_row(&walk->board, taken, row);
        const uint32_t own = bit(walk->path[row]);
        share /= (double)larger(bit_count(choices), 1);
        done += share * bit_count(choices & (own - 1));
        share = choices & own ? share : 0;
        taken = with_queen(taken, row, walk->path[row]);
    }
    return walk->depth ? done + share : 0;
}

void nqi_ordered_save(const ordered_walk *walk, cursor_fields *fields)
{
    nqi_cursor_put(fields, walk->depth, PATH_BITS);
    for (unsigned row = 0; row < walk->depth; row++)
        nqi_cursor_put(fields, walk->path[row], PATH_BITS);
}

/* The path's queens may attack each other. That does no harm, as a path only marks a place in the
 * order of the list. */
bool nqi_ordered_load(ordered_walk *walk, cursor_fields *fields)
{
    walk->depth = (unsigned)nqi_cursor_get(fields, PATH_BITS);
    walk->boards_on_page = NOT_ALL_ON_PAGE;
    walk->knows_skipped = false;
    bool valid = walk->depth <= walk->board.n;
    for (unsigned row = 0; valid && row < walk->depth; row++) {
        walk->path[row] = (uint16_t)nqi_cursor_get(fields, PATH_BITS);
        valid = walk->path[row] < walk->board.n;
    }
    return valid;
}
