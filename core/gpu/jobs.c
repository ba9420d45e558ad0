/* This file turns a range of tasks into jobs for the device, and launches the kernel until the jobs
 * are done.
 *
 * A task has pairs of sets of dark rows (see count/colours/numbering.h). A "job" is one such pair
 * with one set of even dark columns, which is one row of the matrix that the CPU would fill. Jobs
 * are collected until the buffers are full, and are then sent together, as a "batch". A launch is
 * kept short, so that a count can stop promptly, and the next launch goes on where the last one
 * ended. */
#include <stdio.h>

#include "gpu/gpu.h"

/* A histogram's entry is at most 7! * 7!, as in colours.c. Its weight is up to 4 for the pair,
 * times 2 for the even set, times 2 for transposing. */
_Static_assert(UINT64_C(5040) * 5040 * 16 <= UINT32_MAX, "an entry must fit 32 bits");
_Static_assert(MAX_LINES <= 15, "a row must be a digit, and a colour's diagonals fit 32 bits");

enum { MIN_LIST_ROOM = 256, LISTED_PER_THREAD = 4 };

/* This says how to launch the kernel. Each work-group has `bytes` of local memory. */
typedef struct {
    size_t groups, threads, bytes;
    gpu_launch launch;
} launch_shape;

/* A small board's jobs list too few placements to keep a large work-group busy. */
static size_t useful_threads(unsigned n)
{
    if (n <= 24)
        return n <= 22 ? 32 : 64;
    return n <= 26 ? 128 : MAX_GROUP_THREADS;
}

/* Chooses the launch for the waiting jobs. A large board's histogram may leave too little local
 * memory for the threads' stacks, so the work-group is halved until it fits. */
static launch_shape shape_for(const gpu *g)
{
    const size_t saved_words = PROGRESS_WORDS + g->max_sets;
    size_t threads = smaller(useful_threads(g->n), smaller(g->threads, g->session.max_threads));
    for (;; threads /= 2) {
        size_t room =
            g->list_room ? g->list_room : larger(LISTED_PER_THREAD * threads, MIN_LIST_ROOM);
        size_t stack_words = FRAME_WORDS * threads * (g->max_rows - 1);
        size_t bytes = sizeof(uint32_t) * (saved_words + LISTED_WORDS * room + stack_words);
        if (bytes > g->session.local_bytes && threads != 1)
            continue;
        size_t per_unit =
            smaller(smaller(g->groups, g->threads / threads), g->saved_words / saved_words);
        size_t groups = smaller(per_unit * g->session.units, g->job_count);
        gpu_launch launch = {(uint32_t)g->job_count, g->max_sets, .list_room = (uint32_t)room};
        return (launch_shape){groups, threads, bytes, launch};
    }
}

uint32_t nqi_next_steps(uint32_t steps, uint64_t nanoseconds, bool has_left_work)
{
    /* A launch that ran out of jobs says nothing about how long all its steps would have taken. */
    if (has_left_work && nanoseconds < LAUNCH_NANOSECONDS / 4 && steps < MOST_STEPS)
        return 2 * steps;
    for (; nanoseconds > LAUNCH_NANOSECONDS && steps > FEWEST_STEPS; nanoseconds /= 2)
        steps /= 2;
    return steps;
}

static bool has_work_left(const gpu *g, const gpu_queue *queue)
{
    return queue->next_job < g->job_count || queue->busy_groups;
}

/* Launches the kernel once, and updates the queue. Returns false if the device fails. */
static bool launch(gpu *g, launch_shape shape, gpu_queue *queue)
{
    cl_session *session = &g->session;
    uint64_t nanoseconds;
    shape.launch.steps = g->fixed_steps ? g->fixed_steps : g->steps;
    *queue = (gpu_queue){.next_job = queue->next_job};
    if (!nqi_cl_write(session, QUEUE, queue, sizeof *queue) ||
        !nqi_cl_set(session, LAUNCH, &shape.launch, sizeof shape.launch) ||
        !nqi_cl_launch(session, shape.groups, shape.threads, &nanoseconds) ||
        !nqi_cl_read(session, QUEUE, queue, sizeof *queue))
        return false;
    if (queue->cut_rounds || queue->ended_groups != shape.groups) {
        (void)snprintf(g->base.fault, NQ_MESSAGE_SIZE,
                       "it ended a loop of the kernel with work left, at n = %u", g->n);
        g->base.has_miscounted = true;
        return false;
    }
    if (!g->fixed_steps)
        g->steps = nqi_next_steps(g->steps, nanoseconds, has_work_left(g, queue));
    return true;
}

bool nqi_gpu_run_jobs(gpu *g, const nq_workspace *workspace)
{
    cl_session *session = &g->session;
    launch_shape shape = shape_for(g);
    if (!nqi_cl_write(session, PAIRS, g->pairs, g->pair_count * sizeof *g->pairs) ||
        !nqi_cl_write(session, JOBS, g->jobs, g->job_count * sizeof *g->jobs) ||
        !nqi_cl_set(session, MEMORY, NULL, shape.bytes))
        return false;
    gpu_queue queue = {0};
    while (has_work_left(g, &queue)) {
        if (is_told_to_stop(workspace) || !launch(g, shape, &queue))
            return false;
        shape.launch.resumes = true;
    }
    return nqi_cl_read(session, RESULTS, g->results, g->job_count * sizeof *g->results);
}

/* Runs and checks the waiting jobs, adds their boards to *boards, and empties the queue. Returns
 * false if the workspace is told to stop, or if the device fails. */
static bool flush_jobs(gpu *g, const colours_plan *plan, nq_workspace *workspace, nq_wide *boards)
{
    if (!g->job_count)
        return true;
    if (!nqi_gpu_run_jobs(g, workspace) || !nqi_gpu_check_sample(g, plan, workspace))
        return false;
    for (size_t i = 0; i < g->job_count; i++)
        *boards = nq_wide_add(*boards, boards_of(g->results[i]));
    g->pair_count = g->job_count = 0;
    return true;
}

/* The plan puts the rows nearest the middle last. Here they get the lowest digits, and so are
 * searched first, because their queens attack the most squares. */
static gpu_quarter pack_quarter(const quarter *q, unsigned n, unsigned lines)
{
    gpu_quarter packed = {.row_count = q->row_count, .columns = bits_below(lines), .flip = q->flip};
    for (const quarter_row *row = q->rows; row < q->rows + q->row_count; row++) {
        packed.rows = packed.rows << 4 | row->sum;
        packed.mirror = row->sum + row->difference - n;
    }
    return packed;
}

bool nqi_gpu_add_pair(gpu *g, const colours_plan *plan, const row_pair *pair, pair_origin origin)
{
    const colours_numbering *numbering = &plan->numbering;
    const set_range even = pair->ranges[EVEN], odd = pair->ranges[ODD];
    gpu_pair *packed = &g->pairs[g->pair_count];
    *packed = (gpu_pair){.sets = (uint32_t)odd.count, .sets_below = (uint32_t)odd.below};
    g->origins[g->pair_count] = origin;
    if (!g->pair_count)
        g->max_sets = g->max_rows = 1;
    g->max_sets = (uint32_t)larger(g->max_sets, odd.count);
    for (unsigned i = 0; i < 4; i++) {
        const quarter *q = &pair->quarters[i / 2][i % 2];
        /* This is a safeguard: the plan leaves out the pairs that are this crowded. */
        if (q->row_count > MAX_GPU_ROWS) {
            (void)snprintf(g->base.fault, NQ_MESSAGE_SIZE, "a quarter has too many rows");
            return false;
        }
        packed->quarters[i / 2][i % 2] = pack_quarter(q, numbering->n, numbering->lines[i % 2]);
        g->max_rows = (uint32_t)larger(g->max_rows, q->row_count);
    }
    for (size_t i = 0; odd.count && i < even.count; i++) {
        unsigned weight = pair->weight * nqi_weight_of_even_set(numbering, even.sets[i].set);
        g->jobs[g->job_count++] =
            (gpu_job){(uint32_t)g->pair_count, even.sets[i].set, (uint16_t)weight,
                      .weight_below = (uint16_t)(i < even.below ? 2 * weight : weight),
                      .set_index = (uint16_t)i};
    }
    if (odd.count && even.count)
        g->pair_count++;
    return true;
}

/* Sends the table that gives each set of odd columns its index in a histogram, which is its place
 * among the sets of its size in the plan's order. */
static bool send_set_indexes(gpu *g, const colours_plan *plan)
{
    const column_sets *odd = &plan->columns[ODD];
    for (unsigned size = 0; size <= plan->numbering.lines[ODD]; size++)
        for (uint32_t i = odd->first[size]; i < odd->first[size + 1]; i++)
            g->set_indexes[odd->in_order[i].set] = (uint16_t)(i - odd->first[size]);
    g->n = plan->numbering.n;
    return nqi_cl_write(&g->session, SET_INDEXES, g->set_indexes,
                        sizeof *g->set_indexes << plan->numbering.lines[ODD]);
}

bool nqi_gpu_begin(gpu *g, const colours_plan *plan)
{
    g->pair_count = g->job_count = 0;
    if (g->n == plan->numbering.n)
        return true;
    /* Steps and checks both cost more on a larger board, so neither carries over. */
    g->steps = FEWEST_STEPS;
    g->checks_due = 0;
    return send_set_indexes(g, plan);
}

/* Queues the jobs of one task, and runs the waiting jobs whenever the buffers are full. */
static bool add_task(gpu *g, const colours_plan *plan, uint64_t number, nq_workspace *workspace,
                     nq_wide_tally *tally)
{
    const colours_task task = nqi_colours_task(&plan->numbering, number);
    for (unsigned i = 0; i < pairs_in(&task); i++) {
        bool is_full = g->pair_count == MAX_PAIRS || g->job_count + MAX_SETS > MAX_JOBS;
        if (is_full && !flush_jobs(g, plan, workspace, &tally->boards))
            return false;
        row_pair pair;
        if (nqi_set_up_pair(plan, &task, i, &pair) &&
            !nqi_gpu_add_pair(g, plan, &pair, (pair_origin){number, i}))
            return false;
    }
    /* Turns are quick to count, and stay on the CPU. */
    return nqi_add_turns(plan, &task, workspace, tally);
}

bool nqi_gpu_run(const colours_plan *plan, nq_workspace *workspace, task_range range,
                 nq_wide_tally *tally)
{
    gpu *g = (gpu *)workspace->accelerator;
    if (!nqi_gpu_begin(g, plan))
        return false;
    for (uint64_t number = range.first; number < range.end; number += range.stride) {
        g->checks_due += nqi_checks_per_task(plan, range);
        if (!add_task(g, plan, number, workspace, tally))
            return false;
    }
    return flush_jobs(g, plan, workspace, &tally->boards);
}
