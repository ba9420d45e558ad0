#include "tools/cli/board_stream.h"

#include <unistd.h>

#include "routes/routes.h"
#include "routes/solve.h"
#include "tools/cli/output.h"

enum { CHUNK_BYTES = 64 << 10, MAX_PAGE_COLUMNS = 1 << 18 };

void board_stream_print(shell_call *shell, board_writer boards)
{
    if (isatty(STDOUT_FILENO)) { /* The boards themselves show that the search is advancing. */
        progress_erase(&shell->bar);
        shell->bar = progress_begin(0);
    }
    boards.is_open = shell->boards_printed > 0;
    char chunk[CHUNK_BYTES];
    for (size_t length; (length = writer_fill(&boards, chunk, sizeof chunk));)
        output_write((slice){chunk, length});
    shell->boards_printed += boards.boards;
}

/* Printed boards take no memory, so the only cap is a limit that the user gave. */
static void start(call *c)
{
    solve_route.start(c);
    solve_search *s = c->state;
    if (s) {
        s->cap = c->args[SOLVE_LIMIT].given ? c->args[SOLVE_LIMIT].value : LIMIT_ALL;
        s->wants_all = false;
        s->needs_etag = false;
    }
}

/* A full page is left to grow first, up to a point, because a search on small pages is slower. */
static bool is_ready_to_print(const solve_search *s)
{
    return s->page.count < s->page.capacity || s->page.count * s->problem.n >= MAX_PAGE_COLUMNS;
}

static bool step(call *c, nq_workspace *workspace)
{
    solve_search *s = c->state;
    const bool has_more = solve_route.step(c, workspace);
    if (has_more && s->page.count && is_ready_to_print(s)) {
        board_writer boards = solve_boards(c);
        boards.stays_open = true;
        board_stream_print((shell_call *)c, boards);
        s->cap -= s->page.count;
        s->page.count = 0;
        s->page.capacity = smaller(s->page.capacity, s->cap);
    }
    return has_more;
}

/* If time ran out just after a page was printed, /solve finds its page empty and reports an error.
 * The list on the output must still be closed, so the reply gets an empty last piece. */
static void finish(call *c, stop_reason why)
{
    solve_route.finish(c, why);
    if (((shell_call *)c)->boards_printed && c->reply.ended == ENDED_TIMEOUT)
        c->reply.boards = solve_boards(c);
}

route board_stream_route(void)
{
    route streamed = solve_route;
    streamed.start = start;
    streamed.step = step;
    streamed.finish = finish;
    return streamed;
}
