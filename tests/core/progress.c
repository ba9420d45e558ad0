/* These tests check that a count's progress is near the share of its time. Every step is given the
 * same work, so the number of steps stands in for a clock. */
#include "support/searches.h"
#include "support/test.h"

enum { STEP = 100000 };

static const nq_square corner = {0, 0};

/* Steps the count, frees it, and returns the number of steps that its progress promises in all. */
static double promised_steps(nq_count *count, unsigned steps)
{
    for (unsigned i = 0; i < steps; i++)
        ck_assert_int_eq(nq_count_step(count, workspace_at(0), STEP), NQ_PAUSED);
    const double progress = nq_count_read(count).progress;
    nq_count_free(count);
    return steps / progress;
}

/* Takes and settles spans without running them. Returns how many there were, up to `most`. */
static unsigned skip_spans(nq_count *count, uint64_t work, unsigned most)
{
    unsigned spans = 0;
    for (nq_span span; spans < most && nq_count_take(count, work, &span); spans++) {
        const double before = nq_count_read(count).progress;
        nq_count_settle_wide(count, span, &(nq_wide_tally){0});
        ck_assert_double_ge(nq_count_read(count).progress, before);
    }
    return spans;
}

TEST(the_first_steps_of_a_long_count_promise_what_the_next_steps_keep)
{
    for (unsigned n = 21; n <= NQ_MAX_ORDERED_N; n++) {
        for (size_t blocked = 0; blocked <= 1; blocked++) {
            const nq_problem problem = {n, .blocked = &corner, .blocked_count = blocked};
            nq_count *count = start_count(&problem, NQ_COUNT_HALVES, WHOLE, NULL);
            skip_spans(count, STEP, 2000);
            const double first = nq_count_read(count).progress;
            skip_spans(count, STEP, 2000);
            const double next = nq_count_read(count).progress - first;
            /* A position has dead ends that only a deeper look would show. */
            const double factor = blocked ? 50 : 8;
            ck_assert_msg(first < factor * next && next < factor * first, "n = %u: %g, then %g", n,
                          first, next);
            nq_count_free(count);
        }
    }
}

TEST(progress_follows_the_share_of_the_work_from_start_to_end)
{
    const nq_problem problems[] = {{.n = 21}, {.n = 23}, {.n = 24}, {17, .blocked = &corner, 1}};
    const uint64_t works[] = {1000000000, 100000000000, 1000000000000, 10000000};
    for (size_t i = 0; i < sizeof problems / sizeof *problems; i++) {
        nq_count *count = start_count(&problems[i], NQ_COUNT_HALVES, WHOLE, NULL);
        const unsigned all = skip_spans(count, works[i], UINT32_MAX);
        ck_assert_uint_ge(all, 100);
        nq_count_free(count);
        count = start_count(&problems[i], NQ_COUNT_HALVES, WHOLE, NULL);
        for (unsigned done = 0; done < all;) {
            done += skip_spans(count, works[i], 1);
            ck_assert_double_eq_tol(nq_count_read(count).progress, (double)done / all, 0.1);
        }
        nq_count_free(count);
    }
}

/* In the first task of each part of the search, two queens attack each other. */
TEST(a_count_of_years_never_promises_minutes)
{
    const double steps_in_a_day = 86400 * 1e9 / STEP;
    const nq_problem empty = {.n = 27}, position = {40, .blocked = &corner, .blocked_count = 1};
    ck_assert_double_gt(promised_steps(start_count(&empty, NQ_COUNT_HALVES, WHOLE, NULL), 20),
                        steps_in_a_day);
    for (uint32_t index = 0; index < 2; index++) {
        nq_count *count =
            start_count(&position, NQ_COUNT_SEARCH, (nq_shard){39 + index, 100}, NULL);
        ck_assert_double_gt(promised_steps(count, 20), steps_in_a_day);
    }
}
