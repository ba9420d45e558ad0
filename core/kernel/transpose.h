/* This header turns a list of values into "bit slices": vectors that each hold one bit of every
 * value. The join and the match use it. The including file defines `words`, a vector with lanes of
 * 32 bits. */
#ifndef NQ_TRANSPOSE_H
#define NQ_TRANSPOSE_H

#include "board/bits.h"

/* Transposes a 32 by 32 matrix of bits in each lane: bit j of rows[i] becomes bit i of rows[j].
 *
 * The first round swaps the two blocks of 16 by 16 that are off the diagonal. The next does the
 * same within each of the four blocks, and so on down to single bits. `low` masks the lower bits of
 * every block: 0x0000ffff, then 0x00ff00ff, and at last 0x55555555. To swap two groups of bits, a
 * and b, each is XORed with a ^ b. */
ALWAYS_INLINE void transpose_bits(words rows[32])
{
    uint32_t low = UINT16_MAX;
#pragma GCC unroll 5
    for (unsigned width = 16; width; width /= 2) {
#pragma GCC unroll 16
        for (unsigned pair = 0; pair < 16; pair++) {
            /* Row i is one of its block's first `width` rows. Its partner is row i + width. */
            unsigned i = pair / width * 2 * width + pair % width;
            words differing = (rows[i] >> width ^ rows[i + width]) & low;
            rows[i] ^= differing << width;
            rows[i + width] ^= differing;
        }
        low ^= low << width / 2;
    }
}

#endif
