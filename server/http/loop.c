#include "http/loop.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "http/connection.h"

enum {
    MIN_BYTES_PER_SECOND = 32 << 10,
    BATCH = 64,
    PATROL_MS = 100,
    PATROLS_PER_TRIM = 10,
    CONNECTION_BUFFER_BYTES = 32 << 10,
};

/* Small enough for a pipe to carry whole. */
typedef struct {
    enum { ADOPT, WAKE, STOP } what;
    int socket;
    connection *sleeper;
} message;

struct loop {
    service *service;
    pthread_t thread;
    struct MHD_Daemon *daemon;
    nq_workspace *workspace;
    int epoll, inbox[2];
    TAILQ_HEAD(, connection) connections; /* The one whose move it has been longest, first. */
    size_t open, max_connections;         /* Dropped ones do not count. */
    unsigned patrols;
    bool memory_freed, stopping;
};

connection *connection_of(struct MHD_Connection *handle)
{
    return MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static nanos patience_from_now(const connection *c)
{
    return clock_now() + (nanos)c->service->settings.client_timeout_ms * MILLISECOND;
}

static nanos time_for(size_t bytes)
{
    return (nanos)bytes * SECOND / MIN_BYTES_PER_SECOND;
}

void connection_await(connection *c, size_t bytes)
{
    c->deadline = patience_from_now(c) + time_for(bytes);
    c->owner->memory_freed = true;
    TAILQ_REMOVE(&c->owner->connections, c, link);
    TAILQ_INSERT_TAIL(&c->owner->connections, c, link);
}

void connection_progress(connection *c, size_t bytes)
{
    nanos earned = c->deadline + time_for(bytes);
    connection_await(c, 0);
    c->deadline = earned < c->deadline ? earned : c->deadline;
}

/* libmicrohttpd sees the socket end, and closes the connection in its own way. */
static void drop(connection *c)
{
    c->dropped = true;
    c->owner->open--;
    setsockopt(c->socket, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    shutdown(c->socket, SHUT_RDWR);
}

/* libmicrohttpd does not watch a suspended connection, so the loop does. */
void connection_sleep(connection *c, job *j)
{
    c->waiting_for = j;
    c->deadline = NEVER;
    MHD_suspend_connection(c->handle);
    struct epoll_event hang_up = {EPOLLRDHUP | EPOLLONESHOT, {.ptr = c}};
    epoll_ctl(c->owner->epoll, EPOLL_CTL_ADD, c->socket, &hang_up);
}

static void resume(connection *c)
{
    epoll_ctl(c->owner->epoll, EPOLL_CTL_DEL, c->socket, NULL);
    c->waiting_for = NULL;
    connection_await(c, 0);
    MHD_resume_connection(c->handle);
}

static void post(loop *l, message m)
{
    if (TEMP_FAILURE_RETRY(write(l->inbox[1], &m, sizeof m)) != sizeof m)
        abort(); /* Both ends are ours, and a write blocks until there is room. */
}

void connection_wake(connection *c)
{
    post(c->owner, (message){WAKE, .sleeper = c});
}

void loop_adopt(loop *l, int socket)
{
    post(l, (message){ADOPT, .socket = socket});
}

static void connection_changed(void *context, struct MHD_Connection *handle, void **slot,
                               enum MHD_ConnectionNotificationCode change)
{
    loop *l = context;
    connection *c = *slot;
    if (change == MHD_CONNECTION_NOTIFY_STARTED && (c = *slot = malloc(sizeof *c))) {
        int socket = MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        *c = (connection){.owner = l,
                          .service = l->service,
                          .workspace = l->workspace,
                          .handle = handle,
                          .socket = socket};
        TAILQ_INSERT_TAIL(&l->connections, c, link);
        connection_await(c, 0);
        l->open++;
        l->service->connections++;
    } else if (c) {
        TAILQ_REMOVE(&l->connections, c, link);
        l->open -= !c->dropped;
        l->service->connections--;
        l->memory_freed = true;
        free(c);
        *slot = NULL;
    }
}

/* The handler only sees the URL once it has been taken apart. */
static void *note_url(void *unused, const char *url, struct MHD_Connection *handle)
{
    (void)unused;
    connection *c = connection_of(handle);
    if (c && url)
        c->url_length = strlen(url);
    return NULL;
}

/* At the limit, the newcomer is served and the stalest client goes: else idle connections could
 * lock everyone out. */
static void adopt(loop *l, int socket)
{
    connection *c;
    TAILQ_FOREACH (c, &l->connections, link) {
        if (l->open < l->max_connections)
            break;
        if (!c->dropped && !c->waiting_for)
            drop(c);
    }
    const struct sockaddr unused_address = {.sa_family = AF_INET};
    MHD_add_connection(l->daemon, socket, &unused_address, sizeof unused_address);
}

static void read_inbox(loop *l)
{
    message messages[BATCH];
    ssize_t bytes = read(l->inbox[0], messages, sizeof messages);
    for (ssize_t i = 0; i < bytes / (ssize_t)sizeof *messages; i++) {
        if (messages[i].what == ADOPT)
            adopt(l, messages[i].socket);
        else if (messages[i].what == WAKE)
            resume(messages[i].sleeper);
        else
            l->stopping = true;
    }
}

static void patrol(loop *l, nanos now)
{
    connection *c;
    TAILQ_FOREACH (c, &l->connections, link)
        if (!c->dropped && now >= c->deadline)
            drop(c);
    /* malloc would keep what a burst of connections left behind. */
    if (++l->patrols % PATROLS_PER_TRIM == 0 && l->memory_freed) {
        l->memory_freed = false;
        malloc_trim(0);
    }
}

/* The loop does all the waiting, and MHD_run none: libmicrohttpd's own wait goes back to sleep when
 * it has collected a multiple of 128 events. */
static void *serve(void *context)
{
    loop *l = context;
    for (nanos next_patrol = 0; !l->stopping;) {
        MHD_UNSIGNED_LONG_LONG wait_ms;
        bool has_work = MHD_get_timeout(l->daemon, &wait_ms) == MHD_YES && wait_ms == 0;
        struct epoll_event events[BATCH];
        int count = epoll_wait(l->epoll, events, BATCH, has_work ? 0 : PATROL_MS);
        for (int i = 0; i < count; i++) {
            connection *hung_up = events[i].data.ptr;
            if (events[i].data.ptr == l)
                read_inbox(l);
            else if (hung_up && hung_up->waiting_for)
                hung_up->waiting_for->cancelled = true;
        }
        MHD_run(l->daemon);
        nanos now = clock_now();
        if (now >= next_patrol) {
            patrol(l, now);
            next_patrol = now + PATROL_MS * MILLISECOND;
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
        MHD_OPTION_NOTIFY_CONNECTION, connection_changed, l,
        MHD_OPTION_URI_LOG_CALLBACK, note_url, NULL,
        MHD_OPTION_CONNECTION_LIMIT, (unsigned)(l->max_connections + (size_t)2 * BATCH),
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BUFFER_BYTES,
        MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1,
        MHD_OPTION_END);
    // clang-format on
    if (!l->daemon)
        return false;
    int daemon_epoll = MHD_get_daemon_info(l->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    struct epoll_event mail = {EPOLLIN, {.ptr = l}}, traffic = {EPOLLIN, {.ptr = NULL}};
    return epoll_ctl(l->epoll, EPOLL_CTL_ADD, l->inbox[0], &mail) == 0 &&
           epoll_ctl(l->epoll, EPOLL_CTL_ADD, daemon_epoll, &traffic) == 0;
}

static void loop_free(loop *l)
{
    if (l->daemon)
        MHD_stop_daemon(l->daemon);
    close(l->epoll);
    close(l->inbox[0]);
    close(l->inbox[1]);
    nq_workspace_free(l->workspace);
    free(l);
}

loop *loop_start(service *s, size_t max_connections)
{
    loop *l = malloc(sizeof *l);
    if (!l)
        return NULL;
    *l = (loop){s, .workspace = nq_workspace_new(s->settings.kernel),
                .epoll = epoll_create1(EPOLL_CLOEXEC), .inbox = {-1, -1},
                .max_connections = max_connections};
    TAILQ_INIT(&l->connections);
    if (l->workspace && l->epoll >= 0 && pipe2(l->inbox, O_CLOEXEC) == 0 && start_daemon(l) &&
        pthread_create(&l->thread, NULL, serve, l) == 0)
        return l;
    loop_free(l);
    return NULL;
}

void loop_stop(loop *l)
{
    post(l, (message){.what = STOP});
    pthread_join(l->thread, NULL);
    loop_free(l);
}
