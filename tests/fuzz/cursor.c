/* Anyone can compute a checksum, so the input is tried both as a cursor's text and as the fields of
 * a well-sealed one. Whatever opens must give only true boards. */
#include "board/cursor.h"
#include "board/bits.h"
#include "board/grid.h"
#include "fuzz/fuzz.h"

static void try_list(const nq_problem *problem, const char *cursor)
{
    nq_list *list;
    if (nq_list_start(problem, LIST_OPTIONS(.cursor = cursor), &list))
        return;
    uint16_t columns[2 * 64];
    nq_page page = {columns, 2, 0};
    nq_list_step(list, workspace_at(0), 2000, &page);
    for (size_t i = 0; i < page.count; i++)
        assert(board_fits(&columns[i * problem->n], problem));
    nq_list_free(list);
}

static void try_count(const nq_problem *problem, const char *cursor)
{
    nq_count *count;
    if (nq_count_start(problem, COUNT_OPTIONS(.cursor = cursor), &count))
        return;
    if (problem->n <= 20 ||
        nq_count_method_of(count) != NQ_COUNT_COLOURS) /* Else a task is slow. */
        nq_count_step(count, workspace_at(0), 1);
    assert(nq_count_read(count).progress <= 1);
    nq_count_free(count);
}

static void try_heatmap(const nq_problem *problem, uint64_t cap, const char *cursor)
{
    nq_heatmap *map;
    if (nq_heatmap_start(problem,
                         &(nq_heatmap_options){sizeof(nq_heatmap_options), cap, .cursor = cursor},
                         &map))
        return;
    nq_heatmap_step(map, workspace_at(0), 2000);
    char *next = malloc(nq_heatmap_cursor_size(problem->n));
    nq_heatmap_cursor(map, next);
    free(next);
    nq_heatmap_free(map);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const nq_square queens[] = {{0, 0}, {1, 2}};
    if (size < 2 || size > 1200)
        return 0;
    const nq_problem problem = {3 + data[0] % 32, queens, .queen_count = data[1] / 4 % 3};
    char *text = strndup((const char *)data + 2, size - 2), sealed[NQ_CURSOR_SIZE];
    try_list(&problem, text);
    try_count(&problem, text);
    free(text);

    grid *g;
    if (nqi_grid_new(&problem, NQ_MAX_N, &g))
        abort();
    cursor_kind kind = data[1] % 4 + data[1] / 128 * 4 + data[0] / 128 * 4;
    bool counts = kind == CURSOR_HALVES || kind == CURSOR_COLOURS || kind == CURSOR_SEARCH;
    uint64_t cap = data[1] / 64 % 2 ? 1000 : 2;
    cursor_fields fields;
    nqi_cursor_begin(&fields, kind, sealed);
    for (size_t i = 2; i < size; i++)
        nqi_cursor_put(&fields, data[i], 6);
    nqi_cursor_seal(&fields,
                    scramble(g->fingerprint ^ (kind == CURSOR_HEATMAP ? scramble(cap) : counts)));
    free(g);
    if (kind == CURSOR_HEATMAP)
        try_heatmap(&problem, cap, sealed);
    else
        (counts ? try_count : try_list)(&problem, sealed);
    return 0;
}
