/* Finds LeetCode's function, solveNQueens or totalNQueens, in a C or C++ source. The other
 * languages' drivers look for it as they run, but a C or C++ driver must be told how to call it
 * before it is compiled. */
#ifndef TOOLS_MARKER_SIGNATURE_H
#define TOOLS_MARKER_SIGNATURE_H

#include "text/message.h"

/* Returns the compiler flags that the driver needs, such as
 * "-DOWNER=::Solution -DFUNCTION=solveNQueens", or "" if the source defines no such function. */
sentence signature_find(slice source, const char *function, bool is_cpp);

/* Returns whether the source defines main. */
bool signature_has_main(slice source);

/* Returns whether the source has an #include line for a file of that name, in any folder. */
bool signature_includes(slice source, const char *name);

#endif
