/* Builds and runs one submission: a student's file, or the shell command of --run. All of this
 * happens in the submission's supervisor. */
#ifndef TOOLS_MARKER_SUBMISSION_H
#define TOOLS_MARKER_SUBMISSION_H

#include <limits.h>

#include "tools/marker/languages.h"
#include "tools/marker/mark.h"

typedef struct {
    const char *name; /* This is the file's path, or the command. */
    bool is_file;     /* The members below are for files only. */
    const language *language;
    bool has_function; /* The file defines LeetCode's function, so a driver calls it. */
    /* The file names only the function for the other --expect, which is worth a hint. */
    bool has_only_other_function;
    char folder[PATH_MAX];
    mark build_failure; /* Unless this mark is blank, every size gets it. */
} submission;

/* Copies a file into a new temporary folder, changes into that folder, and builds the file.
 * Returns a blank mark if the file is ready to run, or else the mark that says why it is not. */
mark submission_build(submission *work, const marking_rules *rules);

/* Runs the submission at size n, and returns its mark. */
mark submission_run(const submission *work, const marking_rules *rules, unsigned n);

/* Removes the temporary folder, if there is one. */
void submission_clean_up(const submission *work);

#endif
