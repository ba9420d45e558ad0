/* These tests cover the bookkeeping of a count: parts, spans, cursors and hooks. */
#include <stdlib.h>

#include "support/searches.h"
#include "support/test.h"

TEST(every_kernel_gives_the_published_counts)
{
    for (size_t k = 0; workspace_at(k); k++) {
        for (unsigned n = 1; n <= SIZED(14, 15); n++) {
            nq_count_result result =
                count_boards(&(nq_problem){.n = n}, WHOLE, NULL, workspace_at(k));
            ck_assert(result.complete && result.has_unique && result.progress == 1);
            ck_assert_uint_eq(result.boards, published_total[n]);
            ck_assert_uint_eq(result.unique, published_unique[n]);
        }
    }
}

static const nq_square corner = {0, 0};

TEST(a_square_taken_and_the_same_square_blocked_sum_to_the_whole)
{
    const nq_problem taken = {14, &corner, .queen_count = 1};
    const nq_problem blocked = {14, .blocked = &corner, .blocked_count = 1};
    nq_count_result with = count_boards(&taken, WHOLE, NULL, workspace_at(0));
    ck_assert(!with.has_unique);
    ck_assert_uint_eq(with.boards + count_boards(&blocked, WHOLE, NULL, workspace_at(0)).boards,
                      published_total[14]);
}

TEST(shards_sum_to_the_whole)
{
    static const uint32_t parts[] = {2, 3, 7, 64, 1000};
    const nq_problem problems[] = {{.n = 1}, {.n = 12}, {.n = 13}, {15, &corner, .queen_count = 1}};
    const uint64_t wholes[] = {1, published_total[12], published_total[13], 69516};
    for (size_t p = 0; p < LENGTH(problems); p++) {
        for (size_t k = 0; k < LENGTH(parts); k++) {
            uint64_t sum = 0;
            for (uint32_t i = 0; i < parts[k]; i++)
                sum += count_boards(&problems[p], (nq_shard){i, parts[k]}, NULL, workspace_at(0))
                           .boards;
            ck_assert_uint_eq(sum, wholes[p]);
        }
    }
}

TEST(a_count_cut_anywhere_with_spans_lost_given_back_and_out_of_order_is_still_right)
{
    enum { THREADS = 5 };
    const nq_problem problem = {.n = 13};
    uint64_t seed = 5;
    char cursor[NQ_CURSOR_SIZE] = "";
    nq_count_result result = {0};
    while (!result.complete) {
        nq_count *count;
        ck_assert_int_eq(nq_count_start(&problem,
                                        COUNT_OPTIONS(.method = NQ_COUNT_HALVES, .takers = THREADS,
                                                      .cursor = *cursor ? cursor : NULL),
                                        &count),
                         NQ_OK);
        nq_span spans[THREADS + 1];
        uint32_t held = 0;
        for (uint32_t moves = draw(&seed, 40); moves; moves--) {
            if (draw(&seed, 2) && nq_count_take(count, draw(&seed, 9000), &spans[held])) {
                held++;
                ck_assert_uint_le(held, THREADS);
            } else if (held) {
                nq_span *span = &spans[draw(&seed, held)];
                const nq_wide_tally tally = run_span(count, workspace_at(0), *span);
                const bool gives_back = draw(&seed, 3) == 0;
                ck_assert_int_eq(nq_count_settle_wide(count, *span, gives_back ? NULL : &tally),
                                 NQ_OK);
                ck_assert_int_eq(nq_count_settle_wide(count, *span, &tally), NQ_BAD_ARGUMENT);
                held--;
                *span = spans[held];
            }
        }
        ck_assert(nq_count_read(count).progress >= result.progress);
        result = nq_count_read(count);
        nq_count_cursor(count, cursor);
        nq_count_free(count);
    }
    ck_assert_uint_eq(result.boards, published_total[13]);
    ck_assert_uint_eq(result.unique, published_unique[13]);
}

TEST(every_step_advances_at_every_size)
{
    for (unsigned n = 16; n <= NQ_MAX_ORDERED_N; n++) {
        for (size_t blocked = 0; blocked <= 1; blocked++) {
            nq_count *count;
            const nq_problem problem = {n, .blocked = &corner, .blocked_count = blocked};
            ck_assert_int_eq(
                nq_count_start(&problem, COUNT_OPTIONS(.method = NQ_COUNT_HALVES), &count), NQ_OK);
            for (int i = 0; i < 3; i++) {
                double before = nq_count_read(count).progress;
                ck_assert_int_eq(nq_count_step(count, workspace_at(0), 1), NQ_PAUSED);
                ck_assert(nq_count_read(count).progress > before);
            }
            nq_count_free(count);
        }
    }
}

typedef struct {
    nq_count *count;
    int unlocks, locks, asks;
} hook_calls;

/* The lock is released only while the step holds a span. The count is for one thread, so no second
 * span can be taken. */
static void note_unlock(void *context)
{
    hook_calls *w = context;
    ck_assert_int_eq(w->unlocks++, w->locks);
    ck_assert(!nq_count_take(w->count, 1, &(nq_span){0}));
}

static void note_lock(void *context)
{
    ((hook_calls *)context)->locks++;
}

static bool stop_now_and_then(void *context)
{
    int asks = ++((hook_calls *)context)->asks;
    return asks < 1000 && asks % 97 == 0;
}

TEST(a_step_leaves_the_lock_for_its_span_and_a_dropped_task_is_counted_later)
{
    hook_calls w = {.count = start_count(&(nq_problem){.n = 14}, NQ_COUNT_COLOURS, WHOLE, NULL)};
    const nq_hooks hooks = {sizeof hooks, &w, note_unlock, note_lock, stop_now_and_then};
    nq_workspace *workspace = nq_workspace_new(nq_kernel_at(0));
    ck_assert_int_eq(nq_workspace_set_hooks(workspace, &hooks), NQ_OK);
    ck_assert_uint_eq(finish_count(w.count, workspace).boards, published_total[14]);
    ck_assert(w.asks > 1000 && w.locks == w.unlocks && w.locks > 1);
    nq_workspace_free(workspace);
}
