/* This header works with small sets that are held as the bits of a word. For example, the word
 * 0b1010 is the set of columns 1 and 3. It also has the hash behind checksums and seeded
 * choices. */
#ifndef NQ_BITS_H
#define NQ_BITS_H

#include <stdint.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* Runs its body with `index` at each member of a 32-bit set, lowest first. `set` is evaluated once.
 * The comma in the loop's condition lets the macro set `index` without opening a block. */
#define FOR_EACH_BIT(index, set)                                                                   \
    for (uint32_t index##_rest = (set), (index) = 0;                                               \
         index##_rest && ((index) = lowest_index(index##_rest), 1);                                \
         index##_rest &= index##_rest - 1)

static inline uint32_t bit(unsigned index)
{
    return UINT32_C(1) << index;
}

/* Returns the set of the numbers from 0 to index - 1. The index must be below 32. */
static inline uint32_t bits_below(unsigned index)
{
    return bit(index) - 1;
}

/* Returns the set's lowest member. The set must not be empty. */
static inline unsigned lowest_index(uint64_t set)
{
    return (unsigned)__builtin_ctzll(set);
}

static inline unsigned bit_count(uint32_t set)
{
    return (unsigned)__builtin_popcount(set);
}

static inline uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

/* Reverses the lowest `width` bits, so that column c becomes column width - 1 - c. It swaps
 * neighbouring bits, then pairs of bits, then nibbles, and then bytes. */
static inline uint32_t mirrored(uint32_t set, unsigned width)
{
    set = (set & 0x55555555) << 1 | (set >> 1 & 0x55555555);
    set = (set & 0x33333333) << 2 | (set >> 2 & 0x33333333);
    set = (set & 0x0f0f0f0f) << 4 | (set >> 4 & 0x0f0f0f0f);
    return __builtin_bswap32(set) >> (32 - width);
}

/* Hashes a word with the output function of the SplitMix64 generator. No two words have the same
 * hash. Stored cursors depend on this function, so it must not change. */
static inline uint64_t scramble(uint64_t x)
{
    x += UINT64_C(0x9e3779b97f4a7c15);
    x = (x ^ (x >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ (x >> 27)) * UINT64_C(0x94d049bb133111eb);
    return x ^ (x >> 31);
}

/* Returns a pseudo-random number from 0 to bound - 1, and advances the generator's state. */
static inline uint32_t random_below(uint64_t *state, uint32_t bound)
{
    const uint64_t fraction = scramble((*state)++) >> 32; /* It counts in units of 2^-32. */
    return (uint32_t)(fraction * bound >> 32);
}

#endif
