#include "tools/cli/signals.h"

#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "text/slice.h"

static const struct {
    int number;
    signal_request request;
    unsigned roles; /* These kinds of process answer the signal. */
} meanings[] = {
    {SIGTERM, ASKED_TO_STOP, FOR_SEARCH | FOR_SERVICE | FOR_GRADER | FOR_SUPERVISOR},
    {SIGINT, ASKED_TO_STOP, FOR_SEARCH | FOR_SERVICE | FOR_GRADER},
    {SIGHUP, ASKED_TO_STOP, FOR_SEARCH | FOR_GRADER},
    /* A supervisor gets SIGPIPE when it reports a mark to a grader that has gone. */
    {SIGPIPE, ASKED_TO_STOP, FOR_SUPERVISOR},
    /* Batch schedulers send these three as warnings, some time before they end a job. */
    {SIGUSR1, ASKED_TO_SAVE, FOR_SEARCH},
    {SIGUSR2, ASKED_TO_SAVE, FOR_SEARCH},
    {SIGXCPU, ASKED_TO_SAVE, FOR_SEARCH},
    {SIGTSTP, ASKED_TO_PAUSE, FOR_GRADER | FOR_SUPERVISOR},
    {SIGCONT, ASKED_TO_RESUME, FOR_SUPERVISOR},
    {SIGCHLD, ASKED_NOTHING, FOR_GRADER | FOR_SUPERVISOR},
};

static sigset_t answered; /* This process blocks these signals, and signals_wait takes them. */
static volatile sig_atomic_t was_asked_to_stop;

/* nohup starts a program with SIGHUP ignored, but a blocked signal would arrive all the same, so
 * it must not be blocked. The grader respects every ignored signal in this way. */
static bool stays_ignored(int number, signal_role role)
{
    struct sigaction action;
    sigaction(number, NULL, &action);
    return action.sa_handler == SIG_IGN && (number == SIGHUP || role == FOR_GRADER);
}

static void block_for(signal_role role)
{
    /* A write to a closed pipe or socket then fails with an error that the writer can handle. */
    if (role == FOR_SEARCH || role == FOR_SERVICE)
        (void)signal(SIGPIPE, SIG_IGN);
    sigemptyset(&answered);
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if ((meanings[i].roles & role) && !stays_ignored(meanings[i].number, role))
            sigaddset(&answered, meanings[i].number);
    sigprocmask(SIG_BLOCK, &answered, NULL);
}

void signals_block(void)
{
    block_for(FOR_SEARCH);
    (void)signal(SIGXFSZ, SIG_IGN); /* A write past the limit on file size fails with an error. */
    sigaddset(&answered, SIGRTMIN); /* signals_wake sends this one. */
    sigset_t blocked = answered;
    sigaddset(&blocked, SIGALRM); /* output.c lets its timer's signal in only while it writes. */
    sigprocmask(SIG_BLOCK, &blocked, NULL);
}

int signals_open(signal_role role)
{
    (void)signal(SIGCHLD, SIG_DFL); /* If it stayed ignored, waitpid would get no exit status. */
    block_for(role);
    return signalfd(-1, &answered, SFD_CLOEXEC);
}

void signals_unblock_all(void)
{
    sigemptyset(&answered);
    sigprocmask(SIG_SETMASK, &answered, NULL);
}

signal_request signals_wait(nanos timeout)
{
    int number =
        sigtimedwait(&answered, NULL, &(struct timespec){timeout / SECOND, timeout % SECOND});
    signal_request request = ASKED_NOTHING;
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (meanings[i].number == number)
            request = meanings[i].request;
    if (request == ASKED_TO_STOP)
        was_asked_to_stop = true;
    return request;
}

void signals_wake(void)
{
    kill(getpid(), SIGRTMIN);
}

bool signals_ask_to_stop(void)
{
    sigset_t pending;
    sigpending(&pending);
    sigandset(&pending, &pending, &answered);
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (meanings[i].request == ASKED_TO_STOP && sigismember(&pending, meanings[i].number))
            return true;
    return was_asked_to_stop;
}
