/* Keeps the deadline of each connection, and drops, suspends and resumes connections. */
#include "http/connection.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* A client that sends or reads more slowly than this runs out of time. */
enum { MIN_BYTES_PER_SECOND = 32 << 10 };

static connection *connection_new(connection_set *set, struct MHD_Connection *handle)
{
    connection *c = malloc(sizeof *c);
    if (!c)
        return NULL;
    int socket = MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    *c = (connection){.set = set, .handle = handle, .socket = socket};
    list_append(&set->all, &c->link, c);
    connection_await(c, 0);
    set->open++;
    set->count++;
    set->service->connections++;
    /* libmicrohttpd misses some hang-ups, so the loop watches too. Closing the socket ends this. */
    struct epoll_event hang_up = {EPOLLRDHUP | EPOLLONESHOT, {.ptr = c}};
    epoll_ctl(set->epoll, EPOLL_CTL_ADD, socket, &hang_up);
    return c;
}

static void connection_free(connection *c)
{
    list_remove(&c->link);
    if (!c->dropped)
        c->set->open--;
    c->set->count--;
    c->set->service->connections--;
    c->set->needs_trim = true;
    free(c);
}

/* Returns how many bytes in the socket's send buffer the client has still to take. */
static size_t undelivered_bytes(const connection *c)
{
    /* A socket that was reset has no peer. Its buffer is gone, but TIOCOUTQ still counts it. */
    client_address peer;
    int queued = 0;
    if (getpeername(c->socket, &peer.any, &(socklen_t){sizeof peer}) == 0)
        ioctl(c->socket, TIOCOUTQ, &queued);
    return queued > 1 ? (size_t)queued - 1 : 0; /* The end of the stream counts as one byte. */
}

/* libmicrohttpd is about to close its descriptor, so a connection that lingers needs a copy. */
static void linger_or_free(connection *c)
{
    const size_t undelivered = c->dropped ? 0 : undelivered_bytes(c);
    c->handle = NULL;
    c->socket = undelivered ? fcntl(c->socket, F_DUPFD_CLOEXEC, 0) : -1;
    if (c->socket >= 0)
        connection_await(c, undelivered);
    else
        connection_free(c);
}

void connection_stop_lingering(connection *c)
{
    close(c->socket);
    connection_free(c);
}

void connection_changed(void *set, struct MHD_Connection *handle, void **slot,
                        enum MHD_ConnectionNotificationCode change)
{
    if (change == MHD_CONNECTION_NOTIFY_STARTED) {
        *slot = connection_new(set, handle);
    } else if (*slot) {
        linger_or_free(*slot);
        *slot = NULL;
    }
}

connection *connection_of(struct MHD_Connection *handle)
{
    return MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

/* A socket that serves every address shows an IPv4 client as ::ffff:a.b.c.d. */
void connection_client_ip(const connection *c, char text[INET6_ADDRSTRLEN])
{
    const struct sockaddr *from =
        MHD_get_connection_info(c->handle, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    const struct in6_addr *v6 = &((const struct sockaddr_in6 *)from)->sin6_addr;
    if (from->sa_family == AF_INET)
        inet_ntop(AF_INET, &((const struct sockaddr_in *)from)->sin_addr, text, INET6_ADDRSTRLEN);
    else if (IN6_IS_ADDR_V4MAPPED(v6))
        inet_ntop(AF_INET, &v6->s6_addr32[3], text, INET6_ADDRSTRLEN);
    else
        inet_ntop(AF_INET6, v6, text, INET6_ADDRSTRLEN);
}

static nanos time_to_transfer(size_t bytes)
{
    return (nanos)bytes * SECOND / MIN_BYTES_PER_SECOND;
}

void connection_await(connection *c, size_t bytes)
{
    nanos timeout = (nanos)c->set->service->settings.client_timeout_ms * MILLISECOND;
    c->deadline = clock_now() + timeout + time_to_transfer(bytes);
    c->set->needs_trim = true;
    list_remove(&c->link);
    list_append(&c->set->all, &c->link, c);
}

void connection_progress(connection *c, size_t bytes)
{
    nanos extended = c->deadline + time_to_transfer(bytes);
    connection_await(c, 0);
    c->deadline = extended < c->deadline ? extended : c->deadline;
}

/* libmicrohttpd owns the socket, and has no call that closes a connection. So this shuts the socket
 * down, and libmicrohttpd sees it end. The linger time of 0 discards what is still unsent. */
void connection_drop(connection *c)
{
    c->dropped = true;
    c->set->open--;
    setsockopt(c->socket, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    if (c->handle)
        shutdown(c->socket, SHUT_RDWR);
    else
        connection_stop_lingering(c);
}

void connection_hang_up(connection *c)
{
    c->hung_up = true;
    if (c->waiting_for)
        c->waiting_for->cancelled = true;
}

void connection_check(connection *c, nanos now)
{
    if (c->dropped)
        return;
    if (now >= c->deadline) {
        connection_drop(c);
    } else if (!c->handle) {
        if (undelivered_bytes(c) == 0)
            connection_stop_lingering(c);
    } else if (c->hung_up) {
        /* If a client's last bytes and its hang-up arrive together, libmicrohttpd reads the bytes
         * and waits for more. This raises a new event, and libmicrohttpd then reads the end. An
         * answer that is being sent is not disturbed. */
        shutdown(c->socket, SHUT_RD);
    }
}

void connection_suspend(connection *c, job *j)
{
    c->waiting_for = j;
    c->deadline = NEVER;
    MHD_suspend_connection(c->handle);
    if (c->hung_up)
        j->cancelled = true;
}

void connection_resume(connection *c)
{
    c->waiting_for = NULL;
    connection_await(c, 0);
    MHD_resume_connection(c->handle);
}

void connections_post(connection_set *set, message m)
{
    /* Only a signal can make this fail: both ends are ours, and a write waits for room. */
    while (write(set->inbox[1], &m, sizeof m) < 0)
        if (errno != EINTR)
            abort();
}
