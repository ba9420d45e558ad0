/* Finds boards by backtracking, and restarts in another order when it is stuck.
 *
 * How it works: a "line" here is a row or a column, and it is "open" while it has no queen. The
 * search always fills the open line with the fewest free squares, and tries those squares in a
 * shuffled order. That nearly always reaches a board with little backtracking, but an unlucky
 * shuffle can be stuck for longer than anyone would wait. So the search makes "attempts". An
 * attempt that meets too many dead ends before its first board is abandoned for the next attempt,
 * which has another shuffle and, in time, a larger allowance of dead ends. The search "commits" to
 * the first attempt that reaches a board, and follows it to its end. So it gives every board once.
 *
 * Now and then a first board has no others near it in the tree, and finding the second would take
 * very long. An empty board has plenty of good attempts to choose from, so there the caller can ask
 * for a "trial": an attempt must find TRIAL_BOARDS boards within its allowance, without giving them
 * to the caller. Only then does the search commit to that attempt, and run it again from its start.
 *
 * Stored cursors name an attempt and a path within it, so no choice made here may change. */
#include "complete/restarting.h"

#include <string.h>

enum {
    /* These are the sizes of a cursor's fields. INDEX_BITS hold any number up to NQ_MAX_N. */
    ATTEMPT_BITS = 8,
    DEAD_END_BITS = 48,
    INDEX_BITS = 10,
    LAST_ATTEMPT = 64, /* This attempt is never abandoned. */
    TRIAL_BOARDS = 1000,
    DEAD_ENDS_PER_TRIAL_BOARD = 100, /* Each board of a trial adds this many to the allowance. */
    WORK_PER_OPEN_ROW = 12, /* Making or taking back a move costs this much for each open row. */
};

_Static_assert(NQ_MAX_N < 1 << INDEX_BITS && TRIAL_BOARDS < 1 << INDEX_BITS,
               "a cursor's fields must hold any row, and the boards of a trial");

/* Returns whether a queen may go on the square, whose row and column must be open. Using & rather
 * than && spares the hot loops two branches that are hard to predict. */
static inline bool is_free(const restarting_search *s, unsigned row, unsigned col)
{
    return grid_is_free(s->g, row, col) & s->sum_open[row + col] &
           s->difference_open[NQ_MAX_N + row - col];
}

/* Fills in s->free_squares, before the first move. On an empty board every square is free. */
static void count_free_squares(restarting_search *s)
{
    const grid *g = s->g;
    for (unsigned i = 0; i < s->open; i++)
        for (unsigned axis = ROWS; axis <= COLUMNS; axis++)
            s->free_squares[axis][s->lines[axis][i]] = (int16_t)(g->empty ? g->n : 0);
    for (unsigned i = 0; i < s->open && !g->empty; i++) {
        unsigned row = s->lines[ROWS][i];
        for (unsigned w = 0; w < g->words; w++) {
            for (uint64_t rest = grid_row(g, row)[w]; rest; rest &= rest - 1) {
                s->free_squares[ROWS][row]++;
                s->free_squares[COLUMNS][w * 64 + lowest_index(rest)]++;
            }
        }
    }
}

static void swap(uint16_t *items, unsigned a, unsigned b)
{
    uint16_t kept = items[a];
    items[a] = items[b];
    items[b] = kept;
}

/* Takes back all moves, and shuffles the lines in the order that belongs to this attempt. */
static void begin_attempt(restarting_search *s, unsigned attempt)
{
    const grid *g = s->g;
    *s = (restarting_search){g, s->seed, s->needs_trial, .attempt = attempt};
    memset(s->sum_open, true, sizeof s->sum_open);
    memset(s->difference_open, true, sizeof s->difference_open);
    memset(&s->column_open[NQ_MAX_N], true, g->n);
    memcpy(s->columns, g->given, sizeof s->columns);
    for (unsigned row = 0; row < g->n; row++) {
        if (g->given[row] == OPEN_ROW)
            s->lines[ROWS][s->open++] = (uint16_t)row;
        else
            s->column_open[NQ_MAX_N + g->given[row]] = false;
    }
    unsigned count = 0;
    for (unsigned col = 0; col < g->n; col++)
        if (s->column_open[NQ_MAX_N + col])
            s->lines[COLUMNS][count++] = (uint16_t)col;

    /* Shuffle the open rows and the open columns, by the method of Fisher and Yates. */
    uint64_t state = scramble(attempt + s->seed);
    for (unsigned i = 1; i < s->open; i++)
        for (int axis = ROWS; axis <= COLUMNS; axis++)
            swap(s->lines[axis], i, random_below(&state, i + 1));
    count_free_squares(s);
}

/* For each free square that a queen at (row, col) attacks, this adds `change` to the counts of that
 * square's open row and column. `change` is -1 to place the queen, and +1 to take it back. This is
 * the search's hot loop, so it multiplies by is_free instead of branching on it. */
static void update_free_squares(restarting_search *s, unsigned row, unsigned col, int change)
{
    int16_t *in_row = s->free_squares[ROWS];
    int16_t *in_column = s->free_squares[COLUMNS];
    for (unsigned i = 0; i < s->open; i++) {
        const unsigned other_row = s->lines[ROWS][i];
        const unsigned other_col = s->lines[COLUMNS][i];
        in_row[other_row] = (int16_t)(in_row[other_row] + change * is_free(s, other_row, col));
        in_column[other_col] =
            (int16_t)(in_column[other_col] + change * is_free(s, row, other_col));
        const unsigned diagonals[] = {col + other_row - row, col + row - other_row};
        for (int d = 0; d < 2; d++) {
            const unsigned hit_col = diagonals[d];
            if (s->column_open[NQ_MAX_N + hit_col] && is_free(s, other_row, hit_col)) {
                in_row[other_row] = (int16_t)(in_row[other_row] + change);
                in_column[hit_col] = (int16_t)(in_column[hit_col] + change);
            }
        }
    }
}

static void set_diagonals_open(restarting_search *s, unsigned row, unsigned col, bool open)
{
    s->sum_open[row + col] = s->difference_open[NQ_MAX_N + row - col] = open;
}

/* Makes a move. Its row and its column are swapped to just past the open lines. */
static void place(restarting_search *s, move m)
{
    s->open--;
    swap(s->lines[ROWS], m.at[ROWS], s->open);
    swap(s->lines[COLUMNS], m.at[COLUMNS], s->open);
    unsigned row = s->lines[ROWS][s->open], col = s->lines[COLUMNS][s->open];
    s->columns[row] = (uint16_t)col;
    s->column_open[NQ_MAX_N + col] = false;
    update_free_squares(s, row, col, -1);
    set_diagonals_open(s, row, col, false);
    s->moves[s->depth++] = m;
    s->tried = 0;
}

/* Undoes the last move, so that the search goes on with the next square of that move's line. */
static void take_back(restarting_search *s)
{
    move m = s->moves[--s->depth];
    unsigned row = s->lines[ROWS][s->open], col = s->lines[COLUMNS][s->open];
    set_diagonals_open(s, row, col, true);
    update_free_squares(s, row, col, +1);
    s->column_open[NQ_MAX_N + col] = true;
    swap(s->lines[ROWS], m.at[ROWS], s->open);
    swap(s->lines[COLUMNS], m.at[COLUMNS], s->open);
    s->open++;
    s->tried = m.at[!m.axis] + 1U;
}

/* Picks the open line with the fewest free squares, and sets *m to its first free square that has
 * not been tried. Returns false if there is none. Ties go to rows, and then to the line that stands
 * first in `lines`. A line's rank packs its count, its axis and its index into one number, from the
 * highest bits down, so the lowest rank wins. */
static bool next_move(const restarting_search *s, move *m)
{
    enum { AXIS_SHIFT = INDEX_BITS, COUNT_SHIFT = AXIS_SHIFT + 1 };
    uint32_t best = UINT32_MAX;
    for (unsigned i = 0; i < s->open; i++) {
        for (unsigned axis = ROWS; axis <= COLUMNS; axis++) {
            uint32_t squares = (uint32_t)s->free_squares[axis][s->lines[axis][i]];
            uint32_t rank = squares << COUNT_SHIFT | axis << AXIS_SHIFT | i;
            best = rank < best ? rank : best;
        }
    }
    m->axis = best >> AXIS_SHIFT & 1;
    m->at[m->axis] = (uint16_t)(best & bits_below(INDEX_BITS));
    const uint32_t fewest_squares = best >> COUNT_SHIFT;
    for (unsigned i = s->tried; fewest_squares > 0 && i < s->open; i++) {
        m->at[!m->axis] = (uint16_t)i;
        if (is_free(s, s->lines[ROWS][m->at[ROWS]], s->lines[COLUMNS][m->at[COLUMNS]]))
            return true;
    }
    return false;
}

/* Returns whether the attempt has used up its allowance of dead ends. The allowance starts at
 * 1000 + rows^2 / 50, because that many dead ends cost about as much as a restart. It grows with
 * each board of a trial, and doubles with every second attempt. */
static bool should_restart(const restarting_search *s)
{
    uint64_t rows = s->open + s->depth;
    uint64_t allowance =
        1000 + rows * rows / 50 + (uint64_t)s->trial_boards * DEAD_ENDS_PER_TRIAL_BOARD;
    return !s->committed && s->attempt < LAST_ATTEMPT &&
           s->dead_ends > allowance << (s->attempt / 2);
}

/* The attempt has passed its trial, so the search commits to it, and runs it again. */
static void end_trial(restarting_search *s)
{
    begin_attempt(s, s->attempt);
    s->committed = true;
}

void nqi_restarting_begin(restarting_search *s, const grid *g, bool needs_trial, uint64_t seed)
{
    s->g = g;
    s->needs_trial = needs_trial;
    s->seed = seed;
    begin_attempt(s, 0);
}

nq_status nqi_restarting_next(restarting_search *s, effort *e)
{
    do {
        move m = {0};
        e->spent += (uint64_t)(s->open + 1) * WORK_PER_OPEN_ROW;
        bool at_board = s->open == 0 && s->tried == 0;
        if (at_board && s->needs_trial && !s->committed) {
            nqi_restarting_pass(s);
            s->trial_boards++;
            if (s->trial_boards >= TRIAL_BOARDS)
                end_trial(s);
        } else if (at_board) {
            s->committed = true;
            return NQ_FULL;
        } else if (next_move(s, &m)) {
            place(s, m);
        } else if (s->depth == 0) {
            if (!s->trial_boards)
                return NQ_DONE;
            end_trial(s); /* The trial has seen every board, and they are still to be given. */
        } else if (should_restart(s)) {
            begin_attempt(s, s->attempt + 1);
            e->spent += (uint64_t)s->g->n * s->g->n;
        } else {
            take_back(s);
            if (!s->committed)
                s->dead_ends++;
        }
    } while (has_effort(e));
    return NQ_PAUSED;
}

void nqi_restarting_pass(restarting_search *s)
{
    s->tried = 1;
}

/* Returns how many bits a cursor uses for a move's square, if the move had `open` squares to choose
 * from. */
static unsigned choice_bits(unsigned open, bool packed)
{
    return packed && open <= 1U << (INDEX_BITS - 1) ? INDEX_BITS - 1 : INDEX_BITS;
}

void nqi_restarting_save(const restarting_search *s, bool packed, cursor_fields *fields)
{
    nqi_cursor_put(fields, s->attempt, ATTEMPT_BITS);
    nqi_cursor_put(fields, s->dead_ends, DEAD_END_BITS);
    nqi_cursor_put(fields, s->trial_boards, INDEX_BITS);
    nqi_cursor_put(fields, s->committed, 1);
    nqi_cursor_put(fields, s->depth, INDEX_BITS);
    for (unsigned i = 0; i < s->depth; i++)
        nqi_cursor_put(fields, s->moves[i].at[!s->moves[i].axis],
                       choice_bits(s->g->open_rows - i, packed));
    nqi_cursor_put(fields, s->tried, INDEX_BITS);
}

/* A cursor holds only the place of each move's square within its line. Making the moves again shows
 * which line each move fills. */
bool nqi_restarting_load(restarting_search *s, bool packed, cursor_fields *fields)
{
    begin_attempt(s, (unsigned)nqi_cursor_get(fields, ATTEMPT_BITS));
    s->dead_ends = nqi_cursor_get(fields, DEAD_END_BITS);
    s->trial_boards = (unsigned)nqi_cursor_get(fields, INDEX_BITS);
    s->committed = nqi_cursor_get(fields, 1);
    for (uint64_t depth = nqi_cursor_get(fields, INDEX_BITS); depth; depth--) {
        move m = {0};
        s->tried = (unsigned)nqi_cursor_get(fields, choice_bits(s->open, packed));
        if (!next_move(s, &m) || m.at[!m.axis] != s->tried)
            return false;
        place(s, m);
    }
    s->tried = (unsigned)nqi_cursor_get(fields, INDEX_BITS);
    return true;
}
