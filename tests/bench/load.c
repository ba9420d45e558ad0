/* Many clients at once, against a server of our own on loopback. */
#include <dirent.h>

#include "bench/bench.h"
#include "runtime/host.h"

enum { KINDS = 4 };

static void *ask_heavily(void *context)
{
    visitor *v = context;
    const char *const *targets = v->with;
    client c = client_open(v->port);
    while (seconds_now() < v->until) {
        double deadline = seconds_now() + 30;
        send_uncached(&c, targets[v->index % KINDS], "identity");
        require(receive_head(&c) == 200 || c.status == 422 || c.status == 503);
        v->latest = seconds_now() - deadline > v->latest ? seconds_now() - deadline : v->latest;
        *(c.status != 503 ? &v->answered : &v->refused) += 1;
        discard_body(&c);
    }
    client_close(&c);
    return NULL;
}

static void time_beside(const char *name, const char *const targets[KINDS])
{
    enum { CLIENTS = 64, SECONDS = 35, MOST = 20000 };
    static const char *const light[] = {"/healthz", "/solve?n=8"};
    static double times[2][2][MOST];
    size_t counts[2] = {0};
    server s = server_start("");
    client c = client_open(s.port);
    visitor *heavy = NULL;
    for (int loaded = 0; loaded <= 1; loaded++) {
        heavy = loaded ? start_visitors(&s, CLIENTS, SECONDS, ask_heavily, targets) : NULL;
        for (double until = seconds_now() + (loaded ? SECONDS : 3);
             seconds_now() < until && counts[loaded] < MOST; counts[loaded]++) {
            for (int i = 0; i < 2; i++) {
                pause_ms(2);
                double start = seconds_now();
                require(ask_uncached(&c, light[i]) == 200);
                times[loaded][i][counts[loaded]] = 1000 * (seconds_now() - start);
            }
        }
    }
    client_close(&c);
    visitor sum = join_visitors(heavy, CLIENTS);
    printf("\n| Beside 64 clients of %s | Idle p99 (ms) | Median (ms) | p99 (ms) | Slowest (ms) "
           "|\n|---|--:|--:|--:|--:|\n",
           name);
    for (int i = 0; i < 2; i++)
        printf("| `%s` | %.2f | %.2f | %.1f | %.1f |\n", light[i],
               quantile(times[0][i], counts[0], 0.99), quantile(times[1][i], counts[1], 0.5),
               quantile(times[1][i], counts[1], 0.99), quantile(times[1][i], counts[1], 1));
    printf("\nHeavy requests: %zu answered, %zu refused, at most %.0f ms past the deadline.\n",
           sum.answered, sum.refused, 1000 * sum.latest);
    require(server_stop(&s) == 0);
}

#define LONG "&timeout_ms=30000"

void bench_crowd(void)
{
    time_beside("counts and lists",
                (const char *[]){"/count?n=22" LONG, "/solve?n=15&limit=1000000" LONG,
                                 "/count?n=27" LONG, "/solve?n=1000&limit=1000" LONG});
    time_beside("heat maps, offsets and draws",
                (const char *[]){"/heatmap?n=17" LONG, "/solve?n=18&offset=333000000&limit=1" LONG,
                                 "/solve?n=18&offset=166000000&limit=1" LONG,
                                 "/random?n=18&uniform=true" LONG});
}

static size_t open_files(const server *s)
{
    char *path = text_of("/proc/%d/fd", s->process.pid);
    DIR *directory = opendir(path);
    require(directory);
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(directory));)
        count += entry->d_name[0] != '.';
    closedir(directory);
    free(path);
    return count;
}

static void *send_large_bodies(void *context)
{
    static char body[8 << 20];
    visitor *v = context;
    client c = client_open(v->port);
    while (seconds_now() < v->until && post_bytes(&c, "/grade?n=8", body, sizeof body))
        v->answered++;
    client_close(&c);
    return NULL;
}

void bench_memory(void)
{
    enum { IDLE = 5000, DEAF = 200, SENDERS = 200 };
    static client idle[IDLE], deaf[DEAF];
    require(host_raise_file_limit() > IDLE + DEAF + SENDERS + 100);
    server s = server_start("");
    puts("\n| Memory | Resident (MB) | Open files |\n|---|--:|--:|");
    size_t files = open_files(&s);
    printf("| At the start | %.0f | %zu |\n", process_megabytes(&s.process, "VmRSS"), files);
    for (size_t i = 0; i < IDLE; i++) { /* One request makes a connection's buffer resident. */
        idle[i] = client_open(s.port);
        require(get(&idle[i], "/solve?n=4") == 200);
    }
    printf("| 5,000 idle connections | %.0f | %zu |\n", process_megabytes(&s.process, "VmRSS"),
           open_files(&s));
    for (size_t i = 0; i < DEAF; i++) {
        deaf[i] = client_open(s.port);
        send_get(&deaf[i], i % 2 ? "/solve?n=15&limit=1000000&timeout_ms=30000"
                                 : "/solve?n=1000&limit=1000000&format=columns&timeout_ms=30000");
    }
    visitor *senders = start_visitors(&s, SENDERS, 8, send_large_bodies, NULL);
    pause_ms(4000);
    client light = client_open(s.port);
    require(get(&light, "/solve?n=8") == 200);
    client_close(&light);
    size_t busiest = open_files(&s);
    require(join_visitors(senders, SENDERS).answered >= SENDERS);
    for (int waited = 0; open_files(&s) > files; waited++) {
        require(waited < 90);
        pause_ms(1000);
    }
    pause_ms(2000);
    printf("| Peak, with 200 that never read and 200 that send 8 MiB | %.0f | %zu |\n",
           process_megabytes(&s.process, "VmHWM"), busiest);
    printf("| Once the server has closed them | %.0f | %zu |\n",
           process_megabytes(&s.process, "VmRSS"), open_files(&s));
    require(server_stop(&s) == 0);
}

enum { SOAK_CLIENTS = 8, SOAK_REQUESTS = 1000000 };

static void *ask_anything(void *context)
{
    static const struct {
        int status;
        const char *target, *body;
    } requests[] = {
        {200, "/solve?n=6", NULL},
        {200, "/solve?n=9&limit=200&format=text", NULL},
        {200, "/solve?n=40&limit=2&queens=0:0", NULL},
        {200, "/solve", "{\"n\":8,\"queens\":[[0,2]]}"},
        {200, "/count?n=7", NULL},
        {200, "/count?n=13&queens=0:0,1:2,2:4", NULL},
        {200, "/random?n=50", NULL},
        {200, "/validate?board=13042", NULL},
        {200, "/grade?n=4", "1302\n0123"},
        {200, "/trace?n=4", NULL},
        {200, "/healthz", NULL},
        {200, "/metrics", NULL},
        {200, "/", NULL},
        {400, "/solve?n=0", NULL},
        {400, "/solve?n=8&cursor=BAAAAAAAAAAAAAA", NULL},
        {400, "/solve", "{\"n\":"},
        {400, "/grade?n=4", "\xff"},
        {404, "/none", NULL},
    };
    static const char *const abandoned[] = {"/count?n=24", "/solve?n=12", "/trace?n=8",
                                            "/random?n=99999&format=columns"};
    visitor *v = context;
    uint64_t seed = v->index;
    client c = client_open(v->port);
    for (; v->answered < SOAK_REQUESTS / SOAK_CLIENTS; v->answered++) {
        size_t i = draw(&seed, LENGTH(requests));
        /* A request is computed, or comes from the cache, plain or compressed. */
        const unsigned way = draw(&seed, 3);
        int status;
        if (requests[i].body || way == 0)
            status = post(&c, requests[i].target, requests[i].body ? requests[i].body : "");
        else if (way == 1)
            status = get(&c, "%s", requests[i].target);
        else
            status = get_gzipped(&c, requests[i].target);
        require(status == requests[i].status);
        if (draw(&seed, 500) == 0) {
            const char *coding = draw(&seed, 2) ? "gzip" : "identity";
            send_uncached(&c, abandoned[draw(&seed, LENGTH(abandoned))], coding);
            pause_ms(draw(&seed, 8));
            client_close(&c);
            c = client_open(v->port);
        }
    }
    client_close(&c);
    return NULL;
}

void bench_soak(void)
{
    server s = server_start("--log json >/dev/null");
    visitor sum =
        join_visitors(start_visitors(&s, SOAK_CLIENTS, 0, ask_anything, NULL), SOAK_CLIENTS);
    server_await_metric(&s, "memory_used_bytes", 0);
    require(server_stop(&s) == 0);
    printf("\n%zu mixed requests, each answered as expected; the server exited with 0.\n",
           sum.answered);
}
