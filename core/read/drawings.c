/* Steps 3 and 4 for drawings: stacks rows while the distance between them repeats, and makes a
 * board of each stack. A wider gap, or a caption, ends it. */
#include <string.h>

#include "read/steps.h"

static void judge_board(pass *p)
{
    const written_board *board = &p->board;
    const template *t = &p->template;
    const size_t n = board->n;
    bool has_q = t->art.queen == QUEEN,
         is_known = has_q || (t->art.queen == '1' && *t->art.empties == '0' && n > 1);
    /* With other marks than those, only a queen to each row shows that it is a board at all. */
    bool is_in_sight = is_known ? board->count || is_dotted(&t->art) || board->rows == n
                                : board->count == n && n >= 4;
    bool is_partial = p->wants_one && t->n && (has_q || p->wanted) && board->rows < n;
    fit shape = board->flaw.kind || !is_in_sight || board->rows >= 2 * n ? WILD
                : board->rows == n || is_partial                         ? SOUND
                                                                         : FLAWED;
    bool is_plain = t->form.use == USUAL && t->layout.extra != RULES && !goes_by_cells(t) &&
                    (shape == SOUND ? is_known || t->form.carrier == MARKS : has_q && board->count);
    if (board->rows > p->drawings.may_be_text || (n == 1 && board->count && shape == SOUND))
        nqi_found_board(p, shape, is_plain, board->rows * n);
}

/* Boards that stand side by side were stacked as one, with their rows in turn. */
static void deal_boards(pass *p, nq_queen *room)
{
    const written_board stack = p->board;
    const uint32_t abreast = (uint32_t)p->drawings.abreast;
    for (uint32_t place = 0; place < abreast; place++) {
        p->board.rows = stack.n, p->board.queens = room, p->board.count = 0;
        for (const nq_queen *q = stack.queens; q < stack.queens + stack.count; q++)
            if (q->row % abreast == place)
                room[p->board.count++] = (nq_queen){q->row / abreast, q->col};
        judge_board(p);
    }
    p->board = stack;
}

void nqi_end_drawing(pass *p, size_t waiting)
{
    written_board *board = &p->board;
    waiting = smaller(waiting, room_left(board));
    if (p->template.layout.reach == ABREAST && board->rows == p->drawings.abreast * board->n &&
        !board->flaw.kind && board->count + waiting <= room_left(board))
        deal_boards(p, board->queens + board->count + waiting);
    else
        judge_board(p);
    memmove(board->queens, board->queens + board->count, waiting * sizeof *board->queens);
    begin_board(p, board->n);
}

static nq_notation notation_of(const template *t, const cell_row *first)
{
    bool is_listed = first->before & OPENING || first->within & LINE_BREAK ||
                     (first->before & QUOTE && !first->within && t->length > 1);
    return t->form.carrier == RUN_LENGTHS           ? NQ_NOTATION_FEN
           : !is_listed || t->form.carrier >= WALLS ? NQ_NOTATION_GRID
           : first->within                          ? NQ_NOTATION_MATRIX
                                                    : NQ_NOTATION_BOARDS;
}

bool nqi_stack_row(pass *p, const cell_row *r)
{
    const template *t = &p->template;
    written_board *board = &p->board;
    board->n = t->length;
    if (t->layout.extra == RULES && !r->queens && !r->depth)
        return false;
    bool goes_by_count = t->layout.reach == UNBROKEN || t->layout.reach == WRAPPED || board->n == 1;
    bool is_wider = r->follows_caption || r->distance > p->drawings.distance,
         is_apart = is_wider || !board->rows || r->distance % 4 != 1;
    if (goes_by_count ? board->rows == board->n
                      : r->follows_caption || (board->rows > 1 && is_wider))
        nqi_end_drawing(p, r->queens);
    if (!board->rows) {
        board->line = r->line, board->start = r->start;
        p->drawings.abreast = 0;
        bool is_bare_row =
            r->queens ? t->art.queen == QUEEN : p->wants_one && *t->art.empties == '.';
        p->drawings.may_be_text = r->follows_word || board->n == 1 ||
                                  (is_apart && (r->cells != board->n || !is_bare_row));
        if (!p->found.at_least[SOUND])
            p->found.notation = notation_of(t, r);
    }
    p->found.marked_rows += r->cells - board->n <= 1 && r->queens < r->cells ? 1 : -1;
    if (r->cells != board->n)
        note_flaw(board, FLAW_WIDTH, board->rows, r->cells);
    const nq_queen *waiting = board->queens + board->count;
    for (size_t i = 0, count = smaller(r->queens, room_left(board)); i < count; i++)
        if (waiting[i].col < board->n)
            board->queens[board->count++] = (nq_queen){(uint32_t)board->rows, waiting[i].col};
    board->rows++;
    board->end = r->end;
    p->drawings.abreast += r->line == board->line;
    p->drawings.distance = r->distance;
    return true;
}
