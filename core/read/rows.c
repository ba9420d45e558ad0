/* Finds the cells of a drawing, and makes rows of them.
 *
 * How it works. There are three kinds of row, and one function takes the tokens of each kind:
 *   ". . Q ."     take_mark        Empty squares have a mark, so a row is a run of cells.
 *   "2Q1"         take_run_length  A number stands for that many empty squares.
 *   "| | |Q| |"   take_place       Empty squares are blank, so a row is a whole line.
 *
 * In the last kind, a queen's column follows from its *place*: the number of walls (such as "|") or
 * of characters before it. template.h defines *mark*, *label*, *style* and *outline*. */
#include "read/steps.h"

/* A row's distance from the row before grows with the line breaks and closing brackets between
 * them. drawings.c ends a board where that distance grows. */
static void begin_row(pass *p, const token *t)
{
    unsigned distance = BRACKET_DISTANCE * p->rows.closes +
                        (unsigned)smaller(larger(p->rows.breaks, 1), BRACKET_DISTANCE);
    p->rows.row = (cell_row){t->line,
                             p->in.depth,
                             t->start,
                             .before = p->rows.separators,
                             distance,
                             p->rows.has_caption,
                             .follows_word = p->rows.line.has_word};
}

static void add_queen(pass *p, size_t col)
{
    size_t at = p->board.count + p->rows.row.queens;
    if (at >= smaller(p->board.capacity, NQ_MAX_QUEENS)) {
        record_flaw(&p->board, FLAW_TOO_MANY, 0, 0);
        return;
    }
    p->board.queens[at].col = (uint32_t)col;
    p->rows.row.queens++;
}

/* Hands the row to the drawing. While the template has no length, it only measures the row. Blank
 * squares cannot be counted, so there the number of rows stands for the length. */
static void end_row(pass *p, bool is_row)
{
    cell_row *row = &p->rows.row;
    const template *tpl = &p->template;
    size_t *longest = row->queens ? &p->found.longest : &p->found.longest_empty;
    if (is_row && !tpl->length && has_blank_squares(tpl)) {
        p->found.longest++;
    } else if (is_row && !tpl->length) {
        *longest = larger(*longest, row->cells);
    } else if (is_row && nqi_stack_row(p, row)) {
        p->rows.closes = p->rows.breaks = 0;
        p->rows.has_caption = false;
    }
    p->rows.line_has_row |= is_row;
    row->cells = row->queens = 0;
}

/* Ends a run of cells. The run is a row if it has n cells, or a queen and more than half as many.
 * While n is not known, any run is a row, except marks without a queen after a word: "Wait ...". */
static void end_cells(pass *p, bool may_be_row)
{
    cell_row *row = &p->rows.row;
    const template *tpl = &p->template;
    /* A label of 0 or 1 that stands at both ends of its row has been added for a last cell. */
    if (tpl->layout.extra == LABEL_FIRST && row->cells == tpl->length + 1 && p->rows.label <= 1) {
        row->cells--;
        if (row->queens && p->rows.label == 1)
            row->queens--;
    }
    /* Among rows such as "- Q - -", the unspaced "----" is a dividing line. */
    bool is_divider = !row->queens && tpl->style.is_spaced && !row->within && row->cells > 1;
    bool is_long_enough = row->cells == tpl->length ||
                          (row->queens && row->cells >= 3 && 2 * row->cells > tpl->length);
    if (row->cells)
        end_row(p, may_be_row && !is_divider &&
                       (tpl->length ? is_long_enough : row->queens || !row->follows_word));
}

/* Adds `count` cells of one kind. A new kind of separator first ends a row that is full, or whose
 * cells touch each other, as the comma does in "Q..,.Q..". Outside brackets, a space does not end a
 * short row. If rows end when they are full, the cells may spill over into further rows. */
static void add_cells(pass *p, const token *t, size_t count, bool are_queens)
{
    cell_row *row = &p->rows.row;
    size_t n = p->template.length;
    bool ends_when_full = row_ends_when_full(&p->template);
    bool cells_touch = row->cells > 1 && !row->within;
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
        size_t added = ends_when_full && row->cells < n ? smaller(count, n - row->cells) : count;
        for (size_t i = 0; are_queens && i < added; i++)
            add_queen(p, row->cells + i);
        row->cells += added;
        row->end = t->end;
        p->rows.separators = 0;
        count -= added;
        if (count)
            end_cells(p, true);
    }
}

/* Takes a token of a drawing such as ". . Q .". The token is a cell, or it separates two cells, or
 * it is a line break inside a row. Any other token ends the row. */
static void take_mark(pass *p, const token *t)
{
    const template *tpl = &p->template;
    const drawing_style *style = &tpl->style;
    const cell_row *row = &p->rows.row;
    const token *previous = &p->rows.previous;
    uint32_t other_empty = style->empties[tpl->form.encoding == MIXED_MARKS ? 1 : 0];
    bool is_empty_string = t->kind == TOKEN_QUOTE && previous->kind == TOKEN_QUOTE && !t->spaced;
    /* Inside quotes, each space may be an empty square, and so may an empty string. */
    if (other_empty == ' ' && p->rows.is_quoted)
        add_cells(p, previous, t->x - p->rows.x + (is_empty_string ? 1 : 0), false);
    else
        p->rows.separators |= t->spaced ? SPACE : 0;
    /* A quote switches is_quoted on or off, and a line break switches it off. */
    p->rows.is_quoted = t->kind != TOKEN_NEWLINE && p->rows.is_quoted != (t->kind == TOKEN_QUOTE);
    p->rows.x = p->in.x;

    bool is_label =
        tpl->layout.extra == LABEL_FIRST && t->kind == TOKEN_NUMBER && !p->rows.line.numbers;
    bool is_full_stop = t->symbol == '.' && previous->kind == TOKEN_WORD && !t->spaced;
    bool is_empty = is_content(t->kind) && !is_full_stop &&
                    (t->symbol == style->empties[0] || t->symbol == other_empty);
    /* A list of cells in brackets may be broken after a comma, as when JSON is indented. */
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

/* Takes a token of a drawing such as "1Q2/3Q". A number stands for that many empty squares. Cells
 * are a row only if a slash stands before or after them, and any other token ends the board. */
static void take_run_length(pass *p, const token *t)
{
    bool is_cell =
        t->symbol == QUEEN || (t->kind == TOKEN_NUMBER && t->value > 0 && t->value <= MAX_DRAWN_N);
    if (!is_cell || t->spaced) {
        end_cells(p, p->rows.follows_slash || (t->symbol == '/' && !t->spaced));
        p->rows.follows_slash = t->symbol == '/';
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

/* Takes a token of a drawing such as "| | |Q| |". Each queen waits with its place in `col` until
 * the line ends. Then the places become columns, and the line is a row if it looks like the other
 * rows. */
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
    if (!ends_line(t))
        return;
    row->end = t->start;
    /* Each wall too many or too few makes the row a cell wider or narrower. */
    row->cells = tpl->length + (by_walls ? line->walls - style->walls : 0);
    for (size_t i = 0; tpl->length && i < smaller(row->queens, room_left(&p->board)); i++) {
        nq_queen *queen = &p->board.queens[p->board.count + i];
        size_t col = column_at(tpl, queen->col);
        row->cells = col < tpl->length ? row->cells : 0;
        queen->col = (uint32_t)col;
    }
    /* A line without a queen is an empty row only if it is drawn just as the rows are: it has as
     * many walls, no symbol that they never have, and each symbol that they always have. If the
     * queens are numbers, it has one number fewer. */
    bool is_drawn_alike = line->walls == style->walls &&
                          (by_walls ? line->is_framed : line->symbols) &&
                          !(line->symbols & ~style->ever) && !(style->always & ~line->symbols) &&
                          line->numbers + (style->queen == ANY_NUMBER ? 1 : 0) <= style->numbers;
    end_row(p, line->has_word == style->has_word &&
                   (line->queens ? line->numbers <= style->numbers : is_drawn_alike));
}

void nqi_extend_row(pass *p, const token *t)
{
    if (has_blank_squares(&p->template))
        take_place(p, t);
    else if (p->template.form.encoding == RUN_LENGTHS)
        take_run_length(p, t);
    else
        take_mark(p, t);
    p->rows.previous = *t;
    if (t->kind == TOKEN_NEWLINE) {
        /* A line with text and no row is a caption, which ends the board above it. */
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
