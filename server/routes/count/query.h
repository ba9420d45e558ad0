/* What /count and nqueens-count share: which count is meant, and what it came to. */
#ifndef ROUTES_COUNT_QUERY_H
#define ROUTES_COUNT_QUERY_H

#include "call/param.h"
#include "routes/count/result.h"

/* A task by colours cannot pause. Up to here, one takes some tens of milliseconds at most. */
enum { MAX_SERVED_COLOURS_N = 22 };

enum {
    COUNT_N,
    COUNT_QUEENS,
    COUNT_BLOCKED,
    COUNT_TIMEOUT,
    COUNT_CURSOR,
    COUNT_SHARD,
    COUNT_METHOD,
    COUNT_PART,
    COUNT_PARAMS
};
extern const param count_params[COUNT_PARAMS];

typedef struct {
    nq_problem problem;
    nq_count_options options;
    bool is_served; /* It has deadlines to keep. */
    bool has_gpu;   /* Which keeps them however large a task is. */
    division divided;
    bool names_method;
} count_query;

typedef struct {
    const char *parameter; /* NULL if there is no objection. */
    phrase why;
} objection;

bool count_query_is_of_empty_board(const count_query *query);
bool count_query_suits_gpus(const count_query *query); /* Once its method is chosen. */

/* Sets all but the problem, `is_served` and `has_gpu`, which it needs. */
objection count_query_choose(count_query *query, const argument *args);

/* Also refuses a cursor of a method that the query may not use. */
nq_error count_query_start(const count_query *query, nq_count **count);

count_result count_query_result(const count_query *query, const nq_count *count,
                                char cursor[NQ_CURSOR_SIZE]);

#endif
