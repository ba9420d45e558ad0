/* This header has the primitives that the two AVX-512 kernels share. The 512-bit registers are
 * called zmm, and loops.h says what each primitive does. The including file defines `lane` and
 * `selection`. */
#include <immintrin.h>

#include "board/bits.h"

enum { VECTOR_BYTES = 64 };
typedef lane vec __attribute__((vector_size(VECTOR_BYTES)));
typedef uint8_t bytes __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t words __attribute__((vector_size(VECTOR_BYTES), may_alias));

ALWAYS_INLINE unsigned v_count(selection s)
{
    return bit_count(s);
}

ALWAYS_INLINE vec v_unless_zero(vec v, vec w)
{
    return v & (vec)(w != 0);
}

ALWAYS_INLINE uint32_t v_zero_shorts(words v)
{
    return ~_mm512_test_epi16_mask((__m512i)v, (__m512i)v);
}

/* Write a word's place as an 8-bit number: four bits for its row, then four for its lane. Each
 * round interleaves the first eight rows with the last eight, as in a perfect shuffle of cards,
 * which rotates that number left by one bit. After four rounds, row and lane have changed
 * places. */
ALWAYS_INLINE void v_transpose(words rows[16])
{
    /* This interleaves the low halves of two rows. With 8 added, it takes their high halves. */
    const words low = {0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23};
#pragma GCC unroll 4
    for (unsigned round = 0; round < 4; round++) {
        words zipped[16];
#pragma GCC unroll 16
        for (unsigned i = 0; i < 16; i++)
            zipped[i] = (words)_mm512_permutex2var_epi32(
                (__m512i)rows[i / 2], (__m512i)(low + i % 2 * 8), (__m512i)rows[i / 2 + 8]);
#pragma GCC unroll 16
        for (unsigned i = 0; i < 16; i++)
            rows[i] = zipped[i];
    }
}
