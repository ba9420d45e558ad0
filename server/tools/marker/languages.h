/* Says which languages there are, and where their tools are installed.
 *
 * Each language has a shell script in drivers/, whose first argument is one of four steps:
 *
 *     locate         runs once per grader, outside the sandbox, and never sees a submission. It
 *                    prints variables for the other steps, as NAME=value, and the absolute paths
 *                    that they must read. It prints TOOL=path only if the language is installed.
 *     build FILE...  runs once for a submission. Its last line on descriptor 3 is its answer:
 *                        function ENTRY   means that ENTRY has LeetCode's function
 *                        program ENTRY    means that ENTRY is to be run as a program
 *                        error            means that standard error says why it does not build
 *                        unclear WHY      means that it is unclear which file to run
 *                        missing WHAT     means that it needs something that is not installed
 *     call N         has the driver call the function at one size
 *     run N          runs the program at one size
 *
 * The last three steps run in the sandbox, in an empty folder, and have these variables too:
 *
 *     $SOURCES   is the folder with the copy of the submission, which has each FILE.
 *     $DRIVERS   is the folder with the files of drivers/.
 *     $BUILD     is the folder for what the build makes.
 *     $FUNCTION  is the name of LeetCode's function: solveNQueens or totalNQueens.
 *     $ENTRY     is what the build answered. For C and C++, the build is told it: see c_plan.h.
 *     $MACROS    tells the C or C++ driver how to call the function: see signature.h. */
#ifndef TOOLS_MARKER_LANGUAGES_H
#define TOOLS_MARKER_LANGUAGES_H

#include "tools/marker/string_list.h"

typedef struct {
    const char *name;
    const char *tool; /* This is the compiler or interpreter. The script gets its name as $0. */
    const char *const *extensions; /* The list ends with NULL. */
    const char *script;            /* This is the script's name in drivers/. */
    bool is_native;                /* It is C or C++, and builds the file $BUILD/program. */
    bool is_cpp;
    /* The build of a language that is not compiled runs the submission's code, to try its
     * function. */
    bool is_compiled;
} language;

/* A toolchain is what the step "locate" found. */
typedef struct {
    bool was_located, is_installed;
    string_list variables, paths;
} toolchain;

/* A driver is a small program in the submission's language. It calls LeetCode's function, and
 * writes the result as JSON to descriptor 3, where it cannot mix with what the function prints.
 * This struct holds a driver, a script, or another file of drivers/. */
typedef struct {
    const char *name;
    slice text;
} driver;

/* embed.cmake makes this table from the files in drivers/. */
extern const driver drivers[];
extern const size_t driver_count;

/* Returns the language of the path's extension, or NULL if there is none. */
const language *language_of(const char *path);

/* Returns the command line for a step of the language's script, to which arguments can be added. */
string_list language_command(const language *lang, const char *step);

/* Returns the language's toolchain. The first call locates it, and says on standard error if it is
 * not installed. The grader makes that call, and its supervisors inherit the result. */
const toolchain *language_toolchain(const language *lang);

#endif
