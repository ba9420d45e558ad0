/* The state that all requests share. Only http/cache.c keeps results between requests. */
#ifndef HTTP_SERVICE_H
#define HTTP_SERVICE_H

#include "call/call.h"

enum { LOG_JSON, LOG_TEXT, LOG_OFF };

/* Each setting is named after its flag, which docs/operating.md explains. */
typedef struct {
    uint64_t port;
    const char *bind;
    const nq_kernel *kernel;
    const char *device;
    call_limits limits;
    uint64_t max_heavy;
    uint64_t client_timeout_ms, drain_delay_ms, drain_ms;
    const char *cors_origin;
    uint64_t log;
    bool check_health;
} config;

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
