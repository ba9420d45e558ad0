/* Cuts the text beside the boards into lines, drops the captions, and notices lines that are nearly
 * boards. leftovers.h defines *caption*, *note*, *gap*, *shape* and *stray*. */
#include "read/leftovers.h"

#include <string.h>

/* The total of "2 out of 92" is three tokens after the counter. */
enum { FARTHEST_TOTAL = 3 };

/* Adds the token to the line, or starts the next line with it. Returns whether the token completes
 * a line that has anything on it. A long board comes as several tokens, but opens only one gap. */
static bool add_token(text_line *line, const token *t)
{
    if (line->is_complete || !line->count || line->count >= MAX_LINE_TOKENS) {
        line->follows_board = line->precedes_board;
        if (line->follows_board && t->kind != TOKEN_TAKEN)
            line->gap++;
        line->text = (nq_line_of_text){t->line, t->start, 0};
        line->count = 0;
    }
    if (!ends_line(t)) {
        line->text.length = (size_t)(t->end - line->text.text);
        line->tokens[line->count++] = *t;
    }
    line->precedes_board = t->kind == TOKEN_TAKEN;
    line->is_complete = ends_line(t) || line->count == MAX_LINE_TOKENS;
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
        if (is_content(t->kind) && !is_suffix)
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

/* In the first pass, adds the line to the record of its shape. */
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

/* "Enter n: Solution 1:" is a prompt and a caption, so this cuts the caption off the line. A number
 * alone is not cut off a line, because that would hide the number of "Total: 0". */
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

/* Returns the record of the line's shape if the line is a caption, and otherwise NULL. Between
 * boards, every line of a repeating shape is a caption. So is every line of a trace such as "Trying
 * row 3", whose shape comes at least twice in each gap. */
static shape_record *caption_record(leftovers *rest)
{
    shape_record *record = find_repeating(rest, shape_of(&rest->line, 0));
    if (!record && rest->line.gap == 0 && rest->boards > 1)
        cut_off_first_caption(rest);
    if (!record || record->lines < 2)
        return NULL;
    const bool is_trace = rest->line.count > 1 && record->lines >= 2 * (record->gaps + 1);
    if (rest->line.is_between_boards || is_trace)
        return record;
    /* Before and after all boards, only one such line is a caption: the last one before the first
     * board, or else the first one after the last board. Another of that shape may be a total. */
    record->seen_outside++;
    return record->seen_outside == larger(record->lines_in_first_gap, 1) ? record : NULL;
}

/* A caption is dropped, unless all captions of its shape state the same total. Then the first of
 * them is handed to the caller. Returns whether this line is that caption. */
static bool hands_on_caption(leftovers *rest, shape_record *record)
{
    if (record->keeps_total)
        rest->line.caption_total_at = find_total_after_counter(&rest->line);
    record->keeps_total = false;
    return rest->line.caption_total_at > 0;
}

/* ---- Lines that are nearly boards ---- */

typedef struct {
    size_t words, numbers;
    bool counts_off;  /* Its numbers go up or down by one, as along the edge of a drawing. */
    bool has_columns; /* Two numbers that may be columns stand side by side, or one opens a list. */
} line_contents;

static line_contents contents_of(const text_line *line, unsigned n)
{
    line_contents contents = {.counts_off = true};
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
        contents.counts_off &= is_column && is_next;
        contents.numbers++;
        previous = t->value;
    }
    return contents;
}

/* Without boards, one [] says that there is none, and [[]] is a board without rows. Any other empty
 * list may be a board that went wrong. The brackets of a call, as in main(), are no list. */
static void find_empty_lists(leftovers *rest)
{
    const size_t number = rest->line.text.number;
    for (size_t at = 0; at < rest->line.count; at++) {
        const token *before = token_at(&rest->line, at - 1), *t = token_at(&rest->line, at),
                    *next = token_at(&rest->line, at + 1);
        const bool is_call = before->kind == TOKEN_WORD && !t->spaced;
        if (t->kind != TOKEN_OPEN || next->kind != TOKEN_CLOSE || next->spaced || is_call)
            continue;
        if (!rest->boards && !rest->empty_board_line && before->kind == TOKEN_OPEN)
            rest->empty_board_line = number;
        else
            keep_first(&rest->stray_board_line, rest->boards || rest->empty_list_line, number);
        rest->empty_list_line = number;
    }
}

/* Tells whether the token is the cell of [[true]]. Without brackets, the word is no board. */
static bool is_true_in_list(const text_line *line, const token *t)
{
    return t->end - t->start == 4 && token_at(line, line->count - 1)->kind == TOKEN_CLOSE &&
           (memcmp(t->start, "true", 4) == 0 || memcmp(t->start, "True", 4) == 0);
}

/* Where no board was read, the line may belong to a board too small for the reader to believe.
 *
 * Below n = 4, a template is believed only with the usual marks. So a line of n other marks, such
 * as
 * "-*-", is stray. One repeated mark, such as "---", is only a dividing line.
 *
 * The line may be the board for n = 1 if its last content is 0 or 1, or if its only content is one
 * mark that does not usually stand for an empty square. */
static void find_small_board(leftovers *rest)
{
    text_line *line = &rest->line;
    const token *last = token_at(line, 0);
    size_t marks = 0, runs = 0;
    bool has_only_marks = true;
    for (size_t at = 0; at < line->count; at++) {
        if (is_content(token_at(line, at)->kind)) {
            last = token_at(line, at);
            marks += last->repeats;
            runs++;
            has_only_marks &= last->kind != TOKEN_NUMBER && last->symbol < ANY_NUMBER;
        }
    }
    const bool may_be_row = has_only_marks && marks == rest->n && runs > 1;
    keep_first(&rest->stray_board_line, may_be_row, line->text.number);

    const bool may_be_queen = last->symbol < ANY_NUMBER && !is_one_of(last, ".-_?");
    line->cell = NO_CELL;
    if (rest->n == 1 && last->kind == TOKEN_NUMBER && (last->value == 0 || last->value == 1))
        line->cell = last->value == 0 ? CELL_ZERO : CELL_ONE;
    else if (rest->n == 1 && marks == 1 && (may_be_queen || is_true_in_list(line, last)))
        line->cell = CELL_MARK;
}

/* Sorts the complete line, and returns whether it goes to the caller. */
static bool is_note(leftovers *rest)
{
    text_line *line = &rest->line;
    line->is_between_boards = line->gap > 0 && line->gap < rest->last_gap;
    line->is_after_boards = line->gap > 0 && line->gap == rest->last_gap;
    line->caption_total_at = 0;
    find_empty_lists(rest);
    if (!rest->boards) {
        find_small_board(rest);
        return true;
    }
    shape_record *caption = caption_record(rest);
    const bool is_caption = caption != NULL;
    const line_contents contents = contents_of(line, rest->n);
    /* The numbers along the edge of a drawing, and lines of signs alone, say nothing. */
    const bool is_edge = contents.counts_off && contents.numbers >= larger(rest->n, 3);
    if (is_edge || contents.words + contents.numbers == 0)
        return false;
    rest->first_board_has_caption |= is_caption && line->gap == 0;
    rest->has_worded_captions |= is_caption && contents.words;
    if (is_caption)
        return hands_on_caption(rest, caption);
    /* Bare numbers between two boards may be a board, unless they label a board on their line. */
    const bool is_label = line->precedes_board != line->follows_board;
    const bool may_be_board =
        contents.has_columns || (line->is_between_boards && !contents.words && !is_label);
    keep_first(&rest->stray_board_line, may_be_board && !rest->skips_lists, line->text.number);
    return !(may_be_board && rest->skips_lists);
}

/* ---- The two passes ---- */

nq_status nqi_leftovers_step(leftovers *rest, uint64_t *bytes)
{
    const char *from = rest->in.at;
    const bool has_closed_all = !rest->in.depth && rest->in.previous == TOKEN_CLOSE;
    token t;
    nqi_next_token(&rest->in, &t);
    /* A board is skipped eight bytes at a time, so it costs less work. */
    *bytes += (uint64_t)(rest->in.at - from) / (t.kind == TOKEN_TAKEN ? 8 : 1);
    const bool has_line = t.kind != TOKEN_BLANK && add_token(&rest->line, &t);
    if (has_line)
        nqi_join_figures(&rest->line, rest->n);
    if (rest->is_second_pass) {
        /* Without boards, an unmatched bracket, as in "[" or "[]]", may be a broken list. */
        const bool is_unmatched =
            rest->in.depth ? t.kind == TOKEN_END : t.kind == TOKEN_CLOSE && has_closed_all;
        keep_first(&rest->stray_board_line, is_unmatched && !rest->boards, rest->line.text.number);
        if (has_line && is_note(rest))
            return NQ_FULL;
        return t.kind == TOKEN_END ? NQ_DONE : NQ_PAUSED;
    }
    if (has_line)
        count_shape(rest);
    if (t.kind == TOKEN_END) {
        rest->last_gap = rest->line.gap;
        rest->is_second_pass = true;
        rest->in = rest->start;
        rest->line = (text_line){0};
    }
    return NQ_PAUSED;
}
