/* FROZEN: this defines which boards each task of the method `colours` stands for. The numbering
 * uses no kernel and no pruning, so that tuning those cannot alter what users have stored.
 * docs/colours.md explains the method, and docs/referee.md states the numbering exactly.
 *
 * A "line" is a row or a column. Sets of even lines and of odd lines are kept apart: bit i stands
 * for line 2i in an even set, and for line 2i + 1 in an odd set.
 *
 * A board's "dark rows" are the rows whose queens are on dark squares. For example, the dark rows
 * {0, 3, 4} are the even set 101 and the odd set 010. Such an even and an odd set are a "pair", and
 * every board belongs to one pair. Picture the pairs with sets of the same sizes as a table, with a
 * row for each even set and a column for each odd set. A task is a square "tile" of that table, so
 * it has up to tile * tile pairs.
 *
 * An empty board has n * n more tasks, from n = 4 on, which count its turns (see count/turns.h). */
#ifndef NQ_COLOURS_NUMBERING_H
#define NQ_COLOURS_NUMBERING_H

#include "nqueens.h"

enum { COLOURS_MAX_N = NQ_MAX_WIDE_N, MAX_LINES = COLOURS_MAX_N / 2, MAX_TILE = 14 };
enum { EVEN, ODD };

typedef struct {
    unsigned n;
    unsigned lines[2]; /* The board has this many even lines, and this many odd lines. */
    bool symmetric;    /* The board is empty, and larger than one square. */
    unsigned tile;     /* A tile has up to this many sets along each side. */
    uint32_t choose[MAX_LINES + 1][MAX_LINES + 1]; /* These are the binomial coefficients. */
    /* Entry k is the number of the first tile whose even sets have k rows. The last entry is the
     * number of tiles. */
    uint64_t first_tile[MAX_LINES + 2];
    uint64_t tasks;
    /* Task t is the tile t * stride % tasks. If that number is past the last tile, the task counts
     * turns. */
    uint64_t stride;
} colours_numbering;

typedef struct {
    /* The task's pairs combine each of its counts[EVEN] even sets with each of its counts[ODD] odd
     * sets. */
    uint16_t sets[2][MAX_TILE];
    unsigned counts[2];
    /* If this is set, the task has no pairs. It counts the turns of the boards that have columns[0]
     * in row n/2 - 1, and columns[1] in row n/2 - 2. */
    bool counts_turns;
    unsigned columns[2];
} colours_task;

/* Works out the numbering for a board of size n, which is empty or not. */
void nqi_colours_number(colours_numbering *p, unsigned n, bool empty);
/* Returns what the task with this number stands for. */
colours_task nqi_colours_task(const colours_numbering *p, uint64_t number);

/* Returns how often each board of the pair counts. Mirroring (left to right) and flipping (top to
 * bottom) map a pair to "images" with as many boards. One image stands for all, and the others get
 * 0. */
unsigned nqi_pair_weight(const colours_numbering *p, uint32_t even, uint32_t odd);

/* Returns a set's "symmetry key", a hash that no mirroring or flipping changes. It is 0 unless the
 * board is symmetric.
 *
 * The keys let a count skip one of each two boards that are transposes of each other. Transposing
 * swaps a board's dark rows with its dark columns. Give the dark rows the larger of their two sets'
 * keys, and likewise the dark columns. A board then counts twice if its columns' key is below its
 * rows' key, once if the keys are equal, and otherwise not at all. */
uint64_t nqi_line_key(const colours_numbering *p, unsigned parity, uint32_t set);

#endif
