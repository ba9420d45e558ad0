#include "runtime/job.h"

/* A mutex is not fair: a worker that unlocks it and at once locks it for its next step could keep
 * the others out for ever. A waiting thread holds the turnstile, and that worker must pass it. */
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

void job_leave(job *j)
{
    j->departures++;
    j->absent++;
    bool was_parallel = atomic_exchange(&j->parallel, true);
    job_unlock(j);
    if (!was_parallel && j->call_for_help)
        j->call_for_help(j);
}

void job_rejoin(job *j)
{
    job_lock(j);
    j->absent--;
}

static void leave(void *j)
{
    job_leave(j);
}

static void rejoin(void *j)
{
    job_rejoin(j);
}

/* On a CPU a task is short, and is always finished. A job that suits a GPU may have tasks of many
 * minutes, so those are dropped after the deadline. The grace lets a short timeout still advance.
 */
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
    const size_t departures_before = j->departures;
    if (!j->is_done && !j->step(j, workspace))
        j->is_done = true;

    /* If a step of a shared job does not leave the lock, other workers have all of its work. */
    const bool has_left = j->departures != departures_before;
    const bool is_shared = j->parallel || j->absent > 0;
    step_outcome outcome = is_shared && !has_left ? WORKER_IS_SPARE : WORKER_IS_NEEDED;
    if (j->is_done)
        outcome = JOB_IS_DONE;
    if (!has_left)
        j->parallel = false;
    job_unlock(j);
    return outcome;
}

bool job_run(job *j, nq_workspace *workspace, nanos until)
{
    const nq_hooks hooks = {sizeof hooks, j, leave, rejoin, should_drop_task};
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
