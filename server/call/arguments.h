/* Fills in a call's arguments, and checks each against its row of the route's table of parameters.
 * A function here that returns false has answered the call with an error. */
#ifndef CALL_ARGUMENTS_H
#define CALL_ARGUMENTS_H

#include "call/call.h"

/* Returns the row with its range filled in, if it is a limit or a timeout. Those two ranges depend
 * on the server's settings. */
param arguments_bounded(param p, const call_limits *limits);

/* Takes one name and value from a URL or a body. The value must outlive the call. */
bool arguments_accept(call *c, slice name, slice value);

/* Takes the arguments that a command line has already read by the same table. */
bool arguments_from_flags(call *c, const argument *args);

/* Returns whether the request has that parameter, even with an empty value. `name` may be NULL. */
bool arguments_mention(const call *c, const char *name);

/* Refuses a missing parameter that is required, fills in the defaults, and sets the deadline. */
bool arguments_complete(call *c);

/* Checks that all the squares of a parameter lie on a board of size n. */
bool arguments_check_squares(call *c, size_t param_index, unsigned n);
/* Makes a problem of n and of the squares of the parameters at the indexes `queens` and `blocked`.
 */
bool arguments_problem(call *c, size_t queens, size_t blocked, nq_problem *problem);
/* Gives the seed that the request has, or else a random one. */
bool arguments_seed(call *c, size_t param_index, uint64_t *seed);

#endif
