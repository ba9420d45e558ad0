/* This is the portable kernel. Two of the loops that kernel.h lists, the sweep and the sift, work
 * on one value at a time here. The other three use the 16-byte vectors that every 64-bit CPU has.
 * loops.h says what each type and primitive is for. */
#include "board/bits.h"

typedef uint32_t lane, vec, selection;
enum { LANES = 1, VECTOR_BYTES = 16 };

ALWAYS_INLINE selection v_nonzero(vec v)
{
    return v != 0;
}

ALWAYS_INLINE unsigned v_count(selection s)
{
    return s;
}

/* Negating 1 gives a mask of all ones, so this needs no branch. */
ALWAYS_INLINE vec v_unless_zero(vec v, vec w)
{
    return v & -(vec)(w != 0);
}

/* A single lane is already at the front. */
ALWAYS_INLINE vec v_pack(vec v, selection s)
{
    (void)s;
    return v;
}

ALWAYS_INLINE vec v_bit_index(vec v)
{
    return lowest_index(v);
}

typedef uint8_t bytes __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t words __attribute__((vector_size(VECTOR_BYTES), may_alias));

/* Adds neighbouring bits, then neighbouring pairs, and then the two halves of each byte. */
ALWAYS_INLINE bytes v_count_bits(bytes v)
{
    words x = (words)v;
    x -= x >> 1 & 0x55555555;
    x = (x & 0x33333333) + (x >> 2 & 0x33333333);
    return (bytes)((x + (x >> 4)) & 0x0f0f0f0f);
}

/* Returns the set of the vector's eight 16-bit lanes, or shorts, that are 0. Short i becomes 2^i if
 * it is 0, and 0 otherwise. The OR folds eight shorts into four, and the multiplication adds those
 * four up in the top 16 bits. */
ALWAYS_INLINE uint32_t v_zero_shorts(words v)
{
    typedef int16_t shorts __attribute__((vector_size(VECTOR_BYTES)));
    typedef uint64_t longs __attribute__((vector_size(VECTOR_BYTES)));
    longs bits = (longs)(((shorts)v == 0) & (shorts){1, 2, 4, 8, 16, 32, 64, 128});
    return (uint32_t)((bits[0] | bits[1]) * UINT64_C(0x0001000100010001) >> 48);
}

/* Interleaves the first two rows with the last two, twice. zmm.h explains why that transposes. */
ALWAYS_INLINE void v_transpose(words rows[4])
{
    for (unsigned round = 0; round < 2; round++) {
        words a = rows[0], b = rows[1], c = rows[2], d = rows[3];
        rows[0] = (words){a[0], c[0], a[1], c[1]};
        rows[1] = (words){a[2], c[2], a[3], c[3]};
        rows[2] = (words){b[0], d[0], b[1], d[1]};
        rows[3] = (words){b[2], d[2], b[3], d[3]};
    }
}

#include "kernel/loops.h"

const nq_kernel nqi_scalar = KERNEL_OF_LOOPS("scalar");
