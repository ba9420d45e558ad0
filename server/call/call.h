/* One use of a route: its arguments, its memory and its reply. It knows no socket and no terminal.
 * One thread owns it at a time: its caller's, or while it is in the pool, the workers. */
#ifndef CALL_CALL_H
#define CALL_CALL_H

#include "call/param.h"
#include "call/reply.h"
#include "runtime/budget.h"
#include "runtime/pool.h"

enum {
    MAX_PARAMS = 12,
    MAX_TIMEOUT_MS = 30000,
    MAX_BOARDS = 1000000,
    MAX_ANSWER_BYTES = 256 * MEBIBYTE
};

typedef struct call call;

typedef struct {
    const char *path;
    const char *summary, *example; /* For its command: a sentence, and arguments. */
    const param *params;           /* The first is n. */
    size_t param_count;
    /* Up to this n, work starts on the caller's thread: a step is sure to be brief. A route that
     * learns n later clears call->light if it is larger. */
    unsigned light_n;

    /* Either answers, or sets call->state for the functions below. */
    void (*start)(call *c, nq_workspace *workspace);
    /* Returns false when done. May answer with an error. */
    bool (*step)(call *c, nq_workspace *workspace);
    /* Answers with what there is. Called after at least one step. */
    void (*finish)(call *c, stop_reason why);
    /* Frees what call_alloc did not give. May be NULL. */
    void (*release)(void *state);
} route;

typedef struct {
    uint64_t max_boards, max_timeout_ms;
    uint64_t workers; /* The most threads that may step a call at once. */
    uint64_t gpus;    /* Beside those. */
    bool is_patient;  /* Without a timeout_ms, a call has no deadline. */
} call_limits;

struct call {
    job job; /* First, so that a job is its call. */
    const call_limits *limits;
    const route *route;
    nanos arrival;
    argument args[MAX_PARAMS];

    /* For arguments that are slow to take in: accepts them as the call's first step. May be NULL.
     */
    bool (*gather)(call *c);
    size_t input_bytes; /* What `gather` has to read. */

    /* If set, a list gives its boards here as it finds them, and by default has no limit. */
    void (*stream)(call *c, board_writer boards);

    enum { CALL_READING, CALL_STARTING, CALL_SEARCHING } stage;
    bool wants_text; /* For people, in place of JSON. */
    bool light;      /* It may still run on the caller's thread. */
    void *state;
    /* From which a refused or shed search goes on: the one that it was given, or a later one. */
    const char *cursor;
    uint64_t to_skip; /* Of an offset, from there. */
    account memory;
    struct call_block *blocks;
    reply reply;
};

/* `r` may be NULL for a call that only carries a reply. */
void call_init(call *c, const call_limits *limits, budget *memory, const route *r);
void call_release(call *c);

/* For routes. On failure, each answers with an error, and returns false or NULL. */
bool call_draw(call *c, size_t bytes);
void *call_alloc(call *c, size_t bytes);    /* Zeroed, budgeted, and freed with the call. */
const char *call_copy(call *c, slice text); /* The same, for text; it ends in a NUL. */
bool call_check(call *c, nq_error error);

/* The two ways to write a route's result. */
typedef struct {
    void (*json)(json_builder *b, const void *result);
    void (*text)(FILE *out, const void *result);
} writers;

/* Answers with the result, as JSON unless the call wants text. That draws on the budget. */
void call_answer(call *c, const void *result, writers w, bool cacheable);

/* Whether taking in all of the arguments at once is too long for a worker's slice. */
bool call_is_bulky(const call *c);

/* Answers a call that was stopped with nothing to show. */
void call_give_up(call *c, stop_reason why, const char *advice);

#endif
