/* Finds LeetCode's function in C or C++, which cannot be asked for it once they are compiled. */
#ifndef TOOLS_MARKER_SIGNATURE_H
#define TOOLS_MARKER_SIGNATURE_H

#include "text/message.h"

/* The macros that the language's driver needs, or nothing if the source has no such function. */
sentence signature_find(slice source, const char *function, bool is_cpp);

#endif
