/* A board's "images" are the up to eight boards that rotation and reflection give. Together they
 * make up its symmetry "class". */
#ifndef NQ_SYMMETRY_H
#define NQ_SYMMETRY_H

#include "nqueens.h"

/* Each of the eight symmetries is a combination of these three: MIRROR_COLUMNS reverses the
 * columns, MIRROR_ROWS reverses the rows, and SWAP_AXES swaps rows with columns. */
enum { MIRROR_COLUMNS = 1, MIRROR_ROWS = 2, SWAP_AXES = 4, IMAGE_COUNT = 8 };

/* Sets `first` to the image that comes first when boards are sorted by their column in row 0, then
 * in row 1, and so on. n is at most NQ_MAX_ORDERED_N. */
void nqi_first_image(const uint16_t *columns, unsigned n, uint16_t *first);

#endif
