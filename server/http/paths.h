/* The table of endpoints. An endpoint is whatever answers at one path: a route, a file of the web
 * page, a probe or the metrics. */
#ifndef HTTP_PATHS_H
#define HTTP_PATHS_H

#include "http/service.h"

typedef struct {
    const char *path;
    enum { RUNS_ROUTE, SERVES_FILE, PROBES_HEALTH, PROBES_READINESS, SERVES_METRICS } kind;
    const route *route;
    const char *format;       /* If this is set, the path fixes the route's `format` parameter. */
    const char *content_type; /* This and `file` are for SERVES_FILE. */
    slice file;
} endpoint;

/* Numbers all endpoints from 0, with the embedded files last. Returns NULL past the end. */
const endpoint *endpoint_at(size_t index);

/* Returns NULL if nothing is at the path. */
const endpoint *endpoint_find(const char *path);

/* Answers 404, with a list of the routes. */
void endpoint_not_found(reply *r, const char *path);

/* The build generates these from server/web and openapi.yaml. */
extern const endpoint file_endpoints[];
extern const size_t file_endpoint_count;

#endif
