/* The event loop that drives libmicrohttpd.
 *
 * How it works. The libmicrohttpd daemon has no thread and no listening socket of its own. The
 * loop's thread sleeps in epoll_wait until one of three things happens:
 *
 * - The daemon's own epoll descriptor is ready, because a client has sent bytes or can take more.
 *   MHD_run then reads and writes, and calls the handlers in request.c.
 * - A message arrives in the inbox, which is a pipe. Only the loop's thread may call the daemon, so
 *   other threads post messages: the listener has accepted a socket, a worker has ended a
 *   connection's job, or the service is stopping.
 * - A client hangs up. If its connection is suspended for a job, the loop cancels that job.
 *
 * Ten times a second, the loop also drops the connections whose clients have missed their
 * deadlines. It never waits for a search: long work goes to the pool. */
#include "http/loop.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/random.h>
#include <unistd.h>

#include "http/request.h"
#include "runtime/heap.h"
#include "runtime/sizing.h"

enum {
    BATCH = 64, /* The loop takes up to this many events, and this many messages, at a time. */
    SWEEP_MS = 100,
    SWEEPS_PER_TRIM = 10,
};

struct loop {
    connection_set set;
    pthread_t thread;
    struct MHD_Daemon *daemon;
    size_t max_connections;
    atomic_size_t sockets_in_inbox;
    unsigned sweeps;
    bool stopping;
};

/* A loop may hold SPARE_CONNECTIONS sockets beyond max_connections. So a full loop can still be
 * handed a new client, for which `adopt` drops an idle client. */
bool loop_has_room(const loop *l)
{
    /* `adopt` adds a socket to the set before it lowers sockets_in_inbox. Reading in this order
     * may count such a socket twice, but cannot miss it. */
    const size_t arriving = l->sockets_in_inbox;
    return arriving + l->set.count < l->max_connections + SPARE_CONNECTIONS;
}

void loop_adopt(loop *l, int socket, client_address from)
{
    l->sockets_in_inbox++;
    connections_post(&l->set, (message){ADOPT, .socket = socket, .from = from});
}

/* Measures a URL before libmicrohttpd takes it apart. libmicrohttpd stores each parameter in the
 * connection's buffer, and hangs up without an answer if they overflow it. So the parameters past
 * our limit are joined into one here, in place, and head.c then refuses the request. */
static void *measure_url(void *unused, const char *url, struct MHD_Connection *handle)
{
    (void)unused;
    connection *c = connection_of(handle);
    if (!c || !url)
        return NULL;
    c->url_length = strlen(url);
    c->url_parameters = 1;
    for (char *separator = strchr(url, '&'); separator; separator = strchr(separator + 1, '&')) {
        c->url_parameters++;
        if (c->url_parameters > MAX_URL_PARAMETERS)
            *separator = '+';
    }
    return NULL;
}

/* Idle connections could take every place and lock everyone out. So the loop drops the clients that
 * have been idle longest, until no more than `most` connections are open. */
static void drop_stalest(loop *l, size_t most)
{
    for (connection *c = list_next(&l->set.all), *next; c && l->set.open > most; c = next) {
        next = list_next(&c->link);
        if (!c->dropped && !c->waiting_for)
            connection_drop(c);
    }
}

static void adopt(loop *l, int socket, const client_address *from)
{
    drop_stalest(l, l->max_connections - 1);
    MHD_add_connection(l->daemon, socket, &from->any,
                       from->any.sa_family == AF_INET ? sizeof from->v4 : sizeof from->v6);
    l->sockets_in_inbox--;
}

static void read_inbox(loop *l)
{
    message messages[BATCH];
    ssize_t bytes = read(l->set.inbox[0], messages, sizeof messages);
    for (ssize_t i = 0; i < bytes / (ssize_t)sizeof *messages; i++) {
        if (messages[i].kind == ADOPT)
            adopt(l, messages[i].socket, &messages[i].from);
        else if (messages[i].kind == RESUME)
            connection_resume(messages[i].suspended);
        else
            l->stopping = true;
    }
}

/* Drops the clients that have missed their deadlines. libmicrohttpd has only an idle timeout, which
 * a client defeats by sending one byte a second. */
static void sweep(loop *l, nanos now)
{
    for (connection *c = list_next(&l->set.all), *next; c; c = next) {
        next = list_next(&c->link);
        connection_check(c, now);
    }
    /* `adopt` cannot drop a client that waits for a job, so the loop may have gone past
     * max_connections. Some of those jobs may have ended since. */
    drop_stalest(l, l->max_connections);
    /* Without a trim, malloc would keep the memory that a burst of connections has freed. */
    l->sweeps++;
    if (l->sweeps % SWEEPS_PER_TRIM == 0 && l->set.needs_trim) {
        l->set.needs_trim = false;
        heap_trim();
    }
}

/* The loop does all the waiting, and MHD_run does none, because libmicrohttpd's own wait goes back
 * to sleep without serving anyone when it has collected a multiple of 128 events. */
static void *run_loop(void *context)
{
    loop *l = context;
    for (nanos next_sweep = 0; !l->stopping;) {
        MHD_UNSIGNED_LONG_LONG wait_ms;
        bool has_work = MHD_get_timeout(l->daemon, &wait_ms) == MHD_YES && wait_ms == 0;
        struct epoll_event events[BATCH];
        int count = epoll_wait(l->set.epoll, events, BATCH, has_work ? 0 : SWEEP_MS);
        /* An event points to the loop for the inbox, to a connection for a hang-up, and to nothing
         * for the daemon. The inbox is read last, because its messages may free connections. */
        bool has_messages = false;
        for (int i = 0; i < count; i++) {
            if (events[i].data.ptr == l)
                has_messages = true;
            else if (events[i].data.ptr)
                connection_hang_up(events[i].data.ptr);
        }
        if (has_messages)
            read_inbox(l);
        MHD_run(l->daemon);
        nanos now = clock_now();
        if (now >= next_sweep) {
            sweep(l, now);
            next_sweep = now + SWEEP_MS * MILLISECOND;
        }
    }
    return NULL;
}

static bool start_daemon(loop *l)
{
    unsigned flags = MHD_USE_EPOLL | MHD_USE_NO_LISTEN_SOCKET | MHD_ALLOW_SUSPEND_RESUME;
    // clang-format off
    l->daemon = MHD_start_daemon(flags, 0, NULL, NULL, request_handle, NULL,
        MHD_OPTION_NOTIFY_COMPLETED, request_completed, NULL,
        MHD_OPTION_NOTIFY_CONNECTION, connection_changed, &l->set,
        MHD_OPTION_URI_LOG_CALLBACK, measure_url, NULL,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)(l->max_connections + SPARE_CONNECTIONS),
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BUFFER_BYTES,
        MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1,
        MHD_OPTION_END);
    // clang-format on
    if (!l->daemon)
        return false;
    int daemon_epoll = MHD_get_daemon_info(l->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    struct epoll_event inbox = {EPOLLIN, {.ptr = l}}, daemon = {EPOLLIN, {.ptr = NULL}};
    return epoll_ctl(l->set.epoll, EPOLL_CTL_ADD, l->set.inbox[0], &inbox) == 0 &&
           epoll_ctl(l->set.epoll, EPOLL_CTL_ADD, daemon_epoll, &daemon) == 0;
}

static void loop_free(loop *l)
{
    if (l->daemon)
        MHD_stop_daemon(l->daemon);
    /* The connections that remain "linger": libmicrohttpd has closed them, but their clients had
     * not yet taken the end of the last answer. */
    while (list_next(&l->set.all))
        connection_stop_lingering(list_next(&l->set.all));
    close(l->set.epoll);
    close(l->set.inbox[0]);
    close(l->set.inbox[1]);
    nq_workspace_free(l->set.workspace);
    free(l);
}

loop *loop_start(service *s, size_t max_connections)
{
    loop *l = malloc(sizeof *l);
    if (!l)
        return NULL;
    *l = (loop){.set = {.service = s, .inbox = {-1, -1}}, .max_connections = max_connections};
    connection_set *set = &l->set;
    list_init(&set->all);
    set->workspace = nq_workspace_new(s->settings.kernel);
    set->epoll = epoll_create1(EPOLL_CLOEXEC);
    bool is_ready = set->workspace && set->epoll >= 0 && pipe2(set->inbox, O_CLOEXEC) == 0 &&
                    getrandom(&set->id_counter, sizeof set->id_counter, 0) > 0;
    if (is_ready && start_daemon(l) && pthread_create(&l->thread, NULL, run_loop, l) == 0)
        return l;
    loop_free(l);
    return NULL;
}

void loop_stop(loop *l)
{
    connections_post(&l->set, (message){.kind = STOP});
    pthread_join(l->thread, NULL);
    loop_free(l);
}
