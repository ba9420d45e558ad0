/* The state that all requests share. The service keeps no results between requests. */
#ifndef HTTP_SERVICE_H
#define HTTP_SERVICE_H

#include "http/settings.h"
#include "runtime/budget.h"
#include "runtime/pool.h"

typedef struct {
    config settings;
    budget memory;
    pool *workers;
    struct metrics *metrics;
    struct logger *log;   /* This is NULL when logging is off. */
    atomic_bool draining; /* The service is finishing its requests before it stops. */
    atomic_size_t requests_in_flight, connections;
} service;

#endif
