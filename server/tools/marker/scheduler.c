#include "tools/marker/scheduler.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/cli/quit.h"
#include "tools/cli/signals.h"
#include "tools/marker/feedback.h"
#include "tools/marker/submission.h"

/* A supervisor sends this to the grader for each size. */
typedef struct {
    size_t row, column;
    mark mark;
} report;
_Static_assert(sizeof(report) <= PIPE_BUF, "supervisors share a pipe, so a write must be atomic");

/* The grader keeps this for each supervisor that is running. */
typedef struct {
    pid_t pid;
    size_t row;
    char *folder; /* The grader removes this temporary folder if the supervisor could not. */
    int details;  /* The supervisor explains the first failure in this file, which is in memory. */
} running_row;

typedef struct {
    mark_sheet *sheet;
    const marking_rules *rules;
    const sandbox *sandbox;
    int report_pipe[2], signals_fd;
    running_row running[MAX_JOBS];
    size_t running_count;
    size_t next_row; /* This submission is the next to start. */
    bool lost_feedback;
} scheduler;

/* ---- In a supervisor ---- */

/* A supervisor keeps this while it marks its row. */
typedef struct {
    const mark_sheet *sheet;
    size_t row;
    submission work;
    marking_rules rules;
    int reports;             /* This is the pipe to the grader. */
    int details;             /* This is the file in which the first failure is explained. */
    size_t explained_column; /* `details` explains this column, or is SIZE_MAX. */
    /* These are the smallest n that has timed out among the sizes 1 to 3, and the smallest among
     * the sizes from 4 on. Each is UINT_MAX until there is such a timeout. */
    unsigned small_timeout_n, large_timeout_n;
} row_state;

/* Returns the smaller size whose timeout makes n not worth running, or 0 if n is to be run. A
 * timeout below n = 4 says little: many programs reject so small an n and keep asking for another,
 * yet solve the larger sizes. So such a timeout skips only n = 2 and 3, and only for a program that
 * has failed the larger sizes too. The command of --run is never skipped. */
static unsigned timeout_that_skips(const row_state *state, unsigned n)
{
    if (!state->work.is_path)
        return 0;
    if (n > state->large_timeout_n)
        return state->large_timeout_n;
    const bool is_hopeless = is_unsolvable(n) && state->rules.track_record == UNPROVEN;
    return is_hopeless && n > state->small_timeout_n ? state->small_timeout_n : 0;
}

static mark run_or_skip(row_state *state, unsigned n, FILE *details)
{
    const unsigned timed_out_n = timeout_that_skips(state, n);
    if (timed_out_n) {
        mark skipped = mark_of(TIMEOUT, "Skipped: it timed out at n = %u.", timed_out_n);
        skipped.is_consequence = true;
        return skipped;
    }
    const mark m = submission_run(&state->work, &state->rules, n, details);
    unsigned *smallest =
        n > LARGEST_UNSOLVABLE_N ? &state->large_timeout_n : &state->small_timeout_n;
    if (m.result == TIMEOUT && n < *smallest)
        *smallest = n;
    return m;
}

/* Runs the submission at one size, and reports the mark. Returns whether it passed. */
static bool mark_size(row_state *state, size_t column)
{
    if (supervisor_is_cancelled())
        return false;
    char *text = NULL;
    size_t length = 0;
    FILE *details = allocated_or_quit(open_memstream(&text, &length));
    const report r = {state->row, column, run_or_skip(state, state->sheet->sizes[column], details)};
    (void)fclose(details);
    /* `details` must explain the leftmost failure. Sizes do not run in the sheet's order, so this
     * failure may replace one that lies further right. */
    if (r.mark.result != PASS && !r.mark.is_consequence && column < state->explained_column) {
        state->explained_column = column;
        if (ftruncate(state->details, 0) == 0)
            (void)!pwrite(state->details, text, length, 0);
    }
    free(text);
    if (!supervisor_is_cancelled())
        (void)!write(state->reports, &r, sizeof r); /* A failure raises SIGPIPE, and cancels. */
    return r.mark.result == PASS;
}

/* The sizes 2 and 3 have no board, so they wait until a larger size has shown whether the program
 * works at all: see track_record. For the sizes 1-6, the order is 1, 4, 2, 3, 5, 6 if the program
 * passes at 4. If it never passes, the order is 1, 4, 5, 6, 2, 3. */
static void mark_all_sizes(row_state *state)
{
    const unsigned *sizes = state->sheet->sizes;
    size_t reached = 0;
    for (; reached < state->sheet->size_count && state->rules.track_record != PROVEN; reached++) {
        if (is_unsolvable(sizes[reached]))
            continue;
        bool passed = mark_size(state, reached);
        if (sizes[reached] > LARGEST_UNSOLVABLE_N)
            state->rules.track_record = passed ? PROVEN : UNPROVEN;
    }
    /* Now run the sizes that the first loop passed over or did not reach. */
    for (size_t column = 0; column < state->sheet->size_count; column++)
        if (column >= reached || is_unsolvable(sizes[column]))
            mark_size(state, column);
}

/* This is the whole life of a supervisor: it builds the submission, marks each size, and cleans
 * up. */
static _Noreturn void supervise(const scheduler *s, row_state *state)
{
    close(s->report_pipe[0]);
    close(s->signals_fd);
    /* Whoever reads the sheet from a pipe must not have to wait for a supervisor to end. */
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
    submission *work = &state->work;
    if (work->is_path) {
        FILE *details = allocated_or_quit(fdopen(state->details, "w"));
        work->build_failure = submission_build(work, &state->rules, details);
        (void)fflush(details);
        if (!mark_is_blank(&work->build_failure))
            state->explained_column = 0; /* No size may replace the build's explanation. */
    }
    mark_all_sizes(state);
    folder_remove(work->folder.text);
    _exit(EXIT_SUCCESS);
}

/* ---- In the grader ---- */

static void start_supervisor(scheduler *s)
{
    const size_t row = s->next_row++;
    row_state state = {
        .sheet = s->sheet,
        .row = row,
        .work = {s->sheet->names[row], .is_path = s->sheet->are_files, .sandbox = *s->sandbox},
        .rules = *s->rules,
        .reports = s->report_pipe[1],
        .details = memfd_create("details", MFD_CLOEXEC),
        .explained_column = SIZE_MAX,
        .small_timeout_n = UINT_MAX,
        .large_timeout_n = UINT_MAX};
    if (state.details < 0)
        quit(EXIT_UNFINISHED, "cannot make a file in memory: %s", strerror(errno));
    if (state.work.is_path) {
        state.work.folder = folder_make();
        state.work.folder_error = errno;
    }
    const pid_t pid = supervisor_fork();
    if (pid == 0)
        supervise(s, &state);
    if (pid < 0) {
        const int error = errno;
        folder_remove(state.work.folder.text);
        quit(EXIT_UNFINISHED, "cannot start a process: %s", strerror(error));
    }
    s->running[s->running_count++] =
        (running_row){pid, row, allocated_or_quit(strdup(state.work.folder.text)), state.details};
}

static void signal_supervisors(const scheduler *s, int number)
{
    for (size_t i = 0; i < s->running_count; i++)
        kill(s->running[i].pid, number);
}

/* Supervisors have left the terminal (setsid), so Ctrl-C and Ctrl-Z reach them only through
 * here. */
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

/* Finishes the row of a supervisor that has ended with the given status. */
static void finish_row(scheduler *s, running_row ended, int status)
{
    read_reports(s); /* The supervisor may have reported just before it ended. */
    if (status != 0) /* The supervisor died before it could remove its folder. */
        folder_remove(ended.folder);
    if (!signals_ask_to_stop()) {
        sheet_fill_blanks(s->sheet, ended.row,
                          mark_of(NOT_RUN, "Not run: the process that ran it was ended."));
        if (!feedback_give(s->sheet, ended.row, ended.details))
            s->lost_feedback = true;
    }
    free(ended.folder);
    close(ended.details);
}

/* Each supervisor is waited for by its id, since a shell may have left the grader other children.
 * The loop runs backwards, because the last entry fills the place of one that has ended. */
static void reap_supervisors(scheduler *s)
{
    for (size_t i = s->running_count; i-- > 0;) {
        int status = 0;
        if (waitpid(s->running[i].pid, &status, WNOHANG) == 0)
            continue;
        finish_row(s, s->running[i], status);
        s->running[i] = s->running[--s->running_count];
    }
}

static bool has_more_to_start(const scheduler *s)
{
    return s->next_row < s->sheet->row_count && !signals_ask_to_stop();
}

bool scheduler_run(mark_sheet *sheet, const marking_rules *rules, const sandbox *box, size_t jobs)
{
    scheduler s = {sheet, rules, box, .signals_fd = signals_open(FOR_GRADER)};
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
    return !s.lost_feedback;
}
