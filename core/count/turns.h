/* A count's "turns" give the number of "unique" boards, that is, of classes under rotation and
 * reflection, without comparing any boards.
 *
 * By Burnside's lemma, the number of unique boards is the average, over the eight symmetries, of
 * how many boards each symmetry leaves unchanged. For n > 1, no reflection leaves a board
 * unchanged. So unique = (boards + turns) / 8, where `turns` adds up, over all boards, the
 * rotations by 90, 180 and 270 degrees that leave the board unchanged. At n = 4 both boards survive
 * all three rotations, so turns = 6, and unique = (2 + 6) / 8 = 1. */
#ifndef NQ_TURNS_H
#define NQ_TURNS_H

#include "kernel/kernel.h"

/* Returns the turns of the boards that use only the board's free squares. Returns NQ_REFUSED if the
 * workspace, which may be NULL, is told to stop. */
uint64_t nqi_count_turns(const small_board *board, const nq_workspace *workspace);

#endif
