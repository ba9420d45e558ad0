/* Searches a tight position, by constraint propagation and lookahead.
 *
 * How it works: a "line" is an open row or column, and a "state" holds the squares that each line
 * has left. The "room" of a state is the number of those squares, over all lines. Whenever a queen
 * is placed, the kernel also places every queen that is then forced, because its line has one
 * square left. If some line has no square left, the state is a dead end.
 *
 * When nothing is forced, the search must choose a line to branch on. It looks ahead at the lines
 * with the fewest squares, and tries a queen on each of their squares. A square that leads to a
 * dead end at once is dropped, and the choice starts over. Otherwise the search takes the line
 * whose squares leave the least room, because that line promises the smallest subtrees.
 *
 * A cursor names each decision's line and square, and a line's squares are tried in order. So a
 * cursor keeps its meaning even if a later release chooses other lines, or prunes more. */
#include "complete/tight.h"

#include "kernel/kernel.h"

enum {
    INDEX_BITS = 10,
    NO_NUMBER = UINT16_MAX,
    WORK_PER_QUEEN = 20,
    WORK_PER_PLANE = 2,
    /* Halving or doubling any of these three changes a search's time by a few percent. */
    LINES_WITHOUT_LOOKING = 16, /* Up to this many open lines, lookahead does not pay. */
    MOST_LINES_TRIED = 32,
    ROOM_PER_DOUBLING = 32, /* This much more room is taken to double the size of a subtree. */
};

/* This gathers what the functions below need during one step of a search. */
typedef struct {
    tight_search *search;
    const line_tables *tables;
    const nq_kernel *kernel;
    effort *effort;
} walk;

/* Places a queen and all that it forces. Returns the room that is left, or 0 at a dead end. */
static unsigned place(const walk *w, const line_state *from, line_state *to, unsigned square)
{
    propagation result = w->kernel->propagate(w->tables, from, to, square);
    w->effort->spent +=
        (uint64_t)result.queens * (WORK_PER_QUEEN + WORK_PER_PLANE * w->tables->planes);
    return result.room;
}

/* Returns the number of the line's first remaining square from `number` on, or NO_NUMBER. */
static unsigned next_number(const line_tables *t, const line_state *state, unsigned line,
                            unsigned number)
{
    const unsigned end_plane = t->first_plane[line / BLOCK_LINES + 1];
    for (; plane_of(t, line, number) < end_plane; number += LANE_SQUARES - number % LANE_SQUARES) {
        const unsigned lane = state->planes[plane_of(t, line, number)].lanes[line % BLOCK_LINES];
        const unsigned rest = lane >> (number % LANE_SQUARES);
        if (rest)
            return number + lowest_index(rest);
    }
    return NO_NUMBER;
}

/* Runs its body with `number` at each square that the line has left. */
#define FOR_EACH_LEFT(number, t, state, line)                                                      \
    for (unsigned(number) = next_number(t, state, line, 0); (number) != NO_NUMBER;                 \
         (number) = next_number(t, state, line, (number) + 1))

static unsigned open_lines(const line_tables *t, const line_state *state)
{
    unsigned open = 0;
    for (unsigned block = 0; block < t->blocks; block++)
        open += bit_count(~state->filled[block]);
    return open;
}

/* Lists the open lines with the fewest squares, and returns how many it listed. Some line must be
 * open. An open line has at least two squares, or its queen would have been forced. */
static size_t find_tightest(const walk *w, const line_state *state,
                            uint16_t lines[MOST_LINES_TRIED])
{
    size_t count = 0;
    for (unsigned squares = 2; !count && squares <= MAX_OPEN_ROWS; squares++) {
        uint32_t in_block[MAX_LINE_BLOCKS];
        w->kernel->lines_with(w->tables, state, squares, in_block);
        for (unsigned block = 0; block < w->tables->blocks; block++)
            FOR_EACH_BIT (i, in_block[block])
                if (count < MOST_LINES_TRIED)
                    lines[count++] = (uint16_t)(block * BLOCK_LINES + i);
    }
    return count;
}

/* Guesses the relative size of the subtree under a queen that costs so much room. The size halves
 * with each ROOM_PER_DOUBLING, and falls in a straight line in between. It is computed in fixed
 * point, with 40 bits of fraction, so that all machines choose the same line. */
static uint64_t size_after_losing(unsigned room)
{
    uint64_t between_powers = 2 * ROOM_PER_DOUBLING - room % ROOM_PER_DOUBLING;
    return ((between_powers << 40) >> smaller(room / ROOM_PER_DOUBLING, 63)) + 1;
}

/* THINNED means that squares were dropped from the state, so it must be examined again. */
typedef enum { DEAD_END, AT_BOARD, BRANCHES, THINNED } finding;

/* Tries the squares of these lines, drops those that fail, and picks the line to branch on. */
static finding look_ahead(const walk *w, line_state *state, const uint16_t *lines, size_t count,
                          unsigned *best_line)
{
    const layout *l = &w->search->layout;
    finding found = BRANCHES;
    line_state *scratch = state_at(l, l->open_rows + 1);
    unsigned room = place(w, state, state, dummy_square(l));
    uint64_t best = UINT64_MAX;
    for (const uint16_t *line = lines; line < lines + count; line++) {
        uint64_t size = 0;
        FOR_EACH_LEFT (number, w->tables, state, *line) {
            const unsigned square = member_of(w->tables, *line, number);
            const unsigned room_left = place(w, state, scratch, square);
            if (room_left) {
                size += size_after_losing(room - room_left);
                if (size >= best)
                    break;
            } else {
                drop_square(w->tables, state->planes, square);
                room = place(w, state, state, dummy_square(l));
                if (!room)
                    return DEAD_END;
                found = THINNED;
            }
        }
        if (size < best) {
            best = size;
            *best_line = *line;
        }
    }
    return found;
}

/* Returns DEAD_END, AT_BOARD, or BRANCHES with the line to branch on. Each round but the last drops
 * a square, so the loop ends. */
static finding examine(const walk *w, line_state *state, unsigned *best_line)
{
    finding found = THINNED;
    while (found == THINNED) {
        unsigned open = open_lines(w->tables, state);
        if (!open)
            return AT_BOARD;
        uint16_t lines[MOST_LINES_TRIED];
        size_t count = find_tightest(w, state, lines);
        *best_line = lines[0];
        if (open <= LINES_WITHOUT_LOOKING || count == 1)
            return BRANCHES;
        found = look_ahead(w, state, lines, count, best_line);
    }
    return found;
}

/* Adds a decision to the path. It has no queen yet: advance places the first. */
static void decide_on(const walk *w, unsigned line)
{
    tight_search *s = w->search;
    decision *d = &s->path[s->depth];
    *d = (decision){(uint16_t)line, .number = NO_NUMBER};
    FOR_EACH_LEFT (number, w->tables, state_at(&s->layout, s->depth), line)
        d->choices++;
    s->depth++;
}

/* Moves the last decision's queen to its next square that is not a dead end at once. If there is
 * none, it backtracks to the decision before. */
static void advance(const walk *w)
{
    tight_search *s = w->search;
    while (s->depth) {
        decision *d = &s->path[s->depth - 1];
        line_state *state = state_at(&s->layout, s->depth - 1);
        if (d->number != NO_NUMBER) {
            drop_square(w->tables, state->planes, member_of(w->tables, d->line, d->number));
            d->done++;
        }
        if (d->done == d->choices) {
            s->depth--;
            continue;
        }
        unsigned number = next_number(w->tables, state, d->line, 0);
        const unsigned skip = s->seed ? random_below(&s->seed, d->choices - d->done) : 0;
        for (unsigned i = 0; i < skip; i++)
            number = next_number(w->tables, state, d->line, number + 1);
        d->number = (uint16_t)number;
        if (place(w, state, state_at(&s->layout, s->depth), member_of(w->tables, d->line, number)))
            return;
    }
    s->ended = true;
}

bool nqi_tight_begin(tight_search *s, const grid *g, unsigned char *memory, uint64_t seed)
{
    if (!nqi_lay_out(&s->layout, g, memory))
        return false;
    line_state *root = state_at(&s->layout, 0);
    s->seed = seed;
    s->depth = 0;
    s->ended = g->open_rows &&
               !nqi_scalar.propagate(&s->layout.tables, root, root, dummy_square(&s->layout)).room;
    return true;
}

nq_status nqi_tight_next(tight_search *s, const nq_kernel *kernel, effort *e)
{
    const walk w = {s, &s->layout.tables, kernel, e};
    while (!s->ended) {
        unsigned line;
        finding found = examine(&w, state_at(&s->layout, s->depth), &line);
        if (found == AT_BOARD)
            return NQ_FULL;
        if (found == BRANCHES)
            decide_on(&w, line);
        advance(&w);
        if (!has_effort(e) && !s->ended)
            return NQ_PAUSED;
    }
    return NQ_DONE;
}

void nqi_tight_board(const tight_search *s, uint16_t *columns)
{
    const line_tables *t = &s->layout.tables;
    const line_state *state = state_at(&s->layout, s->depth);
    for (unsigned line = 0; line < 2 * s->layout.open_rows; line++) {
        const line_square *queen = &t->squares[member_of(t, line, next_number(t, state, line, 0))];
        columns[queen->at[ROWS]] = queen->at[COLUMNS];
    }
}

void nqi_tight_pass(tight_search *s, const nq_kernel *kernel, effort *e)
{
    advance(&(walk){s, &s->layout.tables, kernel, e});
}

double nqi_tight_progress(const tight_search *s)
{
    double done = s->ended ? 1 : 0;
    for (unsigned i = s->depth; i-- > 0;)
        done = (s->path[i].done + done) / s->path[i].choices;
    return done;
}

void nqi_tight_save(const tight_search *s, cursor_fields *fields)
{
    const line_tables *t = &s->layout.tables;
    nqi_cursor_put(fields, s->ended, 1);
    nqi_cursor_put(fields, s->depth, INDEX_BITS);
    for (const decision *d = s->path; d < s->path + s->depth; d++) {
        const line_square *queen = &t->squares[member_of(t, d->line, d->number)];
        const unsigned axis = queen->lines[COLUMNS] == d->line ? COLUMNS : ROWS;
        nqi_cursor_put(fields, axis, 1);
        nqi_cursor_put(fields, queen->at[axis], INDEX_BITS);
        nqi_cursor_put(fields, queen->at[!axis], INDEX_BITS);
    }
}

/* Makes a stored decision again. Its queen stood where `line` crosses the column or row `crossing`,
 * and the line's earlier squares are done. Returns false if that queen leads to no board. The
 * search has then moved on to what follows, and the rest of the stored path does not apply. */
static bool replay(const walk *w, unsigned axis, unsigned line, unsigned crossing)
{
    tight_search *s = w->search;
    const unsigned depth = s->depth;
    line_state *state = state_at(&s->layout, depth);
    const bool is_dead = examine(w, state, &(unsigned){0}) == DEAD_END;
    decision d = {(uint16_t)line, .number = NO_NUMBER};
    bool has_square = false;
    FOR_EACH_LEFT (number, w->tables, state, line) {
        const unsigned square = member_of(w->tables, line, number);
        const unsigned at = w->tables->squares[square].at[!axis];
        d.choices++;
        has_square = has_square || at == crossing;
        if (at < crossing) {
            drop_square(w->tables, state->planes, square);
            d.done++;
        }
    }
    if (!is_dead && d.done == 0 && d.choices == 1) /* The line has its queen already. */
        return has_square;
    if (!is_dead)
        s->path[s->depth++] = d;
    advance(w);
    return has_square && s->depth > depth && s->path[depth].done == d.done;
}

bool nqi_tight_load(tight_search *s, cursor_fields *fields)
{
    const walk w = {s, &s->layout.tables, nq_kernel_at(0), &(effort){0}};
    if (nqi_cursor_get(fields, 1))
        s->ended = true;
    const uint64_t depth = nqi_cursor_get(fields, INDEX_BITS);
    if (depth > s->layout.open_rows)
        return false;
    bool on_path = !s->ended;
    for (uint64_t i = 0; i < depth; i++) {
        const unsigned axis = (unsigned)nqi_cursor_get(fields, 1);
        const unsigned index = (unsigned)nqi_cursor_get(fields, INDEX_BITS);
        const unsigned crossing = (unsigned)nqi_cursor_get(fields, INDEX_BITS);
        if (index >= s->layout.n || s->layout.line_of[axis][index] == NO_LINE)
            return false;
        on_path = on_path && replay(&w, axis, s->layout.line_of[axis][index], crossing);
    }
    return true;
}
