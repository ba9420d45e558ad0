/* This header compiles the five hot loops that kernel.h lists, for one instruction set.
 *
 * Each loop is written once, with GCC's vector types. The file of an instruction set, such as
 * avx2.c, defines the types and primitives below, and then includes this header.
 *
 * The sweep and the sift keep one partial board or key in each "lane", or element, of a vector:
 *   lane, vec, LANES       an unsigned integer, a vector of such integers, and its number of lanes
 *   selection              a set of lanes, in whatever form suits the instruction set
 *   v_nonzero(v)           selects the lanes that are not 0
 *   v_count(s)             returns how many lanes s selects
 *   v_pack(v, s)           moves the selected lanes of v to the front; the rest are unspecified
 *   v_unless_zero(v, w)    returns v in the lanes where w is not 0, and 0 in the others
 *   v_bit_index(v)         returns the index of the single bit that is set in each lane
 *
 * The join, the match and propagation treat the widest vector as a long row of bits:
 *   VECTOR_BYTES           the size of that vector in bytes
 *   bytes, words           its types with lanes of 8 bits and of 32 bits
 *   v_count_bits(bytes)    counts the bits that are set in each byte
 *   v_zero_shorts(words)   returns a bit for each 16-bit lane, which is set if the lane is 0
 *   v_transpose(words *)   transposes k vectors of k lanes each, as the rows of a square matrix */
#include "kernel/join_loop.h"
#include "kernel/match_loop.h"
#include "kernel/propagate_loop.h"
#include "kernel/sift_loop.h"
#include "kernel/sweep_loop.h"

/* This initialises an nq_kernel with the loops above. */
#define KERNEL_OF_LOOPS(name)                                                                      \
    {                                                                                              \
        name, sweep_count, sweep_list, sweep_half, join_halves, sift, extend, match, dot,          \
            propagate, lines_with, 8 * VECTOR_BYTES                                                \
    }
