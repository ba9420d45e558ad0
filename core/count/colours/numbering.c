/* FROZEN: numbering.h explains the tasks of the method `colours`. */
#include "count/colours/numbering.h"

#include "board/bits.h"

enum { SMALLEST_WITH_TURNS = 4 }; /* The sizes 2 and 3 have no board. */

/* There are fewer tasks than sets of rows, so a task's number times the stride fits 64 bits. */
_Static_assert(COLOURS_MAX_N < 32 && MAX_LINES <= 16, "tasks must fit 32 bits, and sets 16");

/* Returns the size of a pair's odd set, which follows from the size of its even set. The dark
 * queens of the odd rows take odd columns, and the light queens of the even rows must take all the
 * other odd columns. */
static unsigned odd_size_for(const colours_numbering *p, unsigned even_size)
{
    return even_size - p->n % 2;
}

/* Returns whether the pairs with an even set of this size have tiles. On an empty even board,
 * mirroring swaps the colours, so the pairs with at most half of the rows stand for the others. */
static bool has_tiles(const colours_numbering *p, unsigned even_size)
{
    bool mirrors_a_smaller = p->symmetric && p->n % 2 == 0 && 2 * even_size > p->lines[EVEN];
    return even_size >= p->n % 2 && even_size <= p->lines[EVEN] && !mirrors_a_smaller;
}

static uint64_t tiles_along(const colours_numbering *p, unsigned parity, unsigned size)
{
    return (p->choose[p->lines[parity]][size] + p->tile - 1) / p->tile;
}

static uint64_t gcd(uint64_t a, uint64_t b)
{
    return b ? gcd(b, a % b) : a;
}

/* Returns the side of a tile. A small board has many quick pairs, and the pairs of a tile share
 * their lists of placements. Without symmetry each pair takes longer, so the tiles are smaller. */
static unsigned tile_for(unsigned n, bool empty)
{
    static const unsigned sides[] = {MAX_TILE, 8, 4, 3, 1}; /* These are for n = 18 to 22. */
    unsigned tile = sides[smaller(larger(n, 18), 22) - 18];
    return empty ? tile : (tile + 1) / 2;
}

void nqi_colours_number(colours_numbering *p, unsigned n, bool empty)
{
    *p = (colours_numbering){n, {(n + 1) / 2, n / 2}, empty && n > 1, .tile = tile_for(n, empty)};
    for (unsigned from = 0; from <= MAX_LINES; from++) {
        p->choose[from][0] = 1;
        for (unsigned k = 1; k <= from; k++)
            p->choose[from][k] = p->choose[from - 1][k - 1] + p->choose[from - 1][k];
    }
    for (unsigned size = 0; size <= MAX_LINES; size++) {
        uint64_t tiles = 0;
        if (has_tiles(p, size))
            tiles = tiles_along(p, EVEN, size) * tiles_along(p, ODD, odd_size_for(p, size));
        p->first_tile[size + 1] = p->first_tile[size] + tiles;
    }
    p->tasks = p->first_tile[MAX_LINES + 1];
    if (p->symmetric && n >= SMALLEST_WITH_TURNS)
        p->tasks += (uint64_t)n * n;
    /* A stride of about 0.618 of the tasks, the golden ratio, mixes quick and slow tiles evenly, so
     * that progress follows time. With no factor in common with the number of tasks, the stride
     * reaches every tile once. */
    p->stride = p->tasks * 618034 / 1000000;
    while (gcd(p->tasks, p->stride) != 1)
        p->stride++;
}

/* Returns the set with this rank among the sets of `size` lines, ordered by their value as bits.
 * For two of four lines, the ranks 0 to 5 are 0011, 0101, 0110, 1001, 1010 and 1100. The sets
 * without the highest line come first, so the rank tells whether that line is in the set, and so on
 * downwards. */
static uint32_t set_at(const colours_numbering *p, unsigned lines, unsigned size, uint32_t rank)
{
    uint32_t set = 0;
    for (unsigned line = lines; line-- > 0;) {
        if (rank >= p->choose[line][size]) {
            set |= bit(line);
            rank -= p->choose[line][size];
            size--;
        }
    }
    return set;
}

static uint32_t reversed(const colours_numbering *p, unsigned parity, uint32_t set)
{
    return set ? mirrored(set, p->lines[parity]) : 0;
}

/* The odd sets are ranked with their bits reversed. That gathers the pairs with a weight above 0
 * into whole tiles. */
colours_task nqi_colours_task(const colours_numbering *p, uint64_t number)
{
    uint64_t index = number * p->stride % p->tasks, tiles = p->first_tile[MAX_LINES + 1];
    if (index >= tiles)
        return (colours_task){
            .counts_turns = true,
            .columns = {(unsigned)(index - tiles) / p->n, (unsigned)(index - tiles) % p->n}};
    unsigned sizes[2] = {0};
    while (index >= p->first_tile[sizes[EVEN] + 1])
        sizes[EVEN]++;
    sizes[ODD] = odd_size_for(p, sizes[EVEN]);
    index -= p->first_tile[sizes[EVEN]];
    const uint64_t across = tiles_along(p, ODD, sizes[ODD]);
    const uint64_t tile_at[2] = {index / across, index % across};

    colours_task task = {0};
    for (unsigned parity = EVEN; parity <= ODD; parity++) {
        uint32_t first = (uint32_t)tile_at[parity] * p->tile;
        task.counts[parity] =
            (unsigned)smaller(p->tile, p->choose[p->lines[parity]][sizes[parity]] - first);
        for (unsigned i = 0; i < task.counts[parity]; i++) {
            uint32_t set = set_at(p, p->lines[parity], sizes[parity], first + i);
            task.sets[parity][i] = (uint16_t)(parity == ODD ? reversed(p, ODD, set) : set);
        }
    }
    return task;
}

/* A pair's name is a number that orders pairs: by the even set's size, then by the even set, and
 * then by the reversed odd set. */
static uint64_t name_of(uint32_t even, uint32_t reversed_odd)
{
    return (uint64_t)bit_count(even) << 32 | even << MAX_LINES | reversed_odd;
}

/* On an even board a pair has four images: a half turn swaps the two sets and reverses both, and
 * mirroring swaps the colours, which complements both sets. On an odd board a pair has two images:
 * flipping top to bottom reverses each set. The image with the lowest name stands for all, and its
 * weight is the number of distinct images. */
unsigned nqi_pair_weight(const colours_numbering *p, uint32_t even, uint32_t odd)
{
    if (!p->symmetric)
        return 1;
    uint32_t a = even, b = reversed(p, ODD, odd), all = bits_below(p->lines[EVEN]);
    const uint64_t images[] = {name_of(a, b),
                               p->n % 2 ? name_of(reversed(p, EVEN, a), odd) : name_of(b, a),
                               name_of(all ^ a, all ^ b), name_of(all ^ b, all ^ a)};
    unsigned count = p->n % 2 ? 2 : 4, unchanged = 1;
    for (unsigned i = 1; i < count; i++) {
        if (images[i] < images[0])
            return 0;
        if (images[i] == images[0])
            unchanged++;
    }
    return count / unchanged;
}

/* The key is the hash of the least of the set's images: its reverse and, on an even board, the
 * complements of both. */
uint64_t nqi_line_key(const colours_numbering *p, unsigned parity, uint32_t set)
{
    uint32_t other = bits_below(p->lines[parity]) ^ set;
    uint64_t least = smaller(set, reversed(p, parity, set));
    if (p->n % 2 == 0)
        least = smaller(least, smaller(other, reversed(p, parity, other)));
    return p->symmetric ? scramble(least) : 0;
}
