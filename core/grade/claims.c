#include "grade/claims.h"

/* A number in a note, and the words that belong to it. In "Solutions found: 14,200 in 3 ms", the
 * first number has a label, and the second has a noun. */
typedef struct {
    size_t at; /* Its token. */
    int64_t value;
    unsigned label;     /* The meanings of the words before it, back to the start of the phrase. */
    unsigned neighbour; /* The meaning of the last of those words. */
    unsigned noun;      /* The meanings of the words after it that say what it counts. */
    bool follows_link;
} number;

/* ---- Which words belong to a number ---- */

/* Whether the words from here on are the label of the next number, as in "time taken: 3". */
static bool starts_label(const note *nt, size_t at)
{
    while (at < nt->line->count && meaning_at(nt, at + 1) & ANY_WORD)
        at++;
    return meaning_at(nt, at + 1) & (meaning_at(nt, at) & OTHER ? COLON | FIGURE : COLON);
}

static unsigned noun_of(const note *nt, const number *num, size_t next)
{
    const unsigned first = meaning_at(nt, next);
    if (first & UNIT && !(num->follows_link && meaning_at(nt, next + 1) & COLON))
        return UNIT;
    if (first & (OTHER | SIZE))
        return first & OTHER && starts_label(nt, next) ? 0 : first;
    const size_t at = next + (first & (FILLER | FOUND | UNIQUE) ? 1 : 0); /* "92 valid boards" */
    const bool labels_next = meaning_at(nt, at + 1) & COLON && meaning_at(nt, at + 2) & FIGURE;
    return labels_next ? 0 : (first | meaning_at(nt, at)) & (SOLUTIONS | RESULT | UNIQUE);
}

/* Adds a token that is no figure to what stands before the next number. */
static void extend_label(const note *nt, size_t at, number *next)
{
    const unsigned meaning = meaning_at(nt, at);
    if (meaning & (STOP | STRANGE) || (meaning & ANY_WORD && meaning_at(nt, at - 1) & COLON))
        next->label = 0;
    next->label |= meaning;
    next->neighbour = meaning & ~(unsigned)(LINK | COLON | FILLER) ? meaning : next->neighbour;
    next->follows_link = meaning ? meaning & LINK : next->follows_link;
}

/* ---- What sets a number aside ---- */

/* Each of these is a single token. A whole number with a point, such as 92.0, is no decimal unless
 * it is 0.0, which is what a short time looks like. */
static bool is_decimal_time_or_date(const note *nt, const number *num)
{
    const token *t = token_at(nt, num->at);
    const bool is_zero_point_zero = t->value == 0 && !t->repeats && t->end - t->start > 2;
    return t->symbol == FRACTION || (is_zero_point_zero && !(num->label & SOLUTIONS));
}

/* As in cs101, 8x8 or 0x7f. The digits of "solutions92" are a number, and so are those that touch
 * letters of another script. */
static bool is_in_name(const note *nt, const number *num)
{
    const unsigned before = meaning_at(nt, num->at - 1), after = meaning_at(nt, num->at + 1);
    const unsigned no_name = LINK | RESULT | FOUND | NOT_ASCII;
    if (!token_at(nt, num->at)->spaced && before & ANY_WORD && !(before & no_name))
        return true;
    const bool runs_on = !token_at(nt, num->at + 1)->spaced && !token_at(nt, num->at + 2)->spaced;
    return runs_on && after & ANY_WORD && !(after & no_name) &&
           is_figure(token_at(nt, num->at + 2));
}

/* As in user@lab-12, C:\2024 or ~/12. The slash of 88/92 makes no path. */
static bool is_in_path(const note *nt, const number *num)
{
    for (size_t at = num->at; at > 0 && !token_at(nt, at)->spaced; at--) {
        const token *before = token_at(nt, at - 1);
        if (is_one_of(before, meaning_at(nt, at - 2) & FIGURE ? "\\@" : "\\@/"))
            return true;
        if (!is_content(before) || meaning_at(nt, at - 1) & COLON)
            break;
    }
    return false;
}

/* Between boards, it is how many there have been. A single board has no repeats by which to know
 * its caption, or the labels at the ends of its rows. */
static bool is_counter(const text_line *line, unsigned n, size_t boards, const number *num)
{
    const uint64_t value = (uint64_t)num->value;
    if (line->is_between_boards)
        return value == line->gap || value == line->gap + 1;
    if (boards != 1 || (num->label | num->noun) & (SOLUTIONS | TOTAL))
        return false;
    if (line->precedes_board || line->follows_board)
        return value <= n;
    return line->gap == 0 && (value == 1 || (value == 0 && !num->follows_link));
}

/* As in "n >= 4" or "solutions > 92". An arrow, such as "->", compares nothing. */
static bool follows_comparison(const note *nt, const number *num)
{
    const size_t at = num->at - 1 - (token_at(nt, num->at - 1)->symbol == '=');
    return is_one_of(token_at(nt, at), "<>!") && token_at(nt, at)->repeats == 1 &&
           meaning_at(nt, at - 1) & ANY_WORD && (token_at(nt, at)->spaced || at + 1 < num->at);
}

/* As in "Enter n, from 4 to 12:", or in any language "(4-12):" and "(n >= 4):". */
static bool is_in_prompt(const note *nt, const number *num)
{
    bool asks = follows_comparison(nt, num) || joins_figures(nt->line, num->at - 1, "-~.") ||
                joins_figures(nt->line, num->at + 1, "-~.");
    for (size_t at = 0; at < nt->line->count && nt->line->gap == 0; at++) {
        asks |= at < num->at && meaning_at(nt, at) & ASKS;
        if (is_one_of(token_at(nt, at), ":?"))
            return asks && at > num->at && !(num->noun & SOLUTIONS);
    }
    return false;
}

/* A number with a label goes by that label and its own unit, and never by the next phrase. */
static bool is_of_another_thing(const number *num)
{
    if (num->noun & (SOLUTIONS | RESULT | UNIT))
        return num->noun & UNIT;
    return (num->label & OTHER && !(num->label & SOLUTIONS)) ||
           (num->noun & OTHER && !num->follows_link);
}

/* The words that speak of the number itself: its noun, and its label if a link joins the two. */
static unsigned own_words(const number *num)
{
    return num->noun | (num->follows_link ? num->label : 0);
}

/* A number that equals n only repeats the size, unless a word beside it may name the total. */
static bool is_echo(unsigned n, const number *num)
{
    return num->value == n && !(own_words(num) & (SOLUTIONS | TOTAL | RESULT));
}

/* Even an echo of n may be the total where one is due: after the boards, or in place of them. */
static bool is_just_n(const note *nt, unsigned n, size_t boards, const number *num)
{
    const bool is_total_due =
        boards ? nt->line->is_after_boards : num->follows_link || !(nt->has & ANY_WORD);
    const bool is_size = (num->neighbour | num->noun) & SIZE && !(num->noun & SOLUTIONS);
    return (num->value == n && is_size) || (is_echo(n, num) && !is_total_due);
}

static bool is_set_aside(const note *nt, unsigned n, size_t boards, const number *num)
{
    return is_just_n(nt, n, boards, num) || is_counter(nt->line, n, boards, num) ||
           is_decimal_time_or_date(nt, num) || is_in_name(nt, num) || is_in_path(nt, num) ||
           is_of_another_thing(num) || is_in_prompt(nt, num);
}

/* ---- The numbers that remain are claims ---- */

static bool names_the_total(const number *num)
{
    const unsigned words = own_words(num);
    const bool is_just_total = words & TOTAL && !(words & (STRANGE | SIZE | RESULT));
    return (words & SOLUTIONS || is_just_total) && !((num->label | num->noun) & OTHER);
}

/* The dash of "solutions:-92" may be a minus sign or punctuation, so that earns no verdict. */
static claim claim_of(const note *nt, const number *num, bool is_fallback)
{
    const token *sign = token_at(nt, num->at - 1), *digits = token_at(nt, num->at);
    const bool has_dash = sign->symbol == '-' && sign->repeats == 1 && !digits->spaced;
    const claim_kind kind = names_the_total(num) ? CLAIM_NAMED : CLAIM_PLAIN;
    return (claim){has_dash ? -num->value : num->value, nt->line->text.number,
                   is_fallback ? CLAIM_FALLBACK : kind,
                   .is_of_classes = (num->label | num->noun) & UNIQUE,
                   .is_negated = nt->has & NEGATION || has_dash || follows_comparison(nt, num)};
}

size_t nqi_find_claims(const note *nt, unsigned n, size_t boards, claim claims[MAX_LINE_TOKENS])
{
    size_t count = 0;
    bool is_off_size = false; /* The note has named another size, as a row of a table does. */
    const bool is_table_row = !boards && !(nt->has & ANY_WORD) && nt->line->whole_numbers > 1;
    number num = {.neighbour = is_table_row ? SIZE : 0}; /* Such a row starts with its size. */
    for (size_t at = 0; at < smaller(nt->line->count, MAX_LINE_TOKENS); at++) {
        if (!(meaning_at(nt, at) & FIGURE)) {
            extend_label(nt, at, &num);
            continue;
        }
        const size_t next = at + (token_at(nt, at + 1)->symbol == '-' ? 2 : 1); /* "8-queens" */
        num.at = at;
        num.value = token_at(nt, at)->value;
        num.noun = noun_of(nt, &num, next);
        const bool is_claim = !is_set_aside(nt, n, boards, &num);
        is_off_size |= is_claim && (num.neighbour | num.noun) & SIZE && num.value <= NQ_MAX_WIDE_N;
        if (is_claim)
            claims[count++] = claim_of(nt, &num, is_off_size || is_echo(n, &num));

        /* The word after a number does not label the next number too. But a label goes on past the
         * size, as in "solutions for 8 queens: 92". */
        if (num.noun || (is_claim && !num.follows_link && meaning_at(nt, next) & OTHER))
            at = next;
        num = (number){.label = num.value == n && !is_claim ? num.label : 0};
    }
    return count;
}
