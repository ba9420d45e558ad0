/* Collects a request's body, and reads the call's arguments from it. Each function that returns a
 * bool returns false after it has answered the call with an error. */
#ifndef HTTP_BODY_H
#define HTTP_BODY_H

#include "call/call.h"

enum { MAX_BODY_BYTES = 8 * MEBIBYTE };

typedef struct {
    char *bytes; /* A NUL follows the bytes. This is NULL until some have arrived. */
    size_t length, capacity;
} upload;

/* Refuses a body that is longer than MAX_BODY_BYTES. */
bool body_check_length(call *c, uint64_t length);
bool body_append(call *c, upload *u, slice more);

/* Reads a JSON object, a form or pasted boards. The arguments may point into the body. */
bool body_read_arguments(call *c, upload *u);

/* Frees the body, and returns its memory to the budget. */
void body_drop(call *c, upload *u);

#endif
