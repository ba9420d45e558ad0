#include "tools/cli/progress.h"

#include <string.h>
#include <unistd.h>

#include "text/message.h"

#define REDRAW_INTERVAL (200 * MILLISECOND)
#define LOG_INTERVAL (60 * SECOND)
#define CLEAR_TO_LINE_END "\033[K"
enum { WIDTH = 30 };

progress_bar progress_begin(double done)
{
    nanos now = clock_now();
    return (progress_bar){isatty(STDERR_FILENO), now, now, done};
}

/* Uses the largest unit of which at least two are left: 90 minutes, but 2.5 hours. */
static void append_time_left(char *line, size_t size, double seconds)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {
        {"years", 31557600}, {"days", 86400}, {"hours", 3600}, {"minutes", 60}, {"seconds", 1}};
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(units) && seconds < 2 * units[unit].seconds)
        unit++;
    append(line, size, "  %.1f %s left", seconds / units[unit].seconds, units[unit].name);
}

void progress_draw(progress_bar *bar, double done)
{
    nanos now = clock_now();
    if (now - bar->drawn < (bar->on_terminal ? REDRAW_INTERVAL : LOG_INTERVAL))
        return;
    bar->drawn = now;
    char line[128] = "[";
    for (int i = 1; i <= WIDTH; i++)
        append(line, sizeof line, "%c", i <= done * WIDTH ? '#' : '.');
    append(line, sizeof line, "] %5.*f%%", bar->on_terminal ? 1 : 4, 100 * done);
    double gained = done - bar->done_at_start;
    if (gained > 0)
        append_time_left(line, sizeof line, in_seconds(now - bar->started) * (1 - done) / gained);
    (void)fprintf(stderr, bar->on_terminal ? "\r%s" CLEAR_TO_LINE_END : "%s\n", line);
}

void progress_pulse(progress_bar *bar)
{
    nanos now = clock_now();
    if (!bar->on_terminal || now - bar->drawn < REDRAW_INTERVAL)
        return;
    bar->drawn = now;
    char track[WIDTH + 1] = "";
    memset(track, '.', WIDTH);
    track[(now - bar->started) / REDRAW_INTERVAL % WIDTH] = '#';
    (void)fprintf(stderr, "\r[%s] %.1f seconds so far" CLEAR_TO_LINE_END, track,
                  in_seconds(now - bar->started));
}

void progress_erase(const progress_bar *bar)
{
    if (bar->on_terminal && bar->drawn != bar->started)
        (void)fputs("\r" CLEAR_TO_LINE_END, stderr);
}
