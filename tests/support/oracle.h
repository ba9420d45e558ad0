/* Gives right answers that owe nothing to the fast searches, and seeded problems to ask about. */
#ifndef ORACLE_H
#define ORACLE_H

#include "nqueens.h"

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* These are the numbers of boards and of classes for each n, from OEIS A000170 and A002562. */
extern const uint64_t published_total[28], published_unique[23];

typedef struct {
    unsigned n;
    size_t count;
    uint16_t *columns; /* The owner of the list frees this. */
} boards;

void boards_add(boards *list, const uint16_t *columns);
const uint16_t *board_at(const boards *list, size_t index);
bool boards_equal(const boards *a, const boards *b);
void boards_sort(boards *list);
/* Sorts the boards, and returns whether no two are the same. */
bool boards_distinct(boards *list);

/* Returns those of the textbook search's boards that fit the problem, in ascending order. */
boards oracle_boards(const nq_problem *problem);
bool board_fits(const uint16_t *columns, const nq_problem *problem);
bool is_solution(const uint32_t *columns, size_t n);

/* Returns a pseudo-random number below `bound`, and advances the seed. */
uint32_t draw(uint64_t *seed, uint32_t bound);

typedef struct {
    nq_problem problem;
    nq_square queens[NQ_MAX_N], blocked[NQ_MAX_N];
} sample;

/* Makes a position with up to two queens, and up to a quarter of the squares blocked, anywhere. */
void sample_masks(sample *s, unsigned n, uint64_t *seed);
/* Makes a position of `kept` queens of a random board. */
void sample_completable(sample *s, unsigned n, unsigned kept, uint64_t *seed);
/* Returns NULL if the size has no board. The caller frees the result. */
uint32_t *random_board(uint32_t n, uint64_t seed);

/* Works like asprintf, but aborts when out of memory. */
__attribute__((format(printf, 1, 2))) char *text_of(const char *format, ...);
/* Returns NULL if the file cannot be read. The caller frees the result. */
char *read_file(const char *path);

#endif
