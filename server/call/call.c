#include "call/call.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum { BULKY_INPUT_BYTES = 32 << 10 }; /* cJSON parses this in a millisecond or two. */

struct call_block {
    struct call_block *next;
    alignas(max_align_t) unsigned char bytes[];
};

void call_init(call *c, const call_limits *limits, budget *memory, const route *r)
{
    *c = (call){.job = {JOB_DEFAULTS},
                .limits = limits,
                .route = r,
                .arrival = clock_now(),
                .memory.from = memory};
}

bool call_has_bulky_input(const call *c)
{
    return c->input_bytes > BULKY_INPUT_BYTES;
}

static bool ask_to_retry(call *c, error_kind kind, const char *cause)
{
    return reply_report(&c->reply, (error_report){kind, .cursor = c->cursor},
                        "the server%s; try again%s", cause,
                        c->cursor ? " with this cursor, which keeps the work so far" : "");
}

void call_give_up(call *c, stop_reason why, const char *advice)
{
    if (why == STOP_TIMEOUT)
        reply_report(&c->reply,
                     (error_report){TIMED_OUT, .cursor = c->cursor, .to_skip = c->to_skip},
                     "time ran out; %s", advice);
    else if (why == STOP_DRAINING)
        ask_to_retry(c, DRAINING, " is shutting down");
    else
        ask_to_retry(c, OVERLOADED, " is busy with other work");
}

static bool refuse_memory(call *c, size_t bytes)
{
    if (bytes <= account_max_reservable(&c->memory))
        return ask_to_retry(c, OVERLOADED, "'s memory is in use");
    /* The call needs more than it could have on an idle server, so trying again would not help. */
    const bool for_body = c->stage == CALL_READING;
    return reply_error(&c->reply, for_body ? BODY_TOO_LARGE : OVER_BUDGET, NULL,
                       "%s needs %.1f MiB, more than the server's memory budget of %zu MiB "
                       "(--memory-mb) lets one request have; ask for less",
                       for_body ? "reading this request" : "this answer",
                       (double)(c->memory.held + bytes) / MEBIBYTE,
                       c->memory.from->total / MEBIBYTE);
}

bool call_reserve(call *c, size_t bytes)
{
    return account_reserve(&c->memory, bytes) || refuse_memory(c, bytes);
}

static void answer_with_json(call *c, const void *result, printers w, bool cacheable)
{
    json_builder document = json_begin();
    document.payer = &c->memory;
    w.json(&document, result);
    reply_json(&c->reply, &document, cacheable);
    account_release(&c->memory, document.reserved);
    /* The budget ran out while the document was being built. */
    if (document.cost > document.reserved)
        refuse_memory(c, document.cost);
}

void call_answer(call *c, const void *result, printers w, bool cacheable)
{
    if (c->wants_text)
        reply_owned(&c->reply, "text/plain; charset=utf-8", print_to_string(w.text, result),
                    cacheable);
    else
        answer_with_json(c, result, w, cacheable);
    if (!c->reply.code)
        call_reserve(c, c->reply.body.length);
}

void *call_alloc(call *c, size_t bytes)
{
    if (!call_reserve(c, sizeof(struct call_block) + bytes))
        return NULL;
    struct call_block *block = calloc(1, sizeof *block + bytes);
    if (!block) {
        reply_out_of_memory(&c->reply);
        return NULL;
    }
    block->next = c->blocks;
    c->blocks = block;
    return block->bytes;
}

const char *call_copy(call *c, slice text)
{
    char *copy = call_alloc(c, text.length + 1);
    return copy ? memcpy(copy, text.start, text.length) : NULL;
}

bool call_check(call *c, nq_error error)
{
    if (error == NQ_BAD_CURSOR)
        return reply_error(
            &c->reply, INVALID_CURSOR, "cursor",
            "cursor is damaged, or comes from another search; send it unchanged, with "
            "the parameters of the request that gave it");
    if (error == NQ_NO_MEMORY)
        return reply_out_of_memory(&c->reply);
    return !error || reply_error(&c->reply, INTERNAL_ERROR, NULL, "the solver refused the request");
}

void call_release(call *c)
{
    if (c->state && c->route->release)
        c->route->release(c->state);
    while (c->blocks) {
        struct call_block *next = c->blocks->next;
        free(c->blocks);
        c->blocks = next;
    }
    reply_release(&c->reply);
    account_release(&c->memory, c->memory.held);
}
