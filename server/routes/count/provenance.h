/* Who counted a part, and for how long: its `made_by`. */
#ifndef ROUTES_COUNT_PROVENANCE_H
#define ROUTES_COUNT_PROVENANCE_H

#include "call/json.h"
#include "runtime/clock.h"

enum { BY_VERSION, BY_KERNEL, BY_GPU, BY_PROCESSOR, MAKER_NAMES, MAKER_NAME_SIZE = 128 };

/* A name is empty if it has no part in the work, and a list if several had. */
typedef struct {
    char names[MAKER_NAMES][MAKER_NAME_SIZE];
    nanos time; /* Of all workers together. It is written in whole milliseconds. */
} maker;

void maker_add(maker *sum, const maker *more);

/* Adds nothing for a maker without a version. */
void maker_to_json(json_builder *b, const maker *m);
maker maker_from_json(const cJSON *root);

#endif
