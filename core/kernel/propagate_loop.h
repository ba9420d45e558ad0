/* Propagation places a queen, and then every queen that is forced, as unit propagation does in a
 * SAT solver. propagate.h defines lines, blocks and planes.
 *
 * How it works. Placing a queen ANDs every plane with her square's mask. The same pass notes which
 * lines have no square left, and which have one. A line with no square is a dead end. A line with
 * one square and no queen forces a queen there, and the loop places her next.
 *
 * The including file defines `bytes` and `words`, which are vectors of VECTOR_BYTES bytes with
 * lanes of 8 and of 32 bits. It also defines v_count_bits, which counts the set bits of each byte,
 * and v_zero_shorts, which returns the set of the 16-bit lanes that are 0. */
#include <string.h>

#include "board/bits.h"
#include "kernel/kernel.h"

typedef uint16_t line_lanes __attribute__((vector_size(VECTOR_BYTES), may_alias));

/* A vector holds VECTOR_LINES lines, so a plane takes PLANE_VECTORS vectors. */
enum { VECTOR_LINES = VECTOR_BYTES / 2, PLANE_VECTORS = BLOCK_LINES / VECTOR_LINES };

ALWAYS_INLINE line_lanes lanes_at(const line_plane *at, unsigned vector)
{
    return ((const line_lanes *)at)[vector];
}

/* Returns how many squares are left in each line of one vector of block b. */
ALWAYS_INLINE line_lanes squares_left(const line_tables *tables, const line_state *state,
                                      unsigned b, unsigned vector)
{
    line_lanes left = {0};
    for (unsigned p = tables->first_plane[b]; p < tables->first_plane[b + 1]; p++) {
        line_lanes counts = (line_lanes)v_count_bits((bytes)lanes_at(&state->planes[p], vector));
        left += (counts & 0xff) + (counts >> 8);
    }
    return left;
}

/* Returns the number of squares that each line has left, summed over all lines. */
ALWAYS_INLINE unsigned room_in(const line_tables *tables, const line_state *state)
{
    line_lanes left = {0};
    for (unsigned b = 0; b < tables->blocks; b++)
        for (unsigned v = 0; v < PLANE_VECTORS; v++)
            left += squares_left(tables, state, b, v);
    words sums = ((words)left & UINT16_MAX) + ((words)left >> 16);
    unsigned room = 0;
    for (unsigned i = 0; i < VECTOR_BYTES / 4; i++)
        room += sums[i];
    return room;
}

typedef struct {
    /* `empty` is not 0 if some line has no square. `at_most_one` is the set of the lines with no
     * square or one square. */
    uint32_t empty, at_most_one;
} scarce_lines;

/* Writes `from` AND `keep` to `to` for one block, and returns which lines are running out. */
ALWAYS_INLINE scarce_lines mask_block(const line_plane *from, const line_plane *keep,
                                      line_plane *to, unsigned planes)
{
    scarce_lines lines = {0};
#pragma GCC unroll 4
    for (unsigned v = 0; v < PLANE_VECTORS; v++) {
        line_lanes any = {0}, several = {0};
        for (unsigned p = 0; p < planes; p++) {
            line_lanes left = lanes_at(&from[p], v) & lanes_at(&keep[p], v);
            ((line_lanes *)&to[p])[v] = left;
            /* A line has several squares if this lane has two bits, so that clearing the lowest
             * leaves one, or if this lane and an earlier plane's lane each have a bit. */
            several |= (left & (left - 1)) | (left & (line_lanes)(any != 0));
            any |= left;
        }
        lines.empty |= v_zero_shorts((words)any);
        lines.at_most_one |= v_zero_shorts((words)several) << v * VECTOR_LINES;
    }
    return lines;
}

/* This is nq_kernel's propagate, which kernel.h describes. */
static propagation propagate(const line_tables *tables, const line_state *from, line_state *to,
                             unsigned square)
{
    memmove(to->filled, from->filled, sizeof to->filled);
    /* Each iteration places a queen, which fills her row and her column. So the loop ends, at the
     * latest when every line is filled. */
    for (unsigned queens = 1;; queens++) {
        const line_plane *keep = &tables->keeps[(size_t)square * tables->planes];
        mark_filled(to, &tables->squares[square]);
        uint32_t empty = 0;
        /* This describes the last block that has a forced line. The high 32 bits are the index of
         * the block's first plane, and the low 32 bits are the set of its forced lines. Keeping
         * both in one variable lets the compiler update them without a branch. */
        uint64_t forced = 0;
        for (unsigned b = 0; b < tables->blocks; b++) {
            unsigned p = tables->first_plane[b], planes = tables->first_plane[b + 1] - p;
            /* Most blocks have one plane, and the constant lets the compiler drop their inner
             * loop. */
            scarce_lines lines =
                planes == 1 ? mask_block(&from->planes[p], &keep[p], &to->planes[p], 1)
                            : mask_block(&from->planes[p], &keep[p], &to->planes[p], planes);
            uint32_t single = lines.at_most_one & ~to->filled[b];
            empty |= lines.empty;
            forced = single ? (uint64_t)p << BLOCK_LINES | single : forced;
        }
        if (empty || !forced)
            return (propagation){queens, empty ? 0 : room_in(tables, to)};
        size_t at = forced >> BLOCK_LINES, in_block = lowest_index(forced);
        /* The line's one square is in one of its block's planes. */
        while (!to->planes[at].lanes[in_block])
            at++;
        square = tables->members[at][in_block][lowest_index(to->planes[at].lanes[in_block])];
        from = to;
    }
}

/* Sets lines[b] to the set of the lines in block b that have exactly `count` squares left. */
static void lines_with(const line_tables *tables, const line_state *state, unsigned count,
                       uint32_t *lines)
{
    for (unsigned b = 0; b < tables->blocks; b++) {
        lines[b] = 0;
        for (unsigned v = 0; v < PLANE_VECTORS; v++)
            lines[b] |= v_zero_shorts((words)(squares_left(tables, state, b, v) - (uint16_t)count))
                        << v * VECTOR_LINES;
    }
}
