/* This is the kernel for AVX-512, with sixteen lanes of 32 bits. loops.h says what each primitive
 * does. */
#include <stdint.h>

typedef uint32_t lane;
typedef uint16_t selection;
enum { LANES = 16 };

#include "kernel/zmm.h"

ALWAYS_INLINE selection v_nonzero(vec v)
{
    return _mm512_test_epi32_mask((__m512i)v, (__m512i)v);
}

ALWAYS_INLINE vec v_pack(vec v, selection s)
{
    return (vec)_mm512_mask_compress_epi32((__m512i)v, s, (__m512i)v);
}

/* As a float, 2^i has the exponent 127 + i, which is stored above 23 bits of fraction. */
ALWAYS_INLINE vec v_bit_index(vec v)
{
    typedef float reals __attribute__((vector_size(64)));
    return ((vec) __builtin_convertvector(v, reals) >> 23) - 127;
}

/* A byte shuffle is a look-up in a table of 16 entries, so the low and the high four bits of each
 * byte are looked up separately, and their counts are added. */
ALWAYS_INLINE bytes v_count_bits(bytes v)
{
    const __m512i counts =
        _mm512_broadcast_i32x4(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    bytes high = (bytes)((vec)v >> 4) & 15;
    return (bytes)_mm512_shuffle_epi8(counts, (__m512i)(v & 15)) +
           (bytes)_mm512_shuffle_epi8(counts, (__m512i)high);
}

#include "kernel/loops.h"

const nq_kernel nqi_avx512 = KERNEL_OF_LOOPS("avx512");
