#include "runtime/job.h"

/* A mutex is not fair: a worker that unlocks it and at once locks it for its next step could keep
 * the others out for ever. So a thread holds the turnstile while it waits for the lock. The worker
 * that has just unlocked then blocks at the turnstile, until the waiting thread has the lock. */
void job_lock(job *j)
{
    pthread_mutex_lock(&j->turnstile);
    pthread_mutex_lock(&j->lock);
    pthread_mutex_unlock(&j->turnstile);
}

void job_unlock(job *j)
{
    pthread_mutex_unlock(&j->lock);
}

void job_begin_unlocked(job *j)
{
    j->times_unlocked++;
    j->steps_unlocked_now++;
    bool was_parallel = atomic_exchange(&j->parallel, true);
    job_unlock(j);
    if (!was_parallel && j->call_for_help)
        j->call_for_help(j);
}

void job_end_unlocked(job *j)
{
    job_lock(j);
    j->steps_unlocked_now--;
}

static void begin_unlocked(void *j)
{
    job_begin_unlocked(j);
}

static void end_unlocked(void *j)
{
    job_end_unlocked(j);
}

/* A "task" is a piece of a count that cannot pause. It is dropped at once if the job is cancelled.
 * Otherwise, a job that is ON_CPUS has short tasks, which run to their end. Any other job may have
 * tasks of many minutes, which are dropped half a second after the deadline. That grace lets a
 * count advance even under a short timeout. */
static bool should_drop_task(void *context)
{
    const job *j = context;
    const nanos grace = SECOND / 2;
    return j->cancelled || (j->place != ON_CPUS && clock_now() - grace > j->deadline);
}

typedef enum { JOB_IS_DONE, WORKER_IS_NEEDED, WORKER_IS_SPARE } step_outcome;

static step_outcome take_step(job *j, nq_workspace *workspace)
{
    job_lock(j);
    const size_t times_unlocked_before = j->times_unlocked;
    if (!j->is_done && !j->step(j, workspace))
        j->is_done = true;

    /* A job is shared if it is marked as parallel, or if another step is working without the lock.
     * A step of such a job always unlocks while it works. So if this step never unlocked, it found
     * no work left to take. */
    const bool ran_unlocked = j->times_unlocked != times_unlocked_before;
    const bool is_shared = j->parallel || j->steps_unlocked_now > 0;
    step_outcome outcome = is_shared && !ran_unlocked ? WORKER_IS_SPARE : WORKER_IS_NEEDED;
    if (j->is_done)
        outcome = JOB_IS_DONE;
    if (!ran_unlocked)
        j->parallel = false;
    job_unlock(j);
    return outcome;
}

bool job_run(job *j, nq_workspace *workspace, nanos until)
{
    const nq_hooks hooks = {sizeof hooks, j, begin_unlocked, end_unlocked, should_drop_task};
    nq_workspace_set_hooks(workspace, &hooks);
    const bool was_bulky = j->bulky;
    const job_place place = j->place;

    step_outcome outcome;
    while ((outcome = take_step(j, workspace)) == WORKER_IS_NEEDED) {
        const nanos now = clock_now();
        const bool is_out_of_time = now >= until || now >= j->deadline;
        const bool needs_other_kind_of_worker = j->bulky != was_bulky || j->place != place;
        if (is_out_of_time || needs_other_kind_of_worker || j->cancelled ||
            nq_workspace_fault(workspace))
            break;
    }
    nq_workspace_set_hooks(workspace, NULL);
    return outcome != JOB_IS_DONE;
}
