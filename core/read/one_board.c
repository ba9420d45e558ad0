/* Reads an input that must hold exactly one board, which may be partial. reader.h finds the boards.
 * This file keeps the first one, and refuses a board of the wrong shape, or a second board. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "read/reader.h"

struct nq_reading {
    reader *rd;
    reading_report report;
    size_t boards, fault_line; /* `fault` says what is wrong on that line. 0 means no fault. */
    char fault[NQ_MESSAGE_SIZE / 2];
    unsigned n;
    size_t count;
    nq_queen queens[]; /* This has room for nqi_most_queens, as each board of the reader has. */
};

/* Keeps the first board. A flaw in it, or a second board, is recorded as the fault. */
static void keep_board(void *context, const written_board *board)
{
    nq_reading *reading = context;
    written_board whole = *board;
    /* Rows that were left out are empty, and no flaw. */
    whole.rows = larger(reading->report.refused.input->n, board->rows);
    if (reading->boards++ == 0 &&
        !nqi_describe_flaw(&whole, board->n, reading->fault, sizeof reading->fault)) {
        reading->n = board->n;
        reading->count = smaller(board->count, board->capacity);
        memcpy(reading->queens, board->queens, reading->count * sizeof *board->queens);
    } else if (!reading->fault_line) {
        reading->fault_line = board->line;
        if (reading->boards > 1)
            (void)snprintf(reading->fault, sizeof reading->fault,
                           "a second board starts here; give one board");
    }
}

/* Returns the error of the finished reading, or else sets the input's n and notation. */
static nq_error conclude(nq_reading *reading)
{
    refusal *refused = &reading->report.refused;
    nq_input *input = refused->input;
    const reading_report *report = &reading->report;
    const nq_notation notation = input->notation;
    const bool has_pairs = notation == NQ_NOTATION_SQUARES || notation == NQ_NOTATION_SQUARES1 ||
                           notation == NQ_NOTATION_ALGEBRAIC;
    /* "[1, 3, ...]" is no partial board, but a list that was cut short. In a drawing, three dots
     * may be empty squares. The notations from NQ_NOTATION_COLUMNS on are those without dots. */
    const bool is_incomplete =
        reading->fault_line || reading->count < reading->n || !reading->boards;
    if (report->cut_line && is_incomplete && notation >= NQ_NOTATION_COLUMNS)
        return nqi_refuse_line(refused, NQ_UNREADABLE, report->cut_line, CUT_SHORT);
    if (has_pairs && !input->n)
        return nqi_refuse(refused, NQ_UNREADABLE, 0,
                          "squares do not show the board's size; give n");
    if (reading->fault_line)
        return nqi_refuse(refused, NQ_UNREADABLE, reading->fault_line, "line %zu: %s",
                          reading->fault_line, reading->fault);
    /* A text without any content is the empty board, if n is given. */
    if (!reading->boards && (report->first_line || !input->n))
        return nqi_refuse_line(refused, NQ_UNREADABLE, report->first_line,
                               nqi_no_board_cause(input));
    if (report->nested_pair && reading->n != 2)
        return nqi_refuse(refused, NQ_AMBIGUOUS, 0,
                          "the nested pair could be one square, or the columns of two rows; set "
                          "notation to squares or to columns");
    input->n = input->n ? input->n : reading->n;
    input->notation = notation ? notation : NQ_NOTATION_COLUMNS;
    return NQ_OK;
}

nq_error nq_read_board(nq_input *input, nq_reading **reading)
{
    if (!input || !reading)
        return NQ_BAD_ARGUMENT;
    nq_reading *made = malloc(sizeof *made + nqi_most_queens(input) * sizeof *made->queens);
    if (!made)
        return NQ_NO_MEMORY;
    *made = (nq_reading){.report.refused.input = input};
    const board_consumer consumer = {true, keep_board, .context = made};
    const nq_error error = nqi_reader_new(&made->report, consumer, &made->rd);
    if (error)
        free(made);
    else
        *reading = made;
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
