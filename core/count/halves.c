/* Counts one task of an empty board by meeting in the middle: sweep the top half in its columns,
 * sweep the bottom half in the others, and join them on their diagonals. */
#include "count/partition.h"

static uint32_t mirrored(uint32_t set, unsigned n)
{
    set = (set & 0x55555555) << 1 | (set >> 1 & 0x55555555);
    set = (set & 0x33333333) << 2 | (set >> 2 & 0x33333333);
    set = (set & 0x0f0f0f0f) << 4 | (set >> 4 & 0x0f0f0f0f);
    return __builtin_bswap32(set) >> (32 - n);
}

enum { MIRROR = 1, FLIP = 2, HALF_TURN = MIRROR | FLIP, IMAGES = 4 };

/* Mirroring and flipping the board turn a task into up to three others with as many boards. The
 * one whose name scrambles lowest stands for all, which spreads the work evenly over the numbers.
 * Returns for how many tasks this one stands. */
static unsigned weigh(const partition *p, const prefix *middle, const uint32_t columns[2],
                      bool *same_after_half_turn)
{
    unsigned n = p->board.n, unchanged = 0;
    uint64_t names[IMAGES];
    for (unsigned image = 0; image < IMAGES; image++) {
        uint32_t top = columns[(image & FLIP) != 0];
        uint64_t name = image & MIRROR ? mirrored(top, n) : top;
        for (unsigned i = 0; i < p->depth; i++) {
            unsigned col = middle->columns[image & FLIP ? p->depth - 1 - i : i];
            name = name << KEY_DIGIT_BITS | (image & MIRROR ? n - 1 - col : col);
        }
        names[image] = scramble(name);
        if (names[image] < names[0])
            return 0;
        unchanged += names[image] == names[0];
    }
    *same_after_half_turn = names[HALF_TURN] == names[0];
    return IMAGES / unchanged;
}

/* On an odd board, transposing swaps the queens of the middle row and the middle column, and they
 * are never equally far from the centre unless they are one. So only the boards where the column's
 * queen is nearer are searched, and count twice. Returns that factor. */
static unsigned halve_by_transposing(const partition *p, const prefix *middle, narrow_board *board)
{
    unsigned centre = board->n / 2;
    if (board->n % 2 == 0 || middle->columns[p->depth / 2] == centre)
        return 1;
    unsigned col = middle->columns[p->depth / 2], margin = col < centre ? col : board->n - 1 - col;
    for (unsigned row = 0; row <= margin; row++) {
        board->free[row] &= ~bit(centre);
        board->free[board->n - 1 - row] &= ~bit(centre);
    }
    for (unsigned i = 0; i < p->depth; i++)
        if (!(board->free[p->rows[i]] & bit(middle->columns[i])))
            return 0;
    return 2;
}

static uint64_t join_plans(nq_workspace *workspace, sweep_plan plans[2])
{
    for (int i = 0; i < 2; i++) {
        if (workspace->kernel->half(workspace, &plans[i], &workspace->halves[i])) {
            if (workspace->halves[i].count == 0)
                return 0;
            continue;
        }
        /* Too many halves to hold: take the first row that has a choice in two parts. */
        uint32_t *row = plans[i].free;
        while (bit_count(*row) < 2)
            row++;
        uint32_t whole = *row, upper = whole;
        while (2 * bit_count(upper) > bit_count(whole))
            upper &= upper - 1;
        *row = upper;
        uint64_t boards = join_plans(workspace, plans);
        *row = whole & ~upper;
        boards += join_plans(workspace, plans);
        *row = whole;
        return boards;
    }
    return workspace->kernel->join(workspace, plans[0].n);
}

typedef struct {
    const narrow_board *board;
    unsigned half_rows;
    uint32_t top_columns;
    uint8_t columns[NARROW_N];
} turn_search;

/* Over the boards that a half turn leaves unchanged, sums the turns that do: that one, or all
 * three. Burnside's lemma gets the number of classes from this. */
static uint64_t count_turns(turn_search *s, attacks taken, unsigned row)
{
    unsigned last = s->board->n - 1;
    if (row == s->half_rows) {
        for (unsigned r = 0; r <= last; r++)
            if (s->columns[s->columns[r]] != last - r)
                return 1;
        return 3;
    }
    uint64_t turns = 0;
    FOR_EACH_BIT (col, free_in_row(s->board, taken, row) & s->top_columns) {
        attacks next = with_queen(taken, row, col);
        if (!(free_in_row(s->board, next, last - row) & bit(last - col)))
            continue;
        s->columns[row] = (uint8_t)col;
        s->columns[last - row] = (uint8_t)(last - col);
        turns += count_turns(s, with_queen(next, last - row, last - col), row + 1);
    }
    return turns;
}

nq_tally nqi_count_halves(const partition *p, const prefix *middle, uint32_t top_columns,
                          nq_workspace *workspace)
{
    unsigned n = p->board.n, half = p->half_rows;
    const uint32_t columns[] = {top_columns, p->columns & ~middle->taken.columns & ~top_columns};
    bool same_after_half_turn = false;
    uint64_t weight = weigh(p, middle, columns, &same_after_half_turn);
    if (weight == 0)
        return (nq_tally){0};
    narrow_board board = p->board;
    weight *= halve_by_transposing(p, middle, &board);
    if (weight == 0)
        return (nq_tally){0};

    /* Both halves are swept towards the middle, and end in the row below the top half. */
    sweep_plan plans[] = {{.n = n, .rows = half}, {.n = n, .rows = half}};
    for (unsigned i = 0; i < half; i++) {
        plans[0].free[i] = free_in_row(&board, middle->taken, i) & columns[0];
        plans[1].free[i] = free_in_row(&board, middle->taken, n - 1 - i) & columns[1];
        plans[0].drop[i] = plans[1].drop[i] = 1;
    }
    plans[1].drop[half - 1] = (uint8_t)p->depth;
    nq_tally tally = {.boards = weight * join_plans(workspace, plans)};

    if (same_after_half_turn) {
        turn_search search = {&board, half, top_columns, {0}};
        for (unsigned i = 0; i < p->depth; i++)
            search.columns[p->rows[i]] = middle->columns[i];
        tally.turns = weight * count_turns(&search, middle->taken, 0);
    }
    return tally;
}
