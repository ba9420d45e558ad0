/* Progress on standard error: a bar on a terminal, and elsewhere a line each minute. */
#ifndef TOOLS_CLI_PROGRESS_H
#define TOOLS_CLI_PROGRESS_H

#include <stdbool.h>

#include "runtime/clock.h"

typedef struct {
    bool on_terminal;
    nanos started, drawn;
    double done_at_start;
} progress_bar;

progress_bar progress_begin(double done);
void progress_draw(progress_bar *bar, double done);
/* For work of unknown length, on a terminal only: a moving mark, and the time so far. */
void progress_pulse(progress_bar *bar);
void progress_erase(const progress_bar *bar);

#endif
