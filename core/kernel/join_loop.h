/* The join counts the pairs of a top and a bottom half of a board that share no diagonal. Each half
 * is given as the set of diagonals that it takes, so two halves are "partners" if their sets are
 * disjoint.
 *
 * How it works. Testing every pair would be slow, so the longer list is cut into "blocks", and each
 * half of a block becomes one bit of a vector. Such a vector is a "plane". Take a block of four
 * halves, of which halves 0 and 1 take diagonal a, and halves 1 and 2 take diagonal b. A table then
 * gives the partners for any choice of those diagonals (half 0 is on the right):
 *
 *     neither: 1111     a: 1100     b: 1001     a and b: 1000
 *
 * A real table covers a third of the diagonals of one direction, so a block has six tables. Each
 * half of the shorter list is a "probe". It looks up its own diagonals in the six tables, ANDs the
 * six planes, and counts the bits that are left. That tests the probe against a whole block, of 128
 * to 512 halves.
 *
 * Most look-ups can be skipped too. Long lists are first sorted by the diagonals on which they
 * clash most often, which are called the "sieve". Neighbours in a list then tend to share those
 * diagonals. The probes go in "bundles" of eight, and if some diagonal is taken by a whole bundle
 * and by a whole block, the bundle has no partner in that block.
 *
 * loops.h lists the primitives that the including file must define. */
#include <string.h>

#include "board/bits.h"
#include "kernel/kernel.h"
#include "kernel/transpose.h"

typedef words plane;

enum {
    PLANE_LANES = VECTOR_BYTES / 4,
    BLOCK = VECTOR_BYTES * 8,
    TABLES_PER_DIRECTION = JOIN_TABLES / 2,
    /* An address can be scaled by 8 for free, and 16 bits then reach every table. */
    LOOKUP_UNIT = 8,
    SIEVE_SAMPLES = 32, /* The sieve is chosen from this many halves of each list. */
};

/* A side is one of the two lists, with its directions in the order that the top half uses. */
typedef struct {
    uint32_t *diagonals[2];
    size_t count;
} side;

/* A sieve is a list of diagonals, with the one that causes the most clashes first. */
typedef struct {
    unsigned count;
    uint8_t direction[JOIN_MAX_SIEVE_BITS], column[JOIN_MAX_SIEVE_BITS];
} sieve;

/* Adds to hits[direction][column] how many halves of an evenly spread sample take that diagonal. */
static void sample_diagonals(side halves, uint32_t hits[2][32])
{
    size_t stride = halves.count / SIEVE_SAMPLES;
    for (int d = 0; d < 2; d++)
        for (size_t i = 0; i < SIEVE_SAMPLES; i++)
            for (unsigned col = 0; col < 32; col++)
                hits[d][col] += halves.diagonals[d][i * stride] >> col & 1;
}

/* Picks the diagonals on which the two sides clash most often. Each diagonal splits the sorted list
 * in two, and there are enough of them to split it into two to four parts for each block. */
static sieve choose_sieve(side probes, side blocks, unsigned n)
{
    uint32_t clashes[2][32] = {0}, block_hits[2][32] = {0};
    sample_diagonals(probes, clashes);
    sample_diagonals(blocks, block_hits);
    for (int d = 0; d < 2; d++)
        for (unsigned col = 0; col < 32; col++)
            clashes[d][col] *= block_hits[d][col];

    sieve chosen = {0};
    for (size_t parts = 4 * blocks.count / BLOCK; parts > 1 && chosen.count < JOIN_MAX_SIEVE_BITS;
         parts /= 2) {
        unsigned best = 0;
        for (unsigned i = 1; i < 2 * n; i++)
            best = clashes[i % 2][i / 2] > clashes[best % 2][best / 2] ? i : best;
        clashes[best % 2][best / 2] = 0;
        chosen.direction[chosen.count] = (uint8_t)(best % 2);
        chosen.column[chosen.count] = (uint8_t)(best / 2);
        chosen.count++;
    }
    return chosen;
}

/* Sorts the halves into `to` with a counting sort, and returns the sorted side. The order is that
 * of the Gray code (00, 01, 11, 10), in which neighbouring groups differ in one diagonal only. So a
 * block that spans two groups still shares all the other diagonals. */
static side sort_by_sieve(side halves, const sieve *order, join_scratch *scratch, half_list *to)
{
    uint16_t *restrict keys = scratch->sieve_keys;
    uint32_t *restrict starts = scratch->sieve_starts;
    for (size_t i = 0; i < halves.count; i += PLANE_LANES) {
        plane key = {0};
        for (unsigned b = 0; b < order->count; b++) {
            plane taken =
                *(const plane *)&halves.diagonals[order->direction[b]][i] >> order->column[b];
            /* Each bit of a Gray code's rank is the bit before it XOR the code's next bit. */
            key = key << 1 | ((key ^ taken) & 1);
        }
        typedef uint16_t short_plane __attribute__((vector_size(VECTOR_BYTES / 2)));
        short_plane narrowed = __builtin_convertvector(key, short_plane);
        memcpy(&keys[i], &narrowed, sizeof narrowed);
    }

    memset(starts, 0, sizeof *starts << order->count);
    for (size_t i = 0; i < halves.count; i++)
        starts[keys[i]]++;
    for (uint32_t key = 0, start = 0; key < bit(order->count); key++) {
        start += starts[key];
        starts[key] = start - starts[key];
    }
    for (size_t i = 0; i < halves.count; i++) {
        uint32_t at = starts[keys[i]]++;
        to->diagonals[0][at] = halves.diagonals[0][i];
        to->diagonals[1][at] = halves.diagonals[1][i];
    }
    return (side){{to->diagonals[0], to->diagonals[1]}, halves.count};
}

/* Fills the side up to a multiple of `unit` with halves that have every bit set. They do not change
 * which diagonals a group shares, and bit 31, which no real half has, marks them as padding. */
static void pad(side halves, size_t unit)
{
    for (int d = 0; d < 2; d++)
        memset(&halves.diagonals[d][halves.count], 0xff,
               (unit - halves.count % unit) % unit * sizeof(uint32_t));
}

/* Returns the diagonals, of both directions, that all `count` halves from `first` on take. */
ALWAYS_INLINE uint64_t shared_diagonals(side halves, size_t first, size_t count)
{
    uint32_t left = UINT32_MAX, right = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        left &= halves.diagonals[0][first + i];
        right &= halves.diagonals[1][first + i];
    }
    return (uint64_t)left << 32 | right;
}

/* Works out where each probe looks in each table, and which diagonals each bundle shares. Neither
 * depends on the block, so this is done once. Returns the number of bundles. */
static size_t prepare_probes(side probes, unsigned table_bits, join_scratch *scratch)
{
    size_t bundles = (probes.count + JOIN_BUNDLE - 1) / JOIN_BUNDLE;
    uint32_t scale = VECTOR_BYTES / LOOKUP_UNIT, pattern = bits_below(table_bits);
    for (unsigned t = 0; t < JOIN_TABLES; t++) {
        const uint32_t *restrict diagonals = probes.diagonals[t / TABLES_PER_DIRECTION];
        uint16_t *restrict lookups = scratch->lookups[t];
        unsigned shift = t % TABLES_PER_DIRECTION * table_bits;
        for (size_t i = 0; i < probes.count; i++)
            lookups[i] =
                (uint16_t)(((t << table_bits) + (diagonals[i] >> shift & pattern)) * scale);
        for (size_t i = probes.count; i < bundles * JOIN_BUNDLE; i++)
            lookups[i] = (uint16_t)(((unsigned)JOIN_TABLES << table_bits) * scale);
    }
    /* The spare probes of the last bundle look here, and find no partner. */
    ((plane *)scratch->tables)[JOIN_TABLES << table_bits] = (plane){0};

    pad(probes, JOIN_BUNDLE);
    for (size_t b = 0; b < bundles; b++)
        scratch->shared[b] = shared_diagonals(probes, b * JOIN_BUNDLE, JOIN_BUNDLE);
    return bundles;
}

/* Builds the six tables of the block that starts at `first`. A table doubles with each diagonal:
 * the new entries are the old ones, without the halves that take that diagonal. */
static void build_tables(side blocks, size_t first, unsigned table_bits, plane *table)
{
    for (int d = 0; d < 2; d++) {
        plane taking[32];
        memcpy(taking, &blocks.diagonals[d][first], sizeof taking);
        transpose_bits(taking); /* After this, taking[i] holds the halves that take diagonal i. */
        for (unsigned t = 0; t < TABLES_PER_DIRECTION; t++) {
            /* Every half but the padding fits a probe that takes nothing. */
            table[0] = ~taking[31];
            for (unsigned b = 0; b < table_bits; b++)
                for (unsigned pattern = 0; pattern < bit(b); pattern++)
                    table[bit(b) + pattern] = table[pattern] & ~taking[t * table_bits + b];
            table += bit(table_bits);
        }
    }
}

/* Returns the halves of the current block that share no diagonal with the probe. */
ALWAYS_INLINE plane partners(const join_scratch *scratch, size_t probe)
{
    const unsigned char *tables = (const unsigned char *)scratch->tables;
    plane fitting = ~(plane){0};
#pragma GCC unroll 6
    for (int t = 0; t < JOIN_TABLES; t++)
        fitting &= *(const plane *)(tables + (size_t)scratch->lookups[t][probe] * LOOKUP_UNIT);
    return fitting;
}

/* This is a full adder at every bit position. It adds a and b to *sum, and returns the carries. */
ALWAYS_INLINE plane add_bits(plane *sum, plane a, plane b)
{
    plane odd = a ^ b, carry = (a & b) | (odd & *sum);
    *sum ^= odd;
    return carry;
}

/* Counts the bits of each 32-bit lane. It adds neighbouring bits, then pairs, and then the halves
 * of each byte. The multiplication adds the four bytes up in the top byte. */
ALWAYS_INLINE plane count_bits(plane x)
{
    x -= x >> 1 & 0x55555555;
    x = (x & 0x33333333) + (x >> 2 & 0x33333333);
    return ((x + (x >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
}

/* Returns how many partners the first `bundles` bundles in scratch->passed have in the block.
 *
 * Counting a plane's bits is slow, so this uses the Harley-Seal method. `ones`, `twos` and `fours`
 * are the binary digits of a small counter at every bit position. Seven full adders add a bundle's
 * eight planes to those counters, and only the one plane of carries, each worth eight, has its bits
 * counted. */
static uint64_t count_partners(const join_scratch *scratch, size_t bundles)
{
    plane ones = {0}, twos = {0}, fours = {0}, eights = {0};
    for (size_t b = 0; b < bundles; b++) {
        size_t probe = scratch->passed[b];
        plane four[2];
#pragma GCC unroll 2
        for (int i = 0; i < 2; i++) {
            plane two = add_bits(&ones, partners(scratch, probe), partners(scratch, probe + 1));
            plane more =
                add_bits(&ones, partners(scratch, probe + 2), partners(scratch, probe + 3));
            four[i] = add_bits(&twos, two, more);
            probe += 4;
        }
        eights += count_bits(add_bits(&fours, four[0], four[1]));
    }
    plane sums = 8 * eights + 4 * count_bits(fours) + 2 * count_bits(twos) + count_bits(ones);
    uint64_t total = 0;
    for (int i = 0; i < PLANE_LANES; i++)
        total += sums[i];
    return total;
}

static uint64_t join_halves(nq_workspace *workspace, unsigned n)
{
    join_scratch *scratch = &workspace->join;
    half_list *top = &workspace->halves[0], *bottom = &workspace->halves[1];
    /* A diagonal that runs left going down runs right going up. */
    side sides[] = {{{top->diagonals[0], top->diagonals[1]}, top->count},
                    {{bottom->diagonals[1], bottom->diagonals[0]}, bottom->count}};
    /* The shorter list gives the probes, and the longer list the blocks. */
    side probes = sides[top->count > bottom->count], blocks = sides[top->count <= bottom->count];

    if (blocks.count > (size_t)6 * BLOCK) { /* For fewer, sorting costs more than it saves. */
        sieve busiest = choose_sieve(probes, blocks, n);
        probes = sort_by_sieve(probes, &busiest, scratch, &scratch->sorted[0]);
        blocks = sort_by_sieve(blocks, &busiest, scratch, &scratch->sorted[1]);
    }
    unsigned table_bits = (n + TABLES_PER_DIRECTION - 1) / TABLES_PER_DIRECTION;
    size_t bundles = prepare_probes(probes, table_bits, scratch);
    pad(blocks, BLOCK);

    uint64_t pairs = 0;
    for (size_t first = 0; first < blocks.count; first += BLOCK) {
        uint64_t shared = shared_diagonals(blocks, first, BLOCK);
        size_t passed = 0;
        for (size_t b = 0; b < bundles; b++) {
            /* Every bundle is written, but only a bundle that passes is kept. That avoids a branch
             * which the CPU could not predict. */
            scratch->passed[passed] = (uint32_t)(b * JOIN_BUNDLE);
            passed += !(scratch->shared[b] & shared);
        }
        build_tables(blocks, first, table_bits, (plane *)scratch->tables);
        pairs += count_partners(scratch, passed);
    }
    return pairs;
}
