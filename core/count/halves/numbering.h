/* FROZEN: this defines which boards each task of the method `halves` stands for. The numbering
 * reads the problem itself, and uses no kernel and no pruning, so that tuning those cannot alter
 * what users have stored.
 *
 * A task is a "prefix", which is a queen in each of some rows, and a "split". On an empty board the
 * prefix fills the middle rows. The rows above it are the top half, and the rows below it the
 * bottom half. The split says which of the remaining columns the top half uses.
 *
 * At n = 5 the prefix is row 2, and the top half takes two of the four remaining columns, in one of
 * six ways. So task 16 = 2 * 6 + 4 has a queen on (2,2), and split 4 of {0,1,3,4}. Ordered by their
 * value as bits, the splits 0 to 5 are {0,1} {0,3} {1,3} {0,4} {1,4} {3,4}, so the top half uses
 * {1,4}.
 *
 * In general a task's number has a digit for each row of the prefix, which picks one of the columns
 * that are still unused, and a last digit for the split.
 *
 * With given queens or blocked squares there are no halves and only one split. The prefix then
 * fills all but 12 or 14 of the "open" rows, which are those without a given queen. */
#ifndef NQ_HALVES_NUMBERING_H
#define NQ_HALVES_NUMBERING_H

#include "nqueens.h"

enum { HALVES_MAX_N = 27, MAX_HALF_ROWS = 10, MAX_ROWS_LEFT = 14 };

typedef struct {
    unsigned n;
    unsigned half_rows; /* Each half has this many rows. It is 0 unless the board is empty. */
    unsigned depth;     /* The prefix has this many rows. */
    /* These are the prefix's rows. The row of a task's leading digit is first, at "level" 0. */
    uint8_t rows[HALVES_MAX_N];
    uint32_t rows_left; /* These rows have no given queen, and are not in the prefix. */
    uint32_t columns;   /* These columns have no given queen. */
    /* Entry i is how many tasks share their first i digits. Entry 0 is the number of all tasks. */
    uint64_t tasks_under[HALVES_MAX_N + 1];
    /* These are the binomial coefficients. */
    uint32_t choose[2 * MAX_HALF_ROWS + 1][MAX_HALF_ROWS + 1];
} halves_numbering;

/* This describes one task of an empty board. */
typedef struct {
    uint32_t columns[2]; /* The top half uses the first set, and the bottom half the second. */
    /* Each of the task's boards counts this often, to stand for its images under symmetry. If it is
     * 0, other tasks stand for this task's boards. */
    unsigned weight;
    /* In this many rows at the top and at the bottom, the centre column stays empty, because the
     * boards with a queen there are counted as their transposes. */
    unsigned margin;
    /* A half turn maps the task to itself. Only such a task can hold a board that a turn leaves
     * unchanged. */
    bool same_after_half_turn;
} halves_task;

/* Works out the problem's numbering. `max_half_rows` is MAX_HALF_ROWS, except in tests. The
 * problem's squares must be on the board. */
void nqi_halves_number(halves_numbering *p, const nq_problem *problem, unsigned max_half_rows);

/* Returns the column of the task's queen in rows[level]. `used` holds the columns of the levels
 * before. */
unsigned nqi_halves_column(const halves_numbering *p, uint64_t task, unsigned level, uint32_t used);

/* Returns the split and the weight of a task of an empty board. `middle` holds the columns of the
 * task's prefix. */
halves_task nqi_halves_task(const halves_numbering *p, uint64_t task, const uint8_t *middle);

#endif
