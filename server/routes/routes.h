/* All the routes. Each is defined in the file of its name, and http/paths.c gives it its URL. */
#ifndef ROUTES_ROUTES_H
#define ROUTES_ROUTES_H

#include "call/call.h"

extern const route solve_route, count_route, random_route, validate_route, grade_route, trace_route,
    heatmap_route, puzzle_route;

#endif
