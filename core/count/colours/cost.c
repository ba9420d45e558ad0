/* This file estimates the time to match two lists, with and without fixing a queen first (see
 * pairing.c). kernel/sift.h defines keys and runs, and kernel/match.h the sliced list and the
 * probes. The estimate affects only the speed of a count, never its result. */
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
    /* A list has `keys` placements of `rows` rows each. It has a run for each of `sets` sets of
     * columns, and `runs` of those runs are not empty. */
    float keys, sets, runs, rows;
} list_size;

static list_size measure(const placements *list)
{
    uint32_t runs = 0;
    for (size_t set = 0; set < list->sets; set++)
        runs += list->starts[set] < list->starts[set + 1];
    return (list_size){(float)size_of_list(list), (float)list->sets, (float)runs,
                       (float)list->row_count};
}

static float larger_float(float a, float b)
{
    return a > b ? a : b;
}

/* Returns the cost of matching the two lists as they are. Adding 0.5 allows for a last vector or
 * block that is only partly filled. */
static float cost_of_match(const nq_kernel *kernel, const list_size lists[2])
{
    const list_size sliced = lists[SLICED], probes = lists[PROBES];
    /* Each run is padded to whole bytes, which wastes four bits on average. */
    float padded = larger_float(sliced.keys + 4 * sliced.runs, 8 * sliced.runs);
    float vectors = larger_float(1, padded / (float)kernel->match_bits + 0.5F);
    float blocks = vectors / MATCH_VECTORS + 0.5F;
    return vectors * (PER_VECTOR + probes.keys * PER_VECTOR_AND_PROBE +
                      probes.sets * PER_VECTOR_AND_SET) +
           blocks * (probes.keys * PER_BLOCK_AND_PROBE + probes.runs * PER_BLOCK_AND_RUN);
}

/* Returns the cost of fixing a queen in the list `side`, then sifting and matching each part. The
 * quarter has `lines` columns, and `fixed` queens are fixed in it already. A queen attacks about
 * 1.3 squares in each row of the other quarter, and each queen that is already fixed leaves the row
 * about 1.4 squares fewer. */
static float cost_in_parts(const nq_kernel *kernel, const list_size whole[2], unsigned side,
                           float lines, float fixed)
{
    list_size part[] = {whole[0], whole[1]}, *own = &part[side];
    float parts = larger_float(lines - 1.4F * fixed, 2);
    for (unsigned row = 0; row < (unsigned)whole[!side].rows; row++)
        part[!side].keys *= 1 - 1.3F / lines;
    own->keys /= parts;
    /* A part has only the runs whose set includes the fixed column, and no more runs than keys. */
    own->runs *= own->rows / (lines - fixed);
    own->runs = own->runs < own->keys ? own->runs : own->keys;
    return parts * ((whole[0].keys + whole[1].keys) * PER_SIFTED_KEY +
                    (whole[0].sets + whole[1].sets) * PER_SIFTED_SET + cost_of_match(kernel, part));
}

/* Slicing costs more than probing, so fixing a queen in the sliced list is tried first, unless
 * there are over 8 times as many probes. */
unsigned nqi_side_to_fix(const nq_kernel *kernel, const placements lists[2], unsigned lines,
                         const unsigned fixed[2])
{
    const list_size whole[] = {measure(&lists[0]), measure(&lists[1])};
    unsigned side = whole[PROBES].keys > 8 * whole[SLICED].keys ? PROBES : SLICED;
    for (unsigned tries = 0; tries < 2; tries++) {
        if (lists[side].row_count &&
            cost_in_parts(kernel, whole, side, (float)lines, (float)fixed[side]) <
                cost_of_match(kernel, whole))
            return side;
        side = !side;
    }
    return NO_SIDE;
}
