/* Tests puzzles against a checker that works as a person would, square by square. */
#include <stdlib.h>
#include <string.h>

#include "support/positions.h"
#include "support/searches.h"
#include "support/test.h"

typedef struct {
    int n;
    bool free[NQ_MAX_ORDERED_N][NQ_MAX_ORDERED_N]; /* A queen's own square stays free. */
} paper;

/* Returns whether anything was crossed out. */
static bool cross_out_around(paper *p, int row, int col)
{
    bool any = false;
    for (int r = 0; r < p->n; r++)
        for (int c = 0; c < p->n; c++) {
            const bool shares_a_line = r == row || c == col || abs(r - row) == abs(c - col);
            if (p->free[r][c] && shares_a_line && (r != row || c != col)) {
                p->free[r][c] = false;
                any = true;
            }
        }
    return any;
}

/* Lines 0 to n - 1 are the rows, and the rest are the columns. */
static int free_in_line(const paper *p, int line)
{
    int count = 0;
    for (int i = 0; i < p->n; i++)
        count += line < p->n ? p->free[line][i] : p->free[i][line - p->n];
    return count;
}

static bool has_line_with(const paper *p, int least, int most)
{
    for (int line = 0; line < 2 * p->n; line++)
        if (free_in_line(p, line) >= least && free_in_line(p, line) <= most)
            return true;
    return false;
}

static bool is_solved_by(const nq_problem *problem, nq_difficulty rules)
{
    paper p = {.n = (int)problem->n};
    memset(p.free, true, sizeof p.free);
    for (size_t i = 0; i < problem->blocked_count; i++)
        p.free[problem->blocked[i].row][problem->blocked[i].col] = false;
    for (size_t i = 0; i < problem->queen_count; i++)
        cross_out_around(&p, problem->queens[i].row, problem->queens[i].col);
    for (bool changed = true; changed;) {
        changed = false;
        for (int at = 0; at < p.n * NQ_MAX_ORDERED_N; at++) {
            int row = at / NQ_MAX_ORDERED_N, col = at % NQ_MAX_ORDERED_N;
            if (col >= p.n || !p.free[row][col])
                continue;
            if (free_in_line(&p, row) == 1 || free_in_line(&p, p.n + col) == 1)
                changed |= cross_out_around(&p, row, col);
            paper trial = p;
            if (rules == NQ_MEDIUM && cross_out_around(&trial, row, col) &&
                has_line_with(&trial, 0, 0)) {
                p.free[row][col] = false;
                changed = true;
            }
        }
    }
    return !has_line_with(&p, 2, p.n);
}

static nq_puzzle *make_puzzle(unsigned n, uint64_t seed, nq_difficulty difficulty,
                              nq_workspace *workspace, uint64_t work)
{
    nq_puzzle *puzzle;
    ck_assert_int_eq(nq_puzzle_new(n, seed, difficulty, &puzzle), NQ_OK);
    ck_assert(!nq_puzzle_problem(puzzle));
    while (nq_puzzle_step(puzzle, workspace, work) == NQ_PAUSED)
        continue;
    return puzzle;
}

TEST(every_puzzle_has_one_board_and_the_difficulty_that_it_claims)
{
    for (unsigned round = 0; round < 24 * 3 * 3; round++) {
        unsigned n = NQ_MIN_PUZZLE_N + round / 3 % 24;
        nq_difficulty wanted = round % 3;
        nq_puzzle *puzzle = make_puzzle(n, round, wanted, workspace_at(0), 100000);
        const nq_problem *problem = nq_puzzle_problem(puzzle);
        boards all = sparse_oracle(problem, 2);
        ck_assert(all.count == 1 && problem->queen_count < n);
        ck_assert(memcmp(all.columns, nq_puzzle_solution(puzzle), n * sizeof *all.columns) == 0);
        nq_difficulty needed = NQ_EASY;
        while (needed < NQ_HARD && !is_solved_by(problem, needed))
            needed++;
        ck_assert_int_eq(nq_puzzle_difficulty(puzzle), needed);
        ck_assert_int_eq(needed, n == 4 && wanted == NQ_HARD ? NQ_MEDIUM : wanted);
        free(all.columns);
        nq_puzzle_free(puzzle);
    }
}

/* The digest must be the same on ARM, where this test also runs. A release may change it. */
TEST(a_seed_gives_one_puzzle_on_every_machine)
{
    for (size_t k = 0; workspace_at(k); k++) {
        uint64_t digest = 0;
        for (unsigned n = 5; n <= 25; n += 5) {
            nq_puzzle *puzzle = make_puzzle(n, 2026, NQ_HARD, workspace_at(k), 1 + 30000 * k);
            const nq_problem *p = nq_puzzle_problem(puzzle);
            for (size_t i = 0; i < p->queen_count; i++)
                digest = digest * 1000003 + UINT64_C(32) * p->queens[i].row + p->queens[i].col;
            nq_puzzle_free(puzzle);
        }
        ck_assert_uint_eq(digest, UINT64_C(17263356475289159864));
    }
}
