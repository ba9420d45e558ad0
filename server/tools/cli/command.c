#include "tools/cli/command.h"

#include <assert.h>
#include <string.h>

#include "call/arguments.h"
#include "runtime/host.h"
#include "tools/cli/quit.h"

#define YEAR_MS (UINT64_C(365) * 24 * 60 * 60 * 1000)

/* A command serves its own user, so it has none of the limits that protect a service. */
static call_limits shell_limits = {
    .max_boards = MAX_SAFE_INTEGER, .max_timeout_ms = YEAR_MS, .has_no_default_timeout = true};

command command_for(const char *name, const route *r)
{
    command cmd = {name, r->summary, r->example, .route = r};
    command_add(&cmd, r->params, r->param_count);
    return cmd;
}

void command_add(command *cmd, const param *rows, size_t count)
{
    assert(cmd->count + count <= MAX_FLAGS);
    for (size_t i = 0; i < count; i++)
        cmd->params[cmd->count++] = arguments_bounded(rows[i], &shell_limits);
}

bool command_takes_n(const command *cmd)
{
    return cmd->count && strcmp(cmd->params[0].name, "n") == 0;
}

size_t command_row_of(const command *cmd, param_type type)
{
    size_t row = 0;
    while (row < cmd->count && cmd->params[row].type != type)
        row++;
    return row;
}

size_t command_row_named(const command *cmd, const char *name)
{
    for (size_t row = 0; name && row < cmd->count; row++)
        if (strcmp(cmd->params[row].name, name) == 0)
            return row;
    return cmd->count;
}

argument *command_argument(const command *cmd, argument *args, const char *name)
{
    size_t row = command_row_named(cmd, name);
    return row < cmd->count ? &args[row] : NULL;
}

void command_begin_call(const command *cmd, const argument *args, call *c)
{
    static budget unbounded = {.total = SIZE_MAX / 2};
    /* The "" means the real /proc and /sys, and not a test's copy. */
    shell_limits.workers = host_cpus("");
    call_init(c, &shell_limits, &unbounded, cmd->route);
    if (!arguments_from_flags(c, args))
        quit(EXIT_USAGE, "%s", c->reply.detail.text);
}

nanos command_deadline(const command *cmd, const argument *args)
{
    const argument *timeout = &args[command_row_of(cmd, PARAM_TIMEOUT)];
    return timeout->given ? clock_now() + (nanos)timeout->value * MILLISECOND : NEVER;
}

phrase flag_of(const param *p)
{
    phrase flag = {""};
    append(flag.text, sizeof flag, "--%s", p->name);
    for (char *gap = strchr(flag.text, '_'); gap; gap = strchr(gap, '_'))
        *gap = '-';
    return flag;
}
