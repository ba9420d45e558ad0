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
 * The including file defines `words`, a vector of VECTOR_BYTES bytes with 32-bit lanes. */
#include <string.h>

#include "board/bits.h"
#include "kernel/kernel.h"
#include "kernel/transpose.h"

typedef words plane;

enum {
    PLANE_LANES = VECTOR_BYTES / 4,
    BLOCK = VECTOR_BYTES * 8, /* A block has this many halves. */
    TABLES_PER_DIRECTION = JOIN_TABLES / 2,
    /* An entry's offset is stored in units of this many bytes, so that it fits 16 bits. The CPU
     * multiplies an index by 8 at no cost. */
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

/* Picks the diagonals on which the two sides clash most often. Sorting by k diagonals cuts a list
 * into 2^k groups, and k is chosen so that each block spans about two to four groups. */
static sieve choose_sieve(side probes, side blocks, unsigned n)
{
    /* A diagonal's clashes are the probes that take it times the blocks' halves that take it. */
    uint32_t clashes[2][32] = {0}, block_hits[2][32] = {0};
    sample_diagonals(probes, clashes);
    sample_diagonals(blocks, block_hits);
    for (int d = 0; d < 2; d++)
        for (unsigned col = 0; col < 32; col++)
            clashes[d][col] *= block_hits[d][col];

    sieve chosen = {0};
    for (size_t groups = 4 * blocks.count / BLOCK; groups > 1 && chosen.count < JOIN_MAX_SIEVE_BITS;
         groups /= 2) {
        unsigned best = 0; /* Diagonal i has the direction i % 2 and the column i / 2. */
        for (unsigned i = 1; i < 2 * n; i++)
            best = clashes[i % 2][i / 2] > clashes[best % 2][best / 2] ? i : best;
        clashes[best % 2][best / 2] = 0;
        chosen.direction[chosen.count] = (uint8_t)(best % 2);
        chosen.column[chosen.count] = (uint8_t)(best / 2);
        chosen.count++;
    }
    return chosen;
}

/* Sorts the halves into `to` with a counting sort, and returns the sorted side. A "group" is the
 * halves that take the same diagonals of the sieve. The groups come in the order of the Gray code
 * (00, 01, 11, 10), so neighbouring groups differ in one diagonal only, and a block that spans two
 * groups still agrees in all the other diagonals. */
static side sort_by_sieve(side halves, const sieve *order, join_scratch *scratch, half_list *to)
{
    uint16_t *restrict keys = scratch->sieve_keys;
    uint32_t *restrict starts = scratch->sieve_starts;
    for (size_t i = 0; i < halves.count; i += PLANE_LANES) {
        plane key = {0};
        for (unsigned b = 0; b < order->count; b++) {
            plane taken =
                *(const plane *)&halves.diagonals[order->direction[b]][i] >> order->column[b];
            /* The key is the group's place in that order. Each of its bits is the key's previous
             * bit XOR the Gray code's next bit. */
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
 * which diagonals a bundle or a block shares, and bit 31, which no real half has, marks them as
 * padding. */
static void pad(side halves, size_t unit)
{
    for (int d = 0; d < 2; d++)
        memset(&halves.diagonals[d][halves.count], 0xff,
               (unit - halves.count % unit) % unit * sizeof(uint32_t));
}

/* Looks at `count` halves from `first` on, and returns the diagonals that every one of them takes.
 * Each direction has 32 bits of the result. */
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
 * depends on the block, so this is done once. Each table covers `table_bits` diagonals, and so has
 * 2^table_bits entries. Returns the number of bundles. */
static size_t prepare_probes(side probes, unsigned table_bits, join_scratch *scratch)
{
    size_t bundles = (probes.count + JOIN_BUNDLE - 1) / JOIN_BUNDLE;
    uint32_t scale = VECTOR_BYTES / LOOKUP_UNIT, mask = bits_below(table_bits);
    for (unsigned t = 0; t < JOIN_TABLES; t++) {
        const uint32_t *restrict diagonals = probes.diagonals[t / TABLES_PER_DIRECTION];
        uint16_t *restrict lookups = scratch->lookups[t];
        unsigned shift = t % TABLES_PER_DIRECTION * table_bits;
        for (size_t i = 0; i < probes.count; i++)
            lookups[i] = (uint16_t)(((t << table_bits) + (diagonals[i] >> shift & mask)) * scale);
        for (size_t i = probes.count; i < bundles * JOIN_BUNDLE; i++)
            lookups[i] = (uint16_t)(((unsigned)JOIN_TABLES << table_bits) * scale);
    }
    /* The probes that only pad the last bundle look up this entry, and so find no partner. */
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
            /* A probe that takes nothing fits every half but the padding, which has bit 31. */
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

/* Returns how many partners the first `bundles` bundles in scratch->candidates have in the block.
 *
 * Counting a plane's bits is slow, so this uses the Harley-Seal method. `ones`, `twos` and `fours`
 * are the binary digits of a small counter at every bit position. Seven full adders add a bundle's
 * eight planes to those counters, and only the one plane of carries, each worth eight, has its bits
 * counted. `eights` holds those counts, as a number in each lane. */
static uint64_t count_partners(const join_scratch *scratch, size_t bundles)
{
    plane ones = {0}, twos = {0}, fours = {0}, eights = {0};
    for (size_t b = 0; b < bundles; b++) {
        size_t probe = scratch->candidates[b];
        plane worth_four[2];
#pragma GCC unroll 2
        for (int i = 0; i < 2; i++) {
            plane first = add_bits(&ones, partners(scratch, probe), partners(scratch, probe + 1));
            plane second =
                add_bits(&ones, partners(scratch, probe + 2), partners(scratch, probe + 3));
            worth_four[i] = add_bits(&twos, first, second);
            probe += 4;
        }
        eights += count_bits(add_bits(&fours, worth_four[0], worth_four[1]));
    }
    plane sums = 8 * eights + 4 * count_bits(fours) + 2 * count_bits(twos) + count_bits(ones);
    uint64_t total = 0;
    for (int i = 0; i < PLANE_LANES; i++)
        total += sums[i];
    return total;
}

/* This is nq_kernel's join, which kernel.h describes. */
static uint64_t join_halves(nq_workspace *workspace, unsigned n)
{
    join_scratch *scratch = &workspace->join;
    half_list *top = &workspace->halves[0], *bottom = &workspace->halves[1];
    /* The bottom half was swept upwards, and a diagonal that runs left going down runs right going
     * up. So the bottom half's two directions are swapped. */
    side sides[] = {{{top->diagonals[0], top->diagonals[1]}, top->count},
                    {{bottom->diagonals[1], bottom->diagonals[0]}, bottom->count}};
    /* The shorter list gives the probes, and the longer list the blocks. */
    side probes = sides[top->count > bottom->count], blocks = sides[top->count <= bottom->count];

    if (blocks.count > (size_t)6 * BLOCK) { /* Shorter lists do not repay the sorting. */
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
        size_t kept = 0;
        for (size_t b = 0; b < bundles; b++) {
            /* Every bundle is written, but the next bundle overwrites it if it shares a diagonal
             * with the whole block. That avoids a branch which the CPU could not predict. */
            scratch->candidates[kept] = (uint32_t)(b * JOIN_BUNDLE);
            kept += !(scratch->shared[b] & shared);
        }
        build_tables(blocks, first, table_bits, (plane *)scratch->tables);
        pairs += count_partners(scratch, kept);
    }
    return pairs;
}
