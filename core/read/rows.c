/* Step 2 for drawings: finds the cells, and makes rows of them. Where empty squares have a mark, a
 * row is a run of cells. Where they have none, it is a line, and a queen's column follows from the
 * walls or the characters before it. */
#include "read/steps.h"

static void begin_row(pass *p, const token *t)
{
    unsigned distance = 4 * p->rows.closes + (unsigned)smaller(larger(p->rows.breaks, 1), 4);
    p->rows.row = (cell_row){t->line,
                             p->in.depth,
                             t->start,
                             p->rows.parting,
                             distance,
                             p->rows.has_caption,
                             p->rows.line.is_worded,
                             .cells = 0};
}

static void add_queen(pass *p, size_t col)
{
    size_t at = p->board.count + p->rows.row.queens;
    if (at < smaller(p->board.capacity, NQ_MAX_QUEENS))
        p->board.queens[at].col = (uint32_t)col, p->rows.row.queens++;
    else
        note_flaw(&p->board, FLAW_TOO_MANY, 0, 0);
}

static void end_row(pass *p, bool is_row)
{
    cell_row *r = &p->rows.row;
    const template *t = &p->template;
    size_t *longest = &p->found.longest[r->queens || t->form.carrier >= WALLS];
    if (is_row && !t->length)
        *longest = t->form.carrier >= WALLS ? *longest + 1 : larger(*longest, r->cells);
    else if (is_row && nqi_stack_row(p, r))
        p->rows.closes = p->rows.breaks = p->rows.has_caption = 0;
    p->rows.line_has_row |= is_row;
    r->cells = r->queens = 0;
}

static void end_cells(pass *p, bool may_be_row)
{
    cell_row *r = &p->rows.row;
    const template *t = &p->template;
    if (t->layout.extra == LABEL_FIRST && r->cells == t->length + 1 && p->rows.label <= 1)
        r->queens -= r->queens && p->rows.label == 1, r->cells--; /* The label, once more. */
    bool is_rule = !r->queens && t->art.is_spaced && !r->within && r->cells > 1;
    bool is_wide =
        r->cells == t->length || (r->queens && r->cells >= 3 && 2 * r->cells > t->length);
    if (r->cells)
        end_row(p, may_be_row && !is_rule && (t->length ? is_wide : r->queens || !r->follows_word));
}

static void add_cells(pass *p, const token *t, size_t count, bool are_queens)
{
    cell_row *r = &p->rows.row;
    size_t n = p->template.length;
    bool is_flat = goes_by_cells(&p->template), is_glued = r->cells > 1 && !r->within;
    unsigned news = p->rows.parting & ~r->within;
    if (count && (r->cells == n ? news || is_flat
                                : is_glued && !is_flat && news & ~(p->in.depth ? 0U : SPACE)))
        end_cells(p, true);
    while (count) {
        if (r->cells)
            r->within |= p->rows.parting;
        else
            begin_row(p, t);
        size_t taken = is_flat && r->cells < n ? smaller(count, n - r->cells) : count;
        for (size_t i = 0; are_queens && i < taken; i++)
            add_queen(p, r->cells + i);
        r->cells += taken;
        r->end = t->end;
        p->rows.parting = 0;
        if ((count -= taken))
            end_cells(p, true);
    }
}

static void take_mark(pass *p, const token *t)
{
    const template *with = &p->template;
    const artwork *art = &with->art;
    const cell_row *r = &p->rows.row;
    const token *previous = &p->rows.previous;
    uint32_t other = with->form.carrier == MIXED_MARKS ? art->empties[1] : art->empties[0];
    bool is_empty_string = t->kind == TOKEN_QUOTE && previous->kind == TOKEN_QUOTE && !t->spaced;
    if (other == ' ' && p->rows.is_quoted)
        add_cells(p, previous, t->x - p->rows.x + is_empty_string, false);
    else
        p->rows.parting |= t->spaced ? SPACE : 0;
    p->rows.is_quoted = t->kind != TOKEN_NEWLINE && p->rows.is_quoted != (t->kind == TOKEN_QUOTE);
    p->rows.x = p->in.x;

    bool is_label =
        with->layout.extra == LABEL_FIRST && t->kind == TOKEN_NUMBER && !p->rows.line.numbers;
    bool ends_word = t->symbol == '.' && previous->kind == TOKEN_WORD && !t->spaced;
    bool is_empty =
        is_content(t) && !ends_word && (t->symbol == art->empties[0] || t->symbol == other);
    bool row_goes_on = with->layout.reach == WRAPPED ||
                       (p->in.depth && previous->symbol == ',' && (r->cells == 1 || r->within));
    p->rows.label = is_label ? t->value : p->rows.label;
    if (!is_label && (is_empty || is_queen(art, t))) {
        add_cells(p, t, t->kind == TOKEN_MARK ? t->repeats : 1, is_queen(art, t));
    } else if (t->kind == TOKEN_SEPARATOR || t->kind == TOKEN_QUOTE) {
        p->rows.parting |= t->kind == TOKEN_QUOTE ? QUOTE : WALL;
    } else if (t->kind == TOKEN_NEWLINE && r->cells && r->cells != with->length && row_goes_on) {
        p->rows.parting |= LINE_BREAK;
    } else {
        end_cells(p, true);
        p->rows.parting = t->kind == TOKEN_OPEN ? OPENING : 0;
        p->rows.closes += t->kind == TOKEN_CLOSE;
        p->rows.line.is_worded |= t->kind == TOKEN_WORD;
    }
    p->rows.line.numbers += t->kind == TOKEN_NUMBER;
}

/* A number stands for that many empty squares, and a slash parts the rows. */
static void take_run_length(pass *p, const token *t)
{
    bool is_cell =
        t->symbol == QUEEN || (t->kind == TOKEN_NUMBER && t->value > 0 && t->value <= MAX_DRAWN_N);
    if (!is_cell || t->spaced) {
        end_cells(p, p->rows.line.is_framed || (t->symbol == '/' && !t->spaced));
        p->rows.line.is_framed = t->symbol == '/';
        p->rows.has_caption |= t->symbol != '/';
    }
    if (is_cell)
        add_cells(p, t, t->symbol == QUEEN ? t->repeats : (size_t)t->value, t->symbol == QUEEN);
}

/* Queens in the first and the last column give the scale. Failing that, the last walls are the
 * row's. */
static size_t column_at(const template *t, size_t place)
{
    const artwork *art = &t->art;
    size_t unit = t->form.carrier == WALLS ? BY_WALLS : BY_CHARACTERS, last = t->length - 1;
    size_t span = art->last[unit] - art->first[unit], from = place - art->first[unit];
    if (unit == BY_WALLS && span != last)
        return place - (art->walls > t->length ? art->walls - t->length : 0);
    return last && span && span % last == 0 && from % (span / last) == 0 ? from / (span / last)
                                                                         : SIZE_MAX;
}

static void take_place(pass *p, const token *t)
{
    const template *with = &p->template;
    const artwork *art = &with->art;
    outline *line = &p->rows.line;
    cell_row *r = &p->rows.row;
    bool by_walls = with->form.carrier == WALLS;
    if (!line->symbols && !line->queens)
        begin_row(p, t);
    if (nqi_extend_outline(line, art, t))
        for (size_t i = 0; i < (t->kind == TOKEN_MARK ? t->repeats : 1); i++)
            add_queen(p, by_walls ? line->walls : line->place[BY_CHARACTERS] + i);
    if (t->kind < TOKEN_NEWLINE)
        return;
    r->end = t->start;
    r->cells = with->length + (by_walls ? line->walls - art->walls : 0);
    for (size_t i = 0; with->length && i < smaller(r->queens, room_left(&p->board)); i++) {
        nq_queen *queen = &p->board.queens[p->board.count + i];
        size_t col = column_at(with, queen->col);
        r->cells = col < with->length ? r->cells : 0;
        queen->col = (uint32_t)col;
    }
    bool is_drawn_alike = line->walls == art->walls &&
                          (by_walls ? line->is_framed : line->symbols) &&
                          !(line->symbols & ~art->ever) && !(art->always & ~line->symbols) &&
                          line->numbers + (art->queen == ANY_NUMBER) <= art->numbers;
    end_row(p, line->is_worded == art->is_worded &&
                   (line->queens ? line->numbers <= art->numbers : is_drawn_alike));
}

void nqi_extend_row(pass *p, const token *t)
{
    carrier by = p->template.form.carrier;
    (by >= WALLS ? take_place : by == RUN_LENGTHS ? take_run_length : take_mark)(p, t);
    p->rows.previous = *t;
    if (t->kind == TOKEN_NEWLINE) {
        bool is_between_rows = !p->rows.row.cells,
             has_text = p->rows.line.is_worded || p->rows.line.numbers || p->rows.line.origin;
        p->rows.has_caption |= is_between_rows && !p->rows.line_has_row && has_text;
        p->rows.breaks += is_between_rows;
        p->rows.line = (outline){0};
        p->rows.line_has_row = false;
    } else if (t->kind == TOKEN_END && p->template.length) {
        nqi_end_drawing(p, 0);
    }
}
