/* What happens to calls that wait for a worker. The pool has one worker, and a job that waits at a
 * gate holds it, so nothing here depends on how fast the machine is. */
#include <semaphore.h>
#include <string.h>

#include "call/arguments.h"
#include "call/stages.h"
#include "routes/routes.h"
#include "support/process.h"
#include "support/searches.h"
#include "support/test.h"

enum { MAX_WAITING_JOBS = 1024 };

static sem_t at_gate, gate, ended;
static pool *workers;

static bool wait_at_gate(job *self, nq_workspace *workspace)
{
    (void)self;
    (void)workspace;
    static bool has_passed;
    if (!has_passed) {
        sem_post(&at_gate);
        sem_wait(&gate);
        has_passed = true;
    }
    return true;
}

static void note_end(job *self, stop_reason why)
{
    (void)self;
    (void)why;
    sem_post(&ended);
}

/* This job never finishes. Cancel it to end it. */
static job blocker = {JOB_DEFAULTS, .step = wait_at_gate, .end = note_end};

static void start_blocked_pool(void)
{
    sem_init(&at_gate, 0, 0);
    sem_init(&gate, 0, 0);
    sem_init(&ended, 0, 0);
    workers = pool_new(
        (pool_settings){.workers = 1, .max_heavy = MAX_WAITING_JOBS, .kernel = nq_kernel_at(0)});
    ck_assert_int_eq(pool_submit(workers, &blocker), STOP_NOT_YET);
    sem_wait(&at_gate);
}

static void conclude(job *self, stop_reason why)
{
    stages_conclude((call *)self, why);
    sem_post(&ended);
}

/* Submits /solve?n=26&limit=all&timeout_ms=1, which can never finish, as a request would. */
static stop_reason submit_endless_call(call *c)
{
    static const call_limits limits = {
        .max_boards = MAX_BOARDS, .max_timeout_ms = MAX_TIMEOUT_MS, .workers = 1};
    static budget memory = {.total = 256 << 20};
    call_init(c, &limits, &memory, &solve_route);
    c->job.end = conclude;
    ck_assert(arguments_accept(c, slice_of("n"), slice_of("26")) &&
              arguments_accept(c, slice_of("limit"), slice_of("all")) &&
              arguments_accept(c, slice_of("timeout_ms"), slice_of("1")));
    ck_assert(stages_begin(c, workspace_at(0)));
    return pool_submit(workers, &c->job);
}

static void expect_reply(call *c, unsigned status, const char *code)
{
    ck_assert_uint_eq(c->reply.status, status);
    ck_assert_str_eq(c->reply.code, code);
    call_release(c);
}

TEST(time_lost_in_the_queue_is_not_the_callers_fault)
{
    start_blocked_pool();
    call c;
    ck_assert_int_eq(submit_endless_call(&c), STOP_NOT_YET);
    while (clock_now() <= c.job.deadline)
        pause_ms(1);
    sem_post(&gate);
    sem_wait(&ended);
    expect_reply(&c, 503, "overloaded");

    /* With the pool to itself, the same call has only its own timeout to blame. */
    blocker.cancelled = true;
    sem_wait(&ended);
    ck_assert_int_eq(submit_endless_call(&c), STOP_NOT_YET);
    sem_wait(&ended);
    expect_reply(&c, 422, "timeout");
    pool_close(workers);
    pool_free(workers);
}

static bool finish_at_once(job *self, nq_workspace *workspace)
{
    (void)self;
    (void)workspace;
    return false;
}

TEST(a_full_queue_refuses_a_call_and_takes_calls_again_once_it_has_emptied)
{
    start_blocked_pool();
    const size_t count = MAX_WAITING_JOBS - 1; /* The blocker has the remaining place. */
    job *waiting = calloc(count, sizeof *waiting);
    for (size_t i = 0; i < count; i++) {
        waiting[i] = (job){JOB_DEFAULTS, .step = finish_at_once, .end = note_end};
        ck_assert_int_eq(pool_submit(workers, &waiting[i]), STOP_NOT_YET);
    }
    call c;
    ck_assert_int_eq(submit_endless_call(&c), STOP_OVERLOADED);
    stages_conclude(&c, STOP_OVERLOADED);
    expect_reply(&c, 503, "overloaded");

    blocker.cancelled = true;
    sem_post(&gate);
    for (size_t i = 0; i < MAX_WAITING_JOBS; i++)
        sem_wait(&ended);
    free(waiting);
    ck_assert_int_eq(submit_endless_call(&c), STOP_NOT_YET);
    sem_wait(&ended);
    expect_reply(&c, 422, "timeout");
    pool_close(workers);
    pool_free(workers);
}
