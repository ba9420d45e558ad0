/* One listing interface over the ordered walk and the search of positions. */
#include <stdlib.h>
#include <string.h>

#include "board/options.h"
#include "complete/prune.h"
#include "kernel/kernel.h"
#include "list/leap.h"

struct nq_list {
    grid *g;
    uint64_t fingerprint;
    uint64_t skip;
    bool in_order, hopeless;
    ordered_search ordered;
    leap leap;
    prover prover; /* Its search gives the boards that are not in order. */
};

static cursor_kind kind_of(const nq_list *list)
{
    if (list->leap.total || list->leap.is_on_detour)
        return CURSOR_DETOUR;
    if (list->skip)
        return CURSOR_ANY_LIST;
    if (list->in_order)
        return CURSOR_ORDERED;
    return list->g->n > NQ_MAX_ORDERED_N && nqi_search_is_wide(list->prover.search)
               ? CURSOR_WIDE
               : CURSOR_ANY_LIST;
}

static bool open_cursor(nq_list *list, const char *cursor, cursor_fields *fields, cursor_kind *kind)
{
    *kind = list->in_order ? CURSOR_ORDERED : CURSOR_WIDE;
    if (nqi_cursor_open(fields, *kind, list->fingerprint, cursor))
        return true;
    if (!nqi_cursor_open(fields, *kind = CURSOR_ANY_LIST, list->fingerprint, cursor) &&
        !nqi_cursor_open(fields, *kind = CURSOR_DETOUR, list->fingerprint, cursor))
        return false;
    list->skip = nqi_cursor_get(fields, 64);
    list->in_order = nqi_cursor_get(fields, 1);
    return list->in_order ? list->g->n <= NQ_MAX_ORDERED_N : *kind != CURSOR_DETOUR;
}

static size_t search_bytes(const nq_problem *problem)
{
    return nqi_search_bytes(problem->n, is_empty(problem) ? 0 : problem->n);
}

static nq_error count_total(nq_list *list, size_t takers, const char *cursor)
{
    const nq_count_options options = {sizeof options, NQ_COUNT_COLOURS, .takers = takers,
                                      .cursor = cursor};
    return nq_count_start(&(nq_problem){.n = list->g->n}, &options, &list->leap.total);
}

static nq_error load_detour(nq_list *list, cursor_fields *fields, size_t takers)
{
    if ((list->leap.is_on_detour = nqi_cursor_get(fields, 1))) {
        list->leap.to_image = nqi_cursor_get(fields, 64);
        return NQ_OK;
    }
    char inner[NQ_CURSOR_SIZE];
    nqi_cursor_get_cursor(fields, inner);
    return nqi_leap_needs_total(&list->ordered, UINT64_MAX) ? count_total(list, takers, inner)
                                                            : NQ_BAD_CURSOR;
}

static nq_error start_leap(nq_list *list, const nq_list_options *o, cursor_fields *detour)
{
    nq_error error = detour ? load_detour(list, detour, o->takers) : NQ_OK;
    if (error || !o->takers)
        return error;
    if (!detour && nqi_leap_needs_total(&list->ordered, list->skip) &&
        (error = count_total(list, o->takers, NULL)))
        return error;
    return (list->leap.relay = nqi_relay_new(o->takers, 0)) ? NQ_OK : NQ_NO_MEMORY;
}

static nq_error start(nq_list *list, const nq_problem *problem, const nq_list_options *o)
{
    const bool unique = o->unique;
    const char *cursor = o->cursor;
    nq_error error = nqi_grid_new(problem, unique ? NQ_MAX_ORDERED_N : NQ_MAX_N, &list->g);
    if (error)
        return error;
    const grid *g = list->g;
    if (unique && !g->empty)
        return NQ_BAD_ARGUMENT;
    list->fingerprint = scramble(g->fingerprint ^ unique);
    list->in_order = list->in_order && g->n <= NQ_MAX_ORDERED_N;
    search_aim aim = g->n > NQ_MAX_ORDERED_N ? AIM_PAGES : AIM_FIRST;
    cursor_fields fields;
    cursor_kind kind = CURSOR_ORDERED;
    if (cursor && (!open_cursor(list, cursor, &fields, &kind) || (unique && !list->in_order)))
        return NQ_BAD_CURSOR;

    if (nq_list_skip(list, o->offset) == NQ_REFUSED)
        return NQ_BAD_ARGUMENT;

    prover *p = &list->prover;
    bool proves = list->in_order && nqi_ordered_needs_prover(g);
    if ((proves && !(p->node = malloc(grid_bytes(g->n)))) ||
        ((proves || !list->in_order) &&
         !(p->search = malloc(nqi_search_bytes(g->n, g->empty ? 0 : g->open_rows)))))
        return NQ_NO_MEMORY;
    if (!list->in_order) {
        nqi_search_begin(p->search, g, aim, 0);
        return !cursor || (nqi_search_load(p->search, kind, &fields) && nqi_cursor_ended(&fields))
                   ? NQ_OK
                   : NQ_BAD_CURSOR;
    }
    p->root = g;
    list->hopeless = nqi_is_hopeless(g);
    nqi_ordered_init(&list->ordered, g, unique, p);
    if (list->hopeless)
        return NQ_OK;
    if (cursor && !nqi_ordered_load(&list->ordered, &fields))
        return NQ_BAD_CURSOR;
    error = start_leap(list, o, kind == CURSOR_DETOUR ? &fields : NULL);
    return error || !cursor || nqi_cursor_ended(&fields) ? error : NQ_BAD_CURSOR;
}

static nq_error make_list(const nq_problem *problem, bool in_order, const nq_list_options *options,
                          nq_list **list)
{
    if (!ARE_WHOLE(options) || options->takers > NQ_MAX_TAKERS || !list)
        return NQ_BAD_ARGUMENT;
    nq_list *made = calloc(1, sizeof *made);
    if (!made)
        return NQ_NO_MEMORY;
    made->in_order = in_order;
    nq_error error = start(made, problem, options);
    if (error)
        nq_list_free(made);
    else
        *list = made;
    return error;
}

nq_error nq_list_start(const nq_problem *problem, const nq_list_options *options, nq_list **list)
{
    return make_list(problem, true, options, list);
}

nq_error nq_list_any(const nq_problem *problem, nq_list **list)
{
    return make_list(problem, false, &(nq_list_options){.size = sizeof(nq_list_options)}, list);
}

uint64_t nq_list_skip(nq_list *list, uint64_t boards)
{
    return !list || boards >= NQ_REFUSED - list->skip
               ? NQ_REFUSED
               : (list->skip += boards) + list->leap.to_image;
}

static nq_status search_step(nq_list *list, const nq_kernel *kernel, effort *e, nq_page *page)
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

nq_status nq_list_step(nq_list *list, nq_workspace *workspace, uint64_t work, nq_page *page)
{
    if (!list || !workspace || !page || page->count > page->capacity ||
        (page->capacity && !page->columns))
        return NQ_MISUSED;
    if (list->hopeless)
        return NQ_DONE;
    if (!list->in_order)
        return search_step(list, workspace->kernel, &(effort){work, 0}, page);
    if (nqi_leap_step(&list->leap, &list->ordered, &list->skip, workspace, work))
        return NQ_PAUSED;
    return nqi_ordered_step(&list->ordered, workspace, work, &list->skip, page);
}

static void save_detour(const leap *l, cursor_fields *fields)
{
    nqi_cursor_put(fields, l->is_on_detour, 1);
    if (l->is_on_detour) {
        nqi_cursor_put(fields, l->to_image, 64);
    } else {
        char inner[NQ_CURSOR_SIZE];
        nq_count_cursor(l->total, inner);
        nqi_cursor_put_cursor(fields, inner);
    }
}

void nq_list_cursor(const nq_list *list, char cursor[NQ_CURSOR_SIZE])
{
    cursor_fields fields;
    cursor_kind kind = kind_of(list);
    nqi_cursor_begin(&fields, kind, cursor);
    if (kind == CURSOR_ANY_LIST || kind == CURSOR_DETOUR) {
        nqi_cursor_put(&fields, list->skip, 64);
        nqi_cursor_put(&fields, list->in_order, 1);
    }
    if (list->in_order)
        nqi_ordered_save(&list->ordered, &fields);
    else
        nqi_search_save(list->prover.search, kind, &fields);
    if (kind == CURSOR_DETOUR)
        save_detour(&list->leap, &fields);
    nqi_cursor_seal(&fields, list->fingerprint);
}

void nq_list_free(nq_list *list)
{
    if (!list)
        return;
    nq_count_free(list->leap.total);
    free(list->leap.relay);
    free(list->prover.search);
    free(list->prover.node);
    free(list->g);
    free(list);
}

/* Returns the bytes of the count with which a list finds a far offset, or 0 if it never counts. */
static size_t total_bytes(const nq_problem *problem, size_t takers)
{
    const bool may_count =
        is_empty(problem) && problem->n >= LEAST_COUNTED_N && problem->n <= MOST_COUNTED_N;
    return may_count ? nq_count_memory(problem, takers) : 0;
}

/* Even a list that is not shared may count, because its cursor may come from one that was. */
size_t nq_list_memory(const nq_problem *problem)
{
    if (!problem)
        return 0;
    return sizeof(nq_list) + 2 * grid_bytes(problem->n) + search_bytes(problem) +
           total_bytes(problem, 1);
}

size_t nq_sharing_memory(const nq_problem *problem, size_t takers)
{
    if (!problem || problem->n > NQ_MAX_ORDERED_N)
        return 0;
    return nqi_relay_bytes(takers, (size_t)problem->n * problem->n) + total_bytes(problem, takers) -
           total_bytes(problem, 1);
}
