/* The first byte picks the size and the notation, and the rest is pasted text. */
#include "fuzz/fuzz.h"

static bool succeeds(nq_reading *reading, const nq_input *input)
{
    nq_error error;
    while (nq_reading_step(reading, 500, &error) == NQ_PAUSED)
        continue;
    nq_reading_free(reading);
    assert(!error || ((error == NQ_UNREADABLE || error == NQ_AMBIGUOUS) && *input->message));
    return !error;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static nq_position position;
    static nq_grade grade;
    if (size == 0)
        return 0;
    const nq_input given = {(const char *)data + 1, size - 1, data[0] / 8 % 7, .n = data[0] % 8};
    nq_input input = given;
    nq_reading *reading;
    if (!nq_read_position(&input, &position, &reading) && succeeds(reading, &input))
        for (size_t i = 0; i < position.count; i++)
            assert(position.queens[i].row < input.n && position.queens[i].col < input.n);

    input = given;
    if (!nq_read_and_grade(&input, false, workspace_at(0), &grade, &reading) &&
        succeeds(reading, &input)) {
        assert(grade.given == grade.valid + grade.invalid + grade.duplicates);
        assert(grade.valid + grade.missing == published_total[input.n]);
        assert(!grade.invalid || *grade.invalid_examples[0].reason);
    }
    return 0;
}
