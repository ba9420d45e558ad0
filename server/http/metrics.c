/* Keeps the service's counters, and writes them in Prometheus's text format. */
#include "http/metrics.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "http/cache.h"
#include "http/log.h"

/* These are the upper bounds of the histogram of durations. One more bucket has no bound. */
static const double bucket_seconds[] = {0.0005, 0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 35};
enum { BUCKETS = COUNT_OF(bucket_seconds) + 1, STATUSES = 600 };

typedef struct {
    atomic_size_t by_status[STATUSES], by_duration[BUCKETS];
    _Atomic nanos total_time;
} route_metrics;

struct metrics {
    time_t started;
    atomic_size_t by_ending[ENDING_COUNT];
    route_metrics routes[]; /* This follows endpoint_at. One more entry counts unknown paths. */
};

/* Returns the endpoint's index in `routes`. For NULL, that is the last index. */
static size_t index_of(const endpoint *e)
{
    size_t i = 0;
    while (endpoint_at(i) && endpoint_at(i) != e)
        i++;
    return i;
}

metrics *metrics_new(void)
{
    metrics *m = calloc(1, sizeof *m + (index_of(NULL) + 1) * sizeof(route_metrics));
    if (m)
        m->started = time(NULL);
    return m;
}

void metrics_record(metrics *m, const endpoint *e, const reply *answer, nanos duration)
{
    route_metrics *r = &m->routes[index_of(e)];
    size_t bucket = 0;
    while (bucket < BUCKETS - 1 && in_seconds(duration) > bucket_seconds[bucket])
        bucket++;
    r->by_status[answer->status]++;
    r->by_duration[bucket]++;
    r->total_time += duration;
    m->by_ending[answer->ended]++;
}

static const char *label_at(size_t index)
{
    return endpoint_at(index) ? endpoint_at(index)->path : "other";
}

static void describe(FILE *out, const char *name, const char *type, const char *help)
{
    fprintf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void print_requests(FILE *out, const metrics *m)
{
    describe(out, "nqueens_requests_total", "counter", "Requests that have ended.");
    for (size_t i = 0; i <= index_of(NULL); i++)
        for (int status = 0; status < STATUSES; status++)
            if (m->routes[i].by_status[status])
                fprintf(out, "nqueens_requests_total{route=\"%s\",status=\"%d\"} %zu\n",
                        label_at(i), status, m->routes[i].by_status[status]);

    describe(out, "nqueens_stops_total", "counter", "Requests by why their work stopped.");
    for (int i = 0; i < ENDING_COUNT; i++)
        fprintf(out, "nqueens_stops_total{reason=\"%s\"} %zu\n", ending_names[i], m->by_ending[i]);
}

#define DURATION "nqueens_request_duration_seconds"

/* In a Prometheus histogram, each bucket includes the buckets before it. */
static void print_durations(FILE *out, const route_metrics *r, const char *label)
{
    size_t count = 0;
    for (size_t i = 0; i < BUCKETS; i++) {
        char bound[16] = "+Inf";
        if (i < COUNT_OF(bucket_seconds))
            (void)snprintf(bound, sizeof bound, "%g", bucket_seconds[i]);
        count += r->by_duration[i];
        fprintf(out, DURATION "_bucket{route=\"%s\",le=\"%s\"} %zu\n", label, bound, count);
    }
    fprintf(out, DURATION "_sum{route=\"%s\"} %.6f\n", label, in_seconds(r->total_time));
    fprintf(out, DURATION "_count{route=\"%s\"} %zu\n", label, count);
}

/* Prints a metric that has no labels. Prometheus's rule is that only a counter's name ends in
 * _total. */
static void print_value(FILE *out, const char *name, const char *help, double value)
{
    describe(out, name, strstr(name, "_total") ? "counter" : "gauge", help);
    fprintf(out, "%s %.15g\n", name, value);
}

static void print_load(FILE *out, const service *s)
{
    pool_load load = pool_read_load(s->workers);
    print_value(out, "nqueens_queue_depth", "Jobs waiting for a worker.", (double)load.waiting);
    print_value(out, "nqueens_workers_busy", "Workers running a job.", (double)load.busy);
    print_value(out, "nqueens_workers", "Workers in all.", (double)s->settings.limits.workers);
    print_value(out, "nqueens_gpus", "GPUs that count, and have not failed.", (double)load.gpus);
    print_value(out, "nqueens_gpu_seconds_total", "Time that GPUs have spent on counts.",
                in_seconds(load.gpu_time));
    print_value(out, "nqueens_connections", "Open connections.", (double)s->connections);
    print_value(out, "nqueens_memory_used_bytes", "Drawn from the budget.", (double)s->memory.used);
    print_value(out, "nqueens_memory_budget_bytes", "The budget for all requests.",
                (double)s->memory.total);
    print_value(out, "nqueens_cache_bytes", "Cached answers, in the budget's unused part.",
                (double)s->memory.borrowed);
    print_value(out, "nqueens_cache_hits_total", "Requests answered from the cache.",
                (double)cache_hits());
    print_value(out, "nqueens_log_dropped_lines_total", "Lines that the log's reader did not take.",
                s->log ? (double)log_dropped(s->log) : 0);
}

static void print_process_memory(FILE *out)
{
    char line[256] = "", *rest; /* The line starts with the mapped and the resident pages. */
    FILE *file = fopen("/proc/self/statm", "re");
    if (file) {
        (void)!fgets(line, sizeof line, file);
        (void)fclose(file);
    }
    const double mapped = strtod(line, &rest) * getpagesize();
    const double resident = strtod(rest, NULL) * getpagesize();
    print_value(out, "process_resident_memory_bytes", "Resident memory.", resident);
    print_value(out, "process_virtual_memory_bytes", "Mapped memory.", mapped);
}

/* Prometheus's own client libraries give these metrics under the same names. A figure that the
 * system does not give is 0. */
static void print_process(FILE *out, const metrics *m)
{
    const double cpu_seconds = (double)clock() / CLOCKS_PER_SEC;
    print_value(out, "process_cpu_seconds_total", "User and system time.", cpu_seconds);
    print_process_memory(out);

    glob_t files = {0};
    glob("/proc/self/fd/*", GLOB_NOSORT, NULL, &files);
    print_value(out, "process_open_fds", "Open file descriptors.", (double)files.gl_pathc);
    globfree(&files);

    struct rlimit max = {0};
    getrlimit(RLIMIT_NOFILE, &max);
    print_value(out, "process_max_fds", "The limit on open file descriptors.",
                (double)max.rlim_cur);
    print_value(out, "process_start_time_seconds", "When the process started, in Unix time.",
                (double)m->started);
}

static void print_all(FILE *out, const void *context)
{
    const service *s = context;
    print_requests(out, s->metrics);
    describe(out, DURATION, "histogram", "From arrival until the last byte is sent.");
    for (size_t i = 0; i <= index_of(NULL); i++)
        if (s->metrics->routes[i].total_time)
            print_durations(out, &s->metrics->routes[i], label_at(i));
    print_load(out, s);
    describe(out, "nqueens_build_info", "gauge", "The version, and the kernel in use.");
    fprintf(out, "nqueens_build_info{version=\"" NQ_VERSION "\",kernel=\"%s\"} 1\n",
            nq_kernel_name(s->settings.kernel));
    print_process(out, s->metrics);
}

char *metrics_print(const service *s)
{
    return print_to_string(print_all, s);
}
