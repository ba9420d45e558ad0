/* Finds the first of a board's images, which are its rotations and reflections, by building all
 * eight. */
#include "board/symmetry.h"

#include <string.h>

/* Returns less than 0 if board a comes first, 0 if the two are equal, and more than 0 if b comes
 * first. This loop is faster than a call of memcmp, as most boards differ in their first row. */
static int compare_boards(const uint16_t *a, const uint16_t *b, unsigned n)
{
    for (unsigned row = 0; row < n; row++)
        if (a[row] != b[row])
            return a[row] - b[row];
    return 0;
}

void nqi_first_image(const uint16_t *columns, unsigned n, uint16_t *first)
{
    uint16_t transposed[NQ_MAX_ORDERED_N] = {0};
    uint16_t image[NQ_MAX_ORDERED_N];
    for (unsigned row = 0; row < n; row++)
        transposed[columns[row]] = (uint16_t)row;

    memcpy(first, columns, n * sizeof *first);
    for (unsigned symmetry = 1; symmetry < IMAGE_COUNT; symmetry++) {
        const uint16_t *from = symmetry & SWAP_AXES ? transposed : columns;
        for (unsigned row = 0; row < n; row++) {
            unsigned col = from[symmetry & MIRROR_ROWS ? n - 1 - row : row];
            image[row] = (uint16_t)(symmetry & MIRROR_COLUMNS ? n - 1 - col : col);
        }
        if (compare_boards(image, first, n) < 0)
            memcpy(first, image, n * sizeof *first);
    }
}
