/* The mark sheet has a row for each submission and a column for each size. It is printed on
 * standard output while it is being filled in. */
#ifndef TOOLS_MARKER_SHEET_H
#define TOOLS_MARKER_SHEET_H

#include "tools/marker/folder.h"
#include "tools/marker/mark.h"

/* SHEET_TEXT is a table for --submissions, and a line for each size for --run. SHEET_JSON and
 * SHEET_TEXT come first because the /grade route, which shares the --format flag, has them in that
 * order. --format cannot name SHEET_FEEDBACK, which prints one submission's feedback in place of a
 * sheet. */
typedef enum { SHEET_JSON, SHEET_TEXT, SHEET_CSV, SHEET_GRADEBOOK, SHEET_FEEDBACK } sheet_format;
extern const char *const sheet_formats[];

typedef struct {
    const char *const *names; /* Each row has a name: its path, or its command. */
    bool are_files; /* The names are paths from --submissions, and not the command of --run. */
    unsigned *sizes;
    mark *marks; /* The marks are stored row by row, and start out blank. */
    size_t row_count, size_count, mark_count;
    sheet_format format;
    const char *feedback_folder; /* This is NULL without --feedback. */
    size_t printed;              /* This many marks have been printed. */
    int name_width; /* This is the width of the table's first column, or 0 until it is measured. */
} mark_sheet;

/* Returns the first mark of a row. */
mark *sheet_row(const mark_sheet *sheet, size_t row);

/* Returns the name of a row's file or folder, without the folders above it. */
file_path sheet_student(const mark_sheet *sheet, size_t row);

/* Returns how many of a row's marks have the result. */
size_t sheet_count(const mark_sheet *sheet, size_t row, mark_result result);

/* Returns the column of the row's first failure that is no mere consequence of another, or
 * size_count if every size has passed. */
size_t sheet_first_failure(const mark_sheet *sheet, size_t row);

/* Puts `filler` wherever the row has no mark yet. */
void sheet_fill_blanks(mark_sheet *sheet, size_t row, mark filler);

/* Prints the marks that have not been printed, up to the first blank one. The sheet's heading is
 * printed with its first mark, and its ending with the last. */
void sheet_print_ready(mark_sheet *sheet);

#endif
