/* Proves quickly, where it can, that a position has no board. These proofs only save time: neither
 * the order of boards nor the numbering of a count's tasks depends on how much they can prove. */
#ifndef NQ_PRUNE_H
#define NQ_PRUNE_H

#include "board/small.h"

/* Returns true if the given queens clash, or if some k rows have, between them, free squares in
 * fewer than k columns. */
bool nqi_is_hopeless(const grid *g);

/* Tries to prove that the set `rows` cannot be filled, and returns true if it succeeds. It places
 * at most *budget queens, and subtracts them from *budget. If it returns false with some budget
 * left, the rows can be filled. It fills the row with the fewest free squares first, so it finds a
 * dead end in any part of the board. */
bool nqi_refute(const small_board *board, attacks taken, uint32_t rows, unsigned *budget);

#endif
