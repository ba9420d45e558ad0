/* These functions list the placements on a quarter of the board, and cache the lists for as long as
 * there is room. kernel/sift.h defines quarters, placements, keys and runs. */
#ifndef NQ_QUARTER_H
#define NQ_QUARTER_H

#include "count/colours/numbering.h"
#include "kernel/kernel.h"

_Static_assert((int)MAX_LINES <= (int)MATCH_COLUMNS,
               "a column must be a digit that the match's tables have room for");
_Static_assert(2 * COLOURS_MAX_N < 63,
               "a colour's diagonals must leave the match a plane to spare");

/* Each of a tile's even and odd sets of rows makes one quarter of each colour. */
enum { CACHED_LISTS = 4 * MAX_TILE };

/* This is a set of columns, with its symmetry key (see nqi_line_key). That key is a hash, and has
 * nothing to do with the keys of placements. */
typedef struct {
    uint64_t key;
    uint16_t set;
} keyed_set;

/* This describes what to list: some rows of a quarter, and the sets of columns to fill them on. */
typedef struct {
    /* The last row is the first to have its queen fixed (see pairing.c). The array has one spare
     * entry, so that the struct has no padding and can be compared as bytes. */
    quarter_row rows[MAX_LINES + 1];
    uint16_t row_count;
    uint16_t set_count;
    uint16_t fixed; /* These columns are taken by fixed queens, whose rows have been removed. */
    /* XORed with a set of dark columns, this gives the columns that this quarter's colour takes. It
     * is 0 for a dark quarter, and all the columns for a light one. */
    uint16_t flip;
    const keyed_set *sets; /* The list gets a run for each of these sets of dark columns. */
} quarter;

/* An arena hands out memory from `at` upwards, and caches the lists that were built in it. The
 * first `cached` entries of `lists` are in use. */
typedef struct {
    unsigned char *start, *at, *end;
    size_t cached;
    struct {
        quarter shape;
        placements list;
    } lists[CACHED_LISTS];
} arena;

/* Returns this many bytes, or NULL if there is no room. Setting a->at back frees them again. */
void *nqi_arena_take(arena *a, size_t bytes);
/* Frees everything in the arena, including the cached lists. */
void nqi_arena_clear(arena *a);

/* Returns the placements on a quarter of at most QUARTER_DIGITS rows, from the cache if they are
 * there. Returns NULL if the arena has no room for them. */
const placements *nqi_list_quarter(const nq_kernel *kernel, arena *a, const quarter *shape);

/* Returns a filter that passes the placements in `rows` that share no diagonal with a queen in
 * column `col` of `row`. */
filter nqi_filter_for(const quarter_row *rows, unsigned row_count, quarter_row row, unsigned col);

#endif
