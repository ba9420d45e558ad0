/* The input is the text of a checkpoint. Whatever parses must start a count, or be a bad cursor. */
#include "tools/count/checkpoint.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = calloc(size + 1, 1);
    memcpy(text, data, size);
    checkpoint saved;
    if (!checkpoint_parse((slice){text, size}, &saved)) {
        nq_count *count = NULL;
        nq_error error = nq_count_start(
            &(nq_problem){.n = saved.n},
            COUNT_OPTIONS(.method = NQ_COUNT_HALVES, .part = saved.part, .cursor = saved.cursor),
            &count);
        assert(error == NQ_OK || error == NQ_BAD_CURSOR);
        nq_count_free(count);
    }
    free(text);
    return 0;
}
