/* Turns the parameters of a count into a count of the library, and that count into a result. The
 * route /count and the command nqueens-count share this. */
#ifndef ROUTES_COUNT_QUERY_H
#define ROUTES_COUNT_QUERY_H

#include "call/param.h"
#include "routes/count/result.h"

/* A task by colours cannot pause. Up to this n a task takes some tens of milliseconds at most, so
 * the service's CPUs can still keep their deadlines. */
enum { MAX_SERVED_COLOURS_N = 22 };

enum {
    COUNT_N,
    COUNT_QUEENS,
    COUNT_BLOCKED,
    COUNT_TIMEOUT,
    COUNT_CURSOR,
    COUNT_METHOD,
    COUNT_PART,
    COUNT_PARAMS
};
extern const param count_params[COUNT_PARAMS];

/* A query says which count is wanted. */
typedef struct {
    nq_problem problem;
    bool is_served; /* The service does the count, and so has deadlines to keep. */
    bool has_gpu;   /* The service has a GPU, which keeps a deadline however large a task is. */

    /* count_query_choose sets these. */
    nq_count_options options;
    bool is_part;
    bool shows_method;
} count_query;

typedef struct {
    /* This names the parameter at fault. It is NULL if the query is valid. */
    const char *parameter;
    phrase why;
} query_error;

bool count_query_is_of_empty_board(const count_query *query);

/* Completes a query from the arguments, and checks that they go together. */
query_error count_query_choose(count_query *query, const argument *args);

/* Starts the count by a method that the query may use. Returns NQ_BAD_CURSOR if the query's cursor
 * is damaged, or was made by a method that the query may not use. */
nq_error count_query_start(const count_query *query, nq_count **count);

/* Returns what the count has come to so far. */
count_result count_query_result(const count_query *query, const nq_count *count);

#endif
