/* The service's settings. Each is named after its flag, which docs/operating.md explains. */
#ifndef HTTP_SETTINGS_H
#define HTTP_SETTINGS_H

#include "call/call.h"

enum { LOG_JSON, LOG_TEXT, LOG_OFF };

typedef struct {
    uint64_t port;
    const char *bind;
    const nq_kernel *kernel;
    const char *device;
    call_limits limits;
    uint64_t memory_mb, max_heavy, max_connections;
    uint64_t client_timeout_ms, drain_delay_ms, drain_ms;
    const char *cors_origin;
    uint64_t log;
    bool check_health;
} config;

#endif
