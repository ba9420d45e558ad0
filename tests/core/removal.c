/* Tests that the queens which a removal lifts are enough, and that each of them must go. */
#include <stdlib.h>

#include "support/positions.h"
#include "support/searches.h"
#include "support/test.h"

/* Returns whether the problem has a board once the `lifted` queens are taken off, and lifted[back]
 * is put back. A `back` of SIZE_MAX puts none back. */
static bool fits_without(const nq_problem *problem, const nq_square *lifted, size_t count,
                         size_t back)
{
    nq_square queens[NQ_MAX_N];
    nq_problem rest = {problem->n, queens, 0, problem->blocked, problem->blocked_count};
    for (const nq_square *q = problem->queens; q < problem->queens + problem->queen_count; q++) {
        bool stays = true;
        for (size_t i = 0; i < count; i++)
            stays &= i == back || lifted[i].row != q->row || lifted[i].col != q->col;
        if (stays)
            queens[rest.queen_count++] = *q;
    }
    boards found = problem->n <= 30 ? sparse_oracle(&rest, 1)
                                    : list_boards(&rest, false, NULL, 1, workspace_at(0));
    free(found.columns);
    return found.count;
}

/* Returns how many queens are lifted. */
static size_t expect_a_minimal_removal(const nq_problem *problem)
{
    nq_removal *removal;
    size_t count = 0;
    ck_assert_int_eq(nq_removal_new(problem, &removal), NQ_OK);
    ck_assert(!nq_removal_queens(removal, &count));
    while (nq_removal_step(removal, workspace_at(0), 1000) == NQ_PAUSED)
        continue;
    const nq_square *lifted = nq_removal_queens(removal, &count);
    ck_assert(lifted ? fits_without(problem, lifted, count, SIZE_MAX)
                     : !fits_without(problem, problem->queens, problem->queen_count, SIZE_MAX));
    for (size_t back = 0; back < count; back++)
        ck_assert(!fits_without(problem, lifted, count, back));
    for (size_t i = 0; count > 1 && problem->n <= 30 && i < problem->queen_count; i++)
        ck_assert_msg(!fits_without(problem, &problem->queens[i], 1, SIZE_MAX), "one would do");
    nq_removal_free(removal);
    return count;
}

TEST(the_queens_to_lift_are_enough_and_none_could_stay)
{
    uint64_t seed = 13;
    size_t by_count[3] = {0};
    for (unsigned round = 0; round < 200; round++) {
        sample s;
        unsigned n = 1 + round % 10;
        sample_masks(&s, n, &seed);
        for (unsigned more = draw(&seed, n); more--;)
            s.queens[s.problem.queen_count++] = (nq_square){draw(&seed, n), draw(&seed, n)};
        if (round % 4 == 0)
            place_at_random(&s, 10 + n, 5 + n, &seed);
        size_t count = expect_a_minimal_removal(&s.problem);
        by_count[count < 2 ? count : 2]++;
    }
    ck_assert(by_count[0] > 20 && by_count[1] > 20 && by_count[2] > 20);
}

TEST(a_large_board_with_a_few_stray_queens_loses_few)
{
    uint64_t seed = 14;
    sample s;
    sample_completable(&s, 200, 200, &seed);
    s.queens[190].col = s.queens[3].col;
    s.queens[195].col = s.queens[90].col;
    ck_assert_uint_le(expect_a_minimal_removal(&s.problem), 6);
}
