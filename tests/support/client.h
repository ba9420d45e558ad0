/* The real server, and a plain HTTP/1.1 client for it over loopback. */
#ifndef CLIENT_H
#define CLIENT_H

#include <cJSON.h>

#include "support/oracle.h"
#include "support/process.h"

typedef struct {
    process process;
    int port;
} server;

/* On a free port, without a log, unless the flags say otherwise. */
server server_start(const char *flags);
server server_start_with(const char *environment, const char *flags);
int server_stop(server *s); /* By SIGTERM. Returns the exit status. */
double server_metric(const server *s, const char *name);
void server_await_metric(const server *s, const char *name, double value);

typedef struct {
    int socket;
    /* The latest answer. `status` is 0 if the connection ended instead. */
    int status;
    char head[8192];
    char *body;
    size_t length;
    cJSON *json; /* Parsed on demand. */
} client;

client client_open(int port);
void client_close(client *c);

bool send_bytes(client *c, const char *bytes, size_t length);
__attribute__((format(printf, 2, 3))) bool send_text(client *c, const char *format, ...);
bool send_get(client *c, const char *target);
int receive_head(client *c);
int receive(client *c);
bool has_answer(const client *c); /* Or has been closed. Does not wait. */

/* These send a request and return the answer's status. */
__attribute__((format(printf, 2, 3))) int get(client *c, const char *target_format, ...);
int post_bytes(client *c, const char *target, const char *body, size_t length);
int post(client *c, const char *target, const char *body);

/* A header's value, or "". Good until the next call on this thread. */
const char *header(const client *c, const char *name);
/* A top-level member: a string as it is, else as JSON, or "". Good until the next call. */
const char *member(client *c, const char *name);
/* Appends the boards of a `columns` body. */
void add_columns(const client *c, boards *list);

#endif
