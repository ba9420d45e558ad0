/* Runs the core's searches to their end. Any error aborts. */
#ifndef SEARCHES_H
#define SEARCHES_H

#include "support/oracle.h"

/* Returns a workspace that lasts as long as the process, or NULL past the last kernel. */
nq_workspace *workspace_at(size_t kernel_index);

/* Returns up to `limit` boards, from the cursor on if it is not NULL. */
boards list_boards(const nq_problem *problem, bool unique, const char *cursor, size_t limit,
                   nq_workspace *workspace);
/* Counts by NQ_COUNT_HALVES. */
nq_count_result count_boards(const nq_problem *problem, nq_shard shard, const char *cursor,
                             nq_workspace *workspace);

nq_count *start_count(const nq_problem *problem, nq_count_method method, nq_shard part,
                      const char *cursor);
/* Steps the count to its end, frees it, and returns its result. */
nq_count_result finish_count(nq_count *count, nq_workspace *workspace);

/* Runs one span of a count. Its boards are NQ_REFUSED if the count refuses the span. */
nq_wide_tally run_span(const nq_count *count, nq_workspace *workspace, nq_span span);

/* These make options with the given members, as in COUNT_OPTIONS(.takers = 2). */
#define LIST_OPTIONS(...) (&(nq_list_options){.size = sizeof(nq_list_options), __VA_ARGS__})
#define COUNT_OPTIONS(...) (&(nq_count_options){.size = sizeof(nq_count_options), __VA_ARGS__})
#define HEATMAP_OPTIONS(...)                                                                       \
    (&(nq_heatmap_options){.size = sizeof(nq_heatmap_options), __VA_ARGS__})
#define FROM_THE_START LIST_OPTIONS(.cursor = NULL)

#define WHOLE ((nq_shard){0, 1})

#endif
