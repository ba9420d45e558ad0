/* Fills in a call's arguments by its route's table. What returns false has answered with an error.
 */
#ifndef CALL_ARGUMENTS_H
#define CALL_ARGUMENTS_H

#include "call/call.h"

/* A route's row, with the bounds that the limits set. */
param arguments_bounded(param p, const call_limits *limits);

/* Takes one name and value, from wherever they came. The value must outlive the call. */
bool arguments_accept(call *c, slice name, slice value);

/* Takes over the given ones of those that a command line has read by the same table. */
bool arguments_adopt(call *c, const argument *args);

/* Whether that parameter has been accepted, even if empty. `name` may be NULL. */
bool arguments_have(const call *c, const char *name);

/* Checks for missing parameters, and fills in defaults. */
bool arguments_complete(call *c);

bool arguments_check_squares(call *c, size_t param_index, unsigned n);
/* From n, the first parameter, and those at these indexes. */
bool arguments_problem(call *c, size_t queens, size_t blocked, nq_problem *problem);
bool arguments_seed(call *c, size_t param_index, uint64_t *seed); /* Makes one if none is given. */

#endif
