/* This is the kernel for AVX-512 with VBMI2, which can pack 32 lanes of 16 bits, and with BITALG,
 * which counts the bits of each byte in one instruction. loops.h says what each primitive does.
 *
 * A 16-bit lane holds neither a key nor a row of more than 16 columns. So the functions at the end
 * of this file call the plain AVX-512 kernel wherever they need 32-bit lanes, and for the join. */
#include <stdint.h>

typedef uint16_t lane;
typedef uint32_t selection;
enum { LANES = 32, LANE_BITS = 16 };

#include "kernel/zmm.h"

ALWAYS_INLINE selection v_nonzero(vec v)
{
    return _mm512_test_epi16_mask((__m512i)v, (__m512i)v);
}

ALWAYS_INLINE vec v_pack(vec v, selection s)
{
    return (vec)_mm512_mask_compress_epi16((__m512i)v, s, (__m512i)v);
}

/* Finds the index one binary digit at a time. For example, 0xaaaa covers the odd positions, so it
 * gives the lowest digit, and 0xff00 covers positions 8 to 15, so it gives the highest. */
ALWAYS_INLINE vec v_bit_index(vec v)
{
    return ((vec)((v & 0xff00) != 0) & 8) | ((vec)((v & 0xf0f0) != 0) & 4) |
           ((vec)((v & 0xcccc) != 0) & 2) | ((vec)((v & 0xaaaa) != 0) & 1);
}

ALWAYS_INLINE bytes v_count_bits(bytes v)
{
    return (bytes)_mm512_popcnt_epi8((__m512i)v);
}

#include "kernel/match_loop.h"
#include "kernel/propagate_loop.h"
#include "kernel/sweep_loop.h"

static uint64_t count(nq_workspace *workspace, const sweep_plan *plan)
{
    return (plan->n <= LANE_BITS ? sweep_count : nqi_avx512.count)(workspace, plan);
}

static sweep_result list(nq_workspace *workspace, const sweep_plan *plan, uint64_t max_placements)
{
    return nqi_avx512.list(workspace, plan, max_placements);
}

static bool half(nq_workspace *workspace, const sweep_plan *plan, half_list *to)
{
    return (plan->n <= LANE_BITS ? sweep_half : nqi_avx512.half)(workspace, plan, to);
}

static uint64_t join(nq_workspace *workspace, unsigned n)
{
    return nqi_avx512.join(workspace, n);
}

static void sift(const placements *from, filter test, placements *to)
{
    nqi_avx512.sift(from, test, to);
}

static uint32_t *extend(const next_row *row, uint32_t columns, uint32_t *to)
{
    return nqi_avx512.extend(row, columns, to);
}

const nq_kernel nqi_avx512vbmi2 = {"avx512vbmi2", count,     list,       half,
                                   join,          sift,      extend,     match,
                                   dot,           propagate, lines_with, 8 * VECTOR_BYTES};
