#include "read/leftovers.h"

#include "read/figures.h"

/* The total of "2 out of 92" is three tokens after the counter. */
enum { FARTHEST_TOTAL = 3 };

/* Returns whether the token completes a line that has anything on it. */
static bool add_token(text_line *line, const token *t)
{
    if (line->is_complete || line->count >= MAX_LINE_TOKENS) {
        line->follows_board = line->precedes_board;
        line->gap += line->follows_board && t->kind != TOKEN_TAKEN;
        line->text = (nq_line_of_text){t->line, t->start, 0};
        line->count = 0;
    }
    if (t->kind < TOKEN_NEWLINE) {
        line->text.length = (size_t)(t->end - line->text.text);
        line->tokens[line->count++] = *t;
    }
    line->precedes_board = t->kind == TOKEN_TAKEN;
    line->is_complete = t->kind >= TOKEN_NEWLINE || line->count == MAX_LINE_TOKENS;
    return line->is_complete && line->count > 0;
}

/* ---- Captions ---- */

/* The shape of the line's tokens from `first` on. "1st" and "2nd" have the same shape. */
static uint32_t shape_of(const text_line *line, size_t first)
{
    uint32_t shape = shaped(0, line->precedes_board);
    for (size_t at = first; at < line->count; at++) {
        const token *t = token_at(line, at);
        const bool is_suffix = is_figure(token_at(line, at - 1)) && t->kind == TOKEN_WORD &&
                               !t->spaced && t->end - t->start == 2;
        if (is_content(t) && !is_suffix)
            shape = shaped(shape, is_figure(t) ? ANY_NUMBER : t->symbol);
    }
    return shape;
}

/* Returns the shape's own record, or else the record that is least likely to be a caption's. */
static shape_record *find_record(leftovers *l, uint32_t shape)
{
    shape_record *rarest = l->shapes;
    for (shape_record *record = l->shapes; record < l->shapes + SHAPE_SLOTS; record++) {
        if (record->shape == shape)
            return record;
        if (record->gaps + record->lines < rarest->gaps + rarest->lines)
            rarest = record;
    }
    return rarest;
}

/* Returns the index of the 92 in "Solution 2 of 92:" or "2/92": the line's last whole number, if it
 * closely follows another whole number. Otherwise returns 0. */
static size_t find_total_after_counter(const text_line *line)
{
    size_t last = SIZE_MAX, before_last = SIZE_MAX;
    for (size_t at = 0; at < line->count; at++) {
        if (token_at(line, at)->kind == TOKEN_NUMBER) {
            before_last = last;
            last = at;
        }
    }
    const size_t distance = last - before_last;
    return before_last != SIZE_MAX && distance > 1 && distance <= FARTHEST_TOTAL ? last : 0;
}

static void count_shape(leftovers *l)
{
    const uint32_t shape = shape_of(&l->line, 0);
    shape_record *record = find_record(l, shape);
    const size_t total_at = find_total_after_counter(&l->line);
    const int64_t total = token_at(&l->line, total_at)->value;
    if (record->shape != shape)
        *record = (shape_record){.shape = shape, .total = total, .keeps_total = true};
    record->keeps_total &= total_at && total == record->total;
    record->lines++;
    record->lines_in_first_gap += l->line.gap == 0;
    record->gaps += l->line.gap != record->latest_gap;
    record->latest_gap = l->line.gap;
}

/* Returns the shape's record if it stands in at least half of the gaps between boards. */
static shape_record *find_repeating(leftovers *l, uint32_t shape)
{
    shape_record *record = find_record(l, shape);
    const size_t inner_gaps = record->gaps - (record->gaps && record->latest_gap == l->last_gap);
    const bool repeats = inner_gaps && 2 * inner_gaps >= l->last_gap && l->boards > 1;
    return record->shape == shape && repeats ? record : NULL;
}

/* "Enter n: Solution 1:" is a prompt and a caption. A number alone is not cut off a line, because
 * that would hide the number of "Total: 0". */
static void cut_off_first_caption(leftovers *l)
{
    text_line *line = &l->line;
    for (size_t first = 1; first + !line->precedes_board < line->count; first++) {
        shape_record *record = find_repeating(l, shape_of(line, first));
        if (record && !record->lines_in_first_gap) {
            record->lines++;
            record->lines_in_first_gap = record->seen_outside = 1;
            line->count = first;
            return;
        }
    }
}

static bool repeats_with_boards(leftovers *l)
{
    shape_record *record = find_repeating(l, shape_of(&l->line, 0));
    if (!record && l->line.gap == 0 && l->boards > 1)
        cut_off_first_caption(l);
    if (!record || record->lines < 2)
        return false;
    const bool is_trace = l->line.count > 1 && record->lines >= 2 * (record->gaps + 1);
    if (l->line.is_between_boards || is_trace)
        return true;
    /* Outside the boards, one such line belongs to the first board or the last. Another line of
     * the same shape may be a total. */
    return ++record->seen_outside == larger(record->lines_in_first_gap, 1);
}

/* A caption is dropped, unless all captions of its shape state the same total. Then the first of
 * them is handed to the caller. Returns whether this line is that caption. */
static bool marks_caption_total(leftovers *l)
{
    shape_record *record = find_record(l, shape_of(&l->line, 0));
    if (record->keeps_total)
        l->line.caption_total_at = find_total_after_counter(&l->line);
    record->keeps_total = false;
    return l->line.caption_total_at > 0;
}

/* ---- Lines that are nearly boards ---- */

typedef struct {
    size_t words, numbers;
    bool counts_up;   /* Its numbers go up or down by one, as along the edge of a drawing. */
    bool has_columns; /* Two numbers that may be columns stand side by side, or one opens a list. */
} line_contents;

static line_contents contents_of(const text_line *line, unsigned n)
{
    line_contents contents = {.counts_up = true};
    bool follows_column = false;
    int64_t previous = 0;
    for (size_t at = 0; at < line->count; at++) {
        const token *t = token_at(line, at);
        const bool is_column = t->kind == TOKEN_NUMBER && t->value >= NO_VALUE && t->value <= n;
        const bool opens_list = token_at(line, at - 1)->symbol == '[' &&
                                token_at(line, at + 1)->kind == TOKEN_SEPARATOR;
        contents.has_columns |= is_column && (follows_column || opens_list);
        follows_column = is_column || (follows_column && t->kind == TOKEN_SEPARATOR);
        contents.words += (t->kind == TOKEN_WORD || t->symbol == NOTHING) && !is_figure(t);
        if (!is_figure(t))
            continue;
        const bool is_next =
            !contents.numbers || t->value == previous + 1 || t->value == previous - 1;
        contents.counts_up &= is_column && is_next;
        contents.numbers++;
        previous = t->value;
    }
    return contents;
}

static void note_stray_board(leftovers *l)
{
    if (!l->stray_board_line)
        l->stray_board_line = l->line.text.number;
}

/* Without boards, one [] says that there is none, and [[]] is a board without rows. Any other empty
 * list may be a board that went wrong. The brackets of a call, as in main(), are no list. */
static void find_empty_lists(leftovers *l)
{
    for (size_t at = 0; at < l->line.count; at++) {
        const token *before = token_at(&l->line, at - 1), *t = token_at(&l->line, at),
                    *next = token_at(&l->line, at + 1);
        const bool is_call = before->kind == TOKEN_WORD && !t->spaced;
        if (t->kind != TOKEN_OPEN || next->kind != TOKEN_CLOSE || next->spaced || is_call)
            continue;
        if (!l->boards && !l->empty_board_line && before->kind == TOKEN_OPEN)
            l->empty_board_line = l->line.text.number;
        else if (l->boards || l->empty_list_line)
            note_stray_board(l);
        l->empty_list_line = l->line.text.number;
    }
}

static void find_one_cell(text_line *line)
{
    size_t marks = 0;
    const token *last = token_at(line, 0);
    for (size_t at = 0; at < line->count; at++) {
        if (is_content(token_at(line, at))) {
            last = token_at(line, at);
            marks += last->repeats;
        }
    }
    if (last->kind == TOKEN_NUMBER)
        line->cell = last->value == 0 ? CELL_ZERO : last->value == 1 ? CELL_ONE : NO_CELL;
    else
        line->cell = marks == 1 && last->symbol < ANY_NUMBER && !is_one_of(last, ".-_?") ? CELL_MARK
                                                                                         : NO_CELL;
}

/* Below n = 4, a template is believed only with the usual marks. Others still make a row. */
static bool is_row_of_marks(const text_line *line, unsigned n)
{
    size_t marks = 0, runs = 0;
    for (size_t at = 0; at < line->count; at++) {
        const token *t = token_at(line, at);
        if (is_content(t) && (t->kind == TOKEN_NUMBER || t->symbol >= ANY_NUMBER))
            return false;
        marks += is_content(t) ? t->repeats : 0;
        runs += is_content(t);
    }
    return marks == n && runs > 1;
}

static bool is_note(leftovers *l)
{
    text_line *line = &l->line;
    line->is_between_boards = line->gap > 0 && line->gap < l->last_gap;
    line->is_after_boards = line->gap > 0 && line->gap == l->last_gap;
    line->caption_total_at = 0;
    find_empty_lists(l);
    if (!l->boards && l->n == 1)
        find_one_cell(line);
    if (!l->boards && is_row_of_marks(line, l->n))
        note_stray_board(l);
    if (!l->boards)
        return true;
    const bool is_caption = repeats_with_boards(l);
    const line_contents contents = contents_of(line, l->n);
    const bool is_edge = contents.counts_up && contents.numbers >= larger(l->n, 3);
    if (is_edge || contents.words + contents.numbers == 0)
        return false;
    l->first_board_has_caption |= is_caption && line->gap == 0;
    l->has_worded_captions |= is_caption && contents.words;
    if (is_caption)
        return marks_caption_total(l);
    const bool is_label = line->precedes_board != line->follows_board;
    const bool may_be_board =
        contents.has_columns || (line->is_between_boards && !contents.words && !is_label);
    if (may_be_board && !l->skips_lists)
        note_stray_board(l);
    return !(may_be_board && l->skips_lists);
}

/* ---- The two passes ---- */

static void begin_pass(leftovers *l)
{
    l->in = l->start;
    l->line = (text_line){.is_complete = true};
}

void nqi_begin_leftovers(leftovers *l, scanner in, unsigned n, size_t boards, bool skips_lists)
{
    /* Without boards, nothing repeats with them, so the first pass has nothing to find. */
    *l = (leftovers){in, .n = n, .boards = boards, .skips_lists = skips_lists,
                     .is_second_pass = !boards};
    begin_pass(l);
}

nq_status nqi_leftovers_step(leftovers *l, uint64_t *bytes)
{
    const char *from = l->in.at;
    const bool has_closed_all = !l->in.depth && l->in.previous == TOKEN_CLOSE;
    token t;
    nqi_next_token(&l->in, &t);
    *bytes += t.kind == TOKEN_TAKEN ? (uint64_t)(l->in.at - from) / 8 : (uint64_t)(l->in.at - from);
    const bool has_line = t.kind != TOKEN_BLANK && add_token(&l->line, &t);
    if (has_line)
        nqi_join_figures(&l->line, l->n);
    if (l->is_second_pass) {
        const bool is_unmatched =
            l->in.depth ? t.kind == TOKEN_END : t.kind == TOKEN_CLOSE && has_closed_all;
        if (is_unmatched && !l->boards)
            note_stray_board(l);
        if (has_line && is_note(l))
            return NQ_FULL;
        return t.kind == TOKEN_END ? NQ_DONE : NQ_PAUSED;
    }
    if (has_line)
        count_shape(l);
    if (t.kind == TOKEN_END) {
        l->last_gap = l->line.gap;
        l->is_second_pass = true;
        begin_pass(l);
    }
    return NQ_PAUSED;
}
