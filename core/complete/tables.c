/* Lays a position out for the tight search, in three steps: it numbers the lines, numbers their
 * squares, and works out for each square the mask of what a queen there leaves free. */
#include "complete/tables.h"

#include <string.h>

#include "board/bits.h"
#include "board/clashes.h"

/* Stored cursors may need any position that fits, so this limit may only grow. */
enum { MAX_LAYOUT_BYTES = 4 << 20 };

_Static_assert(MAX_LAYOUT_BYTES / sizeof(line_plane) <= UINT16_MAX + 1,
               "a square's number must fit 16 bits");

/* Divides, and rounds up. */
static size_t units_for(size_t count, size_t unit)
{
    return (count + unit - 1) / unit;
}

/* The memory holds the states, and then line_tables' arrays `keeps`, `members` and `squares`. At
 * its end, make_keeps has a link for each square. */
static size_t bytes_for(size_t open_rows, size_t squares, size_t planes)
{
    return alignof(line_plane) +
           (open_rows + SPARE_STATES) * (sizeof(line_state) + planes * sizeof(line_plane)) +
           (squares + 1) * (planes * sizeof(line_plane) + sizeof(line_square) + sizeof(uint16_t)) +
           planes * sizeof(line_plane) * LANE_SQUARES;
}

size_t nqi_layout_bytes(unsigned open_rows)
{
    size_t rows = open_rows;
    size_t planes = units_for(2 * rows, BLOCK_LINES) * units_for(rows, LANE_SQUARES);
    return smaller(bytes_for(rows, rows * rows, planes), MAX_LAYOUT_BYTES);
}

/* Numbers the lines by the planes that they need, most first. Returns the number of squares. */
static size_t number_lines(layout *l, const grid *g)
{
    uint16_t lengths[2][NQ_MAX_N];
    size_t squares = 0, lines = 0;
    for (unsigned axis = ROWS; axis <= COLUMNS; axis++) {
        memset(lengths[axis], 0, g->n * sizeof **lengths);
        memset(l->line_of[axis], 0, g->n * sizeof **l->line_of);
    }
    for (unsigned row = 0; row < g->n; row++) {
        if (g->given[row] != OPEN_ROW) {
            l->line_of[ROWS][row] = l->line_of[COLUMNS][g->given[row]] = NO_LINE;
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
    for (size_t planes = units_for(l->open_rows, LANE_SQUARES); planes; planes--) {
        for (unsigned i = 0; i < 2 * g->n; i++) {
            /* The order is row 0, column 0, row 1, column 1, and so on. */
            uint16_t *line = &l->line_of[i % 2][i / 2];
            const size_t length = larger(lengths[i % 2][i / 2], 1);
            if (*line == NO_LINE || units_for(length, LANE_SQUARES) != planes)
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

/* Puts the square into its row and its column. */
static void add_square(const line_tables *t, line_plane *planes, size_t square)
{
    for (unsigned axis = ROWS; axis <= COLUMNS; axis++) {
        const unsigned line = t->squares[square].lines[axis];
        const unsigned number = t->squares[square].numbers[axis];
        planes[plane_of(t, line, number)].lanes[line % BLOCK_LINES] |=
            (uint16_t)bit(number % LANE_SQUARES);
    }
}

/* Numbers the free squares, overall and within each line, and puts them all in the root's state. */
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
                               .lines = {l->line_of[ROWS][row], l->line_of[COLUMNS][col]}};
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

static void keep_only(line_plane *restrict planes, const line_plane *restrict kept, unsigned count)
{
    for (unsigned p = 0; p < count; p++)
        for (unsigned i = 0; i < BLOCK_LINES; i++)
            planes[p].lanes[i] &= kept[p].lanes[i];
}

/* Makes each square's mask of the squares that a queen there keeps: its own, and all that share no
 * row, column or diagonal with it. For each direction, the squares are first chained by the line of
 * the board that they lie on. Each chain's squares are then taken out of one another's masks. */
static void make_keeps(layout *l, unsigned n, uint16_t *next)
{
    const line_tables *t = &l->tables;
    const uint16_t end = (uint16_t)l->square_count; /* This number also ends a chain. */
    line_plane *others = state_at(l, 1)->planes;
    memset(t->keeps, 0xff, (end + 1UL) * t->planes * sizeof *t->keeps);
    for (unsigned direction = 0; direction < DIRECTIONS; direction++) {
        uint16_t first[2 * NQ_MAX_N];
        for (unsigned i = 0; i < 2 * n; i++)
            first[i] = end;
        for (uint16_t s = 0; s < end; s++) {
            nq_queen queen = {t->squares[s].at[ROWS], t->squares[s].at[COLUMNS]};
            uint16_t *head = &first[line_of(queen, direction, n)];
            next[s] = *head;
            *head = s;
        }
        for (unsigned i = 0; i < 2 * n; i++) {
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
    l->states = memory + -(uintptr_t)memory % alignof(line_plane); /* This aligns them. */
    t->keeps = (line_plane *)state_at(l, g->open_rows + SPARE_STATES);
    t->members = (void *)&t->keeps[(squares + 1) * t->planes];
    t->squares = (line_square *)&t->members[t->planes];
    t->squares[dummy_square(l)] = (line_square){.lines = {SPARE_LINE, SPARE_LINE}};
    number_squares(l, g);
    make_keeps(l, g->n, (uint16_t *)&t->squares[squares + 1]);
    return true;
}
