#include "tools/cli/output.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#include "tools/cli/quit.h"
#include "tools/cli/signals.h"

enum { TICK_MICROSECONDS = 100000, STALLED_TICKS = 5 };

static _Atomic nanos watched_deadline;
static volatile sig_atomic_t ticks_in_write;

static void note_tick(int number)
{
    static const char message[] =
        "nqueens: stopped with the answer cut short, as its reader has stalled\n";
    (void)number;
    ticks_in_write += ticks_in_write < STALLED_TICKS;
    if (ticks_in_write == STALLED_TICKS &&
        (clock_now() > watched_deadline || signals_ask_to_stop())) {
        if (poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, 0) >
            0) /* It may be the same pipe. */
            (void)!write(STDERR_FILENO, message, sizeof message - 1);
        _exit(EXIT_UNFINISHED);
    }
}

void output_watch(nanos deadline)
{
    watched_deadline = deadline;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = note_tick, .sa_flags = SA_RESTART}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, TICK_MICROSECONDS}, {0, TICK_MICROSECONDS}},
              NULL);
}

void output_write(slice text)
{
    sigset_t ticks;
    sigemptyset(&ticks);
    sigaddset(&ticks, SIGALRM);
    ticks_in_write = 0;
    pthread_sigmask(SIG_UNBLOCK, &ticks, NULL);
    (void)fwrite(text.start, 1, text.length, stdout);
    output_flush();
    pthread_sigmask(SIG_BLOCK, &ticks, NULL);
}

void output_flush(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return;
    if (errno == EPIPE && signal(SIGPIPE, SIG_DFL) != SIG_ERR)
        (void)raise(SIGPIPE);
    quit(EXIT_UNFINISHED, "cannot write the answer: %s", strerror(errno));
}
