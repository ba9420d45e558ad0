/* A job is long work that is done in short steps, so that it can be paused, timed out or cancelled
 * between any two of them.
 *
 * How several workers share one job: a step runs under the job's lock, so at first only one worker
 * makes progress. A step may release the lock for work that touches nothing shared, such as one
 * piece of a count. That marks the job as parallel, which invites a second worker to step it. If
 * the second step releases the lock too, a third worker is invited, and so on. A step that finds no
 * such work clears the mark, and its worker turns to other jobs. */
#ifndef RUNTIME_JOB_H
#define RUNTIME_JOB_H

#include <pthread.h>
#include <stdatomic.h>

#include "nqueens.h"
#include "runtime/clock.h"
#include "runtime/list.h"

/* A step should ask this much work of the core. It takes about a tenth of a millisecond. */
enum { STEP_WORK = 100000 };

typedef enum {
    STOP_NOT_YET,
    STOP_FINISHED,
    STOP_TIMEOUT,
    STOP_STARVED,    /* The deadline passed, but mostly while other jobs were running. */
    STOP_OVERLOADED, /* The pool has too much other work to keep this job. */
    STOP_DRAINING,   /* The service is shutting down. */
    STOP_CANCELLED,  /* Nobody wants the answer any more. */
} stop_reason;

/* Says which workers may step a job. */
typedef enum { ON_CPUS, ON_ANY, ON_GPUS } job_place;

typedef struct job job;
struct job {
    /* Does a little of the work, and returns whether more remains. */
    bool (*step)(job *self, nq_workspace *workspace);
    /* This is called once, after the last step has returned. The pool then forgets the job. */
    void (*end)(job *self, stop_reason why);

    /* The job's owner may change these while the job runs. */
    _Atomic nanos deadline;
    _Atomic job_place place;
    atomic_bool bulky; /* The next step is long and cannot pause, as when cJSON parses a body. */
    atomic_bool cancelled; /* Setting this also abandons the work done without the lock. */

    /* Only job.c and pool.c change the rest. These members are guarded by `lock`. */
    atomic_bool parallel; /* The job may have work for one more worker. */
    bool is_done;
    pthread_mutex_t lock;
    pthread_mutex_t turnstile; /* This makes the lock fair: see job_lock. */
    size_t times_unlocked;     /* Steps have released the lock this many times. */
    size_t steps_unlocked_now; /* This many steps are working without the lock. */
    /* This is called when the job becomes parallel. It may be NULL. */
    void (*call_for_help)(job *self);

    /* These are guarded by the pool's lock. */
    struct pool *pool;
    list_node link;
    nanos served;        /* Workers have spent this much time on the job. */
    nanos waited;        /* The job has spent this much time behind other jobs. */
    nanos waiting_since; /* The job's last slice ended at this time. */
    unsigned runners;    /* This many workers are stepping the job. */
    bool heavy;
    stop_reason stop;
};

#define JOB_DEFAULTS                                                                               \
    .deadline = NEVER, .lock = PTHREAD_MUTEX_INITIALIZER, .turnstile = PTHREAD_MUTEX_INITIALIZER

/* Another thread takes the lock to look into a job between its steps. */
void job_lock(job *j);
void job_unlock(job *j);

/* A step calls these around long work that touches nothing shared. The core's steps call them by
 * themselves, through the workspace's hooks. */
void job_begin_unlocked(job *j);
void job_end_unlocked(job *j);

/* Steps a job on the calling thread, at least once, and at most until the time `until` or the job's
 * deadline. It returns early if this thread is of no more use to the job. Returns whether the job
 * has more to do. */
bool job_run(job *j, nq_workspace *workspace, nanos until);

#endif
