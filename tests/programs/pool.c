#include <semaphore.h>

#include "runtime/pool.h"
#include "support/test.h"

typedef struct {
    job job;
    sem_t *gate, ended; /* Its one step waits at the gate, if it has one. */
} gated;

static bool pass_gate(job *self, nq_workspace *workspace)
{
    (void)workspace;
    if (((gated *)self)->gate)
        sem_wait(((gated *)self)->gate);
    return false;
}

static void note_end(job *self, stop_reason why)
{
    ck_assert_int_eq(why, STOP_FINISHED);
    sem_post(&((gated *)self)->ended);
}

TEST(steps_that_cannot_pause_hold_up_no_worker)
{
    enum { BULKY = 10 };
    pool *p = pool_new((pool_settings){1, BULKY, .kernel = nq_kernel_at(0)});
    sem_t gate;
    sem_init(&gate, 0, 0);
    static gated jobs[BULKY + 1];
    for (int i = 0; i <= BULKY; i++) {
        jobs[i] = (gated){{pass_gate, note_end, JOB_DEFAULTS, .bulky = i < BULKY},
                          .gate = i < BULKY ? &gate : NULL};
        sem_init(&jobs[i].ended, 0, 0);
        ck_assert_int_eq(pool_submit(p, &jobs[i].job), STOP_NOT_YET);
    }
    sem_wait(&jobs[BULKY].ended); /* While all the others are stuck. */
    for (int i = 0; i < BULKY; i++) {
        ck_assert(sem_trywait(&jobs[i].ended) != 0);
        sem_post(&gate);
        sem_wait(&jobs[i].ended);
    }
    pool_close(p);
    pool_free(p);
}

static pool *crowded;
static sem_t newcomer_ended;

static bool never_finish(job *self, nq_workspace *workspace)
{
    (void)self;
    (void)workspace;
    return true;
}

static void send_again(job *self, stop_reason why)
{
    (void)why;
    *self = (job){never_finish, send_again, JOB_DEFAULTS};
    pool_submit(crowded, self); /* Once the pool is closed, it refuses the job. */
}

static void note_newcomers_end(job *self, stop_reason why)
{
    (void)self;
    (void)why;
    sem_post(&newcomer_ended);
}

TEST(a_client_that_resends_every_stopped_search_leaves_a_newcomer_its_share)
{
    enum { HELD = 4 };
    static job held[HELD];
    crowded = pool_new((pool_settings){1, HELD, .kernel = nq_kernel_at(0)});
    for (size_t i = 0; i < HELD; i++)
        send_again(&held[i], STOP_OVERLOADED);
    sem_init(&newcomer_ended, 0, 0);
    job newcomer = {never_finish, note_newcomers_end, JOB_DEFAULTS};
    ck_assert_int_eq(pool_submit(crowded, &newcomer), STOP_NOT_YET);
    sem_wait(&newcomer_ended);
    pool_close(crowded);
    pool_free(crowded);
    ck_assert_int_ge(newcomer.served, 200 * MILLISECOND);
}
