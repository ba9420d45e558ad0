/* Finds the cells of a drawing, and makes rows of them.
 *
 * How it works. There are three kinds of row, and one function takes the tokens of each kind:
 *   ". . Q ."     take_mark        Empty squares have a mark, so a row is a run of cells.
 *   "2Q1"         take_run_length  A number stands for that many empty squares.
 *   "| | |Q| |"   take_place       Empty squares have no mark. A row is a line, and a queen's
 * column follows from the walls or the characters before the queen. */
#include "read/steps.h"

/* A row's distance from the row before grows with the line breaks and closing brackets between
 * them. */
static void begin_row(pass *p, const token *t)
{
    unsigned distance = BRACKET_DISTANCE * p->rows.closes +
                        (unsigned)smaller(larger(p->rows.breaks, 1), BRACKET_DISTANCE);
    p->rows.row = (cell_row){t->line,
                             p->in.depth,
                             t->start,
                             p->rows.separators,
                             distance,
                             p->rows.has_caption,
                             p->rows.line.has_word,
                             .cells = 0};
}

static void add_queen(pass *p, size_t col)
{
    size_t at = p->board.count + p->rows.row.queens;
    if (at >= smaller(p->board.capacity, NQ_MAX_QUEENS)) {
        note_flaw(&p->board, FLAW_TOO_MANY, 0, 0);
        return;
    }
    p->board.queens[at].col = (uint32_t)col;
    p->rows.row.queens++;
}

/* Hands the row to the drawing. While the template has no length, it only measures the row. */
static void end_row(pass *p, bool is_row)
{
    cell_row *row = &p->rows.row;
    const template *tpl = &p->template;
    size_t *longest = &p->found.longest[row->queens || tpl->form.encoding >= WALLS ? 1 : 0];
    if (is_row && !tpl->length) {
        *longest = tpl->form.encoding >= WALLS ? *longest + 1 : larger(*longest, row->cells);
    } else if (is_row && nqi_stack_row(p, row)) {
        p->rows.closes = p->rows.breaks = 0;
        p->rows.has_caption = false;
    }
    p->rows.line_has_row |= is_row;
    row->cells = row->queens = 0;
}

/* Ends a run of cells. The run is a row if it has n cells, or a queen and more than half as many.
 */
static void end_cells(pass *p, bool may_be_row)
{
    cell_row *row = &p->rows.row;
    const template *tpl = &p->template;
    /* A label of 0 or 1 that stands at both ends of its row has been taken for a last cell. */
    if (tpl->layout.extra == LABEL_FIRST && row->cells == tpl->length + 1 && p->rows.label <= 1) {
        row->cells--;
        if (row->queens && p->rows.label == 1)
            row->queens--;
    }
    bool is_rule = !row->queens && tpl->style.is_spaced && !row->within && row->cells > 1;
    bool is_long_enough = row->cells == tpl->length ||
                          (row->queens && row->cells >= 3 && 2 * row->cells > tpl->length);
    if (row->cells)
        end_row(p, may_be_row && !is_rule &&
                       (tpl->length ? is_long_enough : row->queens || !row->follows_word));
}

/* Adds `count` cells of one kind. A new kind of separator first ends a row that is full, or whose
 * cells touch each other. */
static void add_cells(pass *p, const token *t, size_t count, bool are_queens)
{
    cell_row *row = &p->rows.row;
    size_t n = p->template.length;
    bool ends_when_full = row_ends_when_full(&p->template),
         cells_touch = row->cells > 1 && !row->within;
    const unsigned new_separators = p->rows.separators & ~row->within;
    const unsigned allowed = p->in.depth ? 0 : SPACE;
    const bool ends_full_row = new_separators || ends_when_full;
    const bool ends_short_row = cells_touch && !ends_when_full && new_separators & ~allowed;
    if (count && (row->cells == n ? ends_full_row : ends_short_row))
        end_cells(p, true);
    while (count) {
        if (row->cells)
            row->within |= p->rows.separators;
        else
            begin_row(p, t);
        size_t taken = ends_when_full && row->cells < n ? smaller(count, n - row->cells) : count;
        for (size_t i = 0; are_queens && i < taken; i++)
            add_queen(p, row->cells + i);
        row->cells += taken;
        row->end = t->end;
        p->rows.separators = 0;
        count -= taken;
        if (count)
            end_cells(p, true);
    }
}

static void take_mark(pass *p, const token *t)
{
    const template *tpl = &p->template;
    const drawing_style *style = &tpl->style;
    const cell_row *row = &p->rows.row;
    const token *previous = &p->rows.previous;
    uint32_t other = tpl->form.encoding == MIXED_MARKS ? style->empties[1] : style->empties[0];
    bool is_empty_string = t->kind == TOKEN_QUOTE && previous->kind == TOKEN_QUOTE && !t->spaced;
    /* Inside quotes, each space may be an empty square, and so may an empty string. */
    if (other == ' ' && p->rows.is_quoted)
        add_cells(p, previous, t->x - p->rows.x + (is_empty_string ? 1 : 0), false);
    else
        p->rows.separators |= t->spaced ? SPACE : 0;
    p->rows.is_quoted = t->kind != TOKEN_NEWLINE && p->rows.is_quoted != (t->kind == TOKEN_QUOTE);
    p->rows.x = p->in.x;

    bool is_label =
        tpl->layout.extra == LABEL_FIRST && t->kind == TOKEN_NUMBER && !p->rows.line.numbers;
    bool ends_word = t->symbol == '.' && previous->kind == TOKEN_WORD && !t->spaced;
    bool is_empty =
        is_content(t) && !ends_word && (t->symbol == style->empties[0] || t->symbol == other);
    bool row_goes_on = tpl->layout.reach == WRAPPED ||
                       (p->in.depth && previous->symbol == ',' && (row->cells == 1 || row->within));
    p->rows.label = is_label ? t->value : p->rows.label;
    if (!is_label && (is_empty || is_queen(style, t))) {
        add_cells(p, t, t->kind == TOKEN_MARK ? t->repeats : 1, is_queen(style, t));
    } else if (t->kind == TOKEN_SEPARATOR || t->kind == TOKEN_QUOTE) {
        p->rows.separators |= t->kind == TOKEN_QUOTE ? QUOTE : WALL;
    } else if (t->kind == TOKEN_NEWLINE && row->cells && row->cells != tpl->length && row_goes_on) {
        p->rows.separators |= LINE_BREAK;
    } else {
        end_cells(p, true);
        p->rows.separators = t->kind == TOKEN_OPEN ? OPENING : 0;
        if (t->kind == TOKEN_CLOSE)
            p->rows.closes++;
        p->rows.line.has_word |= t->kind == TOKEN_WORD;
    }
    if (t->kind == TOKEN_NUMBER)
        p->rows.line.numbers++;
}

/* A number stands for that many empty squares, and a slash separates the rows. */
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

/* Turns a queen's place into its column, or returns SIZE_MAX if it lies between columns. The queens
 * in the first and the last column give the scale. Failing that, the last n walls are the row's. */
static size_t column_at(const template *tpl, size_t place)
{
    const drawing_style *style = &tpl->style;
    size_t unit = tpl->form.encoding == WALLS ? BY_WALLS : BY_CHARACTERS, last = tpl->length - 1;
    size_t span = style->last[unit] - style->first[unit], from = place - style->first[unit];
    if (unit == BY_WALLS && span != last)
        return place - (style->walls > tpl->length ? style->walls - tpl->length : 0);
    return last && span && span % last == 0 && from % (span / last) == 0 ? from / (span / last)
                                                                         : SIZE_MAX;
}

static void take_place(pass *p, const token *t)
{
    const template *tpl = &p->template;
    const drawing_style *style = &tpl->style;
    outline *line = &p->rows.line;
    cell_row *row = &p->rows.row;
    bool by_walls = tpl->form.encoding == WALLS;
    if (!line->symbols && !line->queens)
        begin_row(p, t);
    if (nqi_extend_outline(line, style, t))
        for (size_t i = 0; i < (t->kind == TOKEN_MARK ? t->repeats : 1); i++)
            add_queen(p, by_walls ? line->walls : line->place[BY_CHARACTERS] + i);
    if (t->kind < TOKEN_NEWLINE)
        return;
    row->end = t->start;
    row->cells = tpl->length + (by_walls ? line->walls - style->walls : 0);
    for (size_t i = 0; tpl->length && i < smaller(row->queens, room_left(&p->board)); i++) {
        nq_queen *queen = &p->board.queens[p->board.count + i];
        size_t col = column_at(tpl, queen->col);
        row->cells = col < tpl->length ? row->cells : 0;
        queen->col = (uint32_t)col;
    }
    /* A line without a queen is an empty row only if it is drawn just as the rows are. */
    bool is_drawn_alike = line->walls == style->walls &&
                          (by_walls ? line->is_framed : line->symbols) &&
                          !(line->symbols & ~style->ever) && !(style->always & ~line->symbols) &&
                          line->numbers + (style->queen == ANY_NUMBER ? 1 : 0) <= style->numbers;
    end_row(p, line->has_word == style->has_word &&
                   (line->queens ? line->numbers <= style->numbers : is_drawn_alike));
}

void nqi_extend_row(pass *p, const token *t)
{
    encoding written_as = p->template.form.encoding;
    if (written_as >= WALLS)
        take_place(p, t);
    else if (written_as == RUN_LENGTHS)
        take_run_length(p, t);
    else
        take_mark(p, t);
    p->rows.previous = *t;
    if (t->kind == TOKEN_NEWLINE) {
        bool is_between_rows = !p->rows.row.cells;
        bool has_text = p->rows.line.has_word || p->rows.line.numbers || p->rows.line.origin;
        p->rows.has_caption |= is_between_rows && !p->rows.line_has_row && has_text;
        if (is_between_rows)
            p->rows.breaks++;
        p->rows.line = (outline){0};
        p->rows.line_has_row = false;
    } else if (t->kind == TOKEN_END && p->template.length) {
        nqi_end_drawing(p, 0);
    }
}
