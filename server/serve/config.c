#include "serve/config.h"

#include <unistd.h>

#include "http/cors.h"
#include "routes/count/query.h"
#include "runtime/host.h"
#include "tools/cli/devices.h"
#include "tools/cli/flags.h"
#include "tools/cli/quit.h"

enum { HOUR_MS = 3600000 };

#define IF_IT_FITS ", or what fits in memory"

static const char *const log_names[] = {[LOG_JSON] = "json", "text", "off", NULL};

const param config_params[] = {
    /* The variable is not NQUEENS_PORT, which Kubernetes sets to a URL for a Service named nqueens.
     */
    {"port", PARAM_WHOLE, .max = 65535, .default_value = 8080, .variable = "PORT",
     .help = "Port to serve on; 0 takes any free one"},
    {"bind", PARAM_TEXT, .default_text = "127.0.0.1", .variable = "NQUEENS_BIND",
     .help = "Address to serve on; * is every one"},
    {"workers", PARAM_WHOLE, .min = 1, .max = 1024, .default_text = "the usable CPUs" IF_IT_FITS,
     .variable = "NQUEENS_WORKERS", .help = "Threads that search"},
    {KERNEL_PARAM, .variable = "NQUEENS_KERNEL"},
    {DEVICE_PARAM, .variable = "NQUEENS_DEVICE"},
    {"memory_mb", PARAM_WHOLE, .min = MIN_MEMORY_MB, .max = 1000000,
     .default_text = "256" IF_IT_FITS, .variable = "NQUEENS_MEMORY_MB",
     .help = "MiB for answers and bodies in flight"},
    {"max_timeout_ms", PARAM_WHOLE, .min = 1, .max = MAX_TIMEOUT_MS,
     .default_value = MAX_TIMEOUT_MS, .variable = "NQUEENS_MAX_TIMEOUT_MS",
     .help = "Largest timeout_ms"},
    {"max_boards", PARAM_WHOLE, .min = 1, .max = MAX_BOARDS, .default_value = MAX_BOARDS,
     .variable = "NQUEENS_MAX_BOARDS", .help = "Most boards in an answer"},
    {"max_heavy", PARAM_WHOLE, .min = 1, .max = 10000,
     .default_text = "64, or half the connections", .variable = "NQUEENS_MAX_HEAVY",
     .help = "Most long searches at once; more stop the longest"},
    {"max_connections", PARAM_WHOLE, .min = MIN_CONNECTIONS, .max = 1000000,
     .default_text = "6000" IF_IT_FITS, .variable = "NQUEENS_MAX_CONNECTIONS",
     .help = "Most open connections; more close the stalest"},
    {"client_timeout_ms", PARAM_WHOLE, .min = 100, .max = HOUR_MS, .default_value = 15000,
     .variable = "NQUEENS_CLIENT_TIMEOUT_MS", .help = "How long a client may idle or stall"},
    {"drain_delay_ms", PARAM_WHOLE, .max = HOUR_MS, .variable = "NQUEENS_DRAIN_DELAY_MS",
     .help = "How long to keep serving after a signal"},
    {"drain_ms", PARAM_WHOLE, .max = HOUR_MS, .default_value = 8000, .variable = "NQUEENS_DRAIN_MS",
     .help = "How long running work may take after that"},
    {"cors_origin", PARAM_TEXT, .default_text = "*", .variable = "NQUEENS_CORS_ORIGIN",
     .help = "The origins whose pages may call the service"},
    {"log", PARAM_KEYWORD, .keywords = log_names, .default_text = "text on a terminal, else json",
     .variable = "NQUEENS_LOG", .help = "The log on standard output"},
    {"check_health", PARAM_BOOLEAN,
     .help = "Ask the server on --port, and exit 0 if it is well, else 1"},
};
const size_t config_param_count = COUNT_OF(config_params);

static uint64_t given_or(const command *cmd, argument *args, const char *name,
                         uint64_t default_value)
{
    const argument *a = command_argument(cmd, args, name);
    return a->given ? a->value : default_value;
}

/* The other defaults allow for --workers, but not for --memory-mb or --max-connections, so that a
 * generous flag cannot shrink the rest to nothing. */
static sizing read_sizing(const command *cmd, argument *args)
{
    /* The "" means the real /proc and /sys, and not a test's copy. */
    const uint64_t cpus = given_or(cmd, args, "workers", host_cpus(""));
    sizing s = sizing_for(host_memory_limit(""), cpus, MAX_SERVED_COLOURS_N);
    s.workers = given_or(cmd, args, "workers", s.workers);
    s.memory_mb = given_or(cmd, args, "memory_mb", s.memory_mb);
    s.max_connections = given_or(cmd, args, "max_connections", s.max_connections);
    return s;
}

config config_read(const command *cmd, char **argv, sizing *sizes)
{
    argument args[MAX_FLAGS];
    flags_read(cmd, argv, args);
    const char *device = command_argument(cmd, args, "device")->string;
    devices_list_if_asked(device);
    const char *origins = command_argument(cmd, args, "cors_origin")->string;
    if (!cors_is_sound(origins))
        quit(EXIT_USAGE,
             "--cors-origin must be * or a list of origins such as https://example.org, not \"%s\"",
             origins);

    *sizes = read_sizing(cmd, args);
    const uint64_t default_log = isatty(STDOUT_FILENO) ? LOG_TEXT : LOG_JSON;
    return (config){
        .port = command_argument(cmd, args, "port")->value,
        .bind = command_argument(cmd, args, "bind")->string,
        .kernel = flags_kernel(command_argument(cmd, args, "kernel")->string),
        .device = device,
        .limits.max_boards = command_argument(cmd, args, "max_boards")->value,
        .limits.max_timeout_ms = command_argument(cmd, args, "max_timeout_ms")->value,
        .limits.workers = sizes->workers,
        .max_heavy = given_or(cmd, args, "max_heavy", sizing_max_heavy(sizes)),
        .client_timeout_ms = command_argument(cmd, args, "client_timeout_ms")->value,
        .drain_delay_ms = command_argument(cmd, args, "drain_delay_ms")->value,
        .drain_ms = command_argument(cmd, args, "drain_ms")->value,
        .cors_origin = origins,
        .log = given_or(cmd, args, "log", default_log),
        .check_health = command_argument(cmd, args, "check_health")->value,
    };
}
