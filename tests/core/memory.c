/* Watches the core's allocations, through the linker's --wrap. */
#include <stdlib.h>
#include <string.h>

#include "support/searches.h"
#include "support/test.h"

static struct {
    bool on;
    size_t made;       /* This many allocations have been made. */
    size_t failing;    /* The allocation with this number fails. They count from 1. */
    size_t held, peak; /* These count bytes. */
    struct {
        void *at;
        size_t bytes;
    } blocks[64];
} watch;

static bool fails(void)
{
    return watch.on && ++watch.made == watch.failing;
}

static void *noted(void *block, size_t bytes)
{
    if (watch.on) {
        if (watch.made >= LENGTH(watch.blocks))
            abort();
        watch.blocks[watch.made].at = block;
        watch.blocks[watch.made].bytes = bytes;
        watch.held += bytes;
        watch.peak = watch.held > watch.peak ? watch.held : watch.peak;
    }
    return block;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
void *__real_malloc(size_t bytes), *__real_calloc(size_t count, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t bytes), __real_free(void *block);

void *__wrap_malloc(size_t bytes)
{
    return fails() ? NULL : noted(__real_malloc(bytes), bytes);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return fails() ? NULL : noted(__real_calloc(count, size), count * size);
}

void *__wrap_aligned_alloc(size_t alignment, size_t bytes)
{
    return fails() ? NULL : noted(__real_aligned_alloc(alignment, bytes), bytes);
}

void __wrap_free(void *block)
{
    for (size_t i = 0; watch.on && block && i < LENGTH(watch.blocks); i++) {
        if (watch.blocks[i].at == block) {
            watch.held -= watch.blocks[i].bytes;
            watch.blocks[i].at = NULL;
        }
    }
    __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* Runs a job from start to free, and says how much memory the core promised for it. */
typedef nq_error job(unsigned n, size_t *promised);

static void fail_each_allocation(job *run, unsigned n)
{
    workspace_at(0);
    for (size_t failing = 1;; failing++) {
        size_t promised;
        memset(&watch, 0, sizeof watch);
        watch.failing = failing;
        watch.on = true;
        nq_error error = run(n, &promised);
        watch.on = false;
        ck_assert_uint_eq(watch.held, 0);
        ck_assert_msg(watch.peak <= promised, "n = %u took %zu bytes, not %zu", n, watch.peak,
                      promised);
        ck_assert_int_eq(error, watch.made < failing ? NQ_OK : NQ_NO_MEMORY);
        if (!error) {
            ck_assert(failing > 1 && promised < 2 * watch.peak + 65536);
            return;
        }
    }
}

static nq_error make_workspace(unsigned n, size_t *promised)
{
    (void)n;
    nq_workspace *workspace = nq_workspace_new(nq_kernel_at(0));
    nq_error error = workspace ? NQ_OK : NQ_NO_MEMORY;
    nq_workspace_free(workspace);
    *promised = 8000000;
    return error;
}

static nq_error list_a_board(unsigned n, size_t *promised)
{
    nq_list *list = NULL;
    nq_error error = nq_list_any(&(nq_problem){.n = n}, &list);
    nq_list_step(list, workspace_at(0), 100000, &(nq_page){(uint16_t[NQ_MAX_N]){0}, 1, 0});
    nq_list_free(list);
    *promised = nq_list_memory(&(nq_problem){.n = n});
    return error;
}

#define POSITION(n) (&(const nq_problem){n, (nq_square[]){{0, 0}}, 1, (nq_square[]){{1, 2}}, 1})

static nq_error list_a_position(unsigned n, size_t *promised)
{
    nq_list *list = NULL;
    nq_error error = nq_list_start(POSITION(n), FROM_THE_START, &list);
    nq_list_step(list, workspace_at(0), 100000, &(nq_page){0});
    nq_list_free(list);
    *promised = nq_list_memory(POSITION(n));
    return error;
}

static nq_error count_a_position(unsigned n, size_t *promised)
{
    nq_count *count = NULL;
    nq_error error = nq_count_start(
        POSITION(n), &(nq_count_options){sizeof(nq_count_options), .method = NQ_COUNT_SEARCH},
        &count);
    nq_count_step(count, workspace_at(0), 100000);
    nq_count_free(count);
    *promised = nq_count_memory(POSITION(n), 1);
    return error;
}

static nq_error map_heat(unsigned n, size_t *promised)
{
    nq_heatmap *map = NULL;
    nq_error error = nq_heatmap_start(POSITION(n), HEATMAP_OPTIONS(.cap = 1), &map);
    nq_heatmap_step(map, workspace_at(0), 100000);
    nq_heatmap_free(map);
    *promised = nq_heatmap_memory(POSITION(n));
    return error;
}

static nq_error share_a_map(unsigned n, size_t *promised)
{
    const nq_heatmap_options options = {sizeof options, 1000, .takers = 4};
    nq_heatmap *map = NULL;
    nq_error error = nq_heatmap_start(POSITION(n), &options, &map);
    nq_heatmap_free(map);
    *promised = nq_heatmap_memory(POSITION(n)) + nq_sharing_memory(POSITION(n), options.takers);
    return error;
}

static nq_error share_a_skip(unsigned n, size_t *promised)
{
    const nq_problem problem = {.n = n};
    const nq_list_options options = {sizeof options, .offset = UINT32_MAX, .takers = 2};
    nq_list *list = NULL;
    nq_error error = nq_list_start(&problem, &options, &list);
    nq_list_free(list);
    *promised = nq_list_memory(&problem) + nq_sharing_memory(&problem, options.takers);
    return error;
}

/* This is the cursor of a shared list that is still counting its way to a far offset. */
static char counting_cursor[NQ_CURSOR_SIZE];

static nq_error resume_a_skip_alone(unsigned n, size_t *promised)
{
    const nq_problem problem = {.n = n};
    const nq_list_options options = {sizeof options, .cursor = counting_cursor};
    nq_list *list = NULL;
    nq_error error = nq_list_start(&problem, &options, &list);
    nq_list_free(list);
    *promised = nq_list_memory(&problem);
    return error;
}

static nq_error count_with_default_options(unsigned n, size_t *promised)
{
    const nq_count_options options = {.size = sizeof options};
    nq_count *count = NULL;
    nq_error error = nq_count_start(&(nq_problem){.n = n}, &options, &count);
    nq_count_free(count);
    *promised = nq_count_memory(&(nq_problem){.n = n}, options.takers);
    return error;
}

static bool ignore_board(void *context, const uint16_t *columns, unsigned n)
{
    (void)context;
    return columns && n;
}

static nq_error solve(unsigned n, size_t *promised)
{
    *promised = 8000000; /* Nearly all of it is the workspace. */
    return nq_solve(&(nq_problem){.n = n}, 1, &(nq_solve_callbacks){.on_board = ignore_board},
                    NULL);
}

static nq_error lift_queens(unsigned n, size_t *promised)
{
    nq_removal *removal = NULL;
    nq_error error = nq_removal_new(POSITION(n), &removal);
    nq_removal_step(removal, workspace_at(0), 100000);
    nq_removal_free(removal);
    *promised = nq_removal_memory(POSITION(n));
    return error;
}

static nq_error draw_in_position(unsigned n, size_t *promised)
{
    const nq_draw_options options = {sizeof options, 1, .uniform = n % 2};
    nq_draws *draws = NULL;
    uint32_t columns[NQ_MAX_N];
    nq_error error = nq_draws_new(POSITION(n), &options, columns, &draws);
    nq_draws_step(draws, workspace_at(0), 100000);
    nq_draws_free(draws);
    *promised = nq_draws_memory(POSITION(n), &options);
    return error;
}

static nq_error set_a_puzzle(unsigned n, size_t *promised)
{
    nq_puzzle *puzzle = NULL;
    nq_error error = nq_puzzle_new(n, 1, NQ_HARD, &puzzle);
    nq_puzzle_step(puzzle, workspace_at(0), 100000);
    nq_puzzle_free(puzzle);
    *promised = nq_puzzle_memory(n);
    return error;
}

static nq_error count_a_little(unsigned n, size_t *promised)
{
    nq_count *count = NULL;
    nq_count_options options = {sizeof options, NQ_COUNT_COLOURS, .takers = 100};
    nq_error error = nq_count_start(&(nq_problem){.n = n}, &options, &count);
    nq_count_step(count, workspace_at(0), 100000);
    nq_count_free(count);
    *promised = nq_count_memory(&(nq_problem){.n = n}, 100);
    return error;
}

static nq_error draw_a_board(unsigned n, size_t *promised)
{
    nq_random *random = NULL;
    uint32_t columns[NQ_MAX_N];
    nq_error error = nq_random_new(n, 1, columns, &random);
    nq_random_step(random, 100000);
    nq_random_free(random);
    *promised = nq_random_memory(n);
    return error;
}

static nq_error finish_reading(nq_error error, nq_reading *reading)
{
    while (!error && nq_reading_step(reading, 1000, &error) == NQ_PAUSED)
        continue;
    nq_reading_free(reading);
    return error;
}

static nq_error read_a_board(unsigned n, size_t *promised)
{
    nq_input input = {"[0,2]", 5, .n = n};
    nq_reading *reading = NULL;
    *promised = nq_reading_memory(&input);
    nq_error error = nq_read_board(&input, &reading);
    return finish_reading(error, reading);
}

static nq_error find_clashes(unsigned n, size_t *promised)
{
    *promised = nq_clashes_memory(n, 2);
    return nq_find_clashes(n, (nq_queen[]){{1, 1}, {0, 0}}, &(size_t){2}, NULL, 0, &(uint64_t){0});
}

static nq_error grade_nothing(unsigned n, size_t *promised)
{
    const nq_grade_options options = {.size = sizeof options};
    nq_input input = {"[]", 2, .n = n};
    nq_grading *grading = NULL;
    *promised = nq_grading_memory(&input, &options);
    nq_error error = nq_grading_new(&input, &options, &grading);
    while (!error && nq_grading_step(grading, workspace_at(0), 100000, &error) == NQ_PAUSED)
        continue;
    nq_grading_free(grading);
    return error;
}

TEST(a_list_that_resumes_a_shared_skip_keeps_to_its_stated_memory)
{
    const nq_list_options options = {sizeof options, .offset = UINT32_MAX, .takers = 2};
    nq_list *list;
    ck_assert_int_eq(nq_list_start(&(nq_problem){.n = 18}, &options, &list), NQ_OK);
    nq_list_cursor(list, counting_cursor);
    nq_list_free(list);
    fail_each_allocation(resume_a_skip_alone, 18);
}

TEST(each_job_keeps_to_its_stated_memory_and_survives_any_allocation_failing)
{
    fail_each_allocation(make_workspace, 0);
    fail_each_allocation(solve, 8);
    fail_each_allocation(count_with_default_options, 18);
    fail_each_allocation(share_a_map, 20);
    fail_each_allocation(share_a_skip, 18);
    static const unsigned sizes[] = {4, 12, 27, 28, NQ_MAX_N};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        fail_each_allocation(list_a_board, sizes[i]);
        fail_each_allocation(draw_a_board, sizes[i]);
        fail_each_allocation(read_a_board, sizes[i]);
        fail_each_allocation(find_clashes, sizes[i]);
        if (sizes[i] <= NQ_MAX_ORDERED_N)
            fail_each_allocation(count_a_little, sizes[i]);
    }
    static job *const on_positions[] = {list_a_position, count_a_position, map_heat,
                                        lift_queens,     draw_in_position, set_a_puzzle};
    for (size_t i = 0; i < LENGTH(on_positions); i++) {
        fail_each_allocation(on_positions[i], 26);
        fail_each_allocation(on_positions[i], 27);
        if (on_positions[i] != set_a_puzzle)
            fail_each_allocation(on_positions[i], 100);
    }
    for (unsigned n = 1; n <= nq_grading_max_n(NQ_EXPECT_ALL); n++)
        fail_each_allocation(grade_nothing, n);
}
