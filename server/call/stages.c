#include "call/stages.h"

#include "call/arguments.h"

/* The calling thread serves other connections too, so it takes only this much time and input. */
#define MAX_INLINE_TIME (200 * MICROSECOND)
enum { LIGHT_INPUT_BYTES = 8192 };

static bool read_arguments(call *c)
{
    const bool are_valid =
        (!c->read_body_arguments || c->read_body_arguments(c)) && arguments_complete(c);
    c->stage = CALL_STARTING;
    return are_valid;
}

/* This is the step of a call's job. The first one also does the stages that are still undone. */
static bool step(job *self, nq_workspace *workspace)
{
    call *c = (call *)self;
    if (self->bulky) /* The mark holds for one step, unless the route sets it again. */
        self->bulky = false;
    if (c->stage == CALL_READING && !read_arguments(c))
        return false;
    if (c->stage == CALL_STARTING) {
        c->stage = CALL_SEARCHING;
        c->route->start(c);
        if (c->reply.status)
            return false;
    }
    return c->route->step(c, workspace);
}

bool stages_begin(call *c, nq_workspace *workspace)
{
    c->job.step = step;
    c->job.bulky = call_has_bulky_input(c);
    c->arrival = clock_now();
    if (c->input_bytes > LIGHT_INPUT_BYTES)
        return true;
    if (!read_arguments(c))
        return false;
    c->runs_inline = c->args[0].value <= c->route->max_inline_n;
    while (c->runs_inline) {
        if (!step(&c->job, workspace)) {
            stages_conclude(c, STOP_FINISHED);
            return false;
        }
        if (clock_now() >= c->arrival + MAX_INLINE_TIME)
            c->runs_inline = false;
    }
    return true;
}

void stages_conclude(call *c, stop_reason why)
{
    if (c->reply.status || why == STOP_CANCELLED)
        return;
    if (c->stage != CALL_SEARCHING)
        call_give_up(c, why, "raise timeout_ms");
    else
        c->route->finish(c, why);
    /* A route answers a shutdown as it would a timeout, but the log should tell the two apart. */
    if (why == STOP_DRAINING && c->reply.ended == ENDED_TIMEOUT)
        c->reply.ended = ENDED_DRAINING;
}
