/* Our state for each connection of a loop, beside libmicrohttpd's.
 *
 * At any time, either the server waits for the client, to send a request or to read an answer, or
 * the client waits for a job in the pool. In the first case the client has a deadline, and the loop
 * drops a client that misses it. In the second case the connection is suspended.
 *
 * libmicrohttpd may close a connection while the end of its last answer is still in the socket's
 * send buffer. That buffer is our memory, so the connection "lingers": it keeps its place and its
 * deadline until the client has taken the rest. */
#ifndef HTTP_CONNECTION_H
#define HTTP_CONNECTION_H

#include <microhttpd.h>
#include <netinet/in.h>

#include "http/service.h"

enum { MAX_URL_PARAMETERS = 64 };

typedef struct connection connection;

/* This is what the connections of one loop share. Other threads only use it to post messages. */
typedef struct {
    service *service;
    nq_workspace *workspace; /* Calls that are too small for the pool run in this. */
    int epoll, inbox[2];
    list_node all;       /* The connection that has been idle longest comes first. */
    size_t open;         /* This counts the connections that have not been dropped. */
    atomic_size_t count; /* This counts them all. Any thread may read it. */
    bool needs_trim;     /* Memory may have been freed since the last heap_trim. */
    uint64_t id_counter; /* Request ids are made from this. It starts at random. */
} connection_set;

struct connection {
    list_node link;
    connection_set *set;
    struct MHD_Connection *handle; /* This is NULL while the connection lingers. */
    int socket;
    nanos deadline; /* This is NEVER while the connection is suspended. */
    bool dropped;
    bool hung_up; /* The client has closed its side, so it will send no more. */
    size_t url_length, url_parameters; /* These measure the latest request's URL. */
    job *waiting_for;                  /* This is NULL unless the connection is suspended. */
};

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} client_address;

/* A message to a loop. It is smaller than PIPE_BUF, so the inbox carries it in one piece. */
typedef struct {
    enum { ADOPT, RESUME, STOP } kind;
    int socket; /* ADOPT asks the loop to serve this socket, whose client is at `from`. */
    client_address from;
    connection *suspended; /* RESUME asks the loop to resume this connection. */
} message;

/* Any thread may call this. The other functions are for the loop's thread alone. */
void connections_post(connection_set *set, message m);

/* libmicrohttpd calls this when it opens or closes a connection of the set. */
void connection_changed(void *set, struct MHD_Connection *handle, void **slot,
                        enum MHD_ConnectionNotificationCode change);

/* Returns our state for the handle, or NULL if there was no memory for it. */
connection *connection_of(struct MHD_Connection *handle);

void connection_client_ip(const connection *c, char text[INET6_ADDRSTRLEN]);

/* Sets the client's deadline to --client-timeout-ms from now, plus the time that `bytes` take at
 * the lowest speed that we accept. */
void connection_await(connection *c, size_t bytes);

/* Extends the deadline by the time that `bytes` take at that speed, but to no more than
 * --client-timeout-ms from now. A client that only trickles bytes thus runs out of time. */
void connection_progress(connection *c, size_t bytes);

/* Resets the connection. It is freed when libmicrohttpd has noticed, or at once if it lingers. */
void connection_drop(connection *c);

/* Notes that the client has closed its side, and cancels the job that it waits for. */
void connection_hang_up(connection *c);

/* Ends the connection if it is overdue or no longer needed. This may free it. */
void connection_check(connection *c, nanos now);

/* Frees a connection that lingers, and leaves the rest of its answer to the kernel. */
void connection_stop_lingering(connection *c);

/* Suspends the connection while the pool runs the job. If the client hangs up, the job is
 * cancelled. When the job has ended, post RESUME, and the loop calls connection_resume. */
void connection_suspend(connection *c, job *j);
void connection_resume(connection *c);

#endif
