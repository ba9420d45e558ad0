/* These tests check that a count drops what a miscounting device has added. A mock accelerator
 * stands in for the device. */
#include <stdlib.h>
#include <string.h>

#include "count/accelerator.h"
#include "support/searches.h"
#include "support/test.h"

static const nq_problem problem = {.n = 13};

/* Every span of the mock has 8 boards too many. */
static bool miscount(const colours_plan *plan, nq_workspace *workspace, task_range range,
                     nq_wide_tally *tally)
{
    (void)workspace;
    tally->boards.low += 8;
    return nqi_by_colours.run(plan, workspace_at(0), range, tally);
}

static void destroy(accelerator *mock)
{
    free(mock);
}

static nq_workspace *new_faulty_device(void)
{
    nq_workspace *workspace = nq_workspace_new(nq_kernel_at(0));
    accelerator *mock = malloc(sizeof *mock);
    *mock = (accelerator){.pace = 1, .run = miscount, .destroy = destroy};
    nqi_accelerator_attach(mock, workspace);
    return workspace;
}

TEST(a_device_caught_elsewhere_takes_every_count_that_it_stepped_back_to_its_cursor)
{
    char began[NQ_CURSOR_SIZE], rewound[NQ_CURSOR_SIZE];
    nq_count *earlier = start_count(&problem, NQ_COUNT_COLOURS, WHOLE, NULL);
    while (!nq_count_read(earlier).boards)
        nq_count_step(earlier, workspace_at(0), 1);
    nq_count_cursor(earlier, began);
    nq_count *busy = start_count(&problem, NQ_COUNT_COLOURS, WHOLE, began);
    nq_count *idle = start_count(&problem, NQ_COUNT_COLOURS, WHOLE, began);
    nq_workspace *device = new_faulty_device();
    ck_assert(nq_count_step(busy, device, 1) == NQ_PAUSED &&
              nq_count_step(idle, device, 1) == NQ_PAUSED);
    ck_assert(!nq_count_drop_miscounted(idle) && !nq_workspace_has_miscounted(device));

    device->accelerator->has_miscounted = true;
    ck_assert(nq_workspace_has_miscounted(device));
    nq_workspace_free(device);
    ck_assert(nq_count_drop_miscounted(idle) && !nq_count_drop_miscounted(earlier));
    nq_count_cursor(idle, rewound);
    ck_assert_str_eq(rewound, began);
    ck_assert_uint_eq(finish_count(busy, workspace_at(0)).boards, published_total[13]);
    nq_count_free(idle);
    nq_count_free(earlier);
}

TEST(spans_that_were_settled_given_back_or_running_at_a_rewind_add_nothing)
{
    enum { THREADS = 5 };
    const nq_wide_tally wrong = {.boards.low = 8};
    for (uint64_t seed = 0; seed < 30; seed++) {
        nq_count *count;
        ck_assert_int_eq(nq_count_start(&problem, COUNT_OPTIONS(.takers = THREADS), &count), NQ_OK);
        nq_span spans[THREADS];
        for (size_t i = 0; i < THREADS; i++)
            ck_assert(nq_count_take(count, 1, &spans[i]));
        uint64_t state = seed << 8;
        const size_t before_rewind = random_below(&state, THREADS);
        for (size_t i = 0; i < THREADS; i++) {
            if (i == before_rewind)
                ck_assert_int_eq(nq_count_rewind(count), NQ_OK);
            if (i >= before_rewind)
                ck_assert(nq_count_read(count).progress == 0 && !nq_count_read(count).boards);
            const nq_wide_tally *tally = random_below(&state, 3) ? &wrong : NULL;
            ck_assert_int_eq(nq_count_settle_wide(count, spans[(3 * i + seed) % THREADS], tally),
                             NQ_OK);
        }
        ck_assert_uint_eq(finish_count(count, workspace_at(0)).boards, published_total[13]);
    }
    ck_assert_int_eq(nq_count_rewind(NULL), NQ_BAD_ARGUMENT);
}
