/* The match takes the lists of placements on two quarters of the board, which together make up the
 * squares of one colour, and counts the pairs that share no diagonal. sift.h defines quarters,
 * placements and keys. A "run" is the placements of a list that take the same set of columns. Each
 * pair of runs, one from each list, has its own count in a matrix.
 *
 * How it works. One list is "sliced": each of its placements becomes one bit of a vector. A "plane"
 * is such a vector for one diagonal, and holds the placements that take that diagonal. Each
 * placement of the other list is a "probe".
 *
 * Suppose that a probe has the key 0x4172, so its queens are in columns 2, 7, 1 and 4. The table
 * for its first two rows holds, at index 0x72, the sliced placements that attack neither of those
 * two queens. The table for the next two rows holds the same at 0x41. The AND of the two entries is
 * the probe's "partners". So a probe of j rows meets a whole vector of placements in j/2 look-ups,
 * one for each byte of its key.
 *
 * The partners must be counted separately for each run. So each run of the sliced list is padded to
 * whole bytes of the vector, and the bits are counted byte by byte. Each byte then belongs to one
 * row of the matrix, and each run of probes to one column of the matrix.
 *
 * The including file defines `bytes` and `words`, which are vectors of VECTOR_BYTES bytes with
 * lanes of 8 and of 32 bits, and the functions whose names start with v_. loops.h says what each
 * does. */
#include <string.h>

#include "board/bits.h"
#include "kernel/kernel.h"
#include "kernel/transpose.h"

typedef uint16_t shorts __attribute__((vector_size(VECTOR_BYTES)));

enum {
    WORDS = VECTOR_BYTES / 4, /* A vector of the type `words` has this many lanes. */
    /* Each probe adds up to 8 to a byte's count, so a byte can sum this many probes. */
    PROBES_PER_BYTE = UINT8_MAX / 8,
};

/* A run of probes with 7 rows has at most 7! = 5040 keys. */
_Static_assert(MAX_PROBE_ROWS <= 7 && 5040 * 8 <= UINT16_MAX, "a run's counts must fit 16 bits");
_Static_assert(STRIP_WIDTH % WORDS == 0, "a strip's row must be whole vectors");

/* A "block" is the part of the sliced list that one set of tables covers. */
typedef struct {
    words planes[MATCH_VECTORS][64]; /* Each vector has a plane for each numbered diagonal. */
    words used[MATCH_VECTORS]; /* These bits stand for a placement, and the others are padding. */
    /* For each byte, this is where its row of the matrix begins within a strip (see match.h). */
    uint32_t matrix_rows[MATCH_VECTORS][VECTOR_BYTES];
    unsigned vectors; /* This many of the vectors are in use. */
} block;

/* Makes the planes of one vector. keys[i][j] is the placement that becomes bit j of lane i.
 *
 * Two transpositions give `bits`, in which vector b holds bit b of every key. Four of those bits
 * give the column of one row's queen. `low` decodes the lower two and `high` the upper two, so
 * high[col / 4] & low[col % 4] holds the placements whose queen in that row is in column `col`. */
static void make_planes(const placements *list, const uint32_t keys[WORDS][32], words planes[64])
{
    words bits[32];
    for (unsigned first = 0; first < 32; first += WORDS) {
        words square[WORDS];
#pragma GCC unroll 16
        for (unsigned i = 0; i < WORDS; i++)
            memcpy(&square[i], &keys[i][first], sizeof(words));
        v_transpose(square);
#pragma GCC unroll 16
        for (unsigned i = 0; i < WORDS; i++)
            bits[first + i] = square[i];
    }
    transpose_bits(bits);
#pragma GCC unroll 64
    for (unsigned i = 0; i < 64; i++)
        planes[i] = (words){0};
    for (size_t row = 0; row < list->row_count; row++) {
        const words *b = &bits[4 * row];
        const words low[] = {~b[1] & ~b[0], ~b[1] & b[0], b[1] & ~b[0], b[1] & b[0]},
                    high[] = {~b[3] & ~b[2], ~b[3] & b[2], b[3] & ~b[2], b[3] & b[2]};
        quarter_row this_row = list->rows[row];
        FOR_EACH_BIT (col, this_row.columns) {
            words here = high[col / 4] & low[col % 4];
            planes[this_row.sum + col] |= here;
            planes[this_row.difference + col] |= here;
        }
    }
}

/* The next key to slice has the index `at`, and is in the run with the index `run`. */
typedef struct {
    size_t run;
    uint32_t at;
} list_position;

/* Fills a block with the sliced list's next keys, which start at *from. Moves *from past them. */
static void slice_block(const match_plan *plan, list_position *from, block *to)
{
    const placements list = plan->lists[SLICED];
    const uint32_t size = size_of_list(&list);
    list_position next = *from;
    for (to->vectors = 0; to->vectors < MATCH_VECTORS && next.at < size; to->vectors++) {
        uint32_t keys[WORDS][32], *rows = to->matrix_rows[to->vectors];
        uint8_t used[VECTOR_BYTES];
        size_t byte = 0;
        /* Each iteration fills a byte with up to eight keys of one run. The byte of an empty run is
         * overwritten by the next iteration. The counters add the result of a comparison, 0 or 1,
         * because the CPU could not predict branches on a run's length. */
        while (byte < VECTOR_BYTES && next.at < size) {
            uint32_t left = list.starts[next.run + 1] - next.at, count = left < 8 ? left : 8;
            memcpy(&keys[byte / 4][byte % 4 * 8], &list.keys[next.at], 8 * sizeof(uint32_t));
            used[byte] = (uint8_t)bits_below(count);
            rows[byte] = (uint32_t)next.run * STRIP_WIDTH;
            byte += count > 0;
            next.at += count;
            next.run += left <= 8;
        }
        for (; byte < VECTOR_BYTES; byte++) {
            memset(&keys[byte / 4][byte % 4 * 8], 0, 8 * sizeof(uint32_t));
            used[byte] = 0;
            /* A spare byte adds 0 to some row of the matrix. If all spare bytes used the same row,
             * each addition would have to wait for the one before. */
            rows[byte] = rows[byte / 2];
        }
        memcpy(&to->used[to->vectors], used, sizeof used);
        make_planes(&list, (const uint32_t(*)[32])keys, to->planes[to->vectors]);
    }
    *from = next;
}

/* Returns one of the list's rows, or a dummy for a digit past the last row. Such a digit is always
 * 0, so the dummy has only column 0, and lies on diagonal 63, which no placement takes. */
static inline quarter_row row_or_none(const placements *list, unsigned row)
{
    return row < list->row_count ? list->rows[row] : (quarter_row){1, 63, 63};
}

/* Builds `tables` tables from `table` on, one for each two rows of the probes. A table is indexed
 * by a byte of a probe's key, which is a column in each of the two rows. The entry has `vectors`
 * vectors, which hold the block's placements that attack neither square. */
ALWAYS_INLINE void build_pair_tables(const placements *probes, const block *b, words *table,
                                     unsigned tables, unsigned vectors)
{
    for (unsigned t = 0; t < tables; t++) {
        const quarter_row low = row_or_none(probes, 2 * t), high = row_or_none(probes, 2 * t + 1);
        words taken[16][MATCH_VECTORS];
        FOR_EACH_BIT (col, low.columns)
            for (unsigned v = 0; v < vectors; v++)
                taken[col][v] = b->planes[v][low.sum + col] | b->planes[v][low.difference + col];
        FOR_EACH_BIT (high_col, high.columns) {
            words free[MATCH_VECTORS], *entries = &table[(size_t)16 * high_col * vectors];
            for (unsigned v = 0; v < vectors; v++)
                free[v] = b->used[v] & ~(b->planes[v][high.sum + high_col] |
                                         b->planes[v][high.difference + high_col]);
            FOR_EACH_BIT (col, low.columns)
                for (unsigned v = 0; v < vectors; v++)
                    entries[col * vectors + v] = free[v] & ~taken[col][v];
        }
        table += (size_t)MATCH_TABLE_SIZE * vectors;
    }
}

/* This says how many partners each of WORDS runs of probes has in each byte of the block.
 * counts[v][0][run] has a 16-bit count for each even byte of vector v, and counts[v][1][run] for
 * each odd byte. */
typedef words byte_counts[MATCH_VECTORS][2][WORDS];

/* Counts the partners of the probes from `key` up to `end`, which make up one run. `slot` is that
 * run's index in `counts`. The sums are kept in bytes, and are moved to 16 bits before they can
 * overflow. */
ALWAYS_INLINE void probe_run(const words *table, const uint32_t *key, const uint32_t *end,
                             byte_counts counts, size_t slot, unsigned tables, unsigned vectors)
{
    words even[MATCH_VECTORS] = {0}, odd[MATCH_VECTORS] = {0};
    while (key < end) {
        bytes sums[MATCH_VECTORS] = {0};
        for (const uint32_t *stop = key + smaller(PROBES_PER_BYTE, (size_t)(end - key)); key < stop;
             key++) {
            const words *entries[QUARTER_DIGITS / 2];
#pragma GCC unroll 4
            for (size_t t = 0; t < tables; t++)
                entries[t] = &table[(size_t)((const uint8_t *)key)[t] * vectors];
#pragma GCC unroll 4
            for (unsigned v = 0; v < vectors; v++) {
                words partners = entries[0][v];
#pragma GCC unroll 4
                for (unsigned t = 1; t < tables; t++)
                    partners &= entries[t][MATCH_TABLE_SIZE * t * vectors + v];
                sums[v] += v_count_bits((bytes)partners);
            }
        }
#pragma GCC unroll 4
        for (unsigned v = 0; v < vectors; v++) {
            even[v] += (words)((shorts)sums[v] & 0xff);
            odd[v] += (words)((shorts)sums[v] >> 8);
        }
    }
#pragma GCC unroll 4
    for (unsigned v = 0; v < vectors; v++) {
        counts[v][0][slot] = even[v];
        counts[v][1][slot] = odd[v];
    }
}

ALWAYS_INLINE void add_words(uint32_t *to, words more)
{
    words sum;
    memcpy(&sum, to, sizeof sum);
    sum += more;
    memcpy(to, &sum, sizeof sum);
}

/* A large matrix does not fit the cache. So each of the WORDS runs prefetches its share of the
 * entries that add_counts is about to change. */
ALWAYS_INLINE void prefetch_entries(const block *b, const uint32_t *top, size_t slot,
                                    unsigned vectors)
{
    for (unsigned v = 0; v < vectors; v++)
        for (size_t byte = 4 * slot; byte < 4 * slot + 4; byte++)
            __builtin_prefetch(&top[b->matrix_rows[v][byte]], 1, 2);
}

/* Adds the counts of WORDS runs to as many neighbouring columns of the matrix. `top` points
 * to the top entry of the first of those columns. A vector of `counts` holds one run and many
 * bytes. Transposed, a vector holds all the runs for two bytes, 4i + parity and 4i + 2 + parity,
 * and so can be added to those two bytes' rows. */
static void add_counts(const block *b, byte_counts counts, uint32_t *top)
{
    for (unsigned v = 0; v < b->vectors; v++) {
        for (unsigned parity = 0; parity < 2; parity++) {
            words square[WORDS];
#pragma GCC unroll 16
            for (size_t i = 0; i < WORDS; i++)
                square[i] = counts[v][parity][i];
            v_transpose(square);
            const uint32_t *rows = &b->matrix_rows[v][parity];
#pragma GCC unroll 16
            for (size_t i = 0; i < WORDS; i++) {
                add_words(&top[rows[4 * i]], square[i] & UINT16_MAX);
                add_words(&top[rows[4 * i + 2]], square[i] >> 16);
            }
        }
    }
}

/* Matches all probes with one block. The runs of probes are taken WORDS at a time, and empty runs
 * fill up the last such group. */
ALWAYS_INLINE void probe_block(const match_plan *plan, const block *b, words *table,
                               unsigned tables, unsigned vectors)
{
    const placements probes = plan->lists[PROBES];
    build_pair_tables(&probes, b, table, tables, vectors);
    for (size_t first = 0; first < probes.sets; first += WORDS) {
        byte_counts counts;
        size_t in_strip = first % STRIP_WIDTH;
        uint32_t *top = &plan->matrix[(first - in_strip) * plan->lists[SLICED].sets + in_strip];
        for (size_t run = first; run < first + WORDS; run++) {
            prefetch_entries(b, top, run - first, vectors);
            probe_run(table, &probes.keys[probes.starts[smaller(run, probes.sets)]],
                      &probes.keys[probes.starts[smaller(run + 1, probes.sets)]], counts,
                      run - first, tables, vectors);
        }
        add_counts(b, counts, top);
    }
}

/* This function passes the number of tables as a constant, and the next does so for the number of
 * vectors. So the compiler makes an unrolled loop for each combination. */
ALWAYS_INLINE void match_block(const match_plan *plan, const block *b, words *table,
                               unsigned vectors)
{
    if (plan->lists[PROBES].row_count <= 4)
        probe_block(plan, b, table, 2, vectors);
    else if (plan->lists[PROBES].row_count <= 6)
        probe_block(plan, b, table, 3, vectors);
    else
        probe_block(plan, b, table, 4, vectors);
}

/* This is nq_kernel's match, which kernel.h describes. */
static void match(nq_workspace *workspace, const match_plan *plan)
{
    words *table = (words *)workspace->pair_tables;
    for (list_position from = {0}; from.at < size_of_list(&plan->lists[SLICED]);) {
        block b;
        slice_block(plan, &from, &b);
        if (b.vectors == 1)
            match_block(plan, &b, table, 1);
        else if (b.vectors == 2)
            match_block(plan, &b, table, 2);
        else if (b.vectors == 3)
            match_block(plan, &b, table, 3);
        else
            match_block(plan, &b, table, MATCH_VECTORS);
    }
}

/* Returns the sum of a[i] * b[i] in 128 bits, using only 64-bit additions, which vectorise.
 *
 * Split each product into an upper and a lower half of 32 bits. The sum is then uppers * 2^32 +
 * lowers, where `uppers` and `lowers` are the sums of those halves. Neither overflows, because a
 * matrix has fewer than 2^32 entries. `low` is the whole sum modulo 2^64. The high word is
 * (uppers >> 32), plus 1 if adding the lowers to (uppers << 32) carried, in which case `low` is
 * less than (uppers << 32). */
static nq_wide dot(const uint32_t *a, const uint32_t *b, size_t entries)
{
    uint64_t low = 0, uppers = 0;
    for (size_t i = 0; i < entries; i++) {
        uint64_t product = (uint64_t)a[i] * b[i];
        low += product;
        uppers += product >> 32;
    }
    return (nq_wide){low, (uppers >> 32) + (low < uppers << 32)};
}
