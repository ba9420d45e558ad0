/* Draws several boards at random. Each board is one "draw", and is found in one of three ways.
 *
 * An ordinary draw is quick, but some boards are likelier than others. With no given queens or
 * blocked squares, it is a local search, as in complete/random.c. Otherwise it is the first board
 * of a search with a shuffled order.
 *
 * In uniform draws every board is equally likely. They first count the boards, by skipping a list
 * to its end. They then pick a random place in the list for each draw, sort these "picks", and skip
 * through a second list from one pick to the next. Without given queens or blocked squares, the
 * second half of the ordered list mirrors the first half. So a pick of the last board becomes a
 * pick of the first board, which is then mirrored, and only half of the list is skipped through. */
#include <stdlib.h>

#include "board/options.h"
#include "complete/random.h"
#include "complete/search.h"
#include "kernel/kernel.h"

/* This is the longest skip that a list accepts, and so it skips every board. */
#define ALL_BOARDS (NQ_REFUSED - 1)

typedef struct {
    uint64_t number;  /* This is the board's place in the list. */
    uint32_t draw;    /* This is its place among the caller's draws. */
    bool is_mirrored; /* The caller gets the mirror image of the board with that number. */
} pick;

struct nq_draws {
    nq_draw_options options;
    size_t n;
    uint32_t *columns; /* This is the caller's buffer. */
    size_t drawn;      /* This many draws are finished. */
    bool begun;        /* The next draw is under way. */

    /* Ordinary draws use `random` on an empty board, and otherwise the grid and the search. */
    nq_random *random;
    grid *g;
    position_search *search;

    /* Uniform draws use the rest. */
    nq_list *counter;         /* This list counts the boards, and is then freed. */
    nq_list *picker;          /* This list skips from one pick to the next. */
    bool is_symmetric;        /* The list's second half mirrors its first half. */
    uint16_t board[NQ_MAX_N]; /* This is the picker's latest board. */
    pick picks[];             /* They are sorted by number. */
};

/* Returns the size of the struct with its picks. */
static size_t own_bytes(const nq_draw_options *options)
{
    return sizeof(nq_draws) + (options->uniform ? options->count * sizeof(pick) : 0);
}

static bool are_valid(const nq_draw_options *options)
{
    return HAS_ALL_MEMBERS(options) && options->count >= 1 && options->count <= NQ_MAX_DRAWS;
}

size_t nq_draws_memory(const nq_problem *problem, const nq_draw_options *options)
{
    if (!problem || !are_valid(options))
        return 0;
    if (options->uniform) {
        const size_t sharing = nq_sharing_memory(problem, larger(options->takers, 1));
        return own_bytes(options) + 2 * (nq_list_memory(problem) + sharing);
    }
    return own_bytes(options) +
           (is_empty(problem) ? nq_random_memory(problem->n) : nq_list_memory(problem));
}

static nq_error start_uniform(nq_draws *d, const nq_problem *problem)
{
    nq_list_options listing = {sizeof listing, .takers = larger(d->options.takers, 1)};
    const nq_error error = nq_list_start(problem, &listing, &d->picker);
    if (error)
        return error;
    listing.offset = ALL_BOARDS;
    d->is_symmetric = is_empty(problem) && problem->n <= NQ_MAX_ORDERED_N;
    return nq_list_start(problem, &listing, &d->counter);
}

static nq_error start_ordinary(nq_draws *d, const nq_problem *problem)
{
    if (is_empty(problem))
        return nq_random_new(problem->n, d->options.seed, d->columns, &d->random);
    const nq_error error = nqi_grid_new(problem, NQ_MAX_N, &d->g);
    if (error)
        return error;
    d->search = malloc(nqi_search_bytes(d->g->n, d->g->open_rows));
    return d->search ? NQ_OK : NQ_NO_MEMORY;
}

nq_error nq_draws_new(const nq_problem *problem, const nq_draw_options *options, uint32_t *columns,
                      nq_draws **draws)
{
    if (!problem || !are_valid(options) || !columns || !draws)
        return NQ_BAD_ARGUMENT;
    nq_draws *d = calloc(1, own_bytes(options));
    if (!d)
        return NQ_NO_MEMORY;
    d->options = *options;
    d->n = problem->n;
    d->columns = columns;
    nq_error error = options->uniform ? start_uniform(d, problem) : start_ordinary(d, problem);
    if (error)
        nq_draws_free(d);
    else
        *draws = d;
    return error;
}

/* Returns the seed of the draw that is under way. */
static uint64_t seed_of_draw(const nq_draws *d)
{
    return scramble(scramble(d->options.seed) + d->drawn);
}

/* Writes a board, or its mirror image, to its place in the caller's buffer. */
static void store(nq_draws *d, size_t draw, const uint16_t *board, bool is_mirrored)
{
    for (size_t row = 0; row < d->n; row++)
        d->columns[draw * d->n + row] = is_mirrored ? (uint32_t)d->n - 1 - board[row] : board[row];
}

/* The next three functions return NQ_FULL when they have drawn one more board. */

static nq_status draw_on_empty_board(nq_draws *d, uint64_t work)
{
    if (!d->begun && d->drawn) /* nq_random_new has begun the first draw. */
        nqi_random_begin(d->random, seed_of_draw(d), &d->columns[d->drawn * d->n]);
    return nq_random_step(d->random, work);
}

static nq_status draw_in_position(nq_draws *d, const nq_kernel *kernel, uint64_t work)
{
    effort e = {work, 0};
    if (!d->begun) /* The seed is made odd, because a seed of 0 would not shuffle. */
        nqi_search_begin(d->search, d->g, AIM_FIRST, seed_of_draw(d) | 1);
    nq_status status = nqi_search_next(d->search, kernel, &e);
    if (status == NQ_FULL)
        store(d, d->drawn, nqi_search_take(d->search, kernel, &e), /* is_mirrored */ false);
    return status;
}

static nq_status draw_next_pick(nq_draws *d, nq_workspace *workspace, uint64_t work)
{
    const pick *p = &d->picks[d->drawn];
    /* The picker has given or skipped this many boards. */
    const uint64_t passed = d->drawn ? d->picks[d->drawn - 1].number + 1 : 0;
    if (p->number >= passed) { /* Otherwise this pick repeats the last, whose board is at hand. */
        if (!d->begun)
            nq_list_skip(d->picker, p->number - passed);
        /* The step may release the lock to another thread, which must not skip again. */
        d->begun = true;
        nq_page page = {d->board, 1, 0};
        nq_list_step(d->picker, workspace, work, &page);
        if (!page.count)
            return NQ_PAUSED;
    }
    store(d, p->draw, d->board, p->is_mirrored);
    return NQ_FULL;
}

static int compare_picks(const void *first, const void *second)
{
    const pick *a = first, *b = second;
    if (a->number == b->number)
        return 0;
    return a->number < b->number ? -1 : 1;
}

/* Picks a place among `total` boards for each draw, and sorts the picks. A random value past the
 * last whole multiple of the total would favour the low numbers, so such a value is replaced by
 * another. */
static void pick_numbers(nq_draws *d, uint64_t total)
{
    uint64_t state = scramble(d->options.seed);
    for (size_t i = 0; i < d->options.count; i++) {
        uint64_t value;
        do
            value = scramble(state++);
        while (value / total == UINT64_MAX / total);
        uint64_t number = value % total;
        uint64_t image = total - 1 - number;
        bool is_mirrored = d->is_symmetric && image < number;
        d->picks[i] = (pick){is_mirrored ? image : number, (uint32_t)i, is_mirrored};
    }
    qsort(d->picks, d->options.count, sizeof *d->picks, compare_picks);
}

/* Takes one step of the count, and makes the picks when the count ends. Returns NQ_DONE only if
 * there is no board. */
static nq_status count_boards(nq_draws *d, nq_workspace *workspace, uint64_t work)
{
    if (nq_list_step(d->counter, workspace, work, &(nq_page){0}) != NQ_DONE)
        return NQ_PAUSED;
    /* Skipping 0 boards returns how much of the skip is left over. */
    uint64_t total = ALL_BOARDS - nq_list_skip(d->counter, 0);
    if (!total)
        return NQ_DONE;
    pick_numbers(d, total);
    nq_list_free(d->counter);
    d->counter = NULL;
    return NQ_PAUSED;
}

nq_status nq_draws_step(nq_draws *d, nq_workspace *workspace, uint64_t work)
{
    if (!d || !workspace)
        return NQ_MISUSED;
    if (d->counter)
        return count_boards(d, workspace, work);
    if (d->drawn == d->options.count)
        return NQ_FULL;
    nq_status status;
    if (d->picker)
        status = draw_next_pick(d, workspace, work);
    else if (d->search)
        status = draw_in_position(d, workspace->kernel, work);
    else
        status = draw_on_empty_board(d, work);
    d->begun = status != NQ_FULL;
    if (status != NQ_FULL)
        return status;
    d->drawn++;
    return d->drawn < d->options.count ? NQ_PAUSED : NQ_FULL;
}

void nq_draws_free(nq_draws *d)
{
    if (!d)
        return;
    nq_list_free(d->picker);
    nq_list_free(d->counter);
    free(d->search);
    free(d->g);
    nq_random_free(d->random);
    free(d);
}
