/* Makes positions by a rule, or at random. */
#ifndef POSITIONS_H
#define POSITIONS_H

#include "support/oracle.h"

typedef bool square_rule(int n, int row, int col);

/* These two share one array of blocked squares, so a problem lasts until the next call of either.
 */
nq_problem blocked_where(unsigned n, square_rule *is_blocked);
/* Each square stays free with a chance of `per_row` in n. Unless `planted` is NULL, it is a board
 * whose squares all stay free. */
nq_problem sparse_position(unsigned n, double per_row, const uint32_t *planted, uint64_t *seed);

square_rule is_dark, is_in_first_quadrant, is_near_the_diagonal;

bool is_attacked(const nq_problem *problem, int row, int col);
/* Each queen goes on any square that the earlier ones leave free. */
void place_at_random(sample *s, unsigned n, unsigned queens, uint64_t *seed);

/* Returns up to `limit` boards, sorted. It backtracks plainly on the row with the fewest free
 * squares, which is quick enough for a sparse position of any size. */
boards sparse_oracle(const nq_problem *problem, size_t limit);

#endif
