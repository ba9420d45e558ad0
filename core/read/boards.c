/* Puts runs together into boards, once the notation is known. */
#include "read/reader.h"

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

void nqi_end_board(reader *rd)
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
    nqi_end_board(rd);
}

static nq_error read_squares(reader *rd, const run *r)
{
    if (r->kind != RUN_PAIRS && r->kind != RUN_NUMBERS) {
        nqi_end_board(rd);
        return NQ_OK;
    }
    if (r->count % 2 || r->compact)
        return nqi_fail_at(rd, "is not a list of squares, each a row and a column");
    if (r->count > 2)
        nqi_end_board(rd);
    begin_board(rd);
    rd->board.rows = rd->input->n;
    for (size_t i = 0; i < stored(r); i += 2) {
        if (r->values[i] < 0)
            return nqi_fail_at(rd, "has a negative row");
        add_queen(rd, (size_t)r->values[i], r->values[i + 1], 0);
    }
    if (r->count > MAX_RUN_VALUES)
        note_flaw(&rd->board, FLAW_TOO_MANY, 0, 0);
    if (r->count > 2)
        nqi_end_board(rd);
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
            nqi_end_board(rd);
        return NQ_OK;
    }
    if (!rd->binary && (r->marks[1] || (r->marks[0] && r->marks[0] != rd->seen.empty_mark)))
        return nqi_fail_at(rd, "has a mark that is neither a queen nor this input's empty square");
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
            return nqi_fail_at(rd, "is not a row of 0 and 1");
        if (!rd->binary || r->values[i])
            add_queen(rd, row, rd->binary ? (int32_t)i : r->values[i], 0);
    }
    if (!rd->heed_gaps && board->rows == rd->input->n)
        nqi_end_board(rd);
    return NQ_OK;
}

nq_error nqi_read_run(reader *rd, const run *r)
{
    if (is_drawing(rd->input->notation))
        return read_drawing(rd, r);
    if (rd->input->notation == NQ_NOTATION_SQUARES)
        return read_squares(rd, r);
    if (r->kind == RUN_PAIRS && r->count > 2)
        return nqi_fail_at(rd, "is a list of squares, but the other boards are columns");
    read_columns(rd, r);
    return NQ_OK;
}
