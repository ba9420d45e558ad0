/* A whole call without its socket. The first byte picks the route, and the rest is the body. */
#include <locale.h>

#include "call/stages.h"
#include "fuzz/fuzz.h"
#include "http/body.h"
#include "routes/routes.h"

static upload body;

static bool read_body(call *c)
{
    return body_read_arguments(c, &body);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const call_limits limits = {
        .max_boards = 50, .max_timeout_ms = MAX_TIMEOUT_MS, .workers = 1};
    static const route *const routes[] = {&solve_route,    &count_route,  &random_route,
                                          &validate_route, &grade_route,  &trace_route,
                                          &heatmap_route,  &puzzle_route, &solve_page_route};
    static budget memory = {.total = 8 << 20};
    if (size == 0)
        return 0;
    (void)setlocale(LC_CTYPE, "C.UTF-8"); /* mbstowcs then checks that an answer is UTF-8. */
    call c;
    call_init(&c, &limits, &memory, routes[data[0] % COUNT_OF(routes)]);
    c.read_body_arguments = read_body;
    if (body_append(&c, &body, (slice){(const char *)data + 1, size - 1}) &&
        stages_begin(&c, workspace_at(0)))
        stages_conclude(&c, job_run(&c.job, workspace_at(0), 0) ? STOP_TIMEOUT : STOP_FINISHED);

    assert(c.reply.status >= 200 && c.reply.status < 500);
    if (c.reply.owned_body && strstr(c.reply.content_type, "json")) {
        cJSON *answer = cJSON_Parse(c.reply.owned_body);
        assert(answer && mbstowcs(NULL, c.reply.owned_body, 0) != (size_t)-1);
        cJSON_Delete(answer);
    }
    body_drop(&c, &body);
    call_release(&c);
    assert(memory.used == 0);
    return 0;
}
