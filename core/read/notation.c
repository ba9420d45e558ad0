#include "read/notation.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "read/runs.h"

enum {
    EXCERPT_BYTES = 40,
    WORK_PER_BYTE = 10,
    MAX_BOARDS_UNGAPPED = 100, /* A longer start without a gap shows that gaps are not in use. */
};

/* What the first pass learns about the runs that might be boards. */
typedef struct {
    size_t queen_rows, plain_rows, two_mark_rows, number_lists, pair_lists, runs;
    size_t long_lists, lists_of_two; /* Of the number lists: not compact; of two numbers. */
    size_t first_queen_line, first_list_line, first_two_mark_line;
    size_t first_row_cells, first_list_length;
    uint32_t empty_mark;
    bool rows_in_list, rows_spaced, numbers_in_list, not_binary, saw_zero, saw_n;
} survey;

/* How the rows of a drawing are grouped by gaps and captions. */
typedef struct {
    size_t blocks, longest, current, last_line;
} grouping;

typedef struct nq_reading {
    enum { SURVEYING, GROUPING, READING, FINISHED } pass;
    run_scanner scanner;
    nq_error error;
    nq_input *input;
    unsigned given_n;
    survey seen;
    bool binary;    /* A drawing in 0 and 1. */
    bool heed_gaps; /* Else every n rows end a board. */
    grouping groups;
    board_consumer consumer;
    void *context;
    run current;
    written_board board;
} reader;

__attribute__((format(printf, 3, 4))) static nq_error fail(nq_input *input, nq_error error,
                                                           const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(input->message, sizeof input->message, format, arguments);
    va_end(arguments);
    return error;
}

static nq_error fail_at(reader *rd, const char *cause)
{
    const run *r = &rd->current;
    int length = r->end - r->start < EXCERPT_BYTES ? (int)(r->end - r->start) : EXCERPT_BYTES;
    return fail(rd->input, NQ_UNREADABLE, "line %zu: \"%.*s\" %s", r->line, length, r->start,
                cause);
}

nq_error nqi_no_board_found(nq_input *input)
{
    const char *newline = memchr(input->text, '\n', input->length);
    size_t length = newline ? (size_t)(newline - input->text) : input->length;
    return fail(input, NQ_UNREADABLE,
                "no board was found; line 1 is \"%.*s\". Write a board as 1 3 0 2, or as rows "
                "like .Q..",
                length < EXCERPT_BYTES ? (int)length : EXCERPT_BYTES, input->text);
}

static size_t stored(const run *r)
{
    return r->count < MAX_RUN_VALUES ? r->count : MAX_RUN_VALUES;
}

/* "0 1 2 3" or "1 2 3 4" over a drawing. */
static bool is_ruler(const run *r)
{
    for (size_t i = 1; i < stored(r); i++)
        if (r->values[i] != r->values[i - 1] + 1)
            return false;
    return !r->in_list;
}

static bool has_repeats(const run *r)
{
    unsigned seen = 0;
    for (size_t i = 0; i < stored(r); i++)
        seen |= 1U << r->values[i];
    return (size_t)__builtin_popcount(seen) < r->count;
}

static size_t highest(const run *r)
{
    int32_t most = 0;
    for (size_t i = 0; i < stored(r); i++)
        most = r->values[i] > most ? r->values[i] : most;
    return (size_t)most;
}

/* For one word of digits, which is either a board like 1302 or a figure like 92. */
static bool is_lone_number(const reader *rd, const run *r)
{
    size_t n = rd->given_n;
    bool whole_input = r->count + strlen("\r\n") >= rd->input->length;
    if ((rd->consumer.wants_one && whole_input) || (r->in_list && !r->after_label && r->count == 1))
        return false;
    if (!n)
        return r->count < 4;
    if (r->count == n && highest(r) <= n)
        return false;
    /* Among boards of that form, one that is nearly right is likelier a solver's bug. */
    const survey *seen = &rd->seen;
    bool among_its_kind = rd->pass != SURVEYING && !seen->long_lists && !seen->pair_lists;
    return !among_its_kind || r->count + 1 < n || r->count == 1 ||
           (r->after_label && highest(r) > n);
}

/* Whether numbers are a figure, such as a total, and not a board. */
static bool is_statistic(const reader *rd, const run *r)
{
    size_t n = rd->given_n;
    if (!r->after_label || r->label_counts)
        return r->compact && is_lone_number(rd, r);
    if (r->compact) /* "Nodes: 1100" */
        return r->count < 4 || has_repeats(r) || is_lone_number(rd, r);
    return r->count < 3 || highest(r) > (n ? n : r->count); /* "Steps: 1,234,567" */
}

static void survey_marks(survey *seen, const run *r)
{
    if (r->count == 0 && r->marks[1]) {
        if (seen->two_mark_rows++ == 0)
            seen->first_two_mark_line = r->line;
        return;
    }
    if (r->count ? seen->queen_rows == 0 : seen->queen_rows + seen->plain_rows == 0) {
        seen->first_queen_line = r->line;
        seen->first_row_cells = r->cells;
        seen->rows_in_list = r->in_list;
        seen->rows_spaced = r->spaced && r->cells > 1;
        seen->empty_mark = r->marks[0];
    }
    if (r->count && !seen->empty_mark)
        seen->empty_mark = r->marks[0];
    *(r->count ? &seen->queen_rows : &seen->plain_rows) += 1;
}

static void survey_numbers(reader *rd, const run *r)
{
    survey *seen = &rd->seen;
    if (seen->number_lists++ == 0) {
        seen->first_list_length = r->count;
        seen->numbers_in_list = r->in_list;
    }
    if (!seen->first_list_line && !is_ruler(r) && (!r->compact || r->count == rd->given_n))
        seen->first_list_line = r->line;
    seen->long_lists += !r->compact;
    seen->lists_of_two += r->count == 2 && r->in_list && !r->compact;
    size_t n = rd->given_n ? rd->given_n : seen->first_list_length;
    for (size_t i = 0; i < stored(r); i++) {
        seen->not_binary |= r->values[i] != 0 && r->values[i] != 1;
        seen->saw_zero |= r->values[i] == 0;
        seen->saw_n |= r->values[i] == (int32_t)n;
    }
}

static nq_error survey_run(reader *rd, const run *r)
{
    survey *seen = &rd->seen;
    if (r->kind == RUN_NOT_UTF8)
        return fail(rd->input, NQ_UNREADABLE, "line %zu is not UTF-8 text; save it as UTF-8",
                    r->line);
    if (r->kind == RUN_MUDDLE)
        return fail_at(rd, "looks like part of a board, but has other text mixed in");
    if (r->kind == RUN_MARKS)
        survey_marks(seen, r);
    if (r->kind == RUN_NUMBERS)
        survey_numbers(rd, r);
    seen->pair_lists += r->kind == RUN_PAIRS;
    seen->runs += r->kind != RUN_GAP;
    return NQ_OK;
}

static nq_notation drawing_notation(bool in_list, bool spaced)
{
    return !in_list ? NQ_NOTATION_GRID : spaced ? NQ_NOTATION_MATRIX : NQ_NOTATION_BOARDS;
}

static nq_error choose_notation(reader *rd)
{
    const survey *seen = &rd->seen;
    nq_input *input = rd->input;
    size_t n = rd->given_n ? rd->given_n : seen->first_list_length;
    if (seen->queen_rows && seen->first_list_line)
        return fail(input, NQ_AMBIGUOUS,
                    "line %zu draws a board and line %zu lists columns; set notation to grid or "
                    "to columns to read only those",
                    seen->first_queen_line, seen->first_list_line);
    if (!seen->queen_rows && seen->lists_of_two > 1 && n != 1 &&
        seen->lists_of_two == seen->number_lists && (n != 2 || seen->not_binary))
        return fail(input, NQ_AMBIGUOUS,
                    "the nested pairs could be squares, or boards of two columns each; set "
                    "notation to squares or to columns");

    if (seen->queen_rows || (seen->plain_rows && !seen->number_lists && !seen->pair_lists))
        input->notation = drawing_notation(seen->rows_in_list, seen->rows_spaced);
    else if (seen->pair_lists > seen->number_lists)
        input->notation = NQ_NOTATION_SQUARES;
    else if (!seen->not_binary && n > 1 && seen->number_lists >= n)
        input->notation = drawing_notation(seen->numbers_in_list, true);
    else
        input->notation =
            seen->saw_n && !seen->saw_zero ? NQ_NOTATION_COLUMNS1 : NQ_NOTATION_COLUMNS;
    return NQ_OK;
}

static bool is_drawing(nq_notation notation)
{
    return notation >= NQ_NOTATION_BOARDS && notation <= NQ_NOTATION_MATRIX;
}

static nq_error settle_reading(reader *rd)
{
    const survey *seen = &rd->seen;
    nq_input *input = rd->input;
    if (seen->two_mark_rows && !seen->queen_rows && !seen->long_lists && !seen->pair_lists &&
        (!seen->number_lists || seen->two_mark_rows > seen->number_lists + 1))
        return fail(input, NQ_AMBIGUOUS,
                    "line %zu has two marks, and either could be the queen; write queens as Q",
                    seen->first_two_mark_line);
    nq_error error = input->notation == NQ_NOTATION_AUTO ? choose_notation(rd) : NQ_OK;
    if (error)
        return error;

    rd->binary = is_drawing(input->notation) && !seen->queen_rows && seen->number_lists;
    if (input->n)
        return NQ_OK;
    if (input->notation == NQ_NOTATION_SQUARES)
        return fail(input, NQ_UNREADABLE, "squares do not show the board's size; give n");
    size_t n = is_drawing(input->notation) && !rd->binary ? seen->first_row_cells
                                                          : seen->first_list_length;
    if (n > NQ_MAX_N)
        return fail(input, NQ_UNREADABLE, "the board has size %zu; the most is %d", n, NQ_MAX_N);
    input->n = (unsigned)n;
    return n ? NQ_OK : nqi_no_board_found(input);
}

static void note_flaw(written_board *board, flaw_kind kind, size_t row, long value)
{
    if (board->flaw.kind == FLAW_NONE) {
        board->flaw.kind = kind;
        board->flaw.row = row;
        board->flaw.value = value;
    }
}

static void add_queen(reader *rd, size_t row, int32_t written_col, int32_t first_col)
{
    written_board *board = &rd->board;
    int32_t col = written_col - first_col;
    if (row >= rd->input->n || col < 0 || col >= (int32_t)rd->input->n)
        note_flaw(board, FLAW_OFF_BOARD, row, written_col);
    else if (board->count == NQ_MAX_QUEENS)
        note_flaw(board, FLAW_TOO_MANY, row, 0);
    else
        board->queens[board->count++] = (nq_square){(uint16_t)row, (uint16_t)col};
}

static void end_board(reader *rd)
{
    written_board *board = &rd->board;
    if (board->rows > rd->input->n) { /* That explains any other flaw. */
        board->flaw.kind = FLAW_NONE;
        note_flaw(board, FLAW_HEIGHT, 0, (long)board->rows);
    }
    if (board->line && rd->pass == READING)
        rd->consumer.visit(rd->context, board);
    board->line = board->rows = board->count = 0;
    board->flaw.kind = FLAW_NONE;
}

static void begin_board(reader *rd)
{
    if (!rd->board.line)
        rd->board.line = rd->current.line;
}

static void read_columns(reader *rd, const run *r)
{
    if (r->kind != RUN_NUMBERS)
        return;
    begin_board(rd);
    for (size_t row = 0; row < stored(r); row++)
        if (r->values[row] != EMPTY_ROW)
            add_queen(rd, row, r->values[row], rd->input->notation == NQ_NOTATION_COLUMNS1);
    rd->board.rows = r->count;
    end_board(rd);
}

static nq_error read_squares(reader *rd, const run *r)
{
    if (r->kind != RUN_PAIRS && r->kind != RUN_NUMBERS) {
        end_board(rd);
        return NQ_OK;
    }
    if (r->count % 2 || r->compact)
        return fail_at(rd, "is not a list of squares, each a row and a column");
    if (r->count > 2)
        end_board(rd);
    begin_board(rd);
    rd->board.rows = rd->input->n;
    for (size_t i = 0; i < stored(r); i += 2) {
        if (r->values[i] < 0)
            return fail_at(rd, "has a negative row");
        add_queen(rd, (size_t)r->values[i], r->values[i + 1], 0);
    }
    if (r->count > MAX_RUN_VALUES)
        note_flaw(&rd->board, FLAW_TOO_MANY, 0, 0);
    if (r->count > 2)
        end_board(rd);
    return NQ_OK;
}

/* A line of marks with no queen is an empty row if it is drawn like one, and else a rule. */
static bool is_drawn_row(const reader *rd, const run *r)
{
    if (rd->binary)
        return r->kind == RUN_NUMBERS;
    if (r->kind != RUN_MARKS || r->count)
        return r->kind == RUN_MARKS;
    uint32_t empty = rd->seen.empty_mark;
    if (r->marks[1])
        return (r->marks[0] == empty || r->marks[1] == empty) && r->cells == rd->input->n;
    return r->marks[0] == empty && (r->cells == rd->input->n || r->in_list || empty == '.');
}

static nq_error read_drawing(reader *rd, const run *r)
{
    written_board *board = &rd->board;
    if (!is_drawn_row(rd, r)) {
        if (r->kind != RUN_GAP && r->line == rd->groups.last_line)
            return NQ_OK; /* A remark beside a row ends nothing. */
        rd->groups.current = 0;
        if (rd->heed_gaps)
            end_board(rd);
        return NQ_OK;
    }
    if (!rd->binary && (r->marks[1] || (r->marks[0] && r->marks[0] != rd->seen.empty_mark)))
        return fail_at(rd, "has a mark that is neither a queen nor this input's empty square");
    rd->groups.last_line = r->line;
    rd->groups.blocks += rd->groups.current++ == 0;
    if (rd->groups.current > rd->groups.longest)
        rd->groups.longest = rd->groups.current;

    begin_board(rd);
    size_t row = board->rows++, cells = rd->binary ? r->count : r->cells;
    if (cells != rd->input->n)
        note_flaw(board, FLAW_WIDTH, row, (long)cells);
    for (size_t i = 0; i < stored(r); i++) {
        if (rd->binary && r->values[i] != 0 && r->values[i] != 1)
            return fail_at(rd, "is not a row of 0 and 1");
        if (!rd->binary || r->values[i])
            add_queen(rd, row, rd->binary ? (int32_t)i : r->values[i], 0);
    }
    if (!rd->heed_gaps && board->rows == rd->input->n)
        end_board(rd);
    return NQ_OK;
}

static nq_error take_run(reader *rd, run *r)
{
    bool is_time = r->kind == RUN_PAIRS && r->after_label && !r->label_counts && r->count == 2;
    if (is_time || (r->kind == RUN_NUMBERS && is_statistic(rd, r)))
        r->kind = RUN_CAPTION;
    if (rd->pass == SURVEYING)
        return survey_run(rd, r);
    if (is_drawing(rd->input->notation))
        return read_drawing(rd, r);
    if (rd->input->notation == NQ_NOTATION_SQUARES)
        return read_squares(rd, r);
    if (r->kind == RUN_PAIRS && r->count > 2)
        return fail_at(rd, "is a list of squares, but the other boards are columns");
    read_columns(rd, r);
    return NQ_OK;
}

/* Gaps after every row, or after none, say nothing about where boards end. */
static bool gaps_end_boards(const grouping *groups)
{
    return groups->blocks > 1 && groups->longest > 1;
}

static bool pass_is_over(const reader *rd)
{
    const grouping *groups = &rd->groups;
    bool grouped =
        gaps_end_boards(groups) || groups->longest > (size_t)MAX_BOARDS_UNGAPPED * rd->input->n;
    return rd->current.kind == RUN_END || (rd->pass == GROUPING && grouped);
}

static nq_error end_pass(reader *rd)
{
    end_board(rd);
    rd->groups.last_line = 0;
    rd->scanner = nqi_scan(rd->input->text, rd->input->length, rd->given_n);
    if (rd->pass == SURVEYING) {
        nq_error error = settle_reading(rd);
        rd->pass = is_drawing(rd->input->notation) ? GROUPING : READING;
        return error;
    }
    if (rd->pass == GROUPING) {
        bool one_list = rd->groups.blocks == 1 && rd->seen.rows_in_list &&
                        rd->groups.longest < (size_t)2 * rd->input->n;
        rd->heed_gaps = gaps_end_boards(&rd->groups) || one_list;
        rd->pass = READING;
        return NQ_OK;
    }
    rd->pass = FINISHED;
    return rd->consumer.finish(rd->context, rd->seen.runs == 0);
}

nq_error nqi_reading_new(nq_input *input, board_consumer consumer, void *context,
                         nq_reading **reading)
{
    bool valid = input->n <= NQ_MAX_N && input->notation <= NQ_NOTATION_SQUARES;
    reader *rd = valid && context ? calloc(1, sizeof *rd) : NULL;
    if (!rd) {
        free(context);
        return valid ? NQ_NO_MEMORY : NQ_BAD_ARGUMENT;
    }
    rd->input = input;
    rd->given_n = input->n;
    rd->scanner = nqi_scan(input->text, input->length, input->n);
    rd->consumer = consumer;
    rd->context = context;
    *reading = rd;
    return NQ_OK;
}

nq_status nq_reading_step(nq_reading *reading, uint64_t work, nq_error *error)
{
    reader *rd = reading;
    for (uint64_t spent = 0; !rd->error && rd->pass != FINISHED;) {
        if (spent > work)
            return NQ_PAUSED;
        const char *before = rd->scanner.at;
        nqi_next_run(&rd->scanner, &rd->current);
        spent += (uint64_t)(rd->scanner.at - before) * WORK_PER_BYTE;
        if (rd->current.kind != RUN_UNFINISHED)
            rd->error = pass_is_over(rd) ? end_pass(rd) : take_run(rd, &rd->current);
    }
    *error = rd->error;
    return NQ_DONE;
}

void nq_reading_free(nq_reading *reading)
{
    if (reading)
        free(reading->context);
    free(reading);
}

void nqi_describe_flaw(const written_board *board, unsigned n, char *text, size_t size)
{
    size_t row = board->flaw.row;
    long value = board->flaw.value;
    if (board->flaw.kind == FLAW_WIDTH)
        (void)snprintf(text, size, "row %zu has %ld squares, not %u", row, value, n);
    else if (board->flaw.kind == FLAW_OFF_BOARD)
        (void)snprintf(text, size, "the queen in row %zu, column %ld is off a board of size %u",
                       row, value, n);
    else if (board->flaw.kind == FLAW_TOO_MANY)
        (void)snprintf(text, size, "the board has over %d queens", NQ_MAX_QUEENS);
    else
        (void)snprintf(text, size, "the board has %zu rows, not %u", board->rows, n);
}
