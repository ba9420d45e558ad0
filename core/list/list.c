/* Implements nq_list. A list takes its boards from the ordered walk of ordered.h if they are to be
 * in order, and otherwise from the search of complete/search.h. This file sets up the one or the
 * other, and reads and writes the list's cursor, whose kinds are in board/cursor.h.
 *
 * To "skip" is to pass over the boards before an offset. The option `takers` is the number of
 * threads that may share a long skip. skipping.h explains that, and also the "short cut" and the
 * "detour" by which an empty board's skip uses symmetry. */
#include <stdlib.h>
#include <string.h>

#include "board/options.h"
#include "complete/prune.h"
#include "kernel/kernel.h"
#include "list/skipping.h"

struct nq_list {
    grid *g;
    uint64_t fingerprint; /* This hash of the problem and of `unique` ties cursors to the list. */
    uint64_t skip;        /* This many boards are still to be skipped. */
    bool in_order;
    bool hopeless; /* The list is in order, and is known to have no board. */
    ordered_walk walk;
    skipper skipper;
    /* The ordered walk proves dead ends with this. A list that is not in order has no walk, and
     * takes its boards from the prover's search. */
    prover prover;
};

/* ---- Starting ---- */

/* Opens the cursor as whichever kind it is, and reads the fields that come before the walk's or the
 * search's own. Those fields decide whether the list is in order. Returns false if the cursor is
 * damaged, or does not suit the list. */
static bool open_cursor(nq_list *list, const nq_list_options *options, cursor_fields *fields,
                        cursor_kind *kind)
{
    *kind = list->in_order ? CURSOR_ORDERED : CURSOR_RESTARTING;
    if (nqi_cursor_open(fields, *kind, list->fingerprint, options->cursor))
        return true;
    if (nqi_cursor_open(fields, CURSOR_GENERAL_LIST, list->fingerprint, options->cursor))
        *kind = CURSOR_GENERAL_LIST;
    else if (nqi_cursor_open(fields, CURSOR_SHORT_CUT, list->fingerprint, options->cursor))
        *kind = CURSOR_SHORT_CUT;
    else
        return false;
    list->skip = nqi_cursor_get(fields, 64);
    list->in_order = nqi_cursor_get(fields, 1);
    const bool needs_order = options->unique || *kind == CURSOR_SHORT_CUT;
    return list->in_order ? list->g->n <= NQ_MAX_ORDERED_N : !needs_order;
}

/* Starts counting all the boards, since a short cut needs their number. */
static nq_error start_counting_total(nq_list *list, size_t threads, const char *cursor)
{
    const nq_count_options options = {sizeof options, NQ_COUNT_COLOURS, .takers = threads,
                                      .cursor = cursor};
    return nq_count_start(&(nq_problem){.n = list->g->n}, &options, &list->skipper.total);
}

/* Reads the last fields of a CURSOR_SHORT_CUT. The skip is either on its detour, or still counting
 * the total. */
static nq_error load_short_cut(nq_list *list, cursor_fields *fields, size_t threads)
{
    list->skipper.is_on_detour = nqi_cursor_get(fields, 1);
    if (list->skipper.is_on_detour) {
        list->skipper.to_image = nqi_cursor_get(fields, 64);
        return NQ_OK;
    }
    if (!nqi_skip_needs_total(&list->walk, UINT64_MAX))
        /* No skip of this walk would count the total, so the cursor is forged. */
        return NQ_BAD_CURSOR;
    char count_cursor[NQ_CURSOR_SIZE];
    nqi_cursor_get_cursor(fields, count_cursor);
    return start_counting_total(list, threads, count_cursor);
}

/* In this function and the next, `fields` is the opened cursor, or NULL to start afresh. */
static nq_error start_unordered(nq_list *list, cursor_fields *fields, cursor_kind kind)
{
    /* Up to NQ_MAX_ORDERED_N, only nq_list_any gets here, and wants few boards. Above that size
     * every list gets here, and its caller may want many pages. */
    const search_aim aim = list->g->n > NQ_MAX_ORDERED_N ? AIM_PAGES : AIM_FIRST;
    nqi_search_begin(list->prover.search, list->g, aim, /* seed */ 0);
    if (fields && !nqi_search_load(list->prover.search, kind, fields))
        return NQ_BAD_CURSOR;
    return NQ_OK;
}

static nq_error start_ordered(nq_list *list, const nq_list_options *options, cursor_fields *fields,
                              cursor_kind kind)
{
    const grid *g = list->g;
    list->prover.root = g;
    list->prover.node = malloc(grid_bytes(g->n));
    if (!list->prover.node)
        return NQ_NO_MEMORY;
    nqi_ordered_init(&list->walk, g, options->unique, &list->prover);
    list->hopeless = nqi_is_hopeless(g);
    if (list->hopeless)
        return NQ_OK;
    if (fields && !nqi_ordered_load(&list->walk, fields))
        return NQ_BAD_CURSOR;

    const size_t threads = options->takers;
    if (threads) {
        list->skipper.shared = nqi_shared_walk_new(threads, /* squares */ 0);
        if (!list->skipper.shared)
            return NQ_NO_MEMORY;
    }
    if (fields && kind == CURSOR_SHORT_CUT)
        return load_short_cut(list, fields, threads);
    if (threads && nqi_skip_needs_total(&list->walk, list->skip))
        return start_counting_total(list, threads, NULL);
    return NQ_OK;
}

/* Fills in a zeroed list. On an error, the caller frees whatever has been allocated. */
static nq_error start(nq_list *list, const nq_problem *problem, bool wants_order,
                      const nq_list_options *options)
{
    nq_error error = nqi_grid_new(problem, options->unique ? NQ_MAX_ORDERED_N : NQ_MAX_N, &list->g);
    if (error)
        return error;
    if (options->unique && !list->g->empty)
        return NQ_BAD_ARGUMENT;
    list->fingerprint = scramble(list->g->fingerprint ^ (options->unique ? 1 : 0));
    list->in_order = wants_order && list->g->n <= NQ_MAX_ORDERED_N;

    cursor_fields opened;
    cursor_fields *fields = options->cursor ? &opened : NULL;
    cursor_kind kind = CURSOR_ORDERED;
    if (fields && !open_cursor(list, options, fields, &kind))
        return NQ_BAD_CURSOR;
    if (nq_list_skip(list, options->offset) == NQ_REFUSED)
        return NQ_BAD_ARGUMENT;

    const grid *g = list->g;
    list->prover.search = malloc(nqi_search_bytes(g->n, g->empty ? 0 : g->open_rows));
    if (!list->prover.search)
        return NQ_NO_MEMORY;
    error = list->in_order ? start_ordered(list, options, fields, kind)
                           : start_unordered(list, fields, kind);
    if (error || list->hopeless) /* A hopeless list leaves the rest of its cursor unread. */
        return error;
    return fields && !nqi_cursor_ended(fields) ? NQ_BAD_CURSOR : NQ_OK;
}

static nq_error make_list(const nq_problem *problem, bool wants_order,
                          const nq_list_options *options, nq_list **list)
{
    if (!HAS_ALL_MEMBERS(options) || options->takers > NQ_MAX_TAKERS || !list)
        return NQ_BAD_ARGUMENT;
    nq_list *made = calloc(1, sizeof *made);
    if (!made)
        return NQ_NO_MEMORY;
    nq_error error = start(made, problem, wants_order, options);
    if (error)
        nq_list_free(made);
    else
        *list = made;
    return error;
}

nq_error nq_list_start(const nq_problem *problem, const nq_list_options *options, nq_list **list)
{
    return make_list(problem, /* wants_order */ true, options, list);
}

nq_error nq_list_any(const nq_problem *problem, nq_list **list)
{
    return make_list(problem, /* wants_order */ false,
                     &(nq_list_options){.size = sizeof(nq_list_options)}, list);
}

/* ---- Stepping ---- */

uint64_t nq_list_skip(nq_list *list, uint64_t boards)
{
    if (!list || boards >= NQ_REFUSED - list->skip)
        return NQ_REFUSED;
    list->skip += boards;
    return list->skip + list->skipper.to_image;
}

static nq_status step_unordered(nq_list *list, const nq_kernel *kernel, effort *e, nq_page *page)
{
    size_t n = list->g->n;
    do {
        nq_status status = nqi_search_next(list->prover.search, kernel, e);
        if (status != NQ_FULL || (!list->skip && page->count == page->capacity))
            return status;
        const uint16_t *board = nqi_search_take(list->prover.search, kernel, e);
        if (list->skip)
            list->skip--;
        else
            memcpy(&page->columns[page->count++ * n], board, n * sizeof *board);
    } while (has_effort(e));
    return NQ_PAUSED;
}

static bool is_valid_page(const nq_page *page)
{
    return page && page->count <= page->capacity && (page->columns || page->capacity == 0);
}

nq_status nq_list_step(nq_list *list, nq_workspace *workspace, uint64_t work, nq_page *page)
{
    if (!list || !workspace || !is_valid_page(page))
        return NQ_MISUSED;
    if (list->hopeless)
        return NQ_DONE;
    if (!list->in_order)
        return step_unordered(list, workspace->kernel, &(effort){.limit = work}, page);
    if (nqi_skip_step(&list->skipper, &list->walk, &list->skip, workspace, work))
        return NQ_PAUSED;
    return nqi_ordered_step(&list->walk, workspace, work, &list->skip, page);
}

/* ---- Writing a cursor ---- */

/* Returns the shortest kind of cursor that can hold the list's state. */
static cursor_kind kind_of(const nq_list *list)
{
    if (list->skipper.total || list->skipper.is_on_detour)
        return CURSOR_SHORT_CUT;
    if (list->skip)
        return CURSOR_GENERAL_LIST;
    if (list->in_order)
        return CURSOR_ORDERED;
    if (list->g->n > NQ_MAX_ORDERED_N && nqi_search_fits_restarting_cursor(list->prover.search))
        return CURSOR_RESTARTING;
    return CURSOR_GENERAL_LIST;
}

static void save_short_cut(const skipper *s, cursor_fields *fields)
{
    nqi_cursor_put(fields, s->is_on_detour, 1);
    if (s->is_on_detour) {
        nqi_cursor_put(fields, s->to_image, 64);
    } else {
        char count_cursor[NQ_CURSOR_SIZE];
        nq_count_cursor(s->total, count_cursor);
        nqi_cursor_put_cursor(fields, count_cursor);
    }
}

void nq_list_cursor(const nq_list *list, char cursor[NQ_CURSOR_SIZE])
{
    cursor_fields fields;
    cursor_kind kind = kind_of(list);
    nqi_cursor_begin(&fields, kind, cursor);
    if (kind == CURSOR_GENERAL_LIST || kind == CURSOR_SHORT_CUT) {
        nqi_cursor_put(&fields, list->skip, 64);
        nqi_cursor_put(&fields, list->in_order, 1);
    }
    if (list->in_order)
        nqi_ordered_save(&list->walk, &fields);
    else
        nqi_search_save(list->prover.search, kind, &fields);
    if (kind == CURSOR_SHORT_CUT)
        save_short_cut(&list->skipper, &fields);
    nqi_cursor_seal(&fields, list->fingerprint);
}

/* ---- Memory ---- */

void nq_list_free(nq_list *list)
{
    if (!list)
        return;
    nq_count_free(list->skipper.total);
    free(list->skipper.shared);
    free(list->prover.search);
    free(list->prover.node);
    free(list->g);
    free(list);
}

/* Returns the bytes of the count with which a list finds a far offset, or 0 if it never counts. */
static size_t counting_bytes(const nq_problem *problem, size_t threads)
{
    const bool may_count =
        is_empty(problem) && problem->n >= MIN_SHORT_CUT_N && problem->n <= MAX_SHORT_CUT_N;
    return may_count ? nq_count_memory(problem, threads) : 0;
}

/* Even a list for one thread may count, because its cursor may come from a list for several. */
size_t nq_list_memory(const nq_problem *problem)
{
    if (!problem)
        return 0;
    return sizeof(nq_list) + 2 * grid_bytes(problem->n) +
           nqi_search_bytes(problem->n, is_empty(problem) ? 0 : problem->n) +
           counting_bytes(problem, 1);
}

size_t nq_sharing_memory(const nq_problem *problem, size_t takers)
{
    if (!problem || problem->n > NQ_MAX_ORDERED_N)
        return 0;
    return nqi_shared_walk_bytes(takers, (size_t)problem->n * problem->n) +
           counting_bytes(problem, takers) - counting_bytes(problem, 1);
}
