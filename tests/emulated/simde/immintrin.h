/* This header stands in for the compiler's own, so that SIMDe runs the AVX kernels on any CPU. */
#define SIMDE_NO_NATIVE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

/* SIMDe lacks this intrinsic. It packs the chosen lanes first, and takes the rest from `source`. */
#undef _mm512_mask_compress_epi16
#define _mm512_mask_compress_epi16 compress_epi16 /* NOLINT: the name is Intel's */
static inline simde__m512i compress_epi16(simde__m512i source, uint32_t chosen, simde__m512i lanes)
{
    simde__m512i_private to = simde__m512i_to_private(source),
                         from = simde__m512i_to_private(lanes);
    for (int i = 0, count = 0; i < 32; i++)
        if (chosen >> i & 1)
            to.u16[count++] = from.u16[i];
    return simde__m512i_from_private(to);
}
