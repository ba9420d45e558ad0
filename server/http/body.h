/* A request's body: a JSON object, a form, or pasted boards. */
#ifndef HTTP_BODY_H
#define HTTP_BODY_H

#include "call/call.h"

enum { MAX_BODY_BYTES = 8 * MEBIBYTE };

typedef struct {
    char *bytes; /* Ends in a NUL. */
    size_t length, capacity;
} upload;

/* All three return false after answering with an error. */
bool body_check_length(call *c, uint64_t length);
bool body_append(call *c, upload *u, slice more);
bool body_read_arguments(call *c, upload *u);

void body_drop(call *c, upload *u);

#endif
