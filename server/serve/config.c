#include "serve/config.h"

#include <unistd.h>

#include "http/cors.h"
#include "runtime/host.h"
#include "tools/cli/devices.h"
#include "tools/cli/flags.h"
#include "tools/cli/quit.h"

enum { MIN_MEMORY_MB = 4, DEFAULT_MEMORY_MB = 256, HOUR_MS = 3600000 };

static const char *const log_names[] = {[LOG_JSON] = "json", "text", "off", NULL};

enum {
    PORT,
    BIND,
    WORKERS,
    KERNEL,
    DEVICE,
    MEMORY,
    MAX_TIMEOUT,
    BOARDS,
    HEAVY,
    CONNECTIONS,
    CLIENT_TIMEOUT,
    DRAIN_DELAY,
    DRAIN,
    CORS,
    LOG,
    CHECK_HEALTH,
    PARAM_COUNT
};

static const param params[PARAM_COUNT] = {
    /* Not NQUEENS_PORT: Kubernetes sets that to a URL for a Service named nqueens. */
    [PORT] = {"port", PARAM_WHOLE, .max = 65535, .fallback = 8080, .variable = "PORT",
              .help = "Port to serve on; 0 takes any free one"},
    [BIND] = {"bind", PARAM_TEXT, .fallback_text = "127.0.0.1", .variable = "NQUEENS_BIND",
              .help = "Address to serve on; * is every one"},
    [WORKERS] = {"workers", PARAM_WHOLE, .min = 1, .max = 1024, .fallback_text = "the usable CPUs",
                 .variable = "NQUEENS_WORKERS", .help = "Threads that search"},
    [KERNEL] = {KERNEL_PARAM, .variable = "NQUEENS_KERNEL"},
    [DEVICE] = {DEVICE_PARAM, .variable = "NQUEENS_DEVICE"},
    [MEMORY] = {"memory_mb", PARAM_WHOLE, .min = MIN_MEMORY_MB, .max = 1000000,
                .fallback_text = "256, or half the cgroup's limit", .variable = "NQUEENS_MEMORY_MB",
                .help = "MiB for answers and bodies in flight"},
    [MAX_TIMEOUT] = {"max_timeout_ms", PARAM_WHOLE, .min = 1, .max = MAX_TIMEOUT_MS,
                     .fallback = MAX_TIMEOUT_MS, .variable = "NQUEENS_MAX_TIMEOUT_MS",
                     .help = "Largest timeout_ms"},
    [BOARDS] = {"max_boards", PARAM_WHOLE, .min = 1, .max = MAX_BOARDS, .fallback = MAX_BOARDS,
                .variable = "NQUEENS_MAX_BOARDS", .help = "Most boards in an answer"},
    [HEAVY] = {"max_heavy", PARAM_WHOLE, .min = 1, .max = 10000, .fallback = 64,
               .variable = "NQUEENS_MAX_HEAVY", .help = "Most long searches at once; more get 503"},
    [CONNECTIONS] = {"max_connections", PARAM_WHOLE, .min = 16, .max = 1000000, .fallback = 6000,
                     .variable = "NQUEENS_MAX_CONNECTIONS",
                     .help = "Most open connections; more close the stalest"},
    [CLIENT_TIMEOUT] = {"client_timeout_ms", PARAM_WHOLE, .min = 100, .max = HOUR_MS,
                        .fallback = 15000, .variable = "NQUEENS_CLIENT_TIMEOUT_MS",
                        .help = "How long a client may idle or stall"},
    [DRAIN_DELAY] = {"drain_delay_ms", PARAM_WHOLE, .max = HOUR_MS,
                     .variable = "NQUEENS_DRAIN_DELAY_MS",
                     .help = "How long to keep serving after a signal"},
    [DRAIN] = {"drain_ms", PARAM_WHOLE, .max = HOUR_MS, .fallback = 8000,
               .variable = "NQUEENS_DRAIN_MS", .help = "How long running work may take after that"},
    [CORS] = {"cors_origin", PARAM_TEXT, .fallback_text = "*", .variable = "NQUEENS_CORS_ORIGIN",
              .help = "The origins whose pages may call the service"},
    [LOG] = {"log", PARAM_KEYWORD, .keywords = log_names,
             .fallback_text = "text on a terminal, else json", .variable = "NQUEENS_LOG",
             .help = "The log on standard output"},
    [CHECK_HEALTH] = {"check_health", PARAM_BOOLEAN,
                      .help = "Ask the server on --port, and exit 0 if it is well, else 1"},
};

static uint64_t default_memory_mb(void)
{
    uint64_t half = host_memory_limit("") / 2 / MEBIBYTE;
    return half < MIN_MEMORY_MB       ? MIN_MEMORY_MB
           : half < DEFAULT_MEMORY_MB ? half
                                      : DEFAULT_MEMORY_MB;
}

command config_command(void)
{
    command cmd = {"nqueens", "Serve N-Queens boards over HTTP.",
                   .example = "--bind '*' --port 8000"};
    command_add(&cmd, params, PARAM_COUNT);
    return cmd;
}

config config_read(const command *cmd, char **argv)
{
    argument args[PARAM_COUNT];
    flags_read(cmd, argv, args);
    devices_list_if_asked(args[DEVICE].string);
    if (!cors_is_sound(args[CORS].string))
        quit(EXIT_USAGE,
             "--cors-origin must be * or a list of origins such as https://example.org, not \"%s\"",
             args[CORS].string);
    return (config){
        .port = args[PORT].value,
        .bind = args[BIND].string,
        .kernel = flags_kernel(args[KERNEL].string),
        .device = args[DEVICE].string,
        .memory_mb = args[MEMORY].given ? args[MEMORY].value : default_memory_mb(),
        .limits = {args[BOARDS].value, args[MAX_TIMEOUT].value,
                   args[WORKERS].given ? args[WORKERS].value : host_cpus(""), .is_patient = false},
        .max_heavy = args[HEAVY].value,
        .max_connections = args[CONNECTIONS].value,
        .client_timeout_ms = args[CLIENT_TIMEOUT].value,
        .drain_delay_ms = args[DRAIN_DELAY].value,
        .drain_ms = args[DRAIN].value,
        .cors_origin = args[CORS].string,
        .log = args[LOG].given         ? args[LOG].value
               : isatty(STDOUT_FILENO) ? LOG_TEXT
                                       : LOG_JSON,
        .check_health = args[CHECK_HEALTH].value,
    };
}
