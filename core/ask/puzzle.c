/* Makes a puzzle: a position with exactly one board, of a given difficulty.
 *
 * How it works: each "try" draws a random board, and starts with all of its queens as clues. It
 * takes the clues away one by one, in random order, and puts a clue back if the puzzle has become
 * too hard or has gained a second board. Where the rules of ask/rules.h solve a puzzle, they also
 * prove that it has only one board. Only a hard puzzle needs a search for a second.
 *
 * If the result is too easy, another try follows, and the hardest result is kept. Small boards have
 * few hard puzzles of queens alone, so the last tries use blocked squares as clues instead, and
 * start with every square blocked that the board does not use. */
#include <stdlib.h>

#include "ask/rules.h"
#include "complete/random.h"
#include "complete/search.h"
#include "kernel/kernel.h"

enum { TRIES_WITH_QUEENS = 60, MOST_TRIES = 80, WORK_PER_ACTION = 5000 };

typedef struct {
    nq_problem problem; /* Its queens or its blocked squares are the first of the clues. */
    nq_difficulty difficulty;
    uint16_t solution[NQ_MAX_ORDERED_N];
    nq_square clues[NQ_MAX_ORDERED_N * NQ_MAX_ORDERED_N];
} draft;

struct nq_puzzle {
    nq_difficulty wanted;
    uint64_t state; /* This is the state of the random generator. */
    unsigned tries;
    enum { DRAWING, REMOVING_CLUES, SEARCHING, MADE } stage;
    nq_random *random;
    uint32_t columns[NQ_MAX_ORDERED_N]; /* The random board is drawn into this. */

    draft draft, best;
    /* This points to the draft's queen_count or blocked_count. The clue that has been taken away on
     * trial lies just past that many clues. */
    size_t *count;
    size_t needed; /* This many clues, at the front, have been put back for good. */
    grid *g;
    position_search *search;
    bool has_first_board; /* The search has found one board, and looks for a second. */
};

size_t nq_puzzle_memory(unsigned n)
{
    return sizeof(nq_puzzle) + nq_random_memory(n) + grid_bytes(n) + nqi_search_bytes(n, n);
}

nq_error nq_puzzle_new(unsigned n, uint64_t seed, nq_difficulty difficulty, nq_puzzle **puzzle)
{
    if (n < NQ_MIN_PUZZLE_N || n > NQ_MAX_ORDERED_N || difficulty > NQ_HARD || !puzzle)
        return NQ_BAD_ARGUMENT;
    nq_puzzle *p = calloc(1, sizeof *p);
    if (!p)
        return NQ_NO_MEMORY;
    /* Each difficulty starts from another board, so that one seed's puzzles differ in solution. */
    const uint64_t board_seed = seed + ((uint64_t)difficulty << 60);
    p->search = malloc(nqi_search_bytes(n, n));
    if (!p->search || nqi_grid_new(&(nq_problem){.n = n}, n, &p->g) ||
        nq_random_new(n, board_seed, p->columns, &p->random)) {
        nq_puzzle_free(p);
        return NQ_NO_MEMORY;
    }
    p->wanted = difficulty;
    p->state = scramble(~seed);
    *puzzle = p;
    return NQ_OK;
}

static void give_all_clues(nq_puzzle *p)
{
    const unsigned n = p->g->n;
    const bool of_queens = p->tries < TRIES_WITH_QUEENS;
    draft *d = &p->draft;
    d->problem = (nq_problem){n, d->clues, .blocked = d->clues};
    d->difficulty = NQ_EASY;
    p->count = of_queens ? &d->problem.queen_count : &d->problem.blocked_count;
    p->needed = 0;
    for (unsigned row = 0; row < n; row++) {
        d->solution[row] = (uint16_t)p->columns[row];
        for (unsigned col = 0; col < n; col++)
            if ((col == d->solution[row]) == of_queens)
                d->clues[(*p->count)++] = (nq_square){(uint16_t)row, (uint16_t)col};
    }
    p->stage = REMOVING_CLUES;
}

static void swap_clues(nq_puzzle *p, size_t a, size_t b)
{
    nq_square kept = p->draft.clues[a];
    p->draft.clues[a] = p->draft.clues[b];
    p->draft.clues[b] = kept;
}

/* Puts the clue on trial back if it is needed, and otherwise leaves it out for good. */
static void end_trial(nq_puzzle *p, bool is_needed, nq_difficulty difficulty_without)
{
    if (is_needed)
        swap_clues(p, p->needed++, (*p->count)++);
    else
        p->draft.difficulty = difficulty_without;
    p->stage = REMOVING_CLUES;
}

static void try_a_clue(nq_puzzle *p)
{
    size_t chosen = p->needed + random_below(&p->state, (uint32_t)(*p->count - p->needed));
    --*p->count;
    swap_clues(p, chosen, *p->count);
    nqi_grid_set(p->g, &p->draft.problem);
    nq_difficulty difficulty_without = nqi_difficulty_of(nqi_small_board(p->g));
    if (difficulty_without < NQ_HARD || p->wanted < NQ_HARD) {
        end_trial(p, difficulty_without > p->wanted, difficulty_without);
        return;
    }
    nqi_search_begin(p->search, p->g, AIM_ALL, 0);
    p->has_first_board = false;
    p->stage = SEARCHING;
}

static void seek_second_board(nq_puzzle *p, const nq_kernel *kernel, effort *e)
{
    nq_status status = nqi_search_next(p->search, kernel, e);
    if (status == NQ_FULL && !p->has_first_board) {
        p->has_first_board = true;
        nqi_search_pass(p->search, kernel, e);
    } else if (status != NQ_PAUSED) {
        end_trial(p, status == NQ_FULL, NQ_HARD);
    }
}

static int compare_squares(const void *first, const void *second)
{
    const nq_square *a = first, *b = second;
    return a->row != b->row ? a->row - b->row : a->col - b->col;
}

/* Keeps the draft if it is the hardest so far, and prepares the next try. */
static void end_try(nq_puzzle *p)
{
    p->tries++;
    if (p->tries == 1 || p->draft.difficulty > p->best.difficulty) {
        qsort(p->draft.clues, *p->count, sizeof(nq_square), compare_squares);
        p->best = p->draft;
        p->best.problem.queens = p->best.problem.blocked = p->best.clues;
    }
    p->stage = p->best.difficulty == p->wanted || p->tries == MOST_TRIES ? MADE : DRAWING;
    nqi_random_begin(p->random, scramble(p->state++), p->columns);
}

nq_status nq_puzzle_step(nq_puzzle *p, nq_workspace *workspace, uint64_t work)
{
    if (!p || !workspace)
        return NQ_MISUSED;
    for (effort e = {larger(work, 1), 0}; p->stage != MADE && has_effort(&e);
         e.spent += WORK_PER_ACTION) {
        if (p->stage == SEARCHING)
            seek_second_board(p, workspace->kernel, &e);
        else if (p->stage == REMOVING_CLUES && p->needed < *p->count)
            try_a_clue(p);
        else if (p->stage == REMOVING_CLUES)
            end_try(p);
        else if (nq_random_step(p->random, WORK_PER_ACTION) == NQ_FULL)
            give_all_clues(p);
    }
    return p->stage == MADE ? NQ_DONE : NQ_PAUSED;
}

const nq_problem *nq_puzzle_problem(const nq_puzzle *p)
{
    return p && p->stage == MADE ? &p->best.problem : NULL;
}

const uint16_t *nq_puzzle_solution(const nq_puzzle *p)
{
    return nq_puzzle_problem(p) ? p->best.solution : NULL;
}

nq_difficulty nq_puzzle_difficulty(const nq_puzzle *p)
{
    return p ? p->best.difficulty : NQ_EASY;
}

void nq_puzzle_free(nq_puzzle *p)
{
    if (!p)
        return;
    nq_random_free(p->random);
    free(p->g);
    free(p->search);
    free(p);
}
