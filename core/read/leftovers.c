/* Cuts the text beside the boards into lines, drops the captions, and notices near-boards. */
#include "read/leftovers.h"

#include <string.h>

#include "read/figures.h"

/* The total of "2 out of 92" is three tokens after the counter. */
enum { FARTHEST_TOTAL = 3 };

/* Returns whether the token completes a line that has anything on it. */
static bool add_token(text_line *line, const token *t)
{
    if (line->is_complete || line->count >= MAX_LINE_TOKENS) {
        line->follows_board = line->precedes_board;
        if (line->follows_board && t->kind != TOKEN_TAKEN)
            line->gap++;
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

/* Returns the shape of the line's tokens from `first` on. "1st" and "2nd" have the same shape. */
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
static shape_record *find_record(leftovers *rest, uint32_t shape)
{
    shape_record *rarest = rest->shapes;
    for (shape_record *record = rest->shapes; record < rest->shapes + SHAPE_SLOTS; record++) {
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

static void count_shape(leftovers *rest)
{
    const uint32_t shape = shape_of(&rest->line, 0);
    shape_record *record = find_record(rest, shape);
    const size_t total_at = find_total_after_counter(&rest->line);
    const int64_t total = token_at(&rest->line, total_at)->value;
    if (record->shape != shape)
        *record = (shape_record){.shape = shape, .total = total, .keeps_total = true};
    record->keeps_total &= total_at && total == record->total;
    record->lines++;
    if (rest->line.gap == 0)
        record->lines_in_first_gap++;
    if (rest->line.gap != record->latest_gap)
        record->gaps++;
    record->latest_gap = rest->line.gap;
}

/* Returns the shape's record if it stands in at least half of the gaps between boards. */
static shape_record *find_repeating(leftovers *rest, uint32_t shape)
{
    shape_record *record = find_record(rest, shape);
    const bool is_after_boards = record->gaps && record->latest_gap == rest->last_gap;
    const size_t inner_gaps = is_after_boards ? record->gaps - 1 : record->gaps;
    const bool repeats = inner_gaps && 2 * inner_gaps >= rest->last_gap && rest->boards > 1;
    return record->shape == shape && repeats ? record : NULL;
}

/* "Enter n: Solution 1:" is a prompt and a caption. A number alone is not cut off a line, because
 * that would hide the number of "Total: 0". */
static void cut_off_first_caption(leftovers *rest)
{
    text_line *line = &rest->line;
    const size_t fewest_tokens = line->precedes_board ? 1 : 2;
    for (size_t first = 1; first + fewest_tokens <= line->count; first++) {
        shape_record *record = find_repeating(rest, shape_of(line, first));
        if (record && !record->lines_in_first_gap) {
            record->lines++;
            record->lines_in_first_gap = record->seen_outside = 1;
            line->count = first;
            return;
        }
    }
}

static bool repeats_with_boards(leftovers *rest)
{
    shape_record *record = find_repeating(rest, shape_of(&rest->line, 0));
    if (!record && rest->line.gap == 0 && rest->boards > 1)
        cut_off_first_caption(rest);
    if (!record || record->lines < 2)
        return false;
    const bool is_trace = rest->line.count > 1 && record->lines >= 2 * (record->gaps + 1);
    if (rest->line.is_between_boards || is_trace)
        return true;
    /* Outside the boards, one such line belongs to the first board or the last. Another line of
     * the same shape may be a total. */
    record->seen_outside++;
    return record->seen_outside == larger(record->lines_in_first_gap, 1);
}

/* A caption is dropped, unless all captions of its shape state the same total. Then the first of
 * them is handed to the caller. Returns whether this line is that caption. */
static bool marks_caption_total(leftovers *rest)
{
    shape_record *record = find_record(rest, shape_of(&rest->line, 0));
    if (record->keeps_total)
        rest->line.caption_total_at = find_total_after_counter(&rest->line);
    record->keeps_total = false;
    return rest->line.caption_total_at > 0;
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
        if ((t->kind == TOKEN_WORD || t->symbol == NOTHING) && !is_figure(t))
            contents.words++;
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

static void note_stray_board(leftovers *rest)
{
    if (!rest->stray_board_line)
        rest->stray_board_line = rest->line.text.number;
}

/* Without boards, one [] says that there is none, and [[]] is a board without rows. Any other empty
 * list may be a board that went wrong. The brackets of a call, as in main(), are no list. */
static void find_empty_lists(leftovers *rest)
{
    for (size_t at = 0; at < rest->line.count; at++) {
        const token *before = token_at(&rest->line, at - 1), *t = token_at(&rest->line, at),
                    *next = token_at(&rest->line, at + 1);
        const bool is_call = before->kind == TOKEN_WORD && !t->spaced;
        if (t->kind != TOKEN_OPEN || next->kind != TOKEN_CLOSE || next->spaced || is_call)
            continue;
        if (!rest->boards && !rest->empty_board_line && before->kind == TOKEN_OPEN)
            rest->empty_board_line = rest->line.text.number;
        else if (rest->boards || rest->empty_list_line)
            note_stray_board(rest);
        rest->empty_list_line = rest->line.text.number;
    }
}

/* Tells whether the token is the cell of [[true]]. Without brackets, the word is no board. */
static bool is_true_in_list(const text_line *line, const token *t)
{
    return t->end - t->start == 4 && token_at(line, line->count - 1)->kind == TOKEN_CLOSE &&
           (memcmp(t->start, "true", 4) == 0 || memcmp(t->start, "True", 4) == 0);
}

/* Records whether the line may be the board for n = 1. */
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
    const bool is_mark = last->symbol < ANY_NUMBER && !is_one_of(last, ".-_?");
    line->cell = NO_CELL;
    if (last->kind == TOKEN_NUMBER && (last->value == 0 || last->value == 1))
        line->cell = last->value == 0 ? CELL_ZERO : CELL_ONE;
    else if (marks == 1 && (is_mark || is_true_in_list(line, last)))
        line->cell = CELL_MARK;
}

/* Below n = 4, a template is believed only with the usual marks. A line of n other marks may
 * still be a row. */
static bool is_row_of_marks(const text_line *line, unsigned n)
{
    size_t marks = 0, runs = 0;
    for (size_t at = 0; at < line->count; at++) {
        const token *t = token_at(line, at);
        if (is_content(t) && (t->kind == TOKEN_NUMBER || t->symbol >= ANY_NUMBER))
            return false;
        marks += is_content(t) ? t->repeats : 0;
        if (is_content(t))
            runs++;
    }
    return marks == n && runs > 1;
}

/* Sorts the complete line, and returns whether it goes to the caller. */
static bool is_note(leftovers *rest)
{
    text_line *line = &rest->line;
    line->is_between_boards = line->gap > 0 && line->gap < rest->last_gap;
    line->is_after_boards = line->gap > 0 && line->gap == rest->last_gap;
    line->caption_total_at = 0;
    find_empty_lists(rest);
    if (!rest->boards && rest->n == 1)
        find_one_cell(line);
    if (!rest->boards && is_row_of_marks(line, rest->n))
        note_stray_board(rest);
    if (!rest->boards)
        return true;
    const bool is_caption = repeats_with_boards(rest);
    const line_contents contents = contents_of(line, rest->n);
    const bool is_edge = contents.counts_up && contents.numbers >= larger(rest->n, 3);
    if (is_edge || contents.words + contents.numbers == 0)
        return false;
    rest->first_board_has_caption |= is_caption && line->gap == 0;
    rest->has_worded_captions |= is_caption && contents.words;
    if (is_caption)
        return marks_caption_total(rest);
    const bool is_label = line->precedes_board != line->follows_board;
    const bool may_be_board =
        contents.has_columns || (line->is_between_boards && !contents.words && !is_label);
    if (may_be_board && !rest->skips_lists)
        note_stray_board(rest);
    return !(may_be_board && rest->skips_lists);
}

/* ---- The two passes ---- */

static void begin_pass(leftovers *rest)
{
    rest->in = rest->start;
    rest->line = (text_line){.is_complete = true};
}

void nqi_begin_leftovers(leftovers *rest, scanner in, unsigned n, size_t boards, bool skips_lists)
{
    /* Without boards, nothing repeats with them, so the first pass has nothing to find. */
    *rest = (leftovers){in, .n = n, .boards = boards, .skips_lists = skips_lists,
                        .is_second_pass = !boards};
    begin_pass(rest);
}

nq_status nqi_leftovers_step(leftovers *rest, uint64_t *bytes)
{
    const char *from = rest->in.at;
    const bool has_closed_all = !rest->in.depth && rest->in.previous == TOKEN_CLOSE;
    token t;
    nqi_next_token(&rest->in, &t);
    /* A board is skipped eight bytes at a time, so it costs less work. */
    *bytes +=
        t.kind == TOKEN_TAKEN ? (uint64_t)(rest->in.at - from) / 8 : (uint64_t)(rest->in.at - from);
    const bool has_line = t.kind != TOKEN_BLANK && add_token(&rest->line, &t);
    if (has_line)
        nqi_join_figures(&rest->line, rest->n);
    if (rest->is_second_pass) {
        const bool is_unmatched =
            rest->in.depth ? t.kind == TOKEN_END : t.kind == TOKEN_CLOSE && has_closed_all;
        if (is_unmatched && !rest->boards)
            note_stray_board(rest);
        if (has_line && is_note(rest))
            return NQ_FULL;
        return t.kind == TOKEN_END ? NQ_DONE : NQ_PAUSED;
    }
    if (has_line)
        count_shape(rest);
    if (t.kind == TOKEN_END) {
        rest->last_gap = rest->line.gap;
        rest->is_second_pass = true;
        begin_pass(rest);
    }
    return NQ_PAUSED;
}
