/* Rates a puzzle by the rules that a person needs to solve it:
 *
 * 1. If a row or column has only one free square, a queen goes there.
 * 2. If a queen on some square would leave a row or column no free square, that square is
 *    ruled out. */
#ifndef NQ_RULES_H
#define NQ_RULES_H

#include "board/small.h"

/* Returns NQ_EASY if rule 1 solves the position, NQ_MEDIUM if both rules do, and otherwise NQ_HARD.
 * The position must have a board. If the rules solve it, it has no other board. */
nq_difficulty nqi_difficulty_of(small_board board);

#endif
