/* Starts the service, hands each new connection to a loop, and drains on a signal. */
#include "serve/serve.h"

#include <errno.h>
#include <malloc.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "http/log.h"
#include "http/loop.h"
#include "http/metrics.h"
#include "routes/count/query.h"
#include "runtime/host.h"
#include "serve/config.h"
#include "serve/listener.h"
#include "tools/cli/devices.h"
#include "tools/cli/quit.h"
#include "tools/cli/signals.h"

enum { MAX_LOOPS = 8, SPARE_FILES = 256, DRAIN_TICK_MS = 5, MAPPED_BLOCK_BYTES = 256 << 10 };
#define LAST_ANSWERS_TIME SECOND

typedef struct {
    service service;
    int listener, signals;
    loop *loops[MAX_LOOPS];
    size_t loop_count, accepted;
} server;

static bool start(server *s)
{
    service *shared = &s->service;
    const config *settings = &shared->settings;
    /* Large blocks then go back to the system when freed, and grow without a copy. */
    mallopt(M_MMAP_THRESHOLD, MAPPED_BLOCK_BYTES);
    s->signals = signals_open(FOR_SERVICE);
    shared->memory.total = settings->memory_mb * MEBIBYTE;
    shared->metrics = metrics_new();
    const device_choice gpus = devices_choose(settings->device);
    shared->settings.limits.gpus = gpus.count;
    shared->workers = devices_start_pool(
        &gpus, (pool_settings){settings->limits.workers, settings->max_heavy, settings->kernel,
                               .colours_n = MAX_SERVED_COLOURS_N});
    if (settings->log != LOG_OFF && !(shared->log = log_new(settings->log == LOG_JSON)))
        return false;

    uint64_t files = host_raise_file_limit();
    files -= smaller(files / 2, SPARE_FILES);
    uint64_t connections = smaller(settings->max_connections, files);
    s->loop_count = smaller(settings->limits.workers, MAX_LOOPS);
    for (size_t i = 0; i < s->loop_count; i++)
        if (!(s->loops[i] = loop_start(shared, connections / s->loop_count)))
            return false;
    return s->signals >= 0 && shared->metrics && shared->workers;
}

/* Waits for a connection or a signal, and returns whether it was a signal. */
static bool accept_or_signal(server *s, int timeout_ms)
{
    struct pollfd ready[] = {{s->listener, POLLIN, 0}, {s->signals, POLLIN, 0}};
    poll(ready, COUNT_OF(ready), timeout_ms);
    if (ready[0].revents) {
        client_address from = {0};
        int socket = accept4(s->listener, &from.any, &(socklen_t){sizeof from},
                             SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (socket >= 0)
            loop_adopt(s->loops[s->accepted++ % s->loop_count], socket, from);
        else if (errno == EMFILE || errno == ENFILE)
            poll(NULL, 0, DRAIN_TICK_MS); /* The loops are closing some. */
    }
    return ready[1].revents && signals_wait(0) == ASKED_TO_STOP;
}

/* Keeps serving for a time. A second signal cuts that short. */
static void serve_for(server *s, nanos time, bool until_idle)
{
    nanos end = clock_now() + time;
    while (clock_now() < end && !accept_or_signal(s, DRAIN_TICK_MS))
        if (until_idle && s->service.requests_in_flight == 0)
            return;
}

static void drain(server *s)
{
    service *shared = &s->service;
    shared->draining = true;
    serve_for(s, (nanos)shared->settings.drain_delay_ms * MILLISECOND, false);
    serve_for(s, (nanos)shared->settings.drain_ms * MILLISECOND, true);
    pool_close(shared->workers);
    serve_for(s, LAST_ANSWERS_TIME, true);

    close(s->listener);
    for (size_t i = 0; i < s->loop_count; i++)
        loop_stop(s->loops[i]);
    pool_free(shared->workers);
    log_free(shared->log);
    free(shared->metrics);
}

static int serve(const command *self, char **argv)
{
    server s = {.service.settings = config_read(self, argv)};
    const config *settings = &s.service.settings;
    if (settings->check_health) {
        if (!listener_is_healthy(settings))
            quit(EXIT_FAILURE, "no healthy server on port %u", (unsigned)settings->port);
        return EXIT_SUCCESS;
    }

    char url[320] = "";
    s.listener = listener_open(settings, url, sizeof url);
    if (!start(&s))
        quit(EXIT_FAILURE, "cannot start: out of memory, threads or files");
    (void)fprintf(stderr, "nqueens " NQ_VERSION " (workers: %u, kernel: %s) serves %s\n",
                  (unsigned)settings->limits.workers, nq_kernel_name(settings->kernel), url);
    while (!accept_or_signal(&s, -1))
        continue;
    drain(&s);
    return EXIT_SUCCESS;
}

command serve_command(void)
{
    command cmd = config_command();
    cmd.run = serve;
    return cmd;
}
