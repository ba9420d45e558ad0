/* First lists the position's boards, which settles every square if they are few. Once there are
 * too many for the cap, each square that is still below it gets a search of its own. */
#include "ask/heatmap.h"

#include <stdlib.h>

#include "board/options.h"
#include "complete/prune.h"
#include "kernel/kernel.h"

enum {
    PAGE_CELLS = 1 << 14,
    ORDERED_CAP = 100, /* From here, it pays that ordered lists are slow to start but then quick. */
    FIRST_PATIENCE = 1000000,
};

static size_t own_bytes(unsigned n)
{
    return sizeof(nq_heatmap) + sizeof(heat) * n * n + PAGE_CELLS * sizeof(uint16_t);
}

size_t nq_heatmap_memory(const nq_problem *problem)
{
    return problem ? own_bytes(problem->n) + 2 * grid_bytes(problem->n) + nq_list_memory(problem) +
                         nqi_search_bytes(problem->n, problem->n) +
                         nqi_relay_bytes(1, NARROW_N * NARROW_N)
                   : 0;
}

/* On an empty board the walk keeps to the left half of the first row, and the rest is its image. */
static bool begin_walk(nq_heatmap *h, size_t takers)
{
    const unsigned n = h->g->n;
    h->prover = (prover){h->g, h->node, h->search};
    nqi_ordered_init(&h->walk, h->g, false, &h->prover);
    if (h->g->empty)
        h->walk.board.free[0] = bits_below((n + 1) / 2);
    return (h->relay = nqi_relay_new(takers, (size_t)n * n));
}

static nq_error start(nq_heatmap *h, const nq_problem *problem, const nq_heatmap_options *options)
{
    const unsigned n = problem->n;
    nq_error error = nqi_grid_new(problem, NQ_MAX_HEATMAP_N, &h->g);
    if (error)
        return error;
    if (!(h->node = malloc(grid_bytes(n))) ||
        !(h->search = malloc(nqi_search_bytes(n, h->g->open_rows))))
        return NQ_NO_MEMORY;
    const bool is_hopeless = nqi_is_hopeless(h->g);
    for (unsigned square = 0; square < n * n; square++)
        h->squares[square].exact = is_hopeless || !is_free(h, square);
    h->page = (uint16_t *)&h->squares[(size_t)n * n];
    h->boards_to_list = is_hopeless ? 0 : smaller(h->cap, UINT64_MAX / n / n) * n * n / 4 + 1;
    h->patience = FIRST_PATIENCE;
    if (h->cap >= ORDERED_CAP && n <= NQ_MAX_ORDERED_N && !begin_walk(h, options->takers))
        return NQ_NO_MEMORY;
    if (options->cursor && (error = nqi_heatmap_load(h, problem, options->cursor)))
        return error;
    if (h->relay)
        nqi_relay_begin(h->relay, &h->walk);
    return h->relay || h->list || !h->boards_to_list ? NQ_OK : nq_list_any(problem, &h->list);
}

nq_error nq_heatmap_start(const nq_problem *problem, const nq_heatmap_options *options,
                          nq_heatmap **heatmap)
{
    if (!problem || problem->n > NQ_MAX_HEATMAP_N || !ARE_WHOLE(options) || !options->cap ||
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

static nq_status end_list(nq_heatmap *h)
{
    h->boards_to_list = 0;
    for (size_t square = 0; square < (size_t)h->g->n * h->g->n; square++)
        h->squares[square].exact = true;
    return NQ_DONE;
}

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

static void add_leg(nq_heatmap *h, const leg *l)
{
    const unsigned n = h->g->n;
    const bool has_image = h->g->empty && 2U * l->tree.columns[0] + 1 != n;
    for (unsigned row = 0; l->boards && row < n; row++) {
        const uint32_t *boards = &l->squares[(size_t)row * n];
        for (unsigned col = 0; col < n; col++) {
            heat *at = &h->squares[row * n + col];
            at->least += at->exact ? 0 : boards[col] + (has_image ? boards[n - 1 - col] : 0);
        }
    }
    h->boards_to_list -= smaller(h->boards_to_list - 1, l->boards << has_image);
}

/* The walk passes the squares of the first open row one by one. On an empty board, each of them
 * stands for up to eight. */
static void decide_passed_squares(nq_heatmap *h)
{
    const ordered_search *w = &h->walk;
    const unsigned n = h->g->n, row = w->board.open_rows ? lowest_index(w->board.open_rows) : n;
    if (w->depth <= row)
        return;
    FOR_EACH_BIT (col,
                  w->board.free[row] & bits_below(w->path[row] + (w->depth == row + 1 ? 1U : 0))) {
        const heat passed = {h->squares[row * n + col].least, .exact = true};
        for (unsigned image = 0; image < (h->g->empty ? 8U : 1); image++) {
            unsigned r = image & 1 ? n - 1 - row : row, c = image & 2 ? n - 1 - col : col;
            h->squares[image & 4 ? c * n + r : r * n + c] = passed;
        }
    }
}

/* The last board to list is only struck off once no leg is absent. */
static nq_status relay_boards(nq_heatmap *h, nq_workspace *workspace, uint64_t work)
{
    relay *r = h->relay;
    if (h->boards_to_list > 1)
        nqi_relay_work(r, workspace, work);
    for (const leg *next; (next = nqi_relay_next(r)); nqi_relay_pass(r, &h->walk))
        add_leg(h, next);
    if (nqi_relay_catch_up(r, &h->walk))
        return end_list(h);
    decide_passed_squares(h);
    h->boards_to_list -= h->boards_to_list == 1 && !r->absent;
    return NQ_PAUSED;
}

/* ---- Searching square by square ---- */

uint64_t nqi_search_square(nq_heatmap *h, bool is_shuffled)
{
    const unsigned n = h->g->n;
    uint64_t work = nqi_grid_copy(h->node, h->g);
    nqi_grid_give(h->node, (nq_square){(uint16_t)(h->square / n), (uint16_t)(h->square % n)});
    h->searches++;
    nqi_search_begin(h->search, h->node, AIM_FIRST, is_shuffled ? h->searches : 0);
    h->searching = true, h->is_shuffled = is_shuffled, h->waited = 0;
    return work;
}

/* Returns false if every square is decided. */
static bool begin_search(nq_heatmap *h, effort *e)
{
    const unsigned n = h->g->n;
    while (h->square < n * n && is_decided(h, h->square))
        h->square++;
    if (h->square == n * n) {
        if (!h->some_wait)
            return false;
        h->square = 0;
        h->some_wait = false;
        h->patience = smaller(h->patience, UINT64_MAX / 4) * 4;
        return begin_search(h, e);
    }
    e->spent += nqi_search_square(h, true);
    return true;
}

/* Two searches may find the same board, so their tallies are never added. */
static void add_board(nq_heatmap *h, const uint16_t *columns)
{
    for (size_t row = 0; row < h->g->n; row++) {
        heat *at = &h->squares[row * h->g->n + columns[row]];
        at->tally = at->search == h->searches ? at->tally + 1 : 1;
        at->search = h->searches;
        at->least = at->tally > at->least ? at->tally : at->least;
    }
    h->waited = 0;
}

static nq_status search_squares(nq_heatmap *h, const nq_kernel *kernel, effort *e)
{
    do {
        if (!h->searching && !begin_search(h, e))
            return NQ_DONE;
        uint64_t before = e->spent;
        nq_status status = nqi_search_next(h->search, kernel, e);
        h->waited += e->spent - before;
        if (status == NQ_FULL)
            add_board(h, nqi_search_take(h->search, kernel, e));
        h->squares[h->square].exact = status == NQ_DONE;
        h->searching = !is_decided(h, h->square) && h->waited < h->patience;
        if (!h->searching)
            h->some_wait |= !is_decided(h, h->square++);
    } while (has_effort(e));
    return NQ_PAUSED;
}

nq_status nq_heatmap_step(nq_heatmap *h, nq_workspace *workspace, uint64_t work)
{
    if (!h || !workspace)
        return NQ_MISUSED;
    if (!h->boards_to_list)
        return search_squares(h, workspace->kernel, &(effort){work, 0});
    return h->relay ? relay_boards(h, workspace, work) : list_boards(h, workspace, work);
}

double nq_heatmap_progress(const nq_heatmap *h)
{
    if (!h)
        return 0;
    const unsigned n = h->g->n;
    double open = 0, decided = 0;
    for (unsigned square = 0; square < n * n; square++) {
        bool is_open = is_free(h, square);
        open += is_open, decided += is_open && is_decided(h, square);
    }
    if (decided == open)
        return 1;
    return h->relay && h->boards_to_list ? 0.999 * nqi_ordered_progress(&h->walk) : decided / open;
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
    free(h->relay);
    nq_list_free(h->list);
    free(h->search);
    free(h->node);
    free(h->g);
    free(h);
}
