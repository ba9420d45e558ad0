/* Makes a puzzle: a position with exactly one board, of a given difficulty.
 *
 * How it works: a "clue" is a given queen or a blocked square. Each "attempt" draws a random board,
 * and starts with all of its queens as clues. It takes the clues away one by one, in random order,
 * and puts a clue back if the puzzle has become too hard or has gained a second board. Where the
 * rules of ask/rules.h solve a puzzle, they also prove that it has only one board. Only a hard
 * puzzle needs a search for a second board.
 *
 * If the result is too easy, another attempt follows, and the hardest result is kept. Small sizes
 * have few hard puzzles whose clues are queens, so the last attempts use blocked squares as clues
 * instead, and start with every square blocked that the board does not use. */
#include <stdlib.h>

#include "ask/rules.h"
#include "complete/random.h"
#include "complete/search.h"
#include "kernel/kernel.h"

/* An action is one iteration of the loop in nq_puzzle_step, such as taking one clue away. */
enum { ATTEMPTS_WITH_QUEENS = 60, MAX_ATTEMPTS = 80, WORK_PER_ACTION = 5000 };

/* A draft is the puzzle of one attempt. */
typedef struct {
    nq_problem problem; /* Its queens and blocked squares both point to `clues`; one count is 0. */
    nq_difficulty difficulty;
    uint16_t solution[NQ_MAX_ORDERED_N];
    nq_square clues[NQ_MAX_ORDERED_N * NQ_MAX_ORDERED_N];
} draft;

struct nq_puzzle {
    nq_difficulty wanted;
    uint64_t state;    /* This is the state of the random generator. */
    unsigned attempts; /* This many attempts are finished. */
    enum { DRAWING, REMOVING_CLUES, SEARCHING, MADE } stage;
    nq_random *random;
    uint32_t columns[NQ_MAX_ORDERED_N]; /* The random board is drawn into this. */

    draft draft, best;
    /* This points to the draft's queen_count or blocked_count. While a clue is taken away to see
     * whether it is needed, it lies at the index *clue_count. */
    size_t *clue_count;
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
    /* Each difficulty starts from another board, so that the easy puzzle of a seed does not give
     * away the solution of the hard one. */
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

/* Starts a draft from the board that has been drawn. The clues are all of the board's queens, or
 * else all of its other squares. */
static void give_all_clues(nq_puzzle *p)
{
    const unsigned n = p->g->n;
    const bool clues_are_queens = p->attempts < ATTEMPTS_WITH_QUEENS;
    draft *d = &p->draft;
    d->problem = (nq_problem){n, d->clues, .blocked = d->clues};
    d->difficulty = NQ_EASY;
    p->clue_count = clues_are_queens ? &d->problem.queen_count : &d->problem.blocked_count;
    p->needed = 0;
    for (unsigned row = 0; row < n; row++) {
        d->solution[row] = (uint16_t)p->columns[row];
        for (unsigned col = 0; col < n; col++)
            if ((col == d->solution[row]) == clues_are_queens)
                d->clues[(*p->clue_count)++] = (nq_square){(uint16_t)row, (uint16_t)col};
    }
    p->stage = REMOVING_CLUES;
}

static void swap_clues(nq_puzzle *p, size_t a, size_t b)
{
    nq_square kept = p->draft.clues[a];
    p->draft.clues[a] = p->draft.clues[b];
    p->draft.clues[b] = kept;
}

/* Puts the clue that was last taken away back for good, among the needed clues at the front. */
static void put_clue_back(nq_puzzle *p)
{
    swap_clues(p, p->needed, *p->clue_count);
    p->needed++;
    ++*p->clue_count;
}

/* Takes away a random clue that is not yet known to be needed. The clue is put back if the puzzle
 * is too hard without it. If a hard puzzle is wanted and the rules cannot solve this one, a search
 * must show whether it still has only one board. */
static void remove_a_clue(nq_puzzle *p)
{
    size_t chosen = p->needed + random_below(&p->state, (uint32_t)(*p->clue_count - p->needed));
    --*p->clue_count;
    swap_clues(p, chosen, *p->clue_count);
    nqi_grid_set(p->g, &p->draft.problem);
    const nq_difficulty difficulty = nqi_difficulty_of(nqi_small_board(p->g));
    if (difficulty > p->wanted) {
        put_clue_back(p);
    } else if (difficulty < NQ_HARD) {
        p->draft.difficulty = difficulty;
    } else {
        nqi_search_begin(p->search, p->g, AIM_ALL, 0);
        p->has_first_board = false;
        p->stage = SEARCHING;
    }
}

/* Continues the search. A second board shows that the clue which was taken away is needed. */
static void seek_second_board(nq_puzzle *p, const nq_kernel *kernel, effort *e)
{
    nq_status status = nqi_search_next(p->search, kernel, e);
    if (status == NQ_FULL && !p->has_first_board) {
        p->has_first_board = true;
        nqi_search_pass(p->search, kernel, e);
    } else if (status == NQ_FULL) {
        put_clue_back(p);
        p->stage = REMOVING_CLUES;
    } else if (status == NQ_DONE) {
        p->draft.difficulty = NQ_HARD;
        p->stage = REMOVING_CLUES;
    }
}

static int compare_squares(const void *first, const void *second)
{
    const nq_square *a = first, *b = second;
    return a->row != b->row ? a->row - b->row : a->col - b->col;
}

/* Keeps the draft if it is the hardest so far, and prepares the next attempt. */
static void end_attempt(nq_puzzle *p)
{
    p->attempts++;
    if (p->attempts == 1 || p->draft.difficulty > p->best.difficulty) {
        qsort(p->draft.clues, *p->clue_count, sizeof(nq_square), compare_squares);
        p->best = p->draft;
        p->best.problem.queens = p->best.problem.blocked = p->best.clues;
    }
    p->stage = p->best.difficulty == p->wanted || p->attempts == MAX_ATTEMPTS ? MADE : DRAWING;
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
        else if (p->stage == REMOVING_CLUES && p->needed < *p->clue_count)
            remove_a_clue(p);
        else if (p->stage == REMOVING_CLUES)
            end_attempt(p);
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
