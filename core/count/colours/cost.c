/* This file estimates the time to match two lists, with and without fixing a queen first (see
 * pairing.c). The estimate affects only the speed of a count, never its result. */
#include "count/colours/pairing.h"

/* These costs are roughly in CPU cycles. Halving or doubling any one of them changes a count's time
 * by a few percent. */
#define PER_SIFTED_KEY 0.8F
#define PER_SIFTED_SET 15.0F
#define PER_VECTOR 1000.0F
#define PER_VECTOR_AND_PROBE 6.0F
#define PER_VECTOR_AND_SET 8.0F
#define PER_BLOCK_AND_PROBE 2.0F
#define PER_BLOCK_AND_RUN 25.0F

typedef struct {
    /* A list has `size` keys, in `sets` runs, of which `runs` are not empty. */
    float size, sets, runs, rows;
} extent;

static extent extent_of(const placements *list)
{
    uint32_t runs = 0;
    for (size_t set = 0; set < list->sets; set++)
        runs += list->starts[set] < list->starts[set + 1];
    return (extent){(float)size_of_list(list), (float)list->sets, (float)runs,
                    (float)list->row_count};
}

static float greater(float a, float b)
{
    return a > b ? a : b;
}

static float cost_of_match(const nq_kernel *kernel, const extent lists[2])
{
    const extent sliced = lists[SLICED], probes = lists[PROBES];
    /* Each run is padded to whole bytes, which wastes four bits on average. */
    float padded = greater(sliced.size + 4 * sliced.runs, 8 * sliced.runs);
    float vectors = greater(1, padded / (float)kernel->match_bits + 0.5F);
    float blocks = vectors / MATCH_VECTORS + 0.5F;
    return vectors * (PER_VECTOR + probes.size * PER_VECTOR_AND_PROBE +
                      probes.sets * PER_VECTOR_AND_SET) +
           blocks * (probes.size * PER_BLOCK_AND_PROBE + probes.runs * PER_BLOCK_AND_RUN);
}

/* Returns the cost of fixing a queen in the list `side`, then sifting and matching each part. A
 * queen attacks about 1.3 squares in each row of the other quarter, and each queen that is already
 * fixed leaves the row about 1.4 squares fewer. */
static float cost_in_parts(const nq_kernel *kernel, const extent whole[2], unsigned side,
                           float lines, float fixed)
{
    extent part[] = {whole[0], whole[1]}, *own = &part[side];
    float parts = greater(lines - 1.4F * fixed, 2);
    for (unsigned row = 0; row < (unsigned)whole[!side].rows; row++)
        part[!side].size *= 1 - 1.3F / lines;
    own->size /= parts;
    own->runs *= own->rows / (lines - fixed);
    own->runs = own->runs < own->size ? own->runs : own->size;
    return parts * ((whole[0].size + whole[1].size) * PER_SIFTED_KEY +
                    (whole[0].sets + whole[1].sets) * PER_SIFTED_SET + cost_of_match(kernel, part));
}

/* Slicing costs more than probing, so the probes are tried first only if there are far more of
 * them. */
unsigned nqi_side_to_fix(const nq_kernel *kernel, const placements lists[2], unsigned lines,
                         const unsigned fixed[2])
{
    const extent whole[] = {extent_of(&lists[0]), extent_of(&lists[1])};
    unsigned side = whole[PROBES].size > 8 * whole[SLICED].size ? PROBES : SLICED;
    for (unsigned tries = 0; tries < 2; tries++) {
        if (lists[side].row_count &&
            cost_in_parts(kernel, whole, side, (float)lines, (float)fixed[side]) <
                cost_of_match(kernel, whole))
            return side;
        side = !side;
    }
    return NO_SIDE;
}
