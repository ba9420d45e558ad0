/* What the command line needs to know of /solve, so that it can print boards while the search is
 * still running. */
#ifndef ROUTES_SOLVE_H
#define ROUTES_SOLVE_H

#include "call/call.h"

/* These are the indexes of the route's parameters. */
enum {
    SOLVE_N,
    SOLVE_LIMIT,
    SOLVE_TIMEOUT,
    SOLVE_CURSOR,
    SOLVE_QUEENS,
    SOLVE_BLOCKED,
    SOLVE_UNIQUE,
    SOLVE_FORMAT,
    SOLVE_OFFSET,
    SOLVE_PARAMS
};

/* The state of one call of /solve. */
typedef struct {
    nq_problem problem;
    nq_list *list;
    nq_status status; /* What the last step of the list returned. */

    nq_page page;   /* This holds the boards found so far, as a column for each row. */
    size_t cap;     /* The page takes at most this many boards. */
    bool wants_all; /* The client asked for every board, so a part of them is an error. */

    bool needs_etag; /* A command has no ETag, and hashing would take a tenth of its time. */
    uint64_t digest; /* This is a hash of the page, from which the ETag is made. */

    char cursor_before_page[NQ_CURSOR_SIZE], cursor_after_page[NQ_CURSOR_SIZE];
} solve_search;

/* Returns a writer for the boards on the call's page, in the format that was asked for. */
board_writer solve_boards(const call *c);

#endif
