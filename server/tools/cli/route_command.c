/* Runs a route from the command line: the arguments come from flags, the work runs on a pool as a
 * request's does, and the reply's body goes to standard output. */
#include "tools/cli/route_command.h"

#include <inttypes.h>
#include <unistd.h>

#include "call/stages.h"
#include "routes/count/query.h"
#include "routes/routes.h"
#include "routes/solve.h"
#include "tools/cli/board_stream.h"
#include "tools/cli/flags.h"
#include "tools/cli/input.h"
#include "tools/cli/output.h"
#include "tools/cli/quit.h"
#include "tools/cli/signals.h"

enum { MAX_N_DRAWN_ON_TERMINAL = 100 };
#define PROGRESS_INTERVAL (50 * MILLISECOND)

/* Text to validate or grade comes from its flag, else from the file that was named, else from
 * standard input. Standard input is left alone if another flag stands in for the text. */
static void read_pasted_text(const command *cmd, argument *args)
{
    const size_t row = command_row_of(cmd, PARAM_PASTED);
    if (row == cmd->count || args[row].given)
        return;
    const char *file = args[row].string;
    const argument *stand_in = command_argument(cmd, args, cmd->params[row].alternative);
    if (file || !stand_in || !stand_in->given)
        param_read(&cmd->params[row], input_read(file ? file : "-"), &args[row]);
}

/* A terminal gets text for people, unless a format was asked for. Returns whether it does. */
static bool choose_format(const command *cmd, argument *args)
{
    argument *format = command_argument(cmd, args, "format");
    if (!isatty(STDOUT_FILENO) || (format && format->given))
        return false;
    if (format) {
        const param *p = &cmd->params[format - args];
        const bool is_too_large =
            p->keywords == format_names && args[0].value > MAX_N_DRAWN_ON_TERMINAL;
        param_read(p, slice_of(is_too_large ? "columns" : "text"), format);
    }
    return true;
}

/* A shell_call that the main thread waits for. */
typedef struct {
    shell_call shell; /* This comes first, so that a pointer to the job is one to the whole. */
    _Atomic stop_reason stopped;
} awaited_call;

static void note_end(job *self, stop_reason why)
{
    ((awaited_call *)self)->stopped = why;
    signals_wake();
}

/* Meanwhile this thread shows progress. A signal to stop moves the deadline to the present, so the
 * user gets what a timeout would give: the results so far, and a cursor. */
static void run_on_pool(awaited_call *awaited)
{
    call *c = &awaited->shell.call;
    pool *workers = pool_new(
        (pool_settings){.workers = c->limits->workers,
                        .max_heavy = 1,
                        .kernel = nq_kernel_at(0),
                        .colours_n = (unsigned)smaller(c->args[0].value, MAX_SERVED_COLOURS_N)});
    if (!workers)
        quit(EXIT_UNFINISHED, "out of memory or threads");
    c->job.end = note_end;
    pool_submit(workers, &c->job);
    while (!awaited->stopped) {
        if (signals_wait(PROGRESS_INTERVAL) == ASKED_TO_STOP)
            c->job.deadline = clock_now();
        job_lock(&c->job);
        progress_pulse(&awaited->shell.bar);
        job_unlock(&c->job);
    }
    pool_close(workers);
    pool_free(workers);
    progress_erase(&awaited->shell.bar);
    stages_conclude(c, awaited->stopped);
}

/* A small problem is over before a pool could have started, so the call begins on this thread. */
static void run_call(awaited_call *awaited)
{
    nq_workspace *workspace = nq_workspace_new(nq_kernel_at(0));
    if (!workspace)
        quit(EXIT_UNFINISHED, "out of memory");
    const bool has_more = stages_begin(&awaited->shell.call, workspace);
    nq_workspace_free(workspace);
    if (has_more)
        run_on_pool(awaited);
}

static void print_answer(shell_call *shell, bool is_for_people)
{
    const reply *r = &shell->call.reply;
    if (r->boards.n) {
        board_stream_print(shell, r->boards);
        const uint64_t count = shell->boards_printed;
        if (is_for_people)
            printf("%s%" PRIu64 " board%s%s.\n", count ? "\n" : "", count, count == 1 ? "" : "s",
                   r->next ? "; more may follow" : "");
        output_flush();
    } else if (!r->code) {
        output_write(r->body);
    }
}

static int exit_status(const reply *r, const argument *limit)
{
    /* A list that ends at the user's own --limit is finished, though more boards may follow. */
    const bool hit_default_limit = r->next && limit && !limit->given;
    if (r->ended == ENDED_TIMEOUT || r->ended == ENDED_ERROR || hit_default_limit)
        return EXIT_UNFINISHED;
    if (r->code)
        return EXIT_USAGE;
    return r->finds_fault ? EXIT_FAILURE : EXIT_SUCCESS;
}

static void explain_status(const reply *r, int status)
{
    if (status == EXIT_UNFINISHED && r->ended != ENDED_ERROR)
        complain("stopped before the end%s",
                 r->next ? "; to go on, add this, in place of any --offset:" : "");
    else if (r->code)
        complain("%s", r->detail.text);
    if (status == EXIT_UNFINISHED && r->next)
        (void)fprintf(stderr, "--cursor %s\n", r->next);
}

int route_command_run(const command *cmd, argument *args)
{
    read_pasted_text(cmd, args);
    const bool is_for_people = choose_format(cmd, args);
    awaited_call awaited = {.shell.bar = progress_begin(0)};
    call *c = &awaited.shell.call;
    command_begin_call(cmd, args, c);
    c->wants_text = is_for_people;
    /* A picture cannot be streamed, because its size depends on the number of boards. */
    const route streamed = board_stream_route();
    if (cmd->route == &solve_route && args[SOLVE_FORMAT].value != FORMAT_SVG)
        c->route = &streamed;

    signals_block();
    output_watch(command_deadline(cmd, args));
    run_call(&awaited);
    print_answer(&awaited.shell, is_for_people);
    const int status = exit_status(&c->reply, command_argument(cmd, args, "limit"));
    explain_status(&c->reply, status);
    call_release(c);
    return status;
}

static int run(const command *self, char **argv)
{
    argument args[MAX_FLAGS];
    flags_read(self, argv, args);
    return route_command_run(self, args);
}

command route_command(const char *name, const route *r)
{
    command cmd = command_for(name, r);
    cmd.run = run;
    return cmd;
}
