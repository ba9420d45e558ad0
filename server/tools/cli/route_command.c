#include "tools/cli/route_command.h"

#include <inttypes.h>
#include <unistd.h>

#include "call/stages.h"
#include "tools/cli/flags.h"
#include "tools/cli/input.h"
#include "tools/cli/output.h"
#include "tools/cli/progress.h"
#include "tools/cli/quit.h"
#include "tools/cli/signals.h"

enum { CHUNK_BYTES = 64 << 10, MAX_DRAWN_FOR_PEOPLE_N = 100 };
#define SLICE (20 * MILLISECOND)

/* A call that runs on the command's own thread. */
typedef struct {
    call call; /* First, so that a call is its local_call. */
    progress_bar bar;
    uint64_t boards_written;
} local_call;

static void write_boards(call *c, board_writer boards)
{
    local_call *l = (local_call *)c;
    if (isatty(STDOUT_FILENO)) { /* The boards show the progress. */
        progress_erase(&l->bar);
        l->bar = progress_begin(0);
    }
    char chunk[CHUNK_BYTES];
    for (size_t length; (length = writer_fill(&boards, chunk, sizeof chunk));)
        output_write((slice){chunk, length});
    l->boards_written += boards.boards;
}

static void read_pasted(const command *cmd, argument *args)
{
    size_t row = command_row_of(cmd, PARAM_PASTED);
    if (row == cmd->count || args[row].given)
        return;
    const argument *instead = command_argument(cmd, args, cmd->params[row].unless);
    if (args[row].string || !instead || !instead->given)
        param_read(&cmd->params[row], input_read(args[row].string ? args[row].string : "-"),
                   &args[row]);
}

/* On a terminal, and unless a format was asked for. */
static bool choose_for_people(const command *cmd, argument *args)
{
    argument *format = command_argument(cmd, args, "format");
    if (!isatty(STDOUT_FILENO) || (format && format->given))
        return false;
    if (format) {
        const param *p = &cmd->params[format - args];
        bool is_too_wide = p->keywords == format_names && args[0].value > MAX_DRAWN_FOR_PEOPLE_N;
        param_read(p, slice_of(is_too_wide ? "columns" : "text"), format);
    }
    return true;
}

static void work(local_call *l)
{
    call *c = &l->call;
    nq_workspace *workspace = nq_workspace_new(nq_kernel_at(0));
    if (!workspace)
        quit(EXIT_UNFINISHED, "out of memory");
    if (stages_begin(c, workspace)) {
        bool more;
        while ((more = job_run(&c->job, workspace, clock_now() + SLICE)) &&
               !signals_ask_to_stop() && clock_now() < c->job.deadline)
            progress_pulse(&l->bar);
        progress_erase(&l->bar);
        stages_conclude(c, more ? STOP_TIMEOUT : STOP_FINISHED);
    }
    nq_workspace_free(workspace);
}

static void print_answer(local_call *l, bool for_people)
{
    const reply *r = &l->call.reply;
    if (!r->boards.n) {
        output_write(r->body);
        return;
    }
    write_boards(&l->call, r->boards);
    if (for_people)
        printf("%s%" PRIu64 " board%s%s.\n", l->boards_written ? "\n" : "", l->boards_written,
               l->boards_written == 1 ? "" : "s", r->next ? "; more may follow" : "");
    output_flush();
}

/* A limit that was asked for is no interruption. */
static int exit_status(const reply *r, const argument *limit)
{
    if (r->ended == ENDED_TIMEOUT || r->ended == ENDED_ERROR || (r->next && limit && !limit->given))
        return EXIT_UNFINISHED;
    return r->code ? EXIT_USAGE : r->finds_fault ? EXIT_FAILURE : EXIT_SUCCESS;
}

int route_command_run(const command *cmd, argument *args)
{
    read_pasted(cmd, args);
    bool for_people = choose_for_people(cmd, args);
    local_call l = {.bar = progress_begin(0)};
    call *c = &l.call;
    command_begin_call(cmd, args, c);
    c->wants_text = for_people;
    c->stream = write_boards;
    signals_block();
    output_watch(command_deadline(cmd, args));
    work(&l);

    const reply *r = &c->reply;
    int status = exit_status(r, command_argument(cmd, args, "limit"));
    if (!r->code)
        print_answer(&l, for_people);
    if (status == EXIT_UNFINISHED && r->ended != ENDED_ERROR)
        complain("stopped before the end%s",
                 r->next ? "; to go on, add this, in place of any --offset:" : "");
    else if (r->code)
        complain("%s", r->detail.text);
    if (status == EXIT_UNFINISHED && r->next)
        (void)fprintf(stderr, "--cursor %s\n", r->next);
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
