/* Shows progress on standard error: as a bar on a terminal, and elsewhere as a line each minute.
 * Wherever `done` appears, it is the share of the work that is finished, from 0 to 1. */
#ifndef TOOLS_CLI_PROGRESS_H
#define TOOLS_CLI_PROGRESS_H

#include <stdbool.h>

#include "runtime/clock.h"

typedef struct {
    bool on_terminal;
    nanos started, drawn; /* These say when the bar began, and when it was last drawn. */
    double done_at_start; /* A resumed count starts above 0, which the time left allows for. */
} progress_bar;

progress_bar progress_begin(double done);

/* Draws the bar and the time left, unless it was drawn only a moment ago. */
void progress_draw(progress_bar *bar, double done);

/* For work of unknown length, draws a moving mark and the time so far, on a terminal only. */
void progress_pulse(progress_bar *bar);

/* Clears the bar from the terminal, so that other text can take its line. */
void progress_erase(const progress_bar *bar);

#endif
