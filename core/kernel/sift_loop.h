/* The sift picks the placements that do not attack a given queen. It looks only at their keys, a
 * vector of keys at a time. sift.h defines placements, keys and filters.
 *
 * How it works. A queen's diagonals cross each other row in at most two columns, one for each
 * direction. Suppose that they cross row 0 in columns 2 and 5, and row 1 in columns 1 and 6.
 * Written as keys, those are the patterns 0x12 and 0x65. A key clashes with the queen exactly if it
 * has a digit in common with a pattern, which is when key XOR pattern has a digit of 0. So 0x32
 * clashes, because 0x32 ^ 0x12 is 0x20, and 0x34 passes.
 *
 * The including file defines `vec`, a vector of LANES lanes, which must have 32 bits. It also
 * defines the functions whose names start with v_, and loops.h says what each does. */
#include <string.h>

#include "board/bits.h"
#include "kernel/kernel.h"

_Static_assert(LANES <= (int)LIST_PADDING, "a list must have room for a whole last vector");

/* Tests each lane for a hexadecimal digit that is 0. If the lane has such a digit, then some digit
 * of the result has its top bit set, and otherwise none has.
 *
 * Subtracting 1 from every digit turns 0 into 15, and `& ~v` rules out the digits whose top bit was
 * set already. With three digits, 0x305 - 0x111 is 0x1f4, and 0x1f4 & ~0x305 is 0x0f0. A borrow can
 * also mark a higher digit, but only if there is a real 0 below it. */
ALWAYS_INLINE vec borrowing_digits(vec v)
{
    return (v - 0x11111111) & ~v;
}

/* Appends to `to` those of the `count` keys at `from` that pass the test, each XORed with `change`,
 * which adds or clears one digit. Returns the new end of `to`. It may read and write up to a vector
 * past the ends. */
ALWAYS_INLINE uint32_t *append_sifted(uint32_t *to, const uint32_t *from, uint32_t count,
                                      filter test, uint32_t change)
{
    /* A vector that is loaded from index LIST_PADDING - k has its first k lanes set. It masks off
     * the lanes of the last vector that lie past the keys. */
    static const uint32_t ramp[2 * LIST_PADDING] = {~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U,
                                                    ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U};
    for (bool last = false; !last; count -= LANES) {
        vec keys, inside;
        memcpy(&keys, from, sizeof keys);
        vec common = (borrowing_digits(keys ^ test.patterns[0]) |
                      borrowing_digits(keys ^ test.patterns[1])) &
                     0x88888888;
        vec passes = (vec)(test.wants_common ? common != 0 : common == 0);
        last = count <= LANES;
        if (last) {
            memcpy(&inside, &ramp[LIST_PADDING - count], sizeof inside);
            passes &= inside;
        }
        selection chosen = v_nonzero(passes);
        keys = v_pack(keys ^ change, chosen);
        memcpy(to, &keys, sizeof keys);
        to += v_count(chosen);
        from += LANES;
    }
    return to;
}

/* Sifts each run separately, so that `to` has the same runs as `from`. */
ALWAYS_INLINE void sift_runs(placements from, filter test, uint32_t change, placements to)
{
    uint32_t *end = to.keys;
    for (size_t run = 0; run < from.sets; run++) {
        to.starts[run] = (uint32_t)(end - to.keys);
        end = append_sifted(end, &from.keys[from.starts[run]],
                            from.starts[run + 1] - from.starts[run], test, change);
    }
    to.starts[from.sets] = (uint32_t)(end - to.keys);
}

/* This is nq_kernel's sift, which kernel.h describes. Each branch copies the filter with its last
 * member, `wants_common`, as a constant, so that the compiler gives the branch a loop of its own.
 * With `wants_common`, the keys that pass have the pattern's digit in their last row, so an XOR
 * with that digit clears the row. */
static void sift(const placements *from, filter test, placements *to)
{
    if (test.wants_common)
        sift_runs(*from, (filter){{test.patterns[0], test.patterns[0]}, true},
                  test.patterns[0] & 15U << 4 * to->row_count, *to);
    else
        sift_runs(*from, (filter){{test.patterns[0], test.patterns[1]}, false}, 0, *to);
}

/* Lists the placements on exactly these columns, once the new row is added: see nq_kernel's extend.
 * For example, a placement on the columns {1, 4, 6} has its new queen in column 1 and the others on
 * {4, 6}, or in 4 and the others on {1, 6}, or in 6 and the others on {1, 4}. So each column
 * contributes one earlier run, sifted for that queen. */
static uint32_t *extend(const next_row *row, uint32_t columns, uint32_t *to)
{
    const uint32_t *keys = row->keys;
    const struct key_run *runs = row->runs;
    unsigned shift = 4 * row->digit;
    FOR_EACH_BIT (col, columns & row->columns) {
        struct key_run run = runs[columns ^ bit(col)];
        const uint32_t *patterns = row->filters[col].patterns;
        /* The filter is copied to make `wants_common` the constant false, as in sift. */
        to = append_sifted(to, &keys[run.first], run.count,
                           (filter){{patterns[0], patterns[1]}, false}, col << shift);
    }
    return to;
}
