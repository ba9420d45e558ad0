/* What all requests share. Nothing here remembers a result. */
#ifndef SERVICE_H
#define SERVICE_H

#include "budget.h"
#include "config.h"
#include "pool.h"

typedef struct {
    config settings;
    budget memory;
    pool *workers;
    struct metrics *metrics;
    struct logger *log; /* NULL when logging is off. */
    atomic_bool draining;
    atomic_size_t requests_in_flight, connections;
} service;

#endif
