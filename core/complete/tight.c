/* Searches a position with few free squares, by constraint propagation and lookahead.
 *
 * How it works: a "line" is a row or column without a given queen, and a "state" holds the squares
 * that each line has left. The "room" of a state is the number of those squares, summed over all
 * lines. Whenever a queen is placed, the kernel also places every queen that is then forced,
 * because its line has one square left. If some line has no square left, the state is a dead end.
 *
 * When nothing is forced, the search must choose a line to branch on. It looks ahead at the lines
 * with the fewest squares, and tries a queen on each of their squares. A square that leads to a
 * dead end at once is dropped, and the choice starts over. Otherwise the search takes the line
 * whose squares leave the least room, because that line promises the smallest subtrees.
 *
 * Each such branching is a "decision". A cursor names each decision's line and square, and a line's
 * squares are tried in order. So a cursor keeps its meaning even if a later release chooses other
 * lines, or prunes more. */
#include "complete/tight.h"

#include "kernel/kernel.h"

enum {
    INDEX_BITS = 10,        /* A cursor stores a row, a column or a depth in this many bits. */
    NO_NUMBER = UINT16_MAX, /* Each line numbers its squares from 0, and this means no square. */
    /* Placing a queen costs a fixed amount of work, plus some for each plane (a vector of bits)
     * that a state has. */
    WORK_PER_QUEEN = 20,
    WORK_PER_PLANE = 2,
    /* Halving or doubling any of the next three changes a search's time by a few percent. */
    MAX_LINES_WITHOUT_LOOKAHEAD = 16, /* Up to this many open lines, lookahead does not pay. */
    MAX_LINES_TRIED = 32,             /* One lookahead compares at most this many lines. */
    ROOM_PER_DOUBLING = 32, /* We guess that this much more room doubles the size of a subtree. */
};

/* This gathers what the functions below need during one step of a search. */
typedef struct {
    tight_search *search;
    const line_tables *tables;
    const nq_kernel *kernel;
    effort *effort;
} context;

/* Places a queen and all that it forces. Returns the room that is left, or 0 at a dead end. */
static unsigned place(const context *c, const line_state *from, line_state *to, unsigned square)
{
    propagation result = c->kernel->propagate(c->tables, from, to, square);
    c->effort->spent +=
        (uint64_t)result.queens * (WORK_PER_QUEEN + WORK_PER_PLANE * c->tables->planes);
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

/* Returns how many lines have no queen yet. */
static unsigned count_open_lines(const line_tables *t, const line_state *state)
{
    unsigned open = 0;
    for (unsigned block = 0; block < t->blocks; block++)
        open += bit_count(~state->filled[block]);
    return open;
}

/* Lists the open lines with the fewest squares, and returns how many it listed. Some line must be
 * open. An open line has at least two squares, or its queen would have been forced. */
static size_t find_tightest(const context *c, const line_state *state,
                            uint16_t lines[MAX_LINES_TRIED])
{
    size_t count = 0;
    for (unsigned squares = 2; !count && squares <= MAX_OPEN_ROWS; squares++) {
        uint32_t in_block[MAX_LINE_BLOCKS];
        c->kernel->lines_with(c->tables, state, squares, in_block);
        for (unsigned block = 0; block < c->tables->blocks; block++)
            FOR_EACH_BIT (i, in_block[block])
                if (count < MAX_LINES_TRIED)
                    lines[count++] = (uint16_t)(block * BLOCK_LINES + i);
    }
    return count;
}

/* Guesses the relative size of the subtree under a queen that takes away `lost_room`. The size
 * halves with each ROOM_PER_DOUBLING, and falls in a straight line in between. It is computed in
 * fixed point, with 40 bits of fraction, so that all machines choose the same line. */
static uint64_t size_after_losing(unsigned lost_room)
{
    uint64_t between_powers = 2 * ROOM_PER_DOUBLING - lost_room % ROOM_PER_DOUBLING;
    return ((between_powers << 40) >> smaller(lost_room / ROOM_PER_DOUBLING, 63)) + 1;
}

/* This is what examining a state shows. After DROPPED_SQUARES, the state must be examined again. */
typedef enum { DEAD_END, AT_BOARD, MUST_BRANCH, DROPPED_SQUARES } finding;

/* Tries a queen on each square of these lines, and drops the squares that are a dead end at once.
 * Sets *best_line to the line whose subtrees have the smallest guessed size in all. Placing a queen
 * on the dummy square places only the forced queens, and measures the state's room. */
static finding look_ahead(const context *c, line_state *state, const uint16_t *lines, size_t count,
                          unsigned *best_line)
{
    const layout *l = &c->search->layout;
    finding found = MUST_BRANCH;
    line_state *scratch = state_at(l, l->open_rows + 1);
    unsigned room = place(c, state, state, dummy_square(l));
    uint64_t best = UINT64_MAX;
    for (const uint16_t *line = lines; line < lines + count; line++) {
        uint64_t size = 0;
        FOR_EACH_LEFT (number, c->tables, state, *line) {
            const unsigned square = member_of(c->tables, *line, number);
            const unsigned room_left = place(c, state, scratch, square);
            if (room_left) {
                size += size_after_losing(room - room_left);
                if (size >= best)
                    break;
            } else {
                drop_square(c->tables, state->planes, square);
                room = place(c, state, state, dummy_square(l));
                if (!room)
                    return DEAD_END;
                found = DROPPED_SQUARES;
            }
        }
        if (size < best) {
            best = size;
            *best_line = *line;
        }
    }
    return found;
}

/* Returns DEAD_END, AT_BOARD, or MUST_BRANCH with the line to branch on in *best_line. Each
 * iteration but the last drops a square, so the loop ends. */
static finding examine(const context *c, line_state *state, unsigned *best_line)
{
    finding found = DROPPED_SQUARES;
    while (found == DROPPED_SQUARES) {
        unsigned open = count_open_lines(c->tables, state);
        if (!open)
            return AT_BOARD;
        uint16_t lines[MAX_LINES_TRIED];
        size_t count = find_tightest(c, state, lines);
        *best_line = lines[0];
        if (open <= MAX_LINES_WITHOUT_LOOKAHEAD || count == 1)
            return MUST_BRANCH;
        found = look_ahead(c, state, lines, count, best_line);
    }
    return found;
}

/* Adds a decision to the path. The decision has no queen yet: advance() places the first. */
static void decide_on(const context *c, unsigned line)
{
    tight_search *s = c->search;
    decision *d = &s->path[s->depth];
    *d = (decision){(uint16_t)line, .number = NO_NUMBER};
    FOR_EACH_LEFT (number, c->tables, state_at(&s->layout, s->depth), line)
        d->choices++;
    s->depth++;
}

/* Moves the last decision's queen to its next square that is not a dead end at once. If there is
 * none, it backtracks to the decision before. */
static void advance(const context *c)
{
    tight_search *s = c->search;
    while (s->depth) {
        decision *d = &s->path[s->depth - 1];
        line_state *state = state_at(&s->layout, s->depth - 1);
        if (d->number != NO_NUMBER) { /* The queen's present square has been searched. */
            drop_square(c->tables, state->planes, member_of(c->tables, d->line, d->number));
            d->done++;
        }
        if (d->done == d->choices) {
            s->depth--;
            continue;
        }
        unsigned number = next_number(c->tables, state, d->line, 0);
        const unsigned skip = s->seed ? random_below(&s->seed, d->choices - d->done) : 0;
        for (unsigned i = 0; i < skip; i++)
            number = next_number(c->tables, state, d->line, number + 1);
        d->number = (uint16_t)number;
        if (place(c, state, state_at(&s->layout, s->depth), member_of(c->tables, d->line, number)))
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
    /* Place the queens that are forced from the start. They may already show a dead end. */
    s->ended = g->open_rows &&
               !nqi_scalar.propagate(&s->layout.tables, root, root, dummy_square(&s->layout)).room;
    return true;
}

nq_status nqi_tight_next(tight_search *s, const nq_kernel *kernel, effort *e)
{
    const context c = {s, &s->layout.tables, kernel, e};
    while (!s->ended) {
        unsigned line;
        finding found = examine(&c, state_at(&s->layout, s->depth), &line);
        if (found == AT_BOARD)
            return NQ_FULL;
        if (found == MUST_BRANCH)
            decide_on(&c, line);
        advance(&c);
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
    advance(&(context){s, &s->layout.tables, kernel, e});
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

/* Makes a stored decision again. If `axis` is ROWS, then `line` is a row, and its queen stood in
 * the column `crossing`; otherwise it is the other way round. The line's squares before the queen's
 * have been searched, so they are dropped.
 *
 * Returns false if the queen's square turns out to be a dead end. The search has then moved on to
 * what follows that square, and the rest of the stored path does not apply. */
static bool replay(const context *c, unsigned axis, unsigned line, unsigned crossing)
{
    tight_search *s = c->search;
    const unsigned depth = s->depth;
    line_state *state = state_at(&s->layout, depth);
    const bool is_dead = examine(c, state, &(unsigned){0}) == DEAD_END;
    decision d = {(uint16_t)line, .number = NO_NUMBER};
    bool has_square = false;
    FOR_EACH_LEFT (number, c->tables, state, line) {
        const unsigned square = member_of(c->tables, line, number);
        const unsigned at = c->tables->squares[square].at[!axis];
        d.choices++;
        has_square = has_square || at == crossing;
        if (at < crossing) {
            drop_square(c->tables, state->planes, square);
            d.done++;
        }
    }
    if (!is_dead && d.done == 0 && d.choices == 1) /* The line has its queen already. */
        return has_square;
    if (!is_dead)
        s->path[s->depth++] = d;
    advance(c);
    return has_square && s->depth > depth && s->path[depth].done == d.done;
}

bool nqi_tight_load(tight_search *s, cursor_fields *fields)
{
    const context c = {s, &s->layout.tables, nq_kernel_at(0), &(effort){0}};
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
        if (index >= s->layout.n || s->layout.line_at[axis][index] == NO_LINE)
            return false;
        on_path = on_path && replay(&c, axis, s->layout.line_at[axis][index], crossing);
    }
    return true;
}
