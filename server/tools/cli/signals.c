#include "tools/cli/signals.h"

#include <signal.h>
#include <unistd.h>

#include "text/slice.h"

/* Batch schedulers send the last three as warnings, some time before they end a job. */
static const struct {
    int number;
    signal_request request;
} meanings[] = {{SIGINT, ASKED_TO_STOP},  {SIGTERM, ASKED_TO_STOP}, {SIGHUP, ASKED_TO_STOP},
                {SIGUSR1, ASKED_TO_SAVE}, {SIGUSR2, ASKED_TO_SAVE}, {SIGXCPU, ASKED_TO_SAVE}};

static volatile sig_atomic_t was_asked_to_stop;

static sigset_t awaited(void)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGRTMIN);
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        sigaddset(&set, meanings[i].number);
    struct sigaction on_hang_up; /* nohup ignores it, but a blocked signal would still arrive. */
    if (sigaction(SIGHUP, NULL, &on_hang_up) == 0 && on_hang_up.sa_handler == SIG_IGN)
        sigdelset(&set, SIGHUP);
    return set;
}

void signals_block(void)
{
    (void)signal(SIGXFSZ, SIG_IGN);
    (void)signal(SIGPIPE, SIG_IGN);
    sigset_t set = awaited();
    sigaddset(&set, SIGALRM); /* output.c lets it in. */
    sigprocmask(SIG_BLOCK, &set, NULL);
}

signal_request signals_wait(nanos patience)
{
    sigset_t set = awaited();
    signal_request request = ASKED_NOTHING;
    int received = sigtimedwait(&set, NULL, &(struct timespec){.tv_nsec = patience});
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (meanings[i].number == received)
            request = meanings[i].request;
    was_asked_to_stop |= request == ASKED_TO_STOP;
    return request;
}

bool signals_ask_to_stop(void)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (meanings[i].request == ASKED_TO_STOP && sigismember(&pending, meanings[i].number))
            return true;
    return was_asked_to_stop;
}

void signals_wake(void)
{
    kill(getpid(), SIGRTMIN);
}
