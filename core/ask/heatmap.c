/* Makes a heat map: for each square, the number of boards with a queen there, up to a cap.
 *
 * How it works: the first phase lists the problem's boards, and tallies their queens. If the list
 * ends, every number is exact. But a cap is usually there because the boards are too many to list.
 * So the listing stops after about cap * n * n / 4 boards, when most squares have reached the cap.
 *
 * A square is "decided" once its number is exact or has reached the cap. The second phase takes
 * each square that is still undecided, puts a queen there, and searches that position until it has
 * found `cap` boards or all of them. Each board found also raises the lower bounds of the squares
 * of its other queens. One hard square must not hold up the rest, so a search is given up if it
 * finds no board within some amount of work, the "patience". That square is tried again in the next
 * round over the squares, with four times the patience. */
#include "ask/heatmap.h"

#include <stdlib.h>

#include "board/options.h"
#include "board/symmetry.h"
#include "complete/prune.h"
#include "kernel/kernel.h"

enum {
    /* The first phase can use the ordered walk (list/ordered.h) instead of a list. The walk is slow
     * to start but then quick, so it is used only if the cap is at least this. */
    MIN_CAP_FOR_WALK = 100,
    FIRST_PATIENCE = 1000000,
    PATIENCE_GROWTH = 4,
};

/* Returns the size of the struct with its squares. */
static size_t own_bytes(unsigned n)
{
    return sizeof(nq_heatmap) + sizeof(heat) * n * n;
}

size_t nq_heatmap_memory(const nq_problem *problem)
{
    if (!problem)
        return 0;
    return own_bytes(problem->n) + 2 * grid_bytes(problem->n) + nq_list_memory(problem) +
           nqi_search_bytes(problem->n, problem->n) +
           nqi_shared_walk_bytes(1, MAX_SMALL_N * MAX_SMALL_N);
}

/* Sets up the walk. On an empty board the walk keeps to the left half of the first row, and
 * add_subtree adds the mirror images. Returns false if memory is short. */
static bool make_walk(nq_heatmap *h, size_t threads)
{
    const unsigned n = h->g->n;
    h->prover = (prover){h->g, h->node, h->search};
    nqi_ordered_init(&h->walk, h->g, /* unique */ false, &h->prover);
    if (h->g->empty)
        h->walk.board.free[0] = bits_below((n + 1) / 2);
    h->shared = nqi_shared_walk_new(threads, (size_t)n * n);
    return h->shared != NULL;
}

/* Allocates what the map needs, and begins the first phase, or resumes from the cursor. After an
 * error, the caller frees whatever was allocated. */
static nq_error start(nq_heatmap *h, const nq_problem *problem, const nq_heatmap_options *options)
{
    const unsigned n = problem->n;
    nq_error error = nqi_grid_new(problem, NQ_MAX_HEATMAP_N, &h->g);
    if (error)
        return error;
    h->node = malloc(grid_bytes(n));
    h->search = malloc(nqi_search_bytes(n, h->g->open_rows));
    if (!h->node || !h->search)
        return NQ_NO_MEMORY;
    const bool is_hopeless = nqi_is_hopeless(h->g);
    for (unsigned square = 0; square < n * n; square++)
        h->squares[square].exact = is_hopeless || !is_free(h, square);
    /* This is about cap * n * n / 4, with the cap lowered where the product would overflow. */
    h->boards_to_list = is_hopeless ? 0 : smaller(h->cap, UINT64_MAX / n / n) * n * n / 4 + 1;
    h->patience = FIRST_PATIENCE;

    const bool uses_walk = h->cap >= MIN_CAP_FOR_WALK && n <= NQ_MAX_ORDERED_N;
    if (uses_walk && !make_walk(h, options->takers))
        return NQ_NO_MEMORY;
    error = options->cursor ? nqi_heatmap_load(h, problem, options->cursor) : NQ_OK;
    if (error)
        return error;
    if (uses_walk)
        nqi_shared_walk_begin(h->shared, &h->walk);
    else if (h->boards_to_list && !h->list)
        return nq_list_any(problem, &h->list);
    return NQ_OK;
}

nq_error nq_heatmap_start(const nq_problem *problem, const nq_heatmap_options *options,
                          nq_heatmap **heatmap)
{
    if (!problem || problem->n > NQ_MAX_HEATMAP_N || !HAS_ALL_MEMBERS(options) || !options->cap ||
        options->takers > NQ_MAX_TAKERS || !heatmap)
        return NQ_BAD_ARGUMENT;
    nq_heatmap *h = calloc(1, own_bytes(problem->n));
    if (!h)
        return NQ_NO_MEMORY;
    h->cap = options->cap;
    nq_error error = start(h, problem, options);
    if (error)
        nq_heatmap_free(h);
    else
        *heatmap = h;
    return error;
}

/* ---- Listing ---- */

/* Ends the map after its first phase. Every board has been tallied, so every number is exact. */
static nq_status end_list(nq_heatmap *h)
{
    h->boards_to_list = 0;
    for (size_t square = 0; square < (size_t)h->g->n * h->g->n; square++)
        h->squares[square].exact = true;
    return NQ_DONE;
}

/* Takes one step of the list, and tallies the queens of the boards that it gives. */
static nq_status list_boards(nq_heatmap *h, nq_workspace *workspace, uint64_t work)
{
    const size_t n = h->g->n;
    nq_page page = {h->page, smaller(PAGE_CELLS / n, h->boards_to_list), 0};
    nq_status status = nq_list_step(h->list, workspace, work, &page);
    for (size_t board = 0; board < page.count; board++)
        for (size_t row = 0; row < n; row++)
            h->squares[row * n + h->page[board * n + row]].least++;
    h->boards_to_list -= page.count;
    return status == NQ_DONE ? end_list(h) : NQ_PAUSED;
}

/* Adds the boards of a subtree, which a thread has counted, to the map. It adds their mirror images
 * too if the walk omits those. boards_to_list stays above 0 here: see walk_boards. */
static void add_subtree(nq_heatmap *h, const subtree_slot *slot)
{
    const unsigned n = h->g->n;
    const bool starts_in_middle = 2U * slot->tree.columns[0] + 1 == n;
    const bool adds_mirror_image = h->g->empty && !starts_in_middle;
    for (unsigned row = 0; slot->boards && row < n; row++) {
        const uint32_t *boards = &slot->squares[(size_t)row * n];
        for (unsigned col = 0; col < n; col++) {
            heat *at = &h->squares[row * n + col];
            if (!at->exact)
                at->least += boards[col] + (adds_mirror_image ? boards[n - 1 - col] : 0);
        }
    }
    const uint64_t listed = adds_mirror_image ? 2 * slot->boards : slot->boards;
    h->boards_to_list -= smaller(h->boards_to_list - 1, listed);
}

/* Makes a square's number exact. On an empty board, the square's images have the same number. */
static void decide_square(nq_heatmap *h, unsigned row, unsigned col)
{
    const unsigned n = h->g->n;
    const heat decided = {h->squares[row * n + col].least, .exact = true};
    for (unsigned symmetry = 0; symmetry < (h->g->empty ? IMAGE_COUNT : 1); symmetry++) {
        const unsigned down = symmetry & MIRROR_ROWS ? n - 1 - row : row;
        const unsigned across = symmetry & MIRROR_COLUMNS ? n - 1 - col : col;
        h->squares[symmetry & SWAP_AXES ? across * n + down : down * n + across] = decided;
    }
}

/* The walk takes the squares of the first open row from left to right. Once it is past a square, it
 * has seen every board with a queen there. */
static void decide_passed_squares(nq_heatmap *h)
{
    const ordered_walk *walk = &h->walk;
    const unsigned row = walk->board.open_rows ? lowest_index(walk->board.open_rows) : h->g->n;
    if (walk->depth <= row)
        return;
    /* The walk is past the columns to the left of its path. If the path ends in this row, the walk
     * is past the path's own column too. */
    uint32_t passed = bits_below(walk->path[row]);
    if (walk->depth == row + 1)
        passed |= bit(walk->path[row]);
    FOR_EACH_BIT (col, walk->board.free[row] & passed)
        decide_square(h, row, col);
}

/* Takes one step of the walk.
 *
 * The first phase must not end while another thread is still counting a subtree. So boards_to_list
 * stops at 1, which means that no more subtrees are handed out, until the last one is counted. */
static nq_status walk_boards(nq_heatmap *h, nq_workspace *workspace, uint64_t work)
{
    if (h->boards_to_list > 1)
        nqi_shared_walk_work(h->shared, workspace, work);
    while (nqi_shared_walk_peek(h->shared)) {
        add_subtree(h, nqi_shared_walk_peek(h->shared));
        nqi_shared_walk_pass(h->shared, &h->walk);
    }
    if (nqi_shared_walk_catch_up(h->shared, &h->walk))
        return end_list(h);
    decide_passed_squares(h);
    if (h->boards_to_list == 1 && h->shared->in_progress == 0)
        h->boards_to_list = 0;
    return NQ_PAUSED;
}

/* ---- Searching square by square ---- */

uint64_t nqi_heatmap_begin_square(nq_heatmap *h, bool is_shuffled)
{
    const unsigned n = h->g->n;
    uint64_t work = nqi_grid_copy(h->node, h->g);
    nqi_grid_give(h->node, (nq_square){(uint16_t)(h->square / n), (uint16_t)(h->square % n)});
    h->searches++;
    /* The last argument is the seed of the shuffle, where 0 means none. */
    nqi_search_begin(h->search, h->node, AIM_FIRST, is_shuffled ? h->searches : 0);
    h->searching = true;
    h->is_shuffled = is_shuffled;
    h->waited = 0;
    return work;
}

/* Begins the search of the next undecided square, in this round or in a new one. Returns false if
 * every square is decided. */
static bool begin_next_square(nq_heatmap *h, effort *e)
{
    const unsigned n = h->g->n;
    while (h->square < n * n && is_decided(h, h->square))
        h->square++;
    if (h->square == n * n) {
        if (!h->needs_another_round)
            return false;
        h->square = 0;
        h->needs_another_round = false;
        h->patience = smaller(h->patience, UINT64_MAX / PATIENCE_GROWTH) * PATIENCE_GROWTH;
        return begin_next_square(h, e);
    }
    e->spent += nqi_heatmap_begin_square(h, /* is_shuffled */ true);
    return true;
}

/* Tallies a board that the current search has found. Two searches may find the same board, so their
 * tallies are never added. A square's lower bound is the largest tally that any one search has
 * reached there. */
static void add_board(nq_heatmap *h, const uint16_t *columns)
{
    for (size_t row = 0; row < h->g->n; row++) {
        heat *at = &h->squares[row * h->g->n + columns[row]];
        at->tally = at->search == h->searches ? at->tally + 1 : 1;
        at->search = h->searches;
        at->least = larger(at->least, at->tally);
    }
    h->waited = 0;
}

/* Takes one step of the second phase. A square's search ends when the square is decided, or when
 * the patience runs out. */
static nq_status search_squares(nq_heatmap *h, const nq_kernel *kernel, effort *e)
{
    do {
        if (!h->searching && !begin_next_square(h, e))
            return NQ_DONE;
        uint64_t before = e->spent;
        nq_status status = nqi_search_next(h->search, kernel, e);
        h->waited += e->spent - before;
        if (status == NQ_FULL)
            add_board(h, nqi_search_take(h->search, kernel, e));
        h->squares[h->square].exact = status == NQ_DONE;
        h->searching = !is_decided(h, h->square) && h->waited < h->patience;
        if (!h->searching) {
            h->needs_another_round = h->needs_another_round || !is_decided(h, h->square);
            h->square++;
        }
    } while (has_effort(e));
    return NQ_PAUSED;
}

nq_status nq_heatmap_step(nq_heatmap *h, nq_workspace *workspace, uint64_t work)
{
    if (!h || !workspace)
        return NQ_MISUSED;
    if (!h->boards_to_list)
        return search_squares(h, workspace->kernel, &(effort){work, 0});
    return h->shared ? walk_boards(h, workspace, work) : list_boards(h, workspace, work);
}

double nq_heatmap_progress(const nq_heatmap *h)
{
    if (!h)
        return 0;
    const unsigned n = h->g->n;
    double free_squares = 0;
    double decided = 0;
    for (unsigned square = 0; square < n * n; square++) {
        if (!is_free(h, square))
            continue;
        free_squares++;
        if (is_decided(h, square))
            decided++;
    }
    if (decided == free_squares)
        return 1;
    /* The walk's estimate can reach 1 before the map is finished, so it is held just below. */
    return h->shared && h->boards_to_list ? 0.999 * nqi_ordered_progress(&h->walk)
                                          : decided / free_squares;
}

uint64_t nq_heatmap_at(const nq_heatmap *h, nq_square square)
{
    if (!h || square.row >= h->g->n || square.col >= h->g->n)
        return NQ_REFUSED;
    size_t at = (size_t)square.row * h->g->n + square.col;
    return is_decided(h, at) ? smaller(h->squares[at].least, h->cap) : NQ_UNDECIDED;
}

void nq_heatmap_free(nq_heatmap *h)
{
    if (!h)
        return;
    free(h->shared);
    nq_list_free(h->list);
    free(h->search);
    free(h->node);
    free(h->g);
    free(h);
}
