#include "runtime/pool.h"

#include <stdlib.h>

#define SLICE MILLISECOND
#define HEAVY_AFTER (10 * MILLISECOND)
#define FAIR_SHARE (200 * MILLISECOND)
enum { MAX_LIGHT_JOBS = 1024 };

typedef enum { ORDINARY, BULKY, GPU, WORKER_KINDS } worker_kind;

typedef struct {
    pool *owner;
    worker_kind kind;
    nq_workspace *workspace;
    pthread_t thread;
} worker;

struct pool {
    pool_settings settings;
    pthread_mutex_t lock;
    pthread_cond_t work_arrived[WORKER_KINDS];
    list_node jobs;
    const job *newcomer; /* This job was the last to become heavy. It is NULL once it has ended. */
    size_t job_count, heavy_count, busy, gpus;
    nanos last_slice_end, gpu_time;
    bool closed;
    size_t thread_count;
    worker threads[]; /* The ordinary workers come first, then the bulky one, then the GPUs. */
};

static bool suits(const job *j, worker_kind kind)
{
    if (j->bulky || kind == BULKY)
        return j->bulky && kind == BULKY;
    return j->place == ON_ANY || j->place == (kind == GPU ? ON_GPUS : ON_CPUS);
}

static void wake_for(pool *p, const job *j)
{
    for (worker_kind kind = ORDINARY; kind < WORKER_KINDS; kind++)
        if (suits(j, kind))
            pthread_cond_signal(&p->work_arrived[kind]);
}

static void wake_all(pool *p)
{
    for (worker_kind kind = ORDINARY; kind < WORKER_KINDS; kind++)
        pthread_cond_broadcast(&p->work_arrived[kind]);
}

/* Only time behind other jobs counts as waiting, not the time that a worker takes to wake. */
static nanos time_waited(const pool *p, const job *j, nanos now)
{
    const bool jobs_outnumber_workers = p->job_count > (j->bulky ? 1 : p->settings.workers);
    const bool another_has_run = p->last_slice_end > j->waiting_since;
    const bool passed_over = j->runners == 0 && jobs_outnumber_workers && another_has_run;
    return j->waited + (passed_over ? now - j->waiting_since : 0);
}

static stop_reason reason_to_stop(const pool *p, const job *j, nanos now)
{
    if (j->cancelled)
        return STOP_CANCELLED;
    if (p->closed)
        return STOP_DRAINING;
    if (j->place == ON_GPUS && !p->gpus)
        return STOP_OVERLOADED;
    if (now >= j->deadline) {
        if (time_waited(p, j, now) > j->served)
            return STOP_STARVED;
        if (j->served > 0) /* Every job gets one slice, so that its cursor always advances. */
            return STOP_TIMEOUT;
    }
    return STOP_NOT_YET;
}

/* If too many jobs are heavy, stops the one that has had the most time, but never the newcomer. A
 * few extra jobs are let through while that time is still short. Otherwise a client that resends
 * each stopped search at once would have every job, its own and others', stopped just after it has
 * become heavy. */
static void make_room(pool *p)
{
    size_t running = 0;
    job *longest = NULL;
    for (job *j = list_next(&p->jobs); j; j = list_next(&j->link)) {
        if (!j->heavy || j->stop)
            continue;
        running++;
        if (j != p->newcomer && (!longest || j->served > longest->served))
            longest = j;
    }
    const size_t usual = p->settings.max_heavy, most = usual + usual / 2;
    if (longest && running > (longest->served < FAIR_SHARE ? most : usual))
        longest->stop = STOP_OVERLOADED;
}

/* Returns a job that is ready to be ended. Failing that, it returns the least served job that this
 * kind of worker can step, or NULL. */
static job *choose_job(pool *p, worker_kind kind, nanos now)
{
    if (p->heavy_count > p->settings.max_heavy)
        make_room(p);
    job *chosen = NULL;
    for (job *j = list_next(&p->jobs); j; j = list_next(&j->link)) {
        if (!j->stop)
            j->stop = reason_to_stop(p, j, now);
        if (j->stop && j->runners == 0)
            return j;
        bool can_run = !j->stop && suits(j, kind) && (j->runners == 0 || j->parallel);
        if (can_run && (!chosen || j->served < chosen->served))
            chosen = j;
    }
    return chosen;
}

static void end_job(pool *p, job *j)
{
    list_remove(&j->link);
    p->job_count--;
    if (j->heavy)
        p->heavy_count--;
    if (j == p->newcomer)
        p->newcomer = NULL;
    pthread_mutex_unlock(&p->lock);
    j->end(j, j->stop);
    pthread_mutex_lock(&p->lock);
}

static void run_slice(pool *p, job *j, const worker *w, nanos start)
{
    j->waited = time_waited(p, j, start);
    j->runners++;
    if (w->kind == ORDINARY)
        p->busy++;
    /* One wake-up may have stood for several jobs, so each worker passes it on if work is left. */
    if (j->parallel)
        wake_for(p, j);
    else if (p->job_count > p->busy)
        pthread_cond_signal(&p->work_arrived[ORDINARY]);

    pthread_mutex_unlock(&p->lock);
    bool more = job_run(j, w->workspace, start + SLICE);
    nanos end = clock_now();
    pthread_mutex_lock(&p->lock);

    j->runners--;
    if (w->kind == ORDINARY)
        p->busy--;
    else if (w->kind == GPU)
        p->gpu_time += end - start;
    j->served += end - start + 1; /* The 1 marks a job as served even if the clock is coarse. */
    j->waiting_since = p->last_slice_end = end;
    if (more && !j->heavy && j->served > HEAVY_AFTER) {
        j->heavy = true;
        p->newcomer = j;
        p->heavy_count++;
    }
    if (!more)
        j->stop = STOP_FINISHED;
    else if (!suits(j, w->kind))
        wake_for(p, j);
}

/* The other workers take over a failed GPU's jobs, or end those that only a GPU can do. */
static void retire(pool *p, const worker *w)
{
    p->gpus--;
    p->settings.report_fault(w->workspace);
    wake_all(p);
}

static void *work(void *context)
{
    worker *self = context;
    pool *p = self->owner;
    pthread_mutex_lock(&p->lock);
    while (!nq_workspace_fault(self->workspace)) {
        nanos now = clock_now();
        job *j = choose_job(p, self->kind, now);
        if (j && j->stop)
            end_job(p, j);
        else if (j)
            run_slice(p, j, self, now);
        else if (!p->closed)
            pthread_cond_wait(&p->work_arrived[self->kind], &p->lock);
        else
            break;
    }
    if (nq_workspace_fault(self->workspace))
        retire(p, self);
    pthread_mutex_unlock(&p->lock);
    return NULL;
}

static bool start_thread(pool *p)
{
    const pool_settings *s = &p->settings;
    size_t index = p->thread_count;
    worker *w = &p->threads[index];
    if (index < s->workers)
        *w = (worker){p, ORDINARY, .workspace = nq_workspace_new_for(s->kernel, s->colours_n)};
    else if (index == s->workers)
        *w = (worker){p, BULKY, .workspace = nq_workspace_new(s->kernel)};
    else
        *w = (worker){p, GPU, .workspace = s->gpus[index - s->workers - 1]};
    if (w->workspace && pthread_create(&w->thread, NULL, work, w) == 0)
        return true;
    nq_workspace_free(w->workspace);
    return false;
}

pool *pool_new(pool_settings settings)
{
    const size_t threads = settings.workers + 1 + settings.gpu_count;
    pool *p = calloc(1, sizeof *p + threads * sizeof *p->threads);
    if (!p)
        return NULL;
    p->settings = settings;
    p->gpus = settings.gpu_count;
    pthread_mutex_init(&p->lock, NULL);
    for (worker_kind kind = ORDINARY; kind < WORKER_KINDS; kind++)
        pthread_cond_init(&p->work_arrived[kind], NULL);
    list_init(&p->jobs);
    while (p->thread_count < threads && start_thread(p))
        p->thread_count++;
    if (p->thread_count == threads)
        return p;
    pool_close(p);
    pool_free(p);
    return NULL;
}

static void send_help(job *j)
{
    pthread_mutex_lock(&j->pool->lock);
    wake_for(j->pool, j);
    pthread_mutex_unlock(&j->pool->lock);
}

static bool is_full(const pool *p)
{
    const bool has_max_jobs = p->settings.max_jobs && p->job_count >= p->settings.max_jobs;
    return has_max_jobs || p->job_count - p->heavy_count >= MAX_LIGHT_JOBS;
}

stop_reason pool_submit(pool *p, job *j)
{
    pthread_mutex_lock(&p->lock);
    stop_reason refusal = STOP_NOT_YET;
    if (p->closed) {
        refusal = STOP_DRAINING;
    } else if (is_full(p)) {
        refusal = STOP_OVERLOADED;
    } else {
        j->call_for_help = send_help;
        j->pool = p;
        j->waiting_since = clock_now();
        list_append(&p->jobs, &j->link, j);
        p->job_count++;
        wake_for(p, j);
    }
    pthread_mutex_unlock(&p->lock);
    return refusal;
}

pool_load pool_read_load(pool *p)
{
    pthread_mutex_lock(&p->lock);
    pool_load load = {.busy = p->busy, .gpus = p->gpus, .gpu_time = p->gpu_time};
    for (job *j = list_next(&p->jobs); j; j = list_next(&j->link))
        if (j->runners == 0)
            load.waiting++;
    pthread_mutex_unlock(&p->lock);
    return load;
}

void pool_close(pool *p)
{
    pthread_mutex_lock(&p->lock);
    p->closed = true;
    wake_all(p);
    pthread_mutex_unlock(&p->lock);
    for (size_t i = 0; i < p->thread_count; i++)
        pthread_join(p->threads[i].thread, NULL);
}

void pool_free(pool *p)
{
    for (size_t i = 0; i < p->thread_count; i++)
        nq_workspace_free(p->threads[i].workspace);
    for (worker_kind kind = ORDINARY; kind < WORKER_KINDS; kind++)
        pthread_cond_destroy(&p->work_arrived[kind]);
    pthread_mutex_destroy(&p->lock);
    free(p);
}
