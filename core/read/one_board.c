/* Reads an input that must hold exactly one board. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "read/reader.h"

struct nq_reading {
    reader *rd;
    reading_report report;
    size_t boards, fault_line;
    char fault[NQ_MESSAGE_SIZE / 2];
    unsigned n;
    size_t count, capacity;
    nq_queen queens[];
};

static void keep_first(void *context, const written_board *board)
{
    nq_reading *s = context;
    written_board whole = *board;
    whole.rows = larger(s->report.refused.input->n, board->rows); /* Missing rows are empty. */
    if (s->boards++ == 0 && !nqi_describe_flaw(&whole, board->n, s->fault, sizeof s->fault)) {
        s->n = board->n;
        s->count = smaller(board->count, s->capacity);
        memcpy(s->queens, board->queens, s->count * sizeof *board->queens);
    } else if (!s->fault_line) {
        s->fault_line = board->line;
        if (s->boards > 1)
            (void)snprintf(s->fault, sizeof s->fault, "a second board starts here; give one board");
    }
}

static nq_error conclude(nq_reading *s)
{
    refusal *r = &s->report.refused;
    nq_input *input = r->input;
    const reading_report *report = &s->report;
    bool pairs = input->notation >= NQ_NOTATION_SQUARES && input->notation <= NQ_NOTATION_ALGEBRAIC;
    if (report->cut_line && (s->fault_line || s->count < s->n || !s->boards) &&
        input->notation >= NQ_NOTATION_COLUMNS)
        return nqi_refuse_line(r, NQ_UNREADABLE, report->cut_line, CUT_SHORT);
    if (pairs && !input->n)
        return nqi_refuse(r, NQ_UNREADABLE, 0, "squares do not show the board's size; give n");
    if (s->fault_line)
        return nqi_refuse(r, NQ_UNREADABLE, s->fault_line, "line %zu: %s", s->fault_line, s->fault);
    if (!s->boards && (report->first_line || !input->n))
        return nqi_refuse_line(r, NQ_UNREADABLE, report->first_line, nqi_no_board_cause(input));
    if (report->nested_pair && s->n != 2)
        return nqi_refuse(r, NQ_AMBIGUOUS, 0,
                          "the nested pair could be one square, or the columns of two rows; set "
                          "notation to squares or to columns");
    input->n = input->n ? input->n : s->n;
    input->notation = input->notation ? input->notation : NQ_NOTATION_COLUMNS;
    return NQ_OK;
}

nq_error nq_read_board(nq_input *input, nq_reading **reading)
{
    if (!input || !reading)
        return NQ_BAD_ARGUMENT;
    const size_t capacity = nqi_most_queens(input);
    nq_reading *s = malloc(sizeof *s + capacity * sizeof *s->queens);
    if (!s)
        return NQ_NO_MEMORY;
    *s = (nq_reading){.report.refused.input = input, .capacity = capacity};
    nq_error error =
        nqi_reader_new(&s->report, (board_consumer){true, keep_first, .context = s}, &s->rd);
    if (error)
        free(s);
    else
        *reading = s;
    return error;
}

nq_status nq_reading_step(nq_reading *reading, uint64_t work, nq_error *error)
{
    if (!reading || !error)
        return NQ_MISUSED;
    const nq_status status = nqi_reader_step(reading->rd, work, error);
    if (status == NQ_DONE && !*error)
        *error = conclude(reading);
    return status;
}

nq_queen *nq_reading_queens(nq_reading *reading, size_t *count)
{
    if (!reading || !count)
        return NULL;
    *count = reading->count;
    return reading->queens;
}

const nq_skipped *nq_reading_skipped(const nq_reading *reading)
{
    return reading ? &reading->report.skipped : NULL;
}

size_t nq_reading_refused_line(const nq_reading *reading)
{
    return reading ? reading->report.refused.line : 0;
}

void nq_reading_free(nq_reading *reading)
{
    if (reading)
        free(reading->rd);
    free(reading);
}

size_t nq_reading_memory(const nq_input *input)
{
    return sizeof(nq_reading) + nqi_most_queens(input) * sizeof(nq_queen) + nqi_reader_bytes(input);
}
