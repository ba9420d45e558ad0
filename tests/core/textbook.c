/* Tests the textbook search and its trace, and the finding of queens that attack each other. */
#include "support/oracle.h"
#include "support/test.h"

TEST(each_method_finds_the_published_number)
{
    for (unsigned n = 1; n <= 10; n++)
        for (nq_method method = NQ_METHOD_SCAN; method <= NQ_METHOD_BITS; method++)
            ck_assert_uint_eq(nq_textbook(n, method, NULL, NULL).solutions, published_total[n]);
}

typedef struct {
    size_t by_op[4], false_accusations;
} tallies;

static void observe(void *context, const nq_trace_step *step)
{
    tallies *t = context;
    t->by_op[step->op]++;
    if (step->op == NQ_REJECT) {
        nq_queen pair[] = {{step->by.row, step->by.col}, {step->square.row, step->square.col}};
        uint64_t clashes = 0;
        nq_find_clashes(8, pair, &(size_t){2}, NULL, 0, &clashes);
        t->false_accusations += step->columns[step->by.row] != step->by.col || clashes != 1;
    }
}

TEST(the_methods_walk_one_tree_and_name_true_attackers)
{
    for (nq_method method = NQ_METHOD_SCAN; method <= NQ_METHOD_BITS; method++) {
        tallies t = {0};
        nq_textbook(8, method, observe, &t);
        ck_assert_uint_eq(t.by_op[NQ_PLACE], 2056);
        ck_assert_uint_eq(t.by_op[NQ_REMOVE], 2056);
        ck_assert_uint_eq(t.by_op[NQ_REJECT], method == NQ_METHOD_BITS ? 0 : 15720 - 2056);
        ck_assert_uint_eq(t.false_accusations, 0);
    }
}

TEST(conflicts_are_every_pair_on_a_line)
{
    nq_queen diagonal[] = {{0, 0}, {1, 1}, {2, 2}, {3, 3}}, mixed[] = {{0, 0}, {0, 3}, {2, 3}};
    nq_clash found[6];
    uint64_t pairs;
    ck_assert(!nq_find_clashes(4, diagonal, &(size_t){4}, found, 2, &pairs) && pairs == 6);
    ck_assert(found[1].line == NQ_DIAGONAL && found[1].a.row == 0 && found[1].b.row == 2);
    ck_assert(!nq_find_clashes(4, mixed, &(size_t){3}, found, 6, &pairs) && pairs == 2);
    ck_assert(found[0].line == NQ_ROW && found[1].line == NQ_COLUMN);
}

TEST(clashes_are_those_that_comparing_every_pair_finds)
{
    uint64_t seed = 12;
    for (unsigned n = 1; n < 200; n++) {
        nq_queen queens[40];
        nq_clash found[30];
        size_t count = draw(&seed, LENGTH(queens)), next = 0;
        for (size_t i = 0; i < count; i++)
            queens[i] = (nq_queen){draw(&seed, n), draw(&seed, n)};
        uint64_t pairs;
        ck_assert(!nq_find_clashes(n, queens, &count, found, LENGTH(found), &pairs));
        for (const nq_queen *a = queens; a < queens + count; a++) {
            for (const nq_queen *b = a + 1; b < queens + count; b++) {
                ck_assert(a->row * n + a->col < b->row * n + b->col);
                bool clash = a->row == b->row || a->col == b->col ||
                             a->row + a->col == b->row + b->col ||
                             a->row + b->col == b->row + a->col;
                if (clash && next++ < LENGTH(found))
                    ck_assert(found[next - 1].a.col == a->col && found[next - 1].b.row == b->row &&
                              found[next - 1].b.col == b->col);
            }
        }
        ck_assert_uint_eq(pairs, next);
    }
}
