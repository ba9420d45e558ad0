/* This file lists the placements on a quarter, by dynamic programming over sets of columns.
 *
 * How it works. The placements of the first k rows on a set of k columns come from those of the
 * first k - 1 rows: for each column of the set, take the placements on the set without that column,
 * and keep those that do not attack a queen there in the new row. The kernel's `extend` does that.
 * So the builder makes a run for the empty set, then for each set of one column, of two columns,
 * and so on. For the last row it makes only the runs that were asked for. The keys come out grouped
 * by set, and never need sorting. */
#include "count/colours/quarter.h"

#include <string.h>

_Static_assert(sizeof(quarter) == sizeof(quarter_row) * (MAX_LINES + 1) + 8 + sizeof(void *),
               "shapes are compared as bytes");

void *nqi_arena_take(arena *a, size_t bytes)
{
    bytes = (bytes + 7) / 8 * 8; /* This keeps every block aligned to 8 bytes. */
    if (bytes > (size_t)(a->end - a->at))
        return NULL;
    a->at += bytes;
    return a->at - bytes;
}

void nqi_arena_clear(arena *a)
{
    a->at = a->start;
    a->cached = 0;
}

/* Returns the column in which a diagonal crosses the row whose column 0 is on `first_diagonal`. A
 * diagonal that misses the row gives 15, which means no column. That holds on the left too, where
 * the unsigned difference wraps round to a large number. */
static uint32_t digit_for(unsigned diagonal, unsigned first_diagonal)
{
    return (uint32_t)smaller(diagonal - first_diagonal, 15);
}

filter nqi_filter_for(const quarter_row *rows, unsigned row_count, quarter_row row, unsigned col)
{
    filter result = {{UINT32_MAX, UINT32_MAX}, .wants_common = false};
    for (unsigned i = row_count; i-- > 0;) {
        uint32_t *patterns = result.patterns;
        patterns[0] = patterns[0] << 4 | digit_for(row.sum + col, rows[i].sum);
        patterns[1] = patterns[1] << 4 | digit_for(row.difference + col, rows[i].difference);
    }
    return result;
}

/* A builder appends runs to `keys`, which holds `size` keys and has room for `room`. */
typedef struct {
    const nq_kernel *kernel;
    next_row row;
    uint32_t *keys;
    size_t size, room;
} builder;

/* Prepares the builder to extend placements by a queen in `row`. */
static void go_to_row(builder *b, const quarter *shape, unsigned row)
{
    b->row.digit = row;
    b->row.columns = shape->rows[row].columns;
    FOR_EACH_BIT (col, b->row.columns)
        b->row.filters[col] = nqi_filter_for(shape->rows, row, shape->rows[row], col);
}

/* Appends the run of a set of columns, or returns false if it might not fit. A run of k rows has at
 * most k! keys. The empty set has one placement, whose key is 0. */
static bool add_run(builder *b, uint32_t columns)
{
    static const size_t longest_run[QUARTER_DIGITS] = {1, 2, 6, 24, 120, 720, 5040, 40320};
    if (b->size + longest_run[b->row.digit] + LIST_PADDING > b->room)
        return false;
    uint32_t *end = &b->keys[b->size];
    if (columns)
        end = b->kernel->extend(&b->row, columns, end);
    else
        *end++ = 0;
    b->size = (size_t)(end - b->keys);
    return true;
}

/* Returns the next larger number with as many bits set, by Gosper's hack. For 01110, adding the
 * lowest bit carries to 10000. Of the three bits that were cleared, two go back in at the bottom,
 * which gives 10011. The empty set has no successor, and gives UINT32_MAX. */
static uint32_t next_set_of_same_size(uint32_t set)
{
    uint32_t carried = set + (set & -set);
    return set ? carried | (set ^ carried) >> 2 >> lowest_index(set) : UINT32_MAX;
}

/* Makes the runs of every subset of `usable` that has fewer columns than the quarter has rows.
 * Returns false if they do not fit. */
static bool add_smaller_sets(builder *b, const quarter *shape, uint32_t usable)
{
    for (unsigned size = 0; size < shape->row_count; size++) {
        for (uint32_t set = bits_below(size); set <= usable; set = next_set_of_same_size(set)) {
            size_t first = b->size;
            if (set & ~usable)
                continue;
            if (!add_run(b, set))
                return false;
            b->row.runs[set] = (struct key_run){(uint32_t)first, (uint32_t)(b->size - first)};
        }
        go_to_row(b, shape, size);
    }
    return true;
}

/* Builds a quarter's list in the arena, and returns false if it does not fit. The index of runs and
 * the runs of the smaller sets are needed only while the list is built, so the finished keys are
 * moved down over them. */
static bool build(const nq_kernel *kernel, arena *a, const quarter *shape, placements *list)
{
    /* These columns are free in at least one row. */
    uint32_t usable = 0;
    for (unsigned row = 0; row < shape->row_count; row++)
        usable |= shape->rows[row].columns;
    *list = (placements){shape->rows, shape->row_count, .sets = shape->set_count};
    list->starts = nqi_arena_take(a, (list->sets + 1) * sizeof(uint32_t));
    list->keys = (uint32_t *)a->at;
    builder b = {kernel, .row.runs = nqi_arena_take(a, (usable + 1) * sizeof(struct key_run))};
    b.keys = (uint32_t *)a->at;
    b.row.keys = b.keys;
    b.room = (size_t)(a->end - a->at) / sizeof(uint32_t);
    if (!list->starts || !b.row.runs || !add_smaller_sets(&b, shape, usable))
        return false;

    size_t first = b.size;
    list->starts[0] = 0;
    for (size_t i = 0; i < list->sets; i++) {
        /* These are the columns that this colour takes, less those of its fixed queens. If the set
         * lacks a fixed queen's column, the XOR adds that column, which is not usable, so the run
         * stays empty. */
        uint32_t columns = (uint32_t)(shape->sets[i].set ^ shape->flip ^ shape->fixed);
        if (!(columns & ~usable) && !add_run(&b, columns))
            return false;
        list->starts[i + 1] = (uint32_t)(b.size - first);
    }
    memmove(list->keys, &b.keys[first], (b.size - first) * sizeof(uint32_t));
    a->at = (unsigned char *)list->keys;
    return nqi_arena_take(a, (b.size - first + LIST_PADDING) * sizeof(uint32_t));
}

const placements *nqi_list_quarter(const nq_kernel *kernel, arena *a, const quarter *shape)
{
    for (size_t i = 0; i < a->cached; i++)
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c) */
        if (memcmp(&a->lists[i].shape, shape, sizeof *shape) == 0)
            return &a->lists[i].list;
    if (a->cached == CACHED_LISTS)
        return NULL;
    size_t slot = a->cached;
    a->lists[slot].shape = *shape;
    if (!build(kernel, a, &a->lists[slot].shape, &a->lists[slot].list))
        return NULL;
    a->cached++;
    return &a->lists[slot].list;
}
