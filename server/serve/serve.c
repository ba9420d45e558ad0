/* Starts the service, accepts its connections, and shuts it down in good order.
 *
 * How it works. The main thread only accepts connections, and deals them out in turn to the event
 * loops (http/loop.h), which read requests and send answers. The searches run on the pool's worker
 * threads (runtime/pool.h).
 *
 * On SIGTERM or SIGINT the service "drains": it lets the requests in flight finish before it exits.
 * drain() lists the stages. A further signal skips the rest of the current stage. */
#include "serve/serve.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "http/log.h"
#include "http/loop.h"
#include "http/metrics.h"
#include "runtime/heap.h"
#include "runtime/host.h"
#include "serve/config.h"
#include "serve/listener.h"
#include "tools/cli/devices.h"
#include "tools/cli/quit.h"
#include "tools/cli/signals.h"

enum { SPARE_FILES = 256, TICK_MS = 5 };
enum { LAST_ANSWERS_MS = 1000, WAIT_FOR_ROOM_MS = 1, NO_TIMEOUT = -1 };

typedef struct {
    service service; /* The loops share this part. */
    sizing sizes;
    int listener, signals_fd;
    loop *loops[MAX_LOOPS];
    size_t loop_count, next_loop;
} server;

/* Starts the pool, the log and the loops. Returns false if any of them cannot start. */
static bool start(server *s)
{
    service *shared = &s->service;
    const config *settings = &shared->settings;
    heap_configure();
    s->signals_fd = signals_open(FOR_SERVICE);
    shared->memory.total = s->sizes.memory_mb * MEBIBYTE;
    shared->metrics = metrics_new();

    /* Each connection takes a file descriptor, and some are kept back for other uses. */
    uint64_t files = host_raise_file_limit();
    files -= smaller(files / 2, SPARE_FILES);
    s->sizes.max_connections = smaller(s->sizes.max_connections, files);
    /* A connection that waits for a job is never dropped. If all of them could wait, nothing would
     * make room for a new client, not even for a health probe. */
    const size_t max_jobs = s->sizes.max_connections * 3 / 4;

    const device_choice gpus = devices_choose(settings->device);
    shared->settings.limits.gpus = gpus.count;
    shared->workers = devices_start_pool(
        &gpus, (pool_settings){settings->limits.workers, settings->max_heavy, settings->kernel,
                               .colours_n = s->sizes.colours_n, .max_jobs = max_jobs});
    const bool logs = settings->log != LOG_OFF;
    shared->log = logs ? log_new(settings->log == LOG_JSON) : NULL;
    if (s->signals_fd < 0 || !shared->metrics || !shared->workers || (logs && !shared->log))
        return false;

    s->loop_count = sizing_loops(&s->sizes);
    for (size_t i = 0; i < s->loop_count; i++) {
        s->loops[i] = loop_start(shared, s->sizes.max_connections / s->loop_count);
        if (!s->loops[i])
            return false;
    }
    return true;
}

/* Returns the next loop, in turn, that has room for a connection, or NULL if none has. */
static loop *next_loop_with_room(server *s)
{
    for (size_t i = 0; i < s->loop_count; i++) {
        loop *l = s->loops[s->next_loop];
        s->next_loop = (s->next_loop + 1) % s->loop_count;
        if (loop_has_room(l))
            return l;
    }
    return NULL;
}

/* Hands a waiting connection to a loop. If no loop has room, the connection stays in the listener's
 * queue, where the kernel does not count its memory as ours. */
static void accept_connection(server *s)
{
    loop *l = next_loop_with_room(s);
    if (!l) {
        poll(NULL, 0, WAIT_FOR_ROOM_MS);
        return;
    }
    client_address from = {0};
    int socket =
        accept4(s->listener, &from.any, &(socklen_t){sizeof from}, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket >= 0)
        loop_adopt(l, socket, from);
    else if (errno == EMFILE || errno == ENFILE)
        poll(NULL, 0, TICK_MS); /* This gives the loops time to close some connections. */
}

/* Waits for a connection or a signal. Returns whether a signal asked the service to stop. */
static bool accept_or_signal(server *s, int timeout_ms)
{
    struct pollfd ready[] = {{s->listener, POLLIN, 0}, {s->signals_fd, POLLIN, 0}};
    poll(ready, COUNT_OF(ready), timeout_ms);
    if (ready[0].revents)
        accept_connection(s);
    return ready[1].revents && signals_wait(0) == ASKED_TO_STOP;
}

/* Keeps serving until the time is up or a signal comes. With `until_idle`, it also returns as soon
 * as no request is in flight. */
static void serve_for(server *s, uint64_t milliseconds, bool until_idle)
{
    nanos end = clock_now() + (nanos)milliseconds * MILLISECOND;
    while (clock_now() < end && !accept_or_signal(s, TICK_MS))
        if (until_idle && s->service.requests_in_flight == 0)
            return;
}

static void drain(server *s)
{
    service *shared = &s->service;
    /* First /readyz starts to answer 503, so that a load balancer stops sending requests. */
    shared->draining = true;
    serve_for(s, shared->settings.drain_delay_ms, false);
    /* Then the requests in flight get time to finish. */
    serve_for(s, shared->settings.drain_ms, true);
    /* Last, the searches that still run are stopped, and their answers get time to be sent. */
    pool_close(shared->workers);
    serve_for(s, LAST_ANSWERS_MS, true);

    close(s->listener);
    for (size_t i = 0; i < s->loop_count; i++)
        loop_stop(s->loops[i]);
    pool_free(shared->workers);
    log_free(shared->log);
    free(shared->metrics);
}

static uint64_t mebibytes_for(uint64_t bytes)
{
    return (bytes + MEBIBYTE - 1) / MEBIBYTE;
}

static void check_memory_limit(uint64_t limit)
{
    if (limit < sizing_min_limit())
        quit(EXIT_FAILURE,
             "cannot start: the cgroup's memory limit is %" PRIu64
             " MiB, and the service needs at least %" PRIu64 " MiB",
             limit / MEBIBYTE, mebibytes_for(sizing_min_limit()));
}

/* The defaults always fit in the limit, but flags are obeyed even if they do not. */
static void announce(const server *s, const char *url, uint64_t limit)
{
    const sizing *sizes = &s->sizes;
    (void)fprintf(stderr,
                  "nqueens " NQ_VERSION " (workers: %" PRIu64 ", kernel: %s, budget: %" PRIu64
                  " MiB, connections: %" PRIu64 ") serves %s\n",
                  sizes->workers, nq_kernel_name(s->service.settings.kernel), sizes->memory_mb,
                  sizes->max_connections, url);
    if (sizing_peak(sizes) > limit)
        complain("under load these settings can take %" PRIu64
                 " MiB, but the cgroup's limit is %" PRIu64
                 " MiB; lower --workers, --memory-mb or --max-connections",
                 mebibytes_for(sizing_peak(sizes)), limit / MEBIBYTE);
}

static int serve(const command *cmd, char **argv)
{
    server s = {0};
    s.service.settings = config_read(cmd, argv, &s.sizes);
    const config *settings = &s.service.settings;
    if (settings->check_health) {
        if (!listener_is_healthy(settings))
            quit(EXIT_FAILURE, "no healthy server on port %u", (unsigned)settings->port);
        return EXIT_SUCCESS;
    }

    /* The "" means the real /proc and /sys, and not a test's copy. */
    const uint64_t limit = host_memory_limit("");
    check_memory_limit(limit);
    char url[320] = "";
    s.listener = listener_open(settings, &s.sizes, url, sizeof url);
    if (!start(&s))
        quit(EXIT_FAILURE, "cannot start: out of memory, threads or files");
    announce(&s, url, limit);
    while (!accept_or_signal(&s, NO_TIMEOUT))
        continue;
    drain(&s);
    return EXIT_SUCCESS;
}

command serve_command(void)
{
    command cmd = {"nqueens", "Serve N-Queens boards over HTTP.",
                   .example = "--bind '*' --port 8000", .run = serve};
    command_add(&cmd, config_params, config_param_count);
    return cmd;
}
