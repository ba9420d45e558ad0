/* Counts requests, and prints the metrics for Prometheus. Any thread may call these functions. */
#ifndef HTTP_METRICS_H
#define HTTP_METRICS_H

#include "http/paths.h"

typedef struct metrics metrics;

/* Returns counters that the caller frees, or NULL when out of memory. */
metrics *metrics_new(void);

/* Counts a request that has ended. `e` is NULL for an unknown path. */
void metrics_record(metrics *m, const endpoint *e, const reply *answer, nanos duration);

/* Returns the body of /metrics, which the caller frees, or NULL when out of memory. */
char *metrics_print(const service *s);

#endif
