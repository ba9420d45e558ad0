/* These functions start the real server, and talk plain HTTP/1.1 to it over loopback. */
#ifndef CLIENT_H
#define CLIENT_H

#include <cJSON.h>

#include "support/oracle.h"
#include "support/process.h"

typedef struct {
    process process;
    int port;
} server;

/* These start the server on a free port and without a log, unless the flags say otherwise.
 * `environment` holds assignments for the shell, such as "PORT=0". */
server server_start(const char *flags);
server server_start_with(const char *environment, const char *flags);
/* This sends SIGTERM and returns the server's exit status. */
int server_stop(server *s);
/* This returns the value of the metric nqueens_NAME, or -1 if there is no such metric. */
double server_metric(const server *s, const char *name);
/* This waits until the metric has the value, and aborts if that takes too long. */
void server_await_metric(const server *s, const char *name, double value);

typedef struct {
    int socket;
    /* These members hold the latest answer. `status` is 0 if the connection ended instead. */
    int status;
    char head[8192];
    char *body;
    size_t length;
    cJSON *json; /* member() parses the body when it is first called. */
} client;

client client_open(int port);
void client_close(client *c);

bool send_bytes(client *c, const char *bytes, size_t length);
__attribute__((format(printf, 2, 3))) bool send_text(client *c, const char *format, ...);
bool send_get(client *c, const char *target);
/* These read the next answer's head alone, or its head and body, and return its status. */
int receive_head(client *c);
int receive(client *c);
/* This tells, without waiting, whether an answer has come or the connection has been closed. */
bool has_answer(const client *c);

/* These send a request and return the answer's status. */
__attribute__((format(printf, 2, 3))) int get(client *c, const char *target_format, ...);
int post_bytes(client *c, const char *target, const char *body, size_t length);
int post(client *c, const char *target, const char *body);

/* This sends a GET that accepts gzip, and returns the answer's status. The body stays as it came.
 */
int get_gzipped(client *c, const char *target);
/* This decompresses the body in place, and returns whether it was valid gzip. It runs the program
 * gzip, which shares no code with the server's compressor. */
bool gunzip(client *c);

/* This returns a header's value, or "". The text is valid until this thread's next call. */
const char *header(const client *c, const char *name);
/* This returns a top-level member of the JSON body: a string without its quotes, any other value
 * as JSON, or "" if the member is missing. The text is valid until this thread's next call. */
const char *member(client *c, const char *name);
/* This appends to the list the boards of a body in the `columns` format. */
void add_columns(const client *c, boards *list);

#endif
