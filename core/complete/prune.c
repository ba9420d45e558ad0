/* Proves that a position has no board, by matching rows to columns or by a short search. */
#include "complete/prune.h"

#include <string.h>

/* This is a bipartite matching, which gives some of the rows a free column each. */
typedef struct {
    const grid *g;
    uint16_t owner[NQ_MAX_N];    /* For each owned column, this is the row that it is matched to. */
    uint64_t owned[ROW_WORDS];   /* These columns are matched to a row. */
    uint64_t visited[ROW_WORDS]; /* The search for the current row has tried these columns. */
} matching;

/* Finds a column for the row, and returns false if there is none. If all of the row's columns are
 * owned, it asks each owner in turn to move to another, along an augmenting path. */
static bool match_row(matching *m, unsigned row)
{
    const uint64_t *columns = grid_row(m->g, row);
    for (unsigned w = 0; w < m->g->words; w++) {
        if (columns[w] & ~m->owned[w]) {
            unsigned col = w * 64 + lowest_index(columns[w] & ~m->owned[w]);
            m->owned[w] |= word_bit(col);
            m->owner[col] = (uint16_t)row;
            return true;
        }
    }
    for (unsigned w = 0; w < m->g->words; w++) {
        while (columns[w] & ~m->visited[w]) {
            unsigned col = w * 64 + lowest_index(columns[w] & ~m->visited[w]);
            m->visited[w] |= word_bit(col);
            if (match_row(m, m->owner[col])) {
                m->owner[col] = (uint16_t)row;
                return true;
            }
        }
    }
    return false;
}

/* Returns whether each row can get a free column of its own. Where n rooks do not fit, n queens do
 * not either. Backtracking can take exponential time to see that rooks do not fit, but a matching
 * takes polynomial time. */
static bool rooks_fit(const grid *g)
{
    matching m = {.g = g};
    for (unsigned row = 0; row < g->n; row++) {
        memset(m.visited, 0, sizeof m.visited);
        if (!match_row(&m, row))
            return false;
    }
    return true;
}

bool nqi_is_hopeless(const grid *g)
{
    return g->clash || (!g->empty && !rooks_fit(g));
}

bool nqi_refute(const small_board *board, attacks taken, uint32_t rows, unsigned *budget)
{
    if (!rows)
        return false;
    unsigned next_row = 0;
    unsigned fewest = MAX_SMALL_N + 1;
    uint32_t reachable = 0;       /* At least one of the rows can take these columns. */
    uint32_t reachable_twice = 0; /* At least two can take these. */
    FOR_EACH_BIT (row, rows) {
        uint32_t squares = free_in_row(board, taken, row);
        reachable_twice |= reachable & squares;
        reachable |= squares;
        if (bit_count(squares) < fewest) {
            fewest = bit_count(squares);
            next_row = row;
        }
    }
    if (fewest == 0 || bit_count(reachable) < bit_count(rows))
        return true;

    /* A column that only one row can fill leaves that row no choice. If there is such a column, the
     * search goes on with that row instead. */
    const uint32_t forced = reachable & ~reachable_twice;
    const uint32_t first_forced = forced & -forced; /* This keeps only the lowest bit. */
    uint32_t choices = free_in_row(board, taken, next_row);
    FOR_EACH_BIT (row, forced ? rows : 0) {
        if (free_in_row(board, taken, row) & first_forced) {
            next_row = row;
            choices = first_forced;
        }
    }
    FOR_EACH_BIT (col, choices) {
        if (*budget == 0)
            return false;
        --*budget;
        if (!nqi_refute(board, with_queen(taken, next_row, col), rows & ~bit(next_row), budget))
            return false;
    }
    return true;
}
