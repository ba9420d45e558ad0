/* This is the kernel for AVX2, with eight lanes of 32 bits. loops.h says what each primitive
 * does. */
#include <immintrin.h>

#include "board/bits.h"

typedef uint32_t lane;
typedef lane vec __attribute__((vector_size(32)));
typedef unsigned selection; /* Bit i is set if lane i is not selected. */
enum { LANES = 8, VECTOR_BYTES = 32 };

/* AVX2 has no instruction that packs lanes, so v_pack looks up a permutation. For example, the
 * selection 0b11110101 keeps lanes 1 and 3, and its entry is 0x31. The hexadecimal digits of an
 * entry name the lanes that are kept, from the lowest digit up.
 *
 * The macros build an entry from lane 7 down. PREPEND shifts in a lane's index as the new lowest
 * digit, unless the selection `s` leaves that lane out. */
#define PREPEND(s, index, rest)                                                                    \
    ((rest) << ((s) >> (index)&1 ? 0 : 4) | ((s) >> (index)&1 ? 0 : (index)))
#define UPPER_DIGITS(s) PREPEND(s, 4U, PREPEND(s, 5U, PREPEND(s, 6U, PREPEND(s, 7U, 0U))))
#define ORDER(s) PREPEND(s, 0U, PREPEND(s, 1U, PREPEND(s, 2U, PREPEND(s, 3U, UPPER_DIGITS(s)))))
#define ORDERS_4(s) ORDER(s), ORDER((s) + 1), ORDER((s) + 2), ORDER((s) + 3)
#define ORDERS_16(s) ORDERS_4(s), ORDERS_4((s) + 4), ORDERS_4((s) + 8), ORDERS_4((s) + 12)
#define ORDERS_64(s) ORDERS_16(s), ORDERS_16((s) + 16), ORDERS_16((s) + 32), ORDERS_16((s) + 48)
static const uint32_t orders[256] = {ORDERS_64(0), ORDERS_64(64), ORDERS_64(128), ORDERS_64(192)};

/* A selection's bits mark the lanes that are left out, so this compares for equality with 0. */
ALWAYS_INLINE selection v_nonzero(vec v)
{
    return (selection)_mm256_movemask_ps((__m256)(v == 0));
}

ALWAYS_INLINE unsigned v_count(selection s)
{
    return LANES - bit_count(s);
}

ALWAYS_INLINE vec v_unless_zero(vec v, vec w)
{
    return v & (vec)(w != 0);
}

/* The shift brings digit i to the bottom of lane i. The permutation reads only the lowest three
 * bits of a lane, so the higher digits need no mask. */
ALWAYS_INLINE vec v_pack(vec v, selection s)
{
    vec order = ((vec){0} + orders[s]) >> (vec){0, 4, 8, 12, 16, 20, 24, 28};
    return (vec)_mm256_permutevar8x32_epi32((__m256i)v, (__m256i)order);
}

/* As a float, 2^i has the exponent 127 + i, which is stored above 23 bits of fraction. */
ALWAYS_INLINE vec v_bit_index(vec v)
{
    return ((vec)_mm256_cvtepi32_ps((__m256i)v) >> 23) - 127;
}

typedef uint8_t bytes __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t words __attribute__((vector_size(VECTOR_BYTES), may_alias));

/* A byte shuffle is a look-up in a table of 16 entries, so the low and the high four bits of each
 * byte are looked up separately, and their counts are added. */
ALWAYS_INLINE bytes v_count_bits(bytes v)
{
    const __m256i counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    bytes high = (bytes)((vec)v >> 4) & 15;
    return (bytes)_mm256_shuffle_epi8(counts, (__m256i)(v & 15)) +
           (bytes)_mm256_shuffle_epi8(counts, (__m256i)high);
}

/* AVX2 can gather a bit from each byte but not from each 16-bit lane, so the lanes are narrowed to
 * bytes first. */
ALWAYS_INLINE uint32_t v_zero_shorts(words v)
{
    __m256i zero = _mm256_cmpeq_epi16((__m256i)v, _mm256_setzero_si256());
    return (uint32_t)_mm_movemask_epi8(
        _mm_packs_epi16(_mm256_castsi256_si128(zero), _mm256_extracti128_si256(zero, 1)));
}

/* The first two loops transpose each of the four blocks of 4 by 4 words. The third loop swaps the
 * two blocks that are off the diagonal. */
ALWAYS_INLINE void v_transpose(words rows[8])
{
    __m256i pairs[8], fours[8];
#pragma GCC unroll 4
    for (unsigned i = 0; i < 8; i += 2) {
        pairs[i] = _mm256_unpacklo_epi32((__m256i)rows[i], (__m256i)rows[i + 1]);
        pairs[i + 1] = _mm256_unpackhi_epi32((__m256i)rows[i], (__m256i)rows[i + 1]);
    }
#pragma GCC unroll 4
    for (unsigned i = 0; i < 8; i += 2) {
        unsigned from = i / 4 * 4 + i / 2 % 2;
        fours[i] = _mm256_unpacklo_epi64(pairs[from], pairs[from + 2]);
        fours[i + 1] = _mm256_unpackhi_epi64(pairs[from], pairs[from + 2]);
    }
#pragma GCC unroll 4
    for (unsigned i = 0; i < 4; i++) {
        rows[i] = (words)_mm256_permute2x128_si256(fours[i], fours[i + 4], 0x20);
        rows[i + 4] = (words)_mm256_permute2x128_si256(fours[i], fours[i + 4], 0x31);
    }
}

#include "kernel/loops.h"

const nq_kernel nqi_avx2 = KERNEL_OF_LOOPS("avx2");
