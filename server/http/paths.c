/* Says what the service has at each path, and answers where that is not a route. */
#include "http/paths.h"

#include <string.h>

#include "http/metrics.h"
#include "routes/routes.h"

static const endpoint endpoints[] = {
    {"/solve", .route = &solve_route},
    {"/solve/columns", .route = &solve_route, .format = "columns"},
    {"/solve/page", .route = &solve_page_route},
    {"/count", .route = &count_route},
    {"/random", .route = &random_route},
    {"/random/columns", .route = &random_route, .format = "columns"},
    {"/heatmap", .route = &heatmap_route},
    {"/puzzle", .route = &puzzle_route},
    {"/validate", .route = &validate_route},
    {"/grade", .route = &grade_route},
    {"/trace", .route = &trace_route},
    {"/healthz", .kind = PROBES_HEALTH},
    {"/readyz", .kind = PROBES_READINESS},
    {"/metrics", .kind = SERVES_METRICS},
};

const endpoint *endpoint_at(size_t index)
{
    if (index < COUNT_OF(endpoints))
        return &endpoints[index];
    index -= COUNT_OF(endpoints);
    return index < file_endpoint_count ? &file_endpoints[index] : NULL;
}

const endpoint *endpoint_find(const char *path)
{
    size_t i = 0;
    while (endpoint_at(i) && strcmp(endpoint_at(i)->path, path) != 0)
        i++;
    return endpoint_at(i);
}

void endpoint_answer(const endpoint *e, const service *s, call *c)
{
    reply *r = &c->reply;
    if (e->kind == SERVES_FILE) {
        reply_header(r, "Content-Security-Policy",
                     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
                     "connect-src 'self'; base-uri 'none'; form-action 'none'; "
                     "frame-ancestors 'self'");
        reply_text(r, e->content_type, e->file, true);
    } else if (e->kind == SERVES_METRICS) {
        reply_owned(r, "text/plain; version=0.0.4; charset=utf-8", metrics_print(s), false);
    } else if (e->kind == PROBES_READINESS && s->draining) {
        call_give_up(c, STOP_DRAINING, NULL);
    } else {
        reply_text(r, "application/json", slice_of("{\"status\":\"ok\"}\n"), false);
    }
}

void endpoint_not_found(reply *r, const char *path)
{
    char known[256] = "";
    for (size_t i = 0; i < COUNT_OF(endpoints); i++)
        append(known, sizeof known, "%s, ", endpoints[i].path);
    reply_error(r, NOT_FOUND, NULL, "\"%s\" is not a route; use %s/openapi.yaml or /",
                excerpt_of(slice_of(path)).text, known);
}
