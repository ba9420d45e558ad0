/* The grader's main loop: it starts a supervisor for each submission, and collects the marks.
 * grade.c defines these terms. */
#ifndef TOOLS_MARKER_SCHEDULER_H
#define TOOLS_MARKER_SCHEDULER_H

#include "tools/marker/sheet.h"

enum { MAX_JOBS = 256 };

/* Fills in and prints the sheet, running up to `jobs` submissions at a time. If a signal stops the
 * grader, the marks that were not reached stay blank. Returns false if some feedback could not be
 * written. */
bool scheduler_run(mark_sheet *sheet, const marking_rules *rules, const sandbox *box, size_t jobs);

#endif
