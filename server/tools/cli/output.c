/* How stalls are noticed. In `nqueens solve 20 --timeout-ms 1000 | sleep 60`, a write blocks on the
 * full pipe, where the command can look at neither its clock nor its signals. So a timer ticks ten
 * times a second, and its signal is let in only during a write. After five ticks in one write, the
 * signal's handler checks whether the command should have ended, and if so ends it. */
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

/* A pipe that poll calls writable has room for PIPE_BUF bytes, and every line is shorter. */
bool is_ready_for_line(int descriptor)
{
    return poll(&(struct pollfd){descriptor, POLLOUT, 0}, 1, 0) > 0;
}

static void on_tick(int number)
{
    static const char message[] =
        "nqueens: stopped with the answer cut short, as its reader has stalled\n";
    (void)number;
    if (ticks_in_write < STALLED_TICKS)
        ticks_in_write++;
    const bool should_end = clock_now() > watched_deadline || signals_ask_to_stop();
    if (ticks_in_write < STALLED_TICKS || !should_end)
        return;
    /* Standard error may be the same full pipe, so the message is written only if there is room. */
    if (is_ready_for_line(STDERR_FILENO))
        (void)!write(STDERR_FILENO, message, sizeof message - 1);
    _exit(EXIT_UNFINISHED);
}

void output_watch(nanos deadline)
{
    watched_deadline = deadline;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART}, NULL);
    const struct timeval tick = {.tv_usec = TICK_MICROSECONDS};
    setitimer(ITIMER_REAL, &(struct itimerval){.it_interval = tick, .it_value = tick}, NULL);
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
    /* A search ignores SIGPIPE, so the default action has to be put back before it is raised. */
    if (errno == EPIPE && signal(SIGPIPE, SIG_DFL) != SIG_ERR)
        (void)raise(SIGPIPE);
    quit(EXIT_UNFINISHED, "cannot write the answer: %s", strerror(errno));
}
