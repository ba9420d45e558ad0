/* A "call" is one use of a route, by an HTTP request or by a command. It holds the arguments, the
 * memory that the route takes, and the reply. It knows nothing of sockets or terminals.
 *
 * A call belongs to the thread that made it, except while it is in the pool. There the workers step
 * it, under its job's lock. */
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

/* A route is a table of parameters and four functions. call/stages.c calls them in this order. */
typedef struct {
    const char *path;
    const char *summary, *example; /* The route's command shows these in its help. */
    const param *params;           /* The first parameter is always n. */
    size_t param_count;
    /* Up to this n every step is brief, so the work begins "inline", on the caller's thread, and
     * goes to the pool only if it lasts. A route that learns of a larger n later clears
     * call->runs_inline. */
    unsigned max_inline_n;

    /* Either answers at once, or sets call->state for the functions below. */
    void (*start)(call *c);
    /* Does a little of the work, and returns whether more remains. It may answer with an error. */
    bool (*step)(call *c, nq_workspace *workspace);
    /* Answers with what the steps have found. At least one step has been taken by then. */
    void (*finish)(call *c, stop_reason why);
    /* Frees whatever the state holds that did not come from call_alloc. It may be NULL. */
    void (*release)(void *state);
} route;

typedef struct {
    uint64_t max_boards, max_timeout_ms;
    uint64_t workers;            /* At most this many CPU threads step a call at once. */
    uint64_t gpus;               /* Each GPU has a further thread. */
    bool has_no_default_timeout; /* If this is set, a call without timeout_ms has no deadline. */
} call_limits;

struct call {
    job job; /* This comes first, so that a pointer to the job is a pointer to the call. */
    const call_limits *limits;
    const route *route;
    nanos arrival;
    argument args[MAX_PARAMS]; /* They are in the order of the route's parameters. */

    /* Reads further arguments from the request's body, as the call's first step. It may be NULL. */
    bool (*read_body_arguments)(call *c);
    size_t input_bytes; /* This is the size of that body. */

    enum { CALL_READING, CALL_STARTING, CALL_SEARCHING } stage;
    bool wants_text;  /* The answer is to be text for people, and not JSON. */
    bool runs_inline; /* The call may still run on the caller's thread. */
    void *state;      /* This belongs to the route. */
    /* If the call ends in a 503 or a timeout, the client can go on from this cursor. It is the
     * cursor that the client sent, until the route has a later one. */
    const char *cursor;
    uint64_t to_skip; /* This many boards of the offset are still to be skipped from the cursor. */
    account memory;
    struct call_block *blocks; /* This list holds all that call_alloc has given. */
    reply reply;
};

/* `r` may be NULL for a call that only carries a reply, such as one for a file of the page. */
void call_init(call *c, const call_limits *limits, budget *memory, const route *r);
void call_release(call *c);

/* If one of the next four fails, it answers the call with an error, and returns false or NULL. */

/* Reserves memory in the budget, until the call is released. Call it before you allocate. */
bool call_reserve(call *c, size_t bytes);
/* Reserves and allocates zeroed memory, which is freed with the call. */
void *call_alloc(call *c, size_t bytes);
/* Copies text into such memory, and ends it with a NUL. */
const char *call_copy(call *c, slice text);
/* Returns true if the core reported no error. */
bool call_check(call *c, nq_error error);

/* These are the two ways to write a route's result. */
typedef struct {
    void (*json)(json_builder *b, const void *result);
    void (*text)(FILE *out, const void *result);
} printers;

/* Answers with the result, as JSON unless the call wants text. The answer's memory is reserved. */
void call_answer(call *c, const void *result, printers w, bool cacheable);

/* Returns whether reading the call's input in one go would keep a worker from other jobs for
 * longer than its time slice. */
bool call_has_bulky_input(const call *c);

/* Answers with an error, for a call that was stopped before it had anything to show. `advice` tells
 * the client what to do after a timeout. */
void call_give_up(call *c, stop_reason why, const char *advice);

#endif
