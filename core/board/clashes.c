/* Finds the pairs of queens that share a line.
 *
 * How it works: a million queens on one diagonal make half a trillion pairs, so the pairs are
 * counted without being visited. A queen makes a pair with each earlier queen on its line, so a
 * table counts the queens that each line has so far. To list the first few pairs, the queens of
 * each line are linked into a chain, in sorted order. The later queens that a queen attacks are
 * then those that follow it in its four chains. */
#include "board/clashes.h"

#include <stdlib.h>
#include <string.h>

#include "board/bits.h"

/* The scratch memory starts with a table that has an entry for each line of one direction. */
static size_t table_entries(unsigned n)
{
    return 2 * (size_t)n + 1;
}

/* The table is followed by a link for each queen and direction. Before the links are made, the sort
 * uses their memory for its second array of queens. */
size_t nq_clashes_memory(unsigned n, size_t count)
{
    return (table_entries(n) + DIRECTIONS * count) * sizeof(uint32_t);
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

/* Sorts by row or by column. A counting sort is stable: queens on one line keep their order. */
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

/* Sorts the queens by row and then by column, and drops repeats. Returns how many remain. */
static size_t sort_queens(unsigned n, nq_queen *queens, size_t count, uint32_t *table)
{
    size_t in_order = 1;
    while (in_order < count && is_before(queens[in_order - 1], queens[in_order]))
        in_order++;
    if (in_order >= count)
        return count;
    nq_queen *spare = (nq_queen *)&table[table_entries(n)];
    sort_by(BY_COLUMN, n, queens, spare, count, table);
    sort_by(BY_ROW, n, spare, queens, count, table);
    size_t distinct = 1;
    for (size_t i = 1; i < count; i++)
        if (is_before(queens[distinct - 1], queens[i]))
            queens[distinct++] = queens[i];
    return distinct;
}

/* A link is the index of the next queen on the line. Queen 0 is never a next queen, so the link 0
 * can mark the end of a chain. */
enum { END_OF_CHAIN = 0 };

/* Returns the number of pairs in one direction, and fills in `links` if there are any. The table
 * first counts each line's queens, and is then reused for the head of each line's chain. */
static uint64_t link_lines(unsigned direction, unsigned n, const nq_queen *queens, size_t count,
                           uint32_t *table, uint32_t *links)
{
    uint64_t pairs = 0;
    memset(table, 0, table_entries(n) * sizeof *table);
    for (size_t i = 0; i < count; i++)
        pairs += table[line_of(queens[i], direction, n)]++;
    if (!pairs)
        return 0;
    memset(table, END_OF_CHAIN, table_entries(n) * sizeof *table);
    for (size_t i = count; i-- > 0;) {
        uint32_t *head = &table[line_of(queens[i], direction, n)];
        links[i] = *head;
        *head = (uint32_t)i;
    }
    return pairs;
}

/* Returns the direction whose next queen comes first, or DIRECTIONS if all chains have ended. */
static unsigned earliest_chain(const uint32_t next[DIRECTIONS])
{
    unsigned earliest = DIRECTIONS;
    for (unsigned d = 0; d < DIRECTIONS; d++)
        if (next[d] != END_OF_CHAIN && (earliest == DIRECTIONS || next[d] < next[earliest]))
            earliest = d;
    return earliest;
}

/* Returns the number of pairs, and stores the first `capacity` of them. For each queen in turn, it
 * merges that queen's four chains, so that the pairs come out sorted. */
static uint64_t find_pairs(unsigned n, const nq_queen *queens, size_t count, nq_clash *clashes,
                           size_t capacity, uint32_t *table)
{
    uint64_t pairs = 0;
    const uint32_t *links[DIRECTIONS];
    for (unsigned d = 0; d < DIRECTIONS; d++) {
        uint32_t *links_here = &table[table_entries(n) + d * count];
        const uint64_t more = link_lines(d, n, queens, count, table, links_here);
        links[d] = more ? links_here : NULL;
        pairs += more;
    }
    const size_t wanted = smaller(pairs, capacity);
    size_t stored = 0;
    for (size_t i = 0; i < count && stored < wanted; i++) {
        uint32_t next[DIRECTIONS];
        for (unsigned d = 0; d < DIRECTIONS; d++)
            next[d] = links[d] ? links[d][i] : END_OF_CHAIN;
        for (unsigned d = earliest_chain(next); d < DIRECTIONS && stored < wanted;
             d = earliest_chain(next)) {
            clashes[stored++] = (nq_clash){queens[i], queens[next[d]], kind_of_line(d)};
            next[d] = links[d][next[d]];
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
    *count = sort_queens(n, queens, *count, table);
    *pairs = find_pairs(n, queens, *count, clashes, capacity, table);
    free(table);
    return NQ_OK;
}
