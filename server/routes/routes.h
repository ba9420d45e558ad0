/* All the routes. Each is defined in the file that its name starts with, and http/paths.c gives it
 * its URL. */
#ifndef ROUTES_ROUTES_H
#define ROUTES_ROUTES_H

#include "call/call.h"

extern const route solve_route, solve_page_route, count_route, random_route, validate_route,
    grade_route, trace_route, heatmap_route, puzzle_route;

#endif
