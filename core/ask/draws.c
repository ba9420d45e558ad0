/* Boards at random. Local search draws those of an empty board, and a shuffled search those of a
 * position. Uniform draws count the boards, pick numbers, and skip to the boards with those
 * numbers. */
#include <stdlib.h>

#include "board/options.h"
#include "complete/random.h"
#include "complete/search.h"
#include "kernel/kernel.h"

#define ALL_BOARDS (NQ_REFUSED - 1)

typedef struct {
    uint64_t number;
    uint32_t draw;
    bool is_mirrored; /* The board with that number is the image of the one that was drawn. */
} pick;

struct nq_draws {
    nq_draw_options options;
    size_t n, drawn;
    uint32_t *columns;
    bool begun;

    nq_random *random;

    grid *g;
    position_search *search;

    nq_list *counter, *picker;
    bool is_symmetric;
    uint16_t board[NQ_MAX_N];
    pick picks[]; /* Ascending. */
};

static size_t own_bytes(const nq_draw_options *options)
{
    return sizeof(nq_draws) + (options->uniform ? options->count * sizeof(pick) : 0);
}

static bool are_sound(const nq_draw_options *options)
{
    return ARE_WHOLE(options) && options->count >= 1 && options->count <= NQ_MAX_DRAWS;
}

size_t nq_draws_memory(const nq_problem *problem, const nq_draw_options *options)
{
    if (!problem || !are_sound(options))
        return 0;
    size_t sharing = nq_sharing_memory(problem, options->takers + !options->takers);
    return own_bytes(options) + (options->uniform    ? 2 * (nq_list_memory(problem) + sharing)
                                 : is_empty(problem) ? nq_random_memory(problem->n)
                                                     : nq_list_memory(problem));
}

static nq_error start(nq_draws *d, const nq_problem *problem)
{
    nq_error error;
    if (d->options.uniform) {
        nq_list_options listing = {sizeof listing,
                                   .takers = d->options.takers + !d->options.takers};
        if ((error = nq_list_start(problem, &listing, &d->picker)))
            return error;
        listing.offset = ALL_BOARDS;
        d->is_symmetric = is_empty(problem) && problem->n <= NQ_MAX_ORDERED_N;
        return nq_list_start(problem, &listing, &d->counter);
    }
    if (is_empty(problem))
        return nq_random_new(problem->n, d->options.seed, d->columns, &d->random);
    if ((error = nqi_grid_new(problem, NQ_MAX_N, &d->g)))
        return error;
    return (d->search = malloc(nqi_search_bytes(d->g->n, d->g->open_rows))) ? NQ_OK : NQ_NO_MEMORY;
}

nq_error nq_draws_new(const nq_problem *problem, const nq_draw_options *options, uint32_t *columns,
                      nq_draws **draws)
{
    if (!problem || !are_sound(options) || !columns || !draws)
        return NQ_BAD_ARGUMENT;
    nq_draws *d = calloc(1, own_bytes(options));
    if (!d)
        return NQ_NO_MEMORY;
    d->options = *options;
    d->n = problem->n;
    d->columns = columns;
    nq_error error = start(d, problem);
    if (error)
        nq_draws_free(d);
    else
        *draws = d;
    return error;
}

static uint64_t seed_of_draw(const nq_draws *d)
{
    return scramble(scramble(d->options.seed) + d->drawn);
}

static void store(nq_draws *d, size_t draw, const uint16_t *board, bool is_mirrored)
{
    for (size_t row = 0; row < d->n; row++)
        d->columns[draw * d->n + row] = is_mirrored ? (uint32_t)d->n - 1 - board[row] : board[row];
}

/* These three return NQ_FULL when they have drawn one more board. */

static nq_status draw_anywhere(nq_draws *d, uint64_t work)
{
    if (!d->begun && d->drawn)
        nqi_random_begin(d->random, seed_of_draw(d), &d->columns[d->drawn * d->n]);
    return nq_random_step(d->random, work);
}

static nq_status draw_in_position(nq_draws *d, const nq_kernel *kernel, uint64_t work)
{
    effort e = {work, 0};
    if (!d->begun)
        nqi_search_begin(d->search, d->g, AIM_FIRST, seed_of_draw(d) | 1);
    nq_status status = nqi_search_next(d->search, kernel, &e);
    if (status == NQ_FULL)
        store(d, d->drawn, nqi_search_take(d->search, kernel, &e), false);
    return status;
}

static nq_status draw_next_pick(nq_draws *d, nq_workspace *workspace, uint64_t work)
{
    const pick *p = &d->picks[d->drawn];
    if (!d->drawn || p->number != p[-1].number) {
        if (!d->begun)
            nq_list_skip(d->picker, d->drawn ? p->number - p[-1].number - 1 : p->number);
        d->begun = true; /* Before another thread can come in. */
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
    return (a->number > b->number) - (a->number < b->number);
}

/* Values past the last whole multiple of the total would favour the low numbers. */
static void pick_numbers(nq_draws *d, uint64_t total)
{
    uint64_t state = scramble(d->options.seed), value;
    for (size_t i = 0; i < d->options.count; i++) {
        do
            value = scramble(state++);
        while (value / total == UINT64_MAX / total);
        uint64_t number = value % total, image = total - 1 - number;
        bool is_mirrored = d->is_symmetric && image < number;
        d->picks[i] = (pick){is_mirrored ? image : number, (uint32_t)i, is_mirrored};
    }
    qsort(d->picks, d->options.count, sizeof *d->picks, compare_picks);
}

static nq_status count_boards(nq_draws *d, nq_workspace *workspace, uint64_t work)
{
    if (nq_list_step(d->counter, workspace, work, &(nq_page){0}) != NQ_DONE)
        return NQ_PAUSED;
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
    nq_status status = d->picker   ? draw_next_pick(d, workspace, work)
                       : d->search ? draw_in_position(d, workspace->kernel, work)
                                   : draw_anywhere(d, work);
    d->begun = status != NQ_FULL;
    d->drawn += status == NQ_FULL;
    return status == NQ_FULL && d->drawn < d->options.count ? NQ_PAUSED : status;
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
