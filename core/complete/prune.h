/* Proves quickly, where it can, that a position has no board. These proofs only save time: neither
 * the order of boards nor the numbering of a count's tasks depends on how much they can prove. */
#ifndef NQ_PRUNE_H
#define NQ_PRUNE_H

#include "board/small.h"

/* Returns true if the given queens clash, or if some k rows have fewer than k free columns. */
bool nqi_is_hopeless(const grid *g);

/* Returns true if a search of at most *budget placements proves that the set `rows` cannot be
 * filled, and takes the placements off *budget. False with some budget left means that the rows can
 * be filled. The search takes the row with the fewest free squares first, so it finds a dead end in
 * any part of the board. */
bool nqi_refute(const small_board *board, attacks taken, uint32_t rows, unsigned *budget);

#endif
