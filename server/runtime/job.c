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

void job_begin_unlocked(job *j)
{
    j->unlock_count++;
    j->unlocked_steps++;
    bool was_parallel = atomic_exchange(&j->parallel, true);
    job_unlock(j);
    if (!was_parallel && j->call_for_help)
        j->call_for_help(j);
}

void job_end_unlocked(job *j)
{
    job_lock(j);
    j->unlocked_steps--;
}

static void begin_unlocked(void *j)
{
    job_begin_unlocked(j);
}

static void end_unlocked(void *j)
{
    job_end_unlocked(j);
}

/* On a CPU a task is short, and is always finished. A job that suits a GPU may have tasks of many
 * minutes, so those are dropped after the deadline. Half a second of grace lets a task finish, so
 * that a count advances even under a short timeout. */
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
    const size_t unlock_count_before = j->unlock_count;
    if (!j->is_done && !j->step(j, workspace))
        j->is_done = true;

    /* A step of a shared job releases the lock for any piece of work that it finds. So a step that
     * kept the lock found that other workers hold every piece. */
    const bool ran_unlocked = j->unlock_count != unlock_count_before;
    const bool is_shared = j->parallel || j->unlocked_steps > 0;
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
