/* Stacks the rows of drawings into boards. Rows belong to one board while the distance between them
 * stays the same. A greater distance, such as an empty line, or a caption ends the board.
 *
 * Here a caption is any line of text between two rows. steps.h explains a row's distance, the
 * qualities of a board, and what a plain board is. */
#include <string.h>

#include "read/steps.h"

/* Rates the finished drawing and passes it on, unless it is a single row that may be text. */
static void rate_board(pass *p)
{
    const written_board *board = &p->board;
    const template *tpl = &p->template;
    const size_t n = board->n;
    const bool has_q = tpl->style.queen == QUEEN;
    const bool has_usual_marks =
        has_q || (tpl->style.queen == '1' && *tpl->style.empties == '0' && n > 1);
    /* With marks other than Q, or 1 and 0, only a queen for each row shows that this is a board. */
    bool is_recognizable = has_usual_marks
                               ? board->count || is_dotted(&tpl->style) || board->rows == n
                               : board->count == n && n >= CONVINCING_N;
    /* Where a single board of a given size is wanted, its last rows may be left out. */
    bool is_partial = p->wants_one && tpl->n && (has_q || p->wanted) && board->rows < n;
    quality rating = board->rows == n || is_partial ? SOUND : FLAWED;
    if (board->flaw.kind || !is_recognizable || board->rows >= 2 * n)
        rating = GARBLED;
    /* A plain drawing needs no help from its layout. If its shape is wrong, it needs a Q. */
    bool is_plain =
        tpl->form.use == USUAL && tpl->layout.extra != DIVIDERS && !row_ends_when_full(tpl) &&
        (rating == SOUND ? has_usual_marks || tpl->form.encoding == MARKS : has_q && board->count);
    const size_t fewest_rows = p->drawings.may_be_text ? 2 : 1;
    if (board->rows >= fewest_rows || (n == 1 && board->count && rating == SOUND))
        nqi_found_board(p, rating, is_plain, board->rows * n);
}

/* Boards that stand side by side were stacked as one board, with their rows in turn. This takes
 * them apart, with `room` as the buffer for their queens. */
static void separate_boards(pass *p, nq_queen *room)
{
    const written_board stack = p->board;
    const uint32_t side_by_side = (uint32_t)p->drawings.side_by_side;
    for (uint32_t place = 0; place < side_by_side; place++) {
        p->board.rows = stack.n;
        p->board.queens = room;
        p->board.count = 0;
        for (const nq_queen *q = stack.queens; q < stack.queens + stack.count; q++)
            if (q->row % side_by_side == place)
                room[p->board.count++] = (nq_queen){q->row / side_by_side, q->col};
        rate_board(p);
    }
    p->board = stack;
}

void nqi_end_drawing(pass *p, size_t waiting)
{
    written_board *board = &p->board;
    waiting = smaller(waiting, room_left(board));
    if (p->template.layout.reach == SIDE_BY_SIDE &&
        board->rows == p->drawings.side_by_side * board->n && !board->flaw.kind &&
        board->count + waiting <= room_left(board))
        separate_boards(p, board->queens + board->count + waiting);
    else
        rate_board(p);
    memmove(board->queens, board->queens + board->count, waiting * sizeof *board->queens);
    begin_board(p, board->n);
}

/* Names the notation by the first row: .Q.. alone is a grid, ".Q.." in quotes or brackets is the
 * notation `boards`, and [0, 1, 0, 0] is a matrix. */
static nq_notation notation_of(const template *tpl, const cell_row *first)
{
    bool is_listed = first->before & OPENING || first->within & LINE_BREAK ||
                     (first->before & QUOTE && !first->within && tpl->length > 1);
    if (tpl->form.encoding == RUN_LENGTHS)
        return NQ_NOTATION_FEN;
    if (!is_listed || has_blank_squares(tpl))
        return NQ_NOTATION_GRID;
    return first->within ? NQ_NOTATION_MATRIX : NQ_NOTATION_BOARDS;
}

bool nqi_stack_row(pass *p, const cell_row *row)
{
    const template *tpl = &p->template;
    written_board *board = &p->board;
    board->n = tpl->length;
    if (tpl->layout.extra == DIVIDERS && !row->queens && !row->depth)
        return false;
    /* A board ends when it has n rows, if the layout has no gaps to go by. Otherwise it ends at a
     * caption, or at a distance greater than that between its last two rows. */
    bool goes_by_count =
        tpl->layout.reach == UNBROKEN || tpl->layout.reach == WRAPPED || board->n == 1;
    bool is_farther = row->follows_caption || row->distance > p->drawings.distance;
    /* The remainder is 1 if at most one line break stands between the row and the row before. */
    bool is_apart = is_farther || !board->rows || row->distance % BRACKET_DISTANCE != 1;
    if (goes_by_count ? board->rows == board->n
                      : row->follows_caption || (board->rows > 1 && is_farther))
        nqi_end_drawing(p, row->queens);
    if (!board->rows) {
        board->line = row->line;
        board->start = row->start;
        p->drawings.side_by_side = 0;
        /* A single row that stands apart may be a dividing line or a stray mark. It is surely a
         * row only if it has n cells, and a Q or (for a single board) dots. */
        bool has_sure_marks =
            row->queens ? tpl->style.queen == QUEEN : p->wants_one && *tpl->style.empties == '.';
        p->drawings.may_be_text = row->follows_word || board->n == 1 ||
                                  (is_apart && (row->cells != board->n || !has_sure_marks));
        if (!p->found.at_least[SOUND])
            p->found.notation = notation_of(tpl, row);
    }
    /* A fully marked row has n cells, or one more, and not all of them are queens. */
    p->found.marked_rows += row->cells - board->n <= 1 && row->queens < row->cells ? 1 : -1;
    if (row->cells != board->n)
        record_flaw(board, FLAW_WIDTH, board->rows, row->cells);
    const nq_queen *waiting = board->queens + board->count;
    for (size_t i = 0, count = smaller(row->queens, room_left(board)); i < count; i++)
        if (waiting[i].col < board->n)
            board->queens[board->count++] = (nq_queen){(uint32_t)board->rows, waiting[i].col};
    board->rows++;
    board->end = row->end;
    if (row->line == board->line)
        p->drawings.side_by_side++;
    p->drawings.distance = row->distance;
    return true;
}
