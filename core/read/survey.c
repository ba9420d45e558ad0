/* The first pass: looks over the whole input, and chooses one notation for it. */
#include <string.h>

#include "read/reader.h"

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
bool nqi_is_statistic(const reader *rd, const run *r)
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

nq_error nqi_survey_run(reader *rd, const run *r)
{
    survey *seen = &rd->seen;
    if (r->kind == RUN_NOT_UTF8)
        return nqi_fail(rd->input, NQ_UNREADABLE, "line %zu is not UTF-8 text; save it as UTF-8",
                        r->line);
    if (r->kind == RUN_MUDDLE)
        return nqi_fail_at(rd, "looks like part of a board, but has other text mixed in");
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
        return nqi_fail(
            input, NQ_AMBIGUOUS,
            "line %zu draws a board and line %zu lists columns; set notation to grid or "
            "to columns to read only those",
            seen->first_queen_line, seen->first_list_line);
    if (!seen->queen_rows && seen->lists_of_two > 1 && n != 1 &&
        seen->lists_of_two == seen->number_lists && (n != 2 || seen->not_binary))
        return nqi_fail(input, NQ_AMBIGUOUS,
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

nq_error nqi_settle_reading(reader *rd)
{
    const survey *seen = &rd->seen;
    nq_input *input = rd->input;
    if (seen->two_mark_rows && !seen->queen_rows && !seen->long_lists && !seen->pair_lists &&
        (!seen->number_lists || seen->two_mark_rows > seen->number_lists + 1))
        return nqi_fail(input, NQ_AMBIGUOUS,
                        "line %zu has two marks, and either could be the queen; write queens as Q",
                        seen->first_two_mark_line);
    nq_error error = input->notation == NQ_NOTATION_AUTO ? choose_notation(rd) : NQ_OK;
    if (error)
        return error;

    rd->binary = is_drawing(input->notation) && !seen->queen_rows && seen->number_lists;
    if (input->n)
        return NQ_OK;
    if (input->notation == NQ_NOTATION_SQUARES)
        return nqi_fail(input, NQ_UNREADABLE, "squares do not show the board's size; give n");
    size_t n = is_drawing(input->notation) && !rd->binary ? seen->first_row_cells
                                                          : seen->first_list_length;
    if (n > NQ_MAX_N)
        return nqi_fail(input, NQ_UNREADABLE, "the board has size %zu; the most is %d", n,
                        NQ_MAX_N);
    input->n = (unsigned)n;
    return n ? NQ_OK : nqi_no_board_found(input);
}
