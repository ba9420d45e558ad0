/* Says how a submission in each language is built and run. */
#ifndef TOOLS_MARKER_LANGUAGES_H
#define TOOLS_MARKER_LANGUAGES_H

#include "text/slice.h"

/* A language has three shell commands. They run in a temporary folder that holds the language's
 * driver and a copy of the submission. In them, {n} stands for the size, and these are set:
 *
 *     $SOURCE    is the name of the copy.
 *     $FUNCTION  is the name of LeetCode's function: solveNQueens or totalNQueens.
 *     $MACROS    tells the C or C++ driver how to call the function: see signature.h.
 *     $TMPDIR    is the folder. */
typedef struct {
    const char *name;
    const char *tool; /* The language counts as installed if this program is on the PATH. */
    bool is_compiled;
    const char *const *extensions;         /* The list ends with NULL. */
    const char *source_name, *driver_name; /* These are the names of the folder's two files. */
    const char *build; /* This runs once, and writes to descriptor 3 if the function is there. */
    const char *call;  /* This has the driver call the function at one size. */
    const char *run;   /* This runs a file without the function as a program, at one size. */
} language;

/* A driver is a small program in the submission's language. It calls LeetCode's function, and
 * writes the result as JSON to descriptor 3, where it cannot mix with what the function prints. */
typedef struct {
    const char *name;
    slice text;
} driver;

extern const driver drivers[]; /* embed.cmake makes this table from the files in drivers/. */

/* Returns the language of the path's extension, or NULL if there is none. */
const language *language_of(const char *path);

bool language_is_installed(const language *lang);

/* Says on standard error, once for each tool, that files need a tool which is not installed. */
void languages_report_missing(const char *const *paths, size_t count);

/* Returns the source text of the language's driver. */
slice language_driver(const language *lang);

#endif
