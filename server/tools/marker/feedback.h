/* Writes the feedback for a student: each size's result, and the first failure in full. */
#ifndef TOOLS_MARKER_FEEDBACK_H
#define TOOLS_MARKER_FEEDBACK_H

#include "tools/marker/sheet.h"

/* Makes the folder of --feedback, if it is not there. Exits if files cannot be written in it. */
void feedback_prepare(const char *folder);

/* Gives a finished row's feedback wherever the sheet wants it: in a file, on standard output, or
 * both. `details` is the descriptor of a file that explains the row's first failure. Returns false,
 * after a message, if the feedback cannot be written. */
bool feedback_give(const mark_sheet *sheet, size_t row, int details);

#endif
