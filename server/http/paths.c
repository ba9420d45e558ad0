/* Says what the service has at each path. */
#include "http/paths.h"

#include <string.h>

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

void endpoint_not_found(reply *r, const char *path)
{
    char known[256] = "";
    for (size_t i = 0; i < COUNT_OF(endpoints); i++)
        append(known, sizeof known, "%s, ", endpoints[i].path);
    reply_error(r, NOT_FOUND, NULL, "\"%s\" is not a route; use %s/openapi.yaml or /",
                excerpt_of(slice_of(path)).text, known);
}
