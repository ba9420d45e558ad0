#include "tools/marker/scheduler.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/cli/quit.h"
#include "tools/cli/signals.h"
#include "tools/marker/submission.h"

/* A supervisor sends this to the grader for each size. */
typedef struct {
    size_t row, column;
    mark mark;
} report;
_Static_assert(sizeof(report) <= PIPE_BUF, "supervisors share a pipe, so a write must be atomic");

typedef struct {
    mark_sheet *sheet;
    marking_rules rules;
    int report_pipe[2], signals_fd;
    struct {
        pid_t pid;
        size_t row;
    } running[MAX_JOBS];
    size_t running_count;
    size_t next_row; /* This submission is the next to start. In a supervisor, it is its own. */
} scheduler;

/* ---- In a supervisor ---- */

/* Runs the submission at one size, and reports the mark. Returns whether it passed. */
static bool mark_size(const scheduler *s, const submission *work, size_t column)
{
    if (supervisor_is_cancelled())
        return false;
    report r = {s->next_row, column, submission_run(work, &s->rules, s->sheet->sizes[column])};
    if (!supervisor_is_cancelled())
        (void)!write(s->report_pipe[1], &r, sizeof r); /* A failure raises SIGPIPE, and cancels. */
    return r.mark.result == PASS;
}

/* The sizes 2 and 3 have no board, so they wait until a larger size has shown whether the program
 * works at all: see track_record. For the sizes 1-6, the order is 1, 4, 2, 3, 5, 6 if the program
 * passes at 4. If it never passes, the order is 1, 4, 5, 6, 2, 3. */
static void mark_all_sizes(scheduler *s, const submission *work)
{
    const unsigned *sizes = s->sheet->sizes;
    size_t reached = 0;
    for (; reached < s->sheet->size_count && s->rules.record != PROVEN; reached++) {
        if (is_unsolvable(sizes[reached]))
            continue;
        bool passed = mark_size(s, work, reached);
        if (sizes[reached] > LARGEST_UNSOLVABLE_N)
            s->rules.record = passed ? PROVEN : UNPROVEN;
    }
    for (size_t column = 0; column < s->sheet->size_count; column++)
        if (column >= reached || is_unsolvable(sizes[column]))
            mark_size(s, work, column);
}

static _Noreturn void supervise(scheduler *s)
{
    close(s->report_pipe[0]);
    close(s->signals_fd);
    /* Whoever reads the sheet from a pipe must not have to wait for a supervisor to end. */
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
    submission work = {s->sheet->names[s->next_row], .is_file = s->sheet->are_files};
    if (work.is_file)
        work.build_failure = submission_build(&work, &s->rules);
    mark_all_sizes(s, &work);
    submission_clean_up(&work);
    _exit(EXIT_SUCCESS);
}

/* ---- In the grader ---- */

static void start_supervisor(scheduler *s)
{
    pid_t pid = supervisor_fork();
    if (pid < 0)
        quit(EXIT_UNFINISHED, "cannot start a process: %s", strerror(errno));
    if (pid == 0)
        supervise(s);
    s->running[s->running_count].pid = pid;
    s->running[s->running_count++].row = s->next_row++;
}

static void signal_supervisors(const scheduler *s, int number)
{
    for (size_t i = 0; i < s->running_count; i++)
        kill(s->running[i].pid, number);
}

/* Supervisors have sessions of their own, so Ctrl-C and Ctrl-Z reach them only through here. */
static void forward_signal(const scheduler *s)
{
    signal_request request = signals_wait(0);
    if (request == ASKED_TO_STOP)
        signal_supervisors(s, SIGTERM);
    if (request == ASKED_TO_PAUSE) {
        signal_supervisors(s, SIGTSTP);
        (void)raise(SIGSTOP); /* This call returns when the shell lets the grader go on. */
        signal_supervisors(s, SIGCONT);
    }
}

static void read_reports(const scheduler *s)
{
    for (report r; read(s->report_pipe[0], &r, sizeof r) == sizeof r;)
        sheet_row(s->sheet, r.row)[r.column] = r.mark;
}

/* Each supervisor is waited for by its id, since a shell may have left the grader other children.
 * The loop runs backwards, because the last entry fills the place of one that has ended. */
static void reap_supervisors(scheduler *s)
{
    for (size_t i = s->running_count; i-- > 0;) {
        if (waitpid(s->running[i].pid, NULL, WNOHANG) == 0)
            continue;
        read_reports(s); /* It may have reported just before it ended. */
        if (!signals_ask_to_stop())
            sheet_fill_blanks(s->sheet, s->running[i].row,
                              mark_of(CRASH, "Failed: the process that ran it was ended."));
        s->running[i] = s->running[--s->running_count];
    }
}

static bool has_more_to_start(const scheduler *s)
{
    return s->next_row < s->sheet->row_count && !signals_ask_to_stop();
}

void scheduler_run(mark_sheet *sheet, const marking_rules *rules, size_t jobs)
{
    scheduler s = {sheet, *rules, .signals_fd = signals_open(FOR_GRADER)};
    if (s.signals_fd < 0 || pipe2(s.report_pipe, O_CLOEXEC) != 0)
        quit(EXIT_UNFINISHED, "cannot make a pipe: %s", strerror(errno));
    fcntl(s.report_pipe[0], F_SETFL, O_NONBLOCK);
    while (s.running_count > 0 || has_more_to_start(&s)) {
        while (s.running_count < jobs && has_more_to_start(&s))
            start_supervisor(&s);
        struct pollfd sources[] = {{s.signals_fd, POLLIN, 0}, {s.report_pipe[0], POLLIN, 0}};
        poll(sources, COUNT_OF(sources), -1);
        forward_signal(&s);
        read_reports(&s);
        reap_supervisors(&s);
        sheet_print_ready(sheet);
    }
}
