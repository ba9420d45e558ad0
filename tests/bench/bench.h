/* The benchmark's sections, and how they measure. Each checks every answer that it times. */
#ifndef BENCH_H
#define BENCH_H

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "support/client.h"
#include "support/searches.h"

void bench_count(void), bench_totals(void), bench_scaling(void), bench_overhead(void),
    bench_list(void), bench_shell(void);
void bench_colours(void), bench_large(void);
void bench_wide(void), bench_random(void), bench_completion(void), bench_hard(void),
    bench_tight(void), bench_questions(void);
void bench_service(void), bench_grade(void), bench_crowd(void), bench_memory(void),
    bench_soak(void), bench_sharing(void), bench_bodies(void), bench_release(void), bench_gpu(void);
void bench_gzip(void);
void bench_peers(char **commands); /* Ends with NULL. */

typedef struct contender contender;
struct contender {
    const char *name;
    void (*run)(const contender *self);
    unsigned n;
    const void *with;
};

/* Runs the contenders in turn, round after round, and prints each one's median, its range, and the
 * median of its ratios to the first contender within a round. */
void race(const char *title, const contender *contenders, size_t count, size_t rounds);

double seconds_now(void);
double quantile(double *values, size_t count, double share); /* Sorts them. */

/* Ends the benchmark: a wrong answer has no speed. */
#define require(holds) ((holds) ? (void)0 : fail_at(__FILE__, __LINE__, #holds))
_Noreturn void fail_at(const char *file, int line, const char *what);

double process_megabytes(const process *p, const char *field); /* "VmRSS" or "VmHWM". */

/* These two ask with a POST, which the server always computes, while a repeated GET comes from its
 * cache. `coding` is the value of Accept-Encoding. ask_uncached also reads the plain answer. */
void send_uncached(client *c, const char *target, const char *coding);
int ask_uncached(client *c, const char *target);
/* Reads the body of the answer whose head has been received, without copying it. */
void discard_body(client *c);

/* One of many clients, on a thread of its own. */
typedef struct {
    pthread_t thread;
    int port;
    unsigned index;
    double until, latest;
    const void *with;
    size_t answered, refused;
} visitor;

visitor *start_visitors(const server *s, size_t count, double seconds, void *(*visit)(void *),
                        const void *with);
visitor join_visitors(visitor *all, size_t count); /* Their sums, and the latest `latest`. */

/* Fills `body` with `start` and then `piece`, as often as `length` allows. Returns the length. */
size_t repeat(char *body, const char *start, const char *piece, size_t length);

#endif
