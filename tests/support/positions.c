#include "support/positions.h"

#include <stdlib.h>

static nq_square blocked[NQ_MAX_N * NQ_MAX_N];

nq_problem blocked_where(unsigned n, square_rule *is_blocked)
{
    nq_problem problem = {n, .blocked = blocked};
    for (unsigned square = 0; square < n * n; square++)
        if (is_blocked((int)n, (int)(square / n), (int)(square % n)))
            blocked[problem.blocked_count++] = (nq_square){square / n, square % n};
    return problem;
}

nq_problem sparse_position(unsigned n, double per_row, const uint32_t *planted, uint64_t *seed)
{
    nq_problem problem = {n, .blocked = blocked};
    for (unsigned square = 0; square < n * n; square++)
        if (draw(seed, 100 * n) >= 100 * per_row && !(planted && planted[square / n] == square % n))
            blocked[problem.blocked_count++] = (nq_square){square / n, square % n};
    return problem;
}

bool is_dark(int n, int row, int col)
{
    return (n + row + col) % 2 == n % 2;
}

bool is_in_first_quadrant(int n, int row, int col)
{
    return row < n / 2 && col < n / 2;
}

bool is_near_the_diagonal(int n, int row, int col)
{
    return abs(row - col) < 4 && n > 4;
}

bool is_attacked(const nq_problem *problem, int row, int col)
{
    for (const nq_square *q = problem->queens; q < problem->queens + problem->queen_count; q++)
        if (q->row == row || q->col == col || abs(q->row - row) == abs(q->col - col))
            return true;
    return false;
}

void place_at_random(sample *s, unsigned n, unsigned queens, uint64_t *seed)
{
    s->problem = (nq_problem){n, s->queens, .queen_count = 0};
    for (unsigned misses = 0; s->problem.queen_count < queens;) {
        uint32_t square = draw(seed, n * n);
        if (!is_attacked(&s->problem, (int)(square / n), (int)(square % n)))
            s->queens[s->problem.queen_count++] =
                (nq_square){(uint16_t)(square / n), (uint16_t)(square % n)};
        else if (++misses % (100 * n * n) == 0)
            s->problem.queen_count = 0;
    }
}

typedef struct {
    unsigned n;
    size_t limit;
    int *attackers; /* Each square has this many reasons not to hold a queen. */
    uint16_t columns[NQ_MAX_N];
    bool filled[NQ_MAX_N];
    boards found;
} backtracking;

static void add_queen(backtracking *b, int row, int col, int change)
{
    const int n = (int)b->n;
    for (int r = 0; r < n; r++)
        for (int slope = -1; slope <= 1 && r != row; slope++)
            if (col + slope * (r - row) >= 0 && col + slope * (r - row) < n)
                b->attackers[r * n + col + slope * (r - row)] += change;
}

static void backtrack(backtracking *b)
{
    unsigned tightest = b->n, fewest = b->n + 1;
    for (unsigned row = 0; row < b->n; row++) {
        unsigned squares = 0;
        for (unsigned col = 0; col < b->n && !b->filled[row]; col++)
            squares += !b->attackers[row * b->n + col];
        if (!b->filled[row] && squares < fewest) {
            fewest = squares;
            tightest = row;
        }
    }
    if (tightest == b->n) {
        boards_add(&b->found, b->columns);
        return;
    }
    b->filled[tightest] = true;
    for (unsigned col = 0; col < b->n && b->found.count < b->limit; col++) {
        if (b->attackers[tightest * b->n + col])
            continue;
        b->columns[tightest] = (uint16_t)col;
        add_queen(b, (int)tightest, (int)col, +1);
        backtrack(b);
        add_queen(b, (int)tightest, (int)col, -1);
    }
    b->filled[tightest] = false;
}

boards sparse_oracle(const nq_problem *problem, size_t limit)
{
    const unsigned n = problem->n;
    backtracking b = {n, limit, calloc((size_t)n * n, sizeof(int)), .found.n = n};
    if (!b.attackers)
        abort();
    for (size_t i = 0; i < problem->blocked_count; i++)
        b.attackers[problem->blocked[i].row * n + problem->blocked[i].col]++;
    for (size_t i = 0; i < problem->queen_count; i++)
        for (unsigned col = 0; col < n; col++)
            b.attackers[problem->queens[i].row * n + col] += col != problem->queens[i].col;
    backtrack(&b);
    free(b.attackers);
    boards_sort(&b.found);
    return b.found;
}
