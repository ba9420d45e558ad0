/* The request log, which is one line for each request on standard output. If the log's reader is
 * slow or gone, lines are dropped, and requests go on. */
#ifndef HTTP_LOG_H
#define HTTP_LOG_H

#include "http/head.h"

typedef struct logger logger;

/* Starts the thread that writes the log. Returns NULL on failure. */
logger *log_new(bool as_json);

/* Queues the line for a request that has ended. Any thread may call this. */
void log_request(logger *log, const connection *from, const request_head *head, const call *c,
                 nanos duration);

/* Returns how many lines have been dropped so far. */
size_t log_dropped(const logger *log);

/* Waits up to a second for the last lines to be written, and frees the log. Accepts NULL. */
void log_free(logger *log);

#endif
