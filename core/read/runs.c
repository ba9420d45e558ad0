#include "read/runs.h"

enum { SHORTEST_COMPACT_BOARD = 4, BYTES_AT_A_TIME = 1 << 16 };

run_scanner nqi_scan(const char *text, size_t length, unsigned n)
{
    return (run_scanner){text, text + length, n, .line = 1};
}

static int32_t as_number(size_t value)
{
    return (int32_t)(value < MAX_NUMBER ? value : MAX_NUMBER);
}

static void add_number(run *r, int32_t number)
{
    if (r->count < MAX_RUN_VALUES)
        r->values[r->count] = number;
    r->count++;
}

static void add_marks(run *r, makeup *m, const word *w)
{
    if (m->marks++ == 0) { /* Numbers before a row label it, unless they are its empty cells. */
        r->count = 0;
        r->cells = m->zeros == m->numbers && w->cells == 1 ? m->zeros : 0;
    }
    for (int i = 0; i < 2 && w->marks[i]; i++) {
        if (w->marks[i] != r->marks[0] && w->marks[i] != r->marks[1]) {
            m->third_mark |= r->marks[1] != 0;
            r->marks[r->marks[0] != 0] = w->marks[i];
        }
    }
    m->has_row_word |= w->queens && w->cells >= SHORTEST_COMPACT_BOARD;
    m->queen_slot = w->queens ? m->separators : m->queen_slot;
    r->spaced &= w->cells == 1;
    size_t cell = r->cells;
    r->cells += w->cells;
    for (const char *at = w->start; w->queens && at < w->end;) {
        character c = character_at(at, w->end);
        if (c.is == CHAR_QUEEN)
            add_number(r, as_number(cell));
        cell += cells_of(c);
        at = c.next;
    }
}

static void add_word(run_scanner *s, run *r, makeup *m, const word *w)
{
    if (m->words++ == 0) {
        m->starts_with_digits = w->all_digits;
        m->starts_with_zero = w->all_digits && w->numbers[0] == 0;
        r->line = s->line;
        r->start = w->start;
        r->in_list = s->depth > 0 || (s->quoted && w->cells > 1);
        r->after_label = s->after_label;
        r->label_counts = s->label_counts;
    }
    r->end = w->end;
    m->words_in_quotes++;
    m->has_digit |= w->kind == WORD_NUMBER || (w->end[-1] >= '0' && w->end[-1] <= '9');
    if (w->kind == WORD_TEXT) {
        m->texts++;
    } else if (w->kind == WORD_MARKS) {
        add_marks(r, m, w);
    } else if (w->kind == WORD_PAIR) {
        m->pairs++;
        add_number(r, w->numbers[0]);
        add_number(r, w->numbers[1]);
    } else {
        bool zero = w->all_digits && w->cells == 1 && w->numbers[0] == 0;
        m->numbers++;
        m->zeros += zero;
        if (!m->marks)
            add_number(r, w->numbers[0]);
        else
            r->cells += zero;
    }
}

/* Whether a word is a whole row or board, as in [.Q.., ...Q] and [1302, 2031]. */
static bool stands_alone(const run_scanner *s, const word *w)
{
    if (w->kind == WORD_MARKS)
        return w->cells > 1 && (s->depth > 0 || s->quoted || w->cells == s->n);
    if (!w->all_digits || w->cells < SHORTEST_COMPACT_BOARD)
        return false;
    return s->n ? w->cells == s->n : s->quoted;
}

static run_kind finish_marks(const run_scanner *s, run *r, const makeup *m)
{
    bool zeros_are_cells = !r->marks[0] && m->zeros == m->numbers;
    if (r->count && (m->third_mark || m->numbers - (zeros_are_cells ? m->zeros : 0) > 2))
        return RUN_MUDDLE;
    if (m->third_mark || (!r->count && m->numbers > m->marks / 2))
        return RUN_CAPTION;

    if (!zeros_are_cells && m->starts_with_zero && r->spaced) {
        for (size_t i = 0; i < r->count && i < MAX_RUN_VALUES; i++) /* It was row 0's label. */
            r->values[i]--;
        r->cells -= m->zeros;
    } else if (m->words == 1 && r->cells == 1 && r->count && m->separators > 1 && !s->depth) {
        r->values[0] = as_number(m->queen_slot);
        r->cells = s->n ? s->n : m->separators + 1;
    }
    return RUN_MARKS;
}

static run_kind finish(const run_scanner *s, run *r, const makeup *m)
{
    if (m->texts || (m->pairs && m->pairs < m->words)) {
        size_t values = m->numbers + 2 * m->pairs;
        bool like_a_row = m->has_row_word || (values >= 3 && values > 2 * m->texts) ||
                          (m->marks >= 3 && m->marks > 2 * m->texts && r->count);
        return like_a_row ? RUN_MUDDLE : RUN_CAPTION;
    }
    if (m->marks && m->numbers > 2 * m->marks && m->numbers >= 3 && m->zeros < m->numbers)
        return RUN_MUDDLE;
    if (m->marks)
        return finish_marks(s, r, m);
    if (m->pairs)
        return RUN_PAIRS;
    if (m->words == 1 && m->starts_with_digits) {
        r->compact = true;
        r->count = 0;
        for (const char *digit = r->start; digit < r->end; digit++)
            add_number(r, *digit - '0');
    }
    return RUN_NUMBERS;
}

static void begin_label(run_scanner *s, bool counts)
{
    s->after_label = s->line_has_content = true;
    s->label_counts = counts;
}

static void reset(run *r, makeup *m)
{
    *m = (makeup){0};
    r->count = r->cells = 0;
    r->marks[0] = r->marks[1] = 0;
    r->compact = false;
    r->spaced = true;
}

typedef enum { GO_ON, END_RUN, END_WITH_GAP, DROP_LABEL } effect;

static effect take_word(run_scanner *s, run *r, makeup *m)
{
    word w;
    nqi_read_word(s->at, s->end, &w);
    s->at = w.end;
    s->line_has_content = true;
    if (w.is_ordinal && m->words == 0 && s->depth == 0) {
        begin_label(s, true);
        return GO_ON;
    }
    add_word(s, r, m, &w);
    bool alone = m->words == 1 && stands_alone(s, &w);
    return alone && character_at(s->at, s->end).is != CHAR_LABEL_END ? END_RUN : GO_ON;
}

static effect take_newline(run_scanner *s, const makeup *m)
{
    bool was_empty = !s->line_has_content;
    s->line++;
    s->line_has_content = s->after_label = s->quoted = false;
    s->depth -= s->open_remarks; /* A caption's stray bracket must not swallow what follows. */
    s->open_remarks = 0;
    if (m->texts)
        return END_RUN;
    if (s->depth > 0) /* A list that is printed one item a line goes on. */
        return m->words > 1 && m->separators == 0 && m->marks ? END_RUN : GO_ON;
    return m->words ? END_RUN : was_empty ? END_WITH_GAP : GO_ON;
}

static effect take_close(run_scanner *s, const makeup *m)
{
    if (s->depth == 0)
        return m->words ? DROP_LABEL : GO_ON; /* "1) 1 3 0 2" */
    s->depth--;
    s->open_remarks -= s->open_remarks > 0;
    return m->words ? END_RUN : END_WITH_GAP;
}

static effect take_punctuation(run_scanner *s, makeup *m, character c)
{
    if (c.is == CHAR_OPEN && m->words)
        return m->texts || m->words == 1 ? DROP_LABEL : END_RUN; /* The bracket is read again. */
    bool first_on_line = !s->line_has_content && !m->separators;
    s->at = c.next;
    switch (c.is) {
    case CHAR_NEWLINE:
        return take_newline(s, m);
    case CHAR_SEPARATOR: /* A bar at the start of a line is a frame, not an empty cell. */
        if (first_on_line && (c.code == '|' || c.code == U'│'))
            s->line_has_content = true;
        else
            m->separators++;
        return GO_ON;
    case CHAR_QUOTE: {
        bool ends_row = s->quoted && m->words_in_quotes > 1;
        s->quoted = !s->quoted;
        m->words_in_quotes = 0;
        return ends_row && m->words ? END_RUN : GO_ON;
    }
    case CHAR_OPEN:
        s->depth++;
        s->line_has_content = true;
        s->after_label &= c.code == '('; /* "Solutions (92)" counts; "[1]" is a board. */
        s->open_remarks += s->after_label;
        return GO_ON;
    case CHAR_CLOSE:
        s->line_has_content = true;
        return take_close(s, m);
    case CHAR_LABEL_END:
        s->line_has_content = true;
        return m->words ? DROP_LABEL : GO_ON;
    default:
        return GO_ON;
    }
}

static bool line_is_over(const run_scanner *s)
{
    character c = character_at(s->at, s->end);
    while (c.is == CHAR_SPACE || c.is == CHAR_SEPARATOR)
        c = character_at(c.next, s->end);
    return c.is == CHAR_NEWLINE || c.is == CHAR_END;
}

static run_kind scan_run(run_scanner *s, run *r, makeup *m)
{
    for (const char *start = s->at; s->at - start < BYTES_AT_A_TIME;) {
        character c = character_at(s->at, s->end);
        if (c.is == CHAR_END) {
            r->line = s->line;
            return c.code != END_OF_TEXT ? RUN_NOT_UTF8 : m->words ? finish(s, r, m) : RUN_END;
        }
        effect e = is_in_word(c) ? take_word(s, r, m) : take_punctuation(s, m, c);
        if (e == GO_ON)
            continue;
        run_kind kind = e == END_WITH_GAP ? RUN_GAP : finish(s, r, m);
        /* What comes before a colon is a label, unless it is plainly a row. */
        if (e != DROP_LABEL || kind == RUN_MUDDLE || m->has_row_word ||
            (kind == RUN_NUMBERS && m->words >= 3))
            return kind;
        begin_label(s, m->has_digit);
        if (line_is_over(s)) /* A label with nothing after it heads what follows. */
            return RUN_CAPTION;
        reset(r, m);
    }
    return RUN_UNFINISHED;
}

void nqi_next_run(run_scanner *s, run *r)
{
    if (r->kind != RUN_UNFINISHED)
        reset(r, &s->so_far);
    r->kind = scan_run(s, r, &s->so_far);
}
