/* The pairs of queens that share a line, in time that follows the queens and not the pairs. */
#include "board/clashes.h"

#include <stdlib.h>
#include <string.h>

#include "board/bits.h"

/* A table with an entry for each line of one direction; then a word for each queen in each. */
size_t nq_clashes_memory(unsigned n, size_t count)
{
    return (2 * (size_t)n + 1 + DIRECTIONS * count) * sizeof(uint32_t);
}

static bool are_on_board(unsigned n, const nq_queen *queens, size_t count)
{
    if (n < 1 || n > NQ_MAX_RANDOM_N || count >= UINT32_MAX || (count && !queens))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!is_on_board(queens[i], n))
            return false;
    return true;
}

/* A counting sort, which keeps the order of queens on one line. */
static void sort_by(unsigned direction, unsigned n, const nq_queen *from, nq_queen *to,
                    size_t count, uint32_t *starts)
{
    memset(starts, 0, ((size_t)n + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++)
        starts[line_of(from[i], direction, n) + 1]++;
    for (unsigned line = 0; line < n; line++)
        starts[line + 1] += starts[line];
    for (size_t i = 0; i < count; i++)
        to[starts[line_of(from[i], direction, n)]++] = from[i];
}

static bool is_before(nq_queen a, nq_queen b)
{
    return a.row != b.row ? a.row < b.row : a.col < b.col;
}

/* Returns how many are distinct. */
static size_t sort(unsigned n, nq_queen *queens, size_t count, uint32_t *table)
{
    size_t distinct = 1;
    while (distinct < count && is_before(queens[distinct - 1], queens[distinct]))
        distinct++;
    if (distinct >= count)
        return count;
    nq_queen *spare = (nq_queen *)&table[2 * (size_t)n + 1];
    sort_by(BY_COLUMN, n, queens, spare, count, table);
    sort_by(BY_ROW, n, spare, queens, count, table);
    distinct = 1;
    for (size_t i = 1; i < count; i++)
        if (is_before(queens[distinct - 1], queens[i]))
            queens[distinct++] = queens[i];
    return distinct;
}

/* Returns the pairs in one direction. If there are any, links each queen to the next on its line. A
 * link of 0 is none, since no queen follows another to index 0. */
static uint64_t link_lines(unsigned direction, unsigned n, const nq_queen *queens, size_t count,
                           uint32_t *table, uint32_t *next)
{
    uint64_t pairs = 0;
    memset(table, 0, 2 * (size_t)n * sizeof *table);
    for (size_t i = 0; i < count; i++)
        pairs += table[line_of(queens[i], direction, n)]++;
    if (pairs)
        memset(table, 0, 2 * (size_t)n * sizeof *table);
    for (size_t i = pairs ? count : 0; i--;) {
        uint32_t *latest = &table[line_of(queens[i], direction, n)];
        next[i] = *latest;
        *latest = (uint32_t)i;
    }
    return pairs;
}

static uint64_t find(unsigned n, const nq_queen *queens, size_t count, nq_clash *clashes,
                     size_t capacity, uint32_t *table)
{
    uint64_t pairs = 0;
    const uint32_t *links[DIRECTIONS];
    for (unsigned d = 0; d < DIRECTIONS; d++) {
        uint32_t *next = &table[2 * (size_t)n + 1 + d * count];
        uint64_t more = link_lines(d, n, queens, count, table, next);
        links[d] = more ? next : NULL;
        pairs += more;
    }
    size_t wanted = smaller(pairs, capacity);
    for (size_t a = 0, stored = 0; stored < wanted; a++) {
        uint32_t heads[DIRECTIONS];
        for (unsigned d = 0; d < DIRECTIONS; d++)
            heads[d] = links[d] ? links[d][a] : 0;
        while (stored < wanted) { /* Merges the four chains. Less 1, the end of one sorts last. */
            unsigned first = 0;
            for (unsigned d = 1; d < DIRECTIONS; d++)
                first = heads[d] - 1 < heads[first] - 1 ? d : first;
            if (!heads[first])
                break;
            clashes[stored++] = (nq_clash){queens[a], queens[heads[first]], kind_of_line(first)};
            heads[first] = links[first][heads[first]];
        }
    }
    return pairs;
}

nq_error nq_find_clashes(unsigned n, nq_queen *queens, size_t *count, nq_clash *clashes,
                         size_t capacity, uint64_t *pairs)
{
    if (!count || !pairs || (capacity && !clashes) || !are_on_board(n, queens, *count))
        return NQ_BAD_ARGUMENT;
    uint32_t *table = malloc(nq_clashes_memory(n, *count));
    if (!table)
        return NQ_NO_MEMORY;
    *count = sort(n, queens, *count, table);
    *pairs = find(n, queens, *count, clashes, capacity, table);
    free(table);
    return NQ_OK;
}
