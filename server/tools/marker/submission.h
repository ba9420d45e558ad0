/* Builds and runs one submission: a student's file or folder, or the shell command of --run. Every
 * function but submissions_prepare is called in the submission's supervisor. */
#ifndef TOOLS_MARKER_SUBMISSION_H
#define TOOLS_MARKER_SUBMISSION_H

#include "tools/marker/folder.h"
#include "tools/marker/languages.h"
#include "tools/marker/mark.h"

typedef struct {
    const char *name; /* This is the path, or the command. */
    bool is_path;     /* The members below are for paths only. */
    file_path folder; /* This is the temporary folder, or "" if it could not be made. */
    int folder_error; /* This error number says why it could not. */
    sandbox sandbox;
    const language *language;
    bool has_function; /* It defines LeetCode's function, so a driver calls it. */
    /* The sources lack the function that --expect needs, but name LeetCode's other function. A
     * failure then gets a hint. */
    bool has_only_other_function;
    mark build_failure; /* Unless this mark is blank, every size gets it. */
} submission;

/* Does in the grader what is needed only once for all submissions: it locates the toolchains, hides
 * the homework from the sandbox, and shares the free disk space among `jobs` submissions. */
void submissions_prepare(const char *const *paths, size_t count, size_t jobs, sandbox *box);

/* Copies the sources into the temporary folder, and builds them. Returns a blank mark if they are
 * ready to run, or else the mark that says why they are not. `details` is as for mark_run. */
mark submission_build(submission *work, const marking_rules *rules, FILE *details);

/* Runs the submission at size n, and returns its mark. */
mark submission_run(const submission *work, const marking_rules *rules, unsigned n, FILE *details);

#endif
