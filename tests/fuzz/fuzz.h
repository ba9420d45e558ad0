#ifndef FUZZ_H
#define FUZZ_H

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "support/searches.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
