/* Builds a position's tables for the tight search, in three steps. It numbers the lines, which are
 * the open rows and columns. It numbers their free squares. Then it works out, for each square, the
 * mask of the squares that a queen there leaves free. kernel/propagate.h defines these tables, and
 * their lanes, blocks and planes. */
#include "complete/tables.h"

#include <string.h>

#include "board/clashes.h"

/* The tight search refuses a position whose tables are larger than this. A stored cursor may be for
 * any position that was ever accepted, so this limit may only grow. */
enum { MAX_LAYOUT_BYTES = 4 << 20 };

_Static_assert(MAX_LAYOUT_BYTES / sizeof(line_plane) <= UINT16_MAX + 1,
               "a square's index must fit 16 bits");

static size_t divide_up(size_t count, size_t unit)
{
    return (count + unit - 1) / unit;
}

/* Returns the size of a layout's memory. After some bytes for alignment come the states, then
 * line_tables' arrays `keeps`, `members` and `squares`, and last a link for each square, which only
 * make_keeps uses. The 1 that is added to `squares` is the dummy square. */
static size_t bytes_for(size_t open_rows, size_t squares, size_t planes)
{
    return alignof(line_plane) +
           (open_rows + SPARE_STATES) * (sizeof(line_state) + planes * sizeof(line_plane)) +
           (squares + 1) * (planes * sizeof(line_plane) + sizeof(line_square) + sizeof(uint16_t)) +
           planes * sizeof(line_plane) * LANE_SQUARES;
}

size_t nqi_layout_bytes(size_t open_rows)
{
    size_t planes = divide_up(2 * open_rows, BLOCK_LINES) * divide_up(open_rows, LANE_SQUARES);
    return smaller(bytes_for(open_rows, open_rows * open_rows, planes), MAX_LAYOUT_BYTES);
}

/* Gives each line its index, and each block its planes. The lines that need the most planes come
 * first. Returns how many free squares the open rows have. */
static size_t number_lines(layout *l, const grid *g)
{
    uint16_t lengths[2][NQ_MAX_N];
    size_t squares = 0, lines = 0;
    for (unsigned axis = ROWS; axis <= COLUMNS; axis++) {
        memset(lengths[axis], 0, g->n * sizeof **lengths);
        memset(l->line_at[axis], 0, g->n * sizeof **l->line_at);
    }
    for (unsigned row = 0; row < g->n; row++) {
        if (g->given[row] != OPEN_ROW) {
            l->line_at[ROWS][row] = l->line_at[COLUMNS][g->given[row]] = NO_LINE;
            continue;
        }
        FOR_EACH_FREE (col, g, row) {
            lengths[ROWS][row]++;
            lengths[COLUMNS][col]++;
            squares++;
        }
    }
    line_tables *t = &l->tables;
    *t = (line_tables){0};
    for (size_t planes = divide_up(l->open_rows, LANE_SQUARES); planes; planes--) {
        for (unsigned i = 0; i < 2 * g->n; i++) {
            /* The order is row 0, column 0, row 1, column 1, and so on. */
            uint16_t *line = &l->line_at[i % 2][i / 2];
            const size_t length = larger(lengths[i % 2][i / 2], 1);
            if (*line == NO_LINE || divide_up(length, LANE_SQUARES) != planes)
                continue;
            if (lines % BLOCK_LINES == 0) { /* A block has the planes that its first line needs. */
                t->planes += (unsigned)planes;
                t->first_plane[++t->blocks] = (uint16_t)t->planes;
            }
            *line = (uint16_t)lines++;
        }
    }
    return squares;
}

/* Sets the square's two bits: the one in its row, and the one in its column. */
static void add_square(const line_tables *t, line_plane *planes, size_t square)
{
    for (unsigned axis = ROWS; axis <= COLUMNS; axis++) {
        const unsigned line = t->squares[square].lines[axis];
        const unsigned number = t->squares[square].numbers[axis];
        planes[plane_of(t, line, number)].lanes[line % BLOCK_LINES] |=
            (uint16_t)bit(number % LANE_SQUARES);
    }
}

/* Gives each free square its index in t->squares, and its number within each of its two lines. Puts
 * all the squares in the state that the search starts from. */
static void number_squares(layout *l, const grid *g)
{
    line_tables *t = &l->tables;
    line_state *root = memset(state_at(l, 0), 0, l->state_bytes);
    uint16_t lengths[2 * MAX_OPEN_ROWS] = {0}, count = 0;
    for (unsigned row = 0; row < g->n; row++) {
        if (g->given[row] != OPEN_ROW)
            continue;
        FOR_EACH_FREE (col, g, row) {
            line_square *s = &t->squares[count];
            *s = (line_square){{(uint16_t)row, (uint16_t)col},
                               .lines = {l->line_at[ROWS][row], l->line_at[COLUMNS][col]}};
            for (unsigned axis = ROWS; axis <= COLUMNS; axis++) {
                const unsigned line = s->lines[axis];
                const unsigned number = lengths[line]++;
                s->numbers[axis] = (uint16_t)number;
                t->members[plane_of(t, line, number)][line % BLOCK_LINES][number % LANE_SQUARES] =
                    count;
            }
            add_square(t, root->planes, count++);
        }
    }
    /* The lines that only pad the last block look filled, with one square each. */
    for (unsigned line = 2 * l->open_rows; line % BLOCK_LINES; line++) {
        root->planes[plane_of(t, line, 0)].lanes[line % BLOCK_LINES] = 1;
        root->filled[line / BLOCK_LINES] |= bit(line % BLOCK_LINES);
    }
}

/* ANDs each of `count` planes with the same plane of `kept`. */
static void keep_only(line_plane *restrict planes, const line_plane *restrict kept, unsigned count)
{
    for (unsigned p = 0; p < count; p++)
        for (unsigned i = 0; i < BLOCK_LINES; i++)
            planes[p].lanes[i] &= kept[p].lanes[i];
}

/* Makes each square's mask, which holds the squares that stay if a queen is placed there: that
 * square itself, and all that share no row, column or diagonal with it.
 *
 * For each of the four directions, the squares that attack each other in that direction are first
 * linked into a chain, through `next`. `others` is then set to all squares but those of one chain,
 * and is ANDed into the mask of each square of that chain. */
static void make_keeps(const layout *l, uint16_t *next)
{
    const line_tables *t = &l->tables;
    const uint16_t end = (uint16_t)l->square_count; /* This index also marks a chain's end. */
    line_plane *others = state_at(l, 1)->planes;
    memset(t->keeps, 0xff, (end + 1UL) * t->planes * sizeof *t->keeps);
    for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
        uint16_t first[2 * NQ_MAX_N];
        for (unsigned i = 0; i < 2 * l->n; i++)
            first[i] = end;
        for (uint16_t s = 0; s < end; s++) {
            nq_queen queen = {t->squares[s].at[ROWS], t->squares[s].at[COLUMNS]};
            uint16_t *head = &first[line_of(queen, direction, l->n)];
            next[s] = *head;
            *head = s;
        }
        for (unsigned i = 0; i < 2 * l->n; i++) {
            /* A chain of fewer than two squares rules nothing out. */
            if (first[i] == end || next[first[i]] == end)
                continue;
            memset(others, 0xff, t->planes * sizeof *others);
            for (size_t s = first[i]; s != end; s = next[s])
                drop_square(t, others, (unsigned)s);
            for (size_t s = first[i]; s != end; s = next[s])
                keep_only(&t->keeps[s * t->planes], others, t->planes);
        }
    }
    for (size_t s = 0; s < end; s++)
        add_square(t, &t->keeps[s * t->planes], s);
}

bool nqi_lay_out(layout *l, const grid *g, unsigned char *memory)
{
    line_tables *t = &l->tables;
    l->n = g->n;
    l->open_rows = g->open_rows;
    if (g->open_rows > MAX_OPEN_ROWS)
        return false;
    size_t squares = number_lines(l, g);
    if (bytes_for(g->open_rows, squares, t->planes) > MAX_LAYOUT_BYTES)
        return false;
    l->square_count = (unsigned)squares;
    l->state_bytes = sizeof(line_state) + t->planes * sizeof(line_plane);
    /* The states start at the first address that is aligned for a plane. */
    l->states = memory + -(uintptr_t)memory % alignof(line_plane);
    t->keeps = (line_plane *)state_at(l, g->open_rows + SPARE_STATES);
    t->members = (void *)&t->keeps[(squares + 1) * t->planes];
    t->squares = (line_square *)&t->members[t->planes];
    t->squares[dummy_square(l)] = (line_square){.lines = {SPARE_LINE, SPARE_LINE}};
    number_squares(l, g);
    make_keeps(l, (uint16_t *)&t->squares[squares + 1]);
    return true;
}
