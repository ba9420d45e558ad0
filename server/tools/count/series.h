/* The parts that one run counts, as one job. Workers share a part's spans, and begin the next part
 * when none is left. A whole count is a series of one. All functions need the job's lock. */
#ifndef TOOLS_COUNT_SERIES_H
#define TOOLS_COUNT_SERIES_H

#include "routes/count/query.h"
#include "runtime/job.h"

typedef struct {
    count_query query;
    nq_count *count;
    maker made_by;
    double progress;
    bool is_held; /* A worker is stepping its search. */
} open_part;

typedef struct {
    job job; /* First, so that a job is its series. */
    count_query query;
    const nq_shard *parts;
    size_t part_count, begun, ended;
    open_part **open;
    size_t open_count;
    maker worker; /* A thread of this process. */

    count_result *results; /* Of the parts that have ended, until someone takes them. */
    size_t result_count, result_room;
    count_result latest;
    char cursor[NQ_CURSOR_SIZE];
} series;

/* Begins the next part, from the query's cursor if it has one, and after the work of `earlier`. */
nq_error series_begin_part(series *s, const maker *earlier);

/* Of a series of one, ended or not. */
count_result series_result(series *s);

maker maker_with(maker thread, const nq_workspace *workspace); /* Which may have a GPU. */

/* Returns NULL if there is no span just now. */
open_part *series_take(series *s, uint64_t work, nq_span *span);

/* With no tally, the span is handed out again. */
void series_settle(series *s, nq_shard part, nq_span span, const nq_wide_tally *tally,
                   const maker *by);

bool series_step(job *self, nq_workspace *workspace);
double series_progress(const series *s);
void series_free(series *s);

#endif
