/* Reads and checks the head of a request, which is its request line and its headers. */
#ifndef HTTP_HEAD_H
#define HTTP_HEAD_H

#include "http/connection.h"

enum { MAX_REQUEST_ID = 128 };

/* libmicrohttpd keeps the strings until the request is completed. A missing header is NULL. */
typedef struct {
    const char *method, *path;
    bool is_post, is_get; /* HEAD counts as GET. */
    uint64_t body_length; /* This is 0 if there is no Content-Length. */
    const char *origin, *forwarded_for;
    char id[MAX_REQUEST_ID + 1]; /* This is X-Request-Id if it is safe to repeat, or a new id. */
    bool is_preflight;           /* A browser is asking what it may send. */
    bool expects_continue;       /* The client waits for our consent before it sends the body. */
    const char *compression;     /* This is Content-Encoding, if that names a compression. */
    bool accepts_gzip;           /* The client likes gzip at least as well as no compression. */
    bool must_close;             /* It is unclear where the next request would begin. */
} request_head;

/* Fills in the head. Returns false after putting an error in `r`. If `must_close` is set too,
 * nobody can tell where the body ends, so the answer must not wait for the body. */
bool head_read(request_head *head, connection *from, const char *method, const char *target,
               const char *version, reply *r);

/* Returns whether any If-None-Match header of the current request names the entity tag. */
bool head_has_etag(const connection *from, const char *etag);

#endif
