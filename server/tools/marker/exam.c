#include "tools/marker/exam.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/cli/output.h"
#include "tools/cli/quit.h"
#include "tools/marker/submission.h"

typedef struct {
    size_t index;
    mark mark;
} report;
_Static_assert(sizeof(report) <= PIPE_BUF, "keepers share one pipe, so a report must arrive whole");

typedef struct {
    exam *x;
    int reports[2], signals;
    struct {
        pid_t pid;
        size_t entrant;
    } keepers[MAX_JOBS];
    size_t running, started, shown;
    bool is_stopping;
} hall;

/* Returns whether the entrant passed. */
static bool try_size(const hall *h, const entrant *e, size_t which, size_t index, standing known)
{
    const exam *x = h->x;
    if (keeper_is_called_off())
        return false;
    marking_rules rules = x->rules;
    rules.standing = known;
    const report r = {which * x->size_count + index, entrant_try(e, &rules, x->sizes[index])};
    return !keeper_is_called_off() && write(h->reports[1], &r, sizeof r) > 0 &&
           r.mark.result == PASS;
}

/* The sizes without a board wait until a larger size has shown what the program's silence is worth.
 */
static void try_sizes(const hall *h, const entrant *e, size_t which)
{
    const exam *x = h->x;
    standing known = UNTESTED;
    size_t next = 0;
    for (; next < x->size_count && known != PROVEN; next++) {
        if (is_unsolvable(x->sizes[next]))
            continue;
        const bool has_passed = try_size(h, e, which, next, known);
        if (x->sizes[next] > LARGEST_UNSOLVABLE_N)
            known = has_passed ? PROVEN : UNPROVEN;
    }
    for (size_t i = 0; i < x->size_count; i++)
        if (i >= next || is_unsolvable(x->sizes[i]))
            try_size(h, e, which, i, known);
}

static _Noreturn void keep(const hall *h, size_t which)
{
    const exam *x = h->x;
    close(h->reports[0]), close(h->signals), close(STDOUT_FILENO);
    open("/dev/null", O_WRONLY); /* So that a reader of the sheet does not wait for the keeper. */
    entrant e = {x->names[which], .is_a_file = x->are_files};
    entrant_prepare(&e, &x->rules);
    try_sizes(h, &e, which);
    entrant_clear_away(&e);
    _exit(EXIT_SUCCESS);
}

static void start_keeper(hall *h)
{
    (void)fflush(stdout);
    pid_t pid = keeper_fork();
    if (pid < 0)
        quit(EXIT_UNFINISHED, "cannot start a process: %s", strerror(errno));
    if (pid == 0)
        keep(h, h->started);
    h->keepers[h->running].pid = pid;
    h->keepers[h->running++].entrant = h->started++;
}

static void tell_keepers(const hall *h, int number)
{
    for (size_t i = 0; i < h->running; i++)
        kill(h->keepers[i].pid, number);
}

/* A signal that is ignored stays so, as under nohup. */
static int watch_signals(void)
{
    sigset_t heeded;
    sigemptyset(&heeded);
    (void)signal(SIGCHLD, SIG_DFL);
    for (const int *number = (const int[]){SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGTSTP, 0}; *number;
         number++) {
        struct sigaction now;
        if (sigaction(*number, NULL, &now) == 0 && now.sa_handler != SIG_IGN)
            sigaddset(&heeded, *number);
    }
    sigprocmask(SIG_BLOCK, &heeded, NULL);
    return signalfd(-1, &heeded, SFD_CLOEXEC | SFD_NONBLOCK);
}

static void heed_signals(hall *h)
{
    for (struct signalfd_siginfo got; read(h->signals, &got, sizeof got) > 0;) {
        if (got.ssi_signo == SIGTSTP) {
            tell_keepers(h, SIGTSTP);
            (void)raise(SIGSTOP);
            tell_keepers(h, SIGCONT);
        } else if (got.ssi_signo != SIGCHLD) {
            h->is_stopping = true;
            tell_keepers(h, SIGTERM);
        }
    }
}

static void take_reports(const hall *h)
{
    for (report r; read(h->reports[0], &r, sizeof r) == sizeof r;)
        h->x->marks[r.index] = r.mark;
}

/* It waits for keepers by name, since a shell may have left it other children. */
static void reap_keepers(hall *h)
{
    const exam *x = h->x;
    for (size_t i = h->running; i--;) {
        if (waitpid(h->keepers[i].pid, NULL, WNOHANG) == 0)
            continue;
        take_reports(h);
        mark *row = &x->marks[h->keepers[i].entrant * x->size_count];
        for (mark *m = row; m < row + x->size_count && !h->is_stopping; m++)
            *m = *m->summary.text ? *m
                                  : mark_of(CRASH, "Failed: the process that ran it was ended.");
        h->keepers[i] = h->keepers[--h->running];
    }
}

size_t exam_hold(exam *x)
{
    hall h = {x, .signals = watch_signals()};
    if (h.signals < 0 || pipe2(h.reports, O_CLOEXEC) || fcntl(h.reports[0], F_SETFL, O_NONBLOCK))
        quit(EXIT_UNFINISHED, "cannot make a pipe: %s", strerror(errno));
    const size_t marks = x->count * x->size_count;
    while (h.running || (h.started < x->count && !h.is_stopping)) {
        while (h.running < x->jobs && h.started < x->count && !h.is_stopping)
            start_keeper(&h);
        poll((struct pollfd[]){{h.signals, POLLIN, 0}, {h.reports[0], POLLIN, 0}}, 2, -1);
        heed_signals(&h);
        take_reports(&h);
        reap_keepers(&h);
        while (h.shown < marks && *x->marks[h.shown].summary.text)
            x->show(x, h.shown++);
        output_flush();
    }
    return h.shown;
}
