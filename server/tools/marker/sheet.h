/* Writes an exam's marks on standard output. */
#ifndef TOOLS_MARKER_SHEET_H
#define TOOLS_MARKER_SHEET_H

#include "tools/marker/exam.h"

/* As text, files make a table, and a command a line for each size. */
enum { SHEET_JSON, SHEET_TEXT, SHEET_CSV };
extern const char *const sheet_formats[];

/* The first mark brings the sheet's head, and the last its foot. */
void sheet_show(const exam *x, size_t index);

#endif
