/* Finds the claims in a note, by rule 1 of docs/notations.md: every whole number is a claim about
 * the total, unless something sets it aside. notes.h defines *note*, *caption* and the kinds of
 * claim. words.h explains the meanings of words, such as SOLUTIONS, OTHER and UNIT. A *figure* is a
 * token that is written in digits. In the examples, n is 8.
 *
 * How it works. In "Solutions found: 14,200 in 3 ms", the words before 14,200 are its *label*, and
 * the colon is a *link* that joins the label to the number. The word after 3 is its *noun*, which
 * says what the number counts. The noun "ms" sets the 3 aside. Nothing sets 14,200 aside, so it is
 * a claim, and its label tells how surely it is meant as the total. */
#include "grade/notes.h"

enum { LONGEST_EXTENSION = sizeof "java" - 1 };

/* A number in a note, with the words that belong to it. */
typedef struct {
    const note_words *note;
    const text_line *line;
    unsigned n;
    size_t boards; /* The output has this many boards. */
    size_t at;     /* This is the index of the number's token. */
    int64_t value;
    unsigned label;     /* These are the meanings of the words back to the start of the phrase. */
    unsigned neighbour; /* This is the meaning of the label's last word that is no filler. */
    unsigned noun;      /* These are the meanings of the noun, or 0 if the number has none. */
    bool follows_link;
} number;

/* ---- Which words belong to a number ---- */

/* These two look `offset` tokens to the right of the number, or to the left if it is negative. */
static unsigned meaning_near(const number *num, int offset)
{
    return meaning_at(num->note, num->at + (size_t)offset);
}

static const token *token_near(const number *num, int offset)
{
    return token_at(num->line, num->at + (size_t)offset);
}

/* Tells whether the words from `at` on label the next number. They do if a colon follows them, as
 * in "time taken: 3". If the last word names another thing, a figure is enough: "nodes 2057". */
static bool starts_label(const note_words *note, size_t at)
{
    while (at < note->line->count && meaning_at(note, at + 1) & ANY_WORD)
        at++;
    return meaning_at(note, at + 1) & (meaning_at(note, at) & OTHER ? COLON | FIGURE : COLON);
}

/* Returns the meanings of the number's noun, which would start at the token `at`. Returns 0 if
 * there is no noun, or if the word belongs to the next number instead:
 *
 *   3 ms, 1333 solutions/s    UNIT
 *   2057 nodes, 8 queens      the word's own meanings
 *   92 valid boards           RESULT
 *   92 time: 3                0, and likewise "Total: 92 seconds: 3" and "92 solutions: 3" */
static unsigned noun_of(const number *num, size_t at)
{
    const note_words *note = num->note;
    const unsigned first = meaning_at(note, at), second = meaning_at(note, at + 1);
    const bool is_rate = first & ANY_WORD && second & PER && meaning_at(note, at + 2) & UNIT;
    if (is_rate || (first & UNIT && !(num->follows_link && second & COLON)))
        return UNIT;
    if (first & (OTHER | SIZE))
        return first & OTHER && starts_label(note, at) ? 0 : first;
    at += first & (FILLER | FOUND | UNIQUE) ? 1 : 0; /* This skips "valid" in "92 valid boards". */
    const bool labels_next = meaning_at(note, at + 1) & COLON && meaning_at(note, at + 2) & FIGURE;
    return labels_next ? 0 : (first | meaning_at(note, at)) & (SOLUTIONS | RESULT | UNIQUE);
}

/* Adds the token at `next->at`, which is no figure, to the label of the next number. A label starts
 * afresh at the end of a phrase, at an unknown word, and at the first word after a colon. */
static void extend_label(number *next)
{
    const unsigned meaning = meaning_near(next, 0);
    if (meaning & (STOP | UNKNOWN) || (meaning & ANY_WORD && meaning_near(next, -1) & COLON))
        next->label = 0;
    next->label |= meaning;
    if (meaning & (ANY_WORD | STOP) & ~(unsigned)FILLER)
        next->neighbour = meaning;
    if (meaning & ~(unsigned)PER) /* A slash, or a sign without a meaning, breaks no link. */
        next->follows_link = meaning & LINK;
}

/* The words that speak of the number itself are its noun, and its label if a link joins the two. */
static unsigned own_words(const number *num)
{
    return num->noun | (num->follows_link ? num->label : 0);
}

/* "Total" and "the count is" name the total. "Total isSafe" and "Total [us]" do not. */
static bool is_just_total(unsigned words)
{
    return words & TOTAL && !(words & (UNKNOWN | SIZE | TOPIC | FOUND | UNIT | OTHER));
}

/* ---- What sets a number aside ---- */

/* A decimal, a time or a date is a single token. A whole number with a point, such as 92.0, is no
 * decimal. The exception is 0.0, which is what a short time looks like, unless it follows
 * "Solutions:". A token's `repeats` is 0 if it has more than digits. */
static bool is_decimal_time_or_date(const number *num)
{
    const token *t = token_near(num, 0);
    const bool is_zero_point_zero = t->value == 0 && !t->repeats && t->end - t->start > 2;
    return t->symbol == FRACTION || (is_zero_point_zero && !(num->label & SOLUTIONS));
}

/* Examples are cs101, 8x8 and 0x7f. But the digits of "solutions92" are a number, and so are digits
 * that touch letters of another script. */
static bool is_in_name(const number *num)
{
    const unsigned before = meaning_near(num, -1), after = meaning_near(num, 1);
    const unsigned no_name = LINK | RESULT | FOUND | NOT_ASCII;
    if (!token_near(num, 0)->spaced && before & ANY_WORD && !(before & no_name))
        return true;
    const bool runs_on = !token_near(num, 1)->spaced && !token_near(num, 2)->spaced;
    return runs_on && after & ANY_WORD && !(after & no_name) && meaning_near(num, 2) & FIGURE;
}

/* Examples are user@lab-12, C:\2024, ~/12 and c++17. The slash of 88/92 makes no path. The search
 * goes left from the number, as far as a space, a bracket, a separator or a colon. */
static bool is_in_path(const number *num)
{
    for (size_t at = num->at; at > 0 && !token_at(num->line, at)->spaced; at--) {
        const token *before = token_at(num->line, at - 1);
        const char *signs = meaning_at(num->note, at - 2) & FIGURE ? "\\@" : "\\@/";
        if (is_one_of(before, signs) || (before->symbol == '+' && before->repeats == 2))
            return true;
        if (!is_content(before->kind) || meaning_at(num->note, at - 1) & COLON)
            break;
    }
    return false;
}

/* A stack trace or a compiler names a line of a file, as in Queens.java:92. But in
 * "done.ways:92", the word before the colon names the total. */
static bool is_line_of_file(const number *num)
{
    const token *colon = token_near(num, -1), *extension = token_near(num, -2);
    const bool is_one_run = !extension->spaced && !colon->spaced && !token_near(num, 0)->spaced;
    return is_one_run && colon->symbol == ':' && token_near(num, -3)->symbol == '.' &&
           extension->end - extension->start <= LONGEST_EXTENSION &&
           meaning_near(num, -2) & ANY_WORD && !(meaning_near(num, -2) & (TOTAL_WORD | NOT_ASCII));
}

/* An interpreter or a contest numbers its answers: "[1] 92", "Out[3]: 92", "Case #1: 92". The
 * answer must end the line. */
static bool numbers_an_answer(const number *num)
{
    int next = token_near(num, 1)->kind == TOKEN_CLOSE ? 2 : 1;
    next += token_near(num, next)->symbol == ':' ? 1 : 0;
    return is_one_of(token_near(num, -1), "[#") && next > 1 && meaning_near(num, next) & FIGURE &&
           num->at + (size_t)next + 1 == num->line->count;
}

/* Tells whether the number only counts off the boards or their rows:
 *   - In the caption "Solution 2 of 92", every number but the 92 does.
 *   - Between boards, the number of the board before or after does. line->gap boards came before.
 *   - With a single board nothing repeats, so its caption and its rows' labels arrive as notes. On
 *     the board's own lines, any number up to n may be a label. Above it, "Solution 1" or "Solution
 *     0" is a caption. But "Solution: 0", "1 solutions" and the 3 of "1 of 3" are claims. */
static bool is_counter(const number *num)
{
    const text_line *line = num->line;
    const uint64_t value = (uint64_t)num->value;
    if (line->caption_total_at)
        return num->at != line->caption_total_at;
    if (line->is_between_boards)
        return value == line->gap || value == line->gap + 1;
    const bool follows_counter = meaning_near(num, -2) & FIGURE;
    if (num->boards != 1 || (num->label | num->noun) & (SOLUTIONS | TOTAL) || follows_counter)
        return false;
    if (line->precedes_board || line->follows_board)
        return value <= num->n;
    return line->gap == 0 && (value == 1 || (value == 0 && !num->follows_link));
}

/* Examples are "n >= 4" and "solutions > 92". An arrow, such as "->", compares nothing. */
static bool follows_comparison(const number *num)
{
    const int offset = token_near(num, -1)->symbol == '=' ? -2 : -1;
    const token *sign = token_near(num, offset);
    return is_one_of(sign, "<>!") && sign->repeats == 1 &&
           meaning_near(num, offset - 1) & ANY_WORD && (sign->spaced || offset == -2);
}

/* Examples are "Enter n, from 4 to 12:", and in any language "(4-12):" and "(n >= 4):". A prompt
 * comes before all boards (line->gap is 0), and ends at its line's first colon or question mark. */
static bool is_in_prompt(const number *num)
{
    bool asks = follows_comparison(num) || joins_figures(num->line, num->at - 1, "-~.") ||
                joins_figures(num->line, num->at + 1, "-~.");
    for (size_t at = 0; at < num->line->count && num->line->gap == 0; at++) {
        asks |= at < num->at && meaning_at(num->note, at) & ASKS;
        if (is_one_of(token_at(num->line, at), ":?"))
            return asks && at > num->at && !(num->noun & SOLUTIONS);
    }
    return false;
}

/* Tells whether the number's words say that it measures something other than the total:
 *
 *   "3 ms", "solutions/s: 1333"       Yes: it has a unit, or is a rate.
 *   "nodes: 2057", "2057 nodes"       Yes: its label or its noun names another thing.
 *   "Total: 153 nodes"                Yes: the noun says what the total is of.
 *   "Solutions: 92 ms"                No: after that label, no unit or noun sets a number aside.
 *   "time 92 solutions"               No: the noun outweighs the label.
 *   "Total: 92%"                      No: a shell prints % where the last line break is missing. */
static bool is_of_another_thing(const number *num)
{
    const unsigned label = num->label;
    const bool is_rate = label & PER && label & UNIT;
    if (token_near(num, 1)->symbol == '%' && is_just_total(label))
        return false;
    if (num->noun & UNIT)
        return is_rate || (own_words(num) & (SOLUTIONS | OTHER)) != SOLUTIONS;
    if (num->noun & (SOLUTIONS | RESULT))
        return false;
    return is_rate || (label & OTHER && !(label & SOLUTIONS)) ||
           (num->noun & OTHER && (!num->follows_link || is_just_total(label)));
}

/* A number that equals n may only repeat the size, unless a word beside it may name the total. */
static bool is_echo(const number *num)
{
    const unsigned words = own_words(num) | (num->label & (SOLUTIONS | TOTAL));
    return num->value == num->n && !(words & TOTAL_WORD);
}

/* Tells whether the number is only the size, as in "n = 8" and "8 queens". An echo of n without
 * such a word is the size too, except where a program would print its total: at the end of a
 * caption, after the boards, or in place of them (alone, or after a link as in "Anzahl: 8"). */
static bool is_just_n(const number *num)
{
    const bool is_size = (num->neighbour | num->noun) & SIZE && !(num->noun & SOLUTIONS);
    bool may_be_total = num->follows_link || !(num->note->has & ANY_WORD);
    if (num->line->caption_total_at)
        may_be_total = !(meaning_near(num, 1) & ANY_WORD);
    else if (num->boards)
        may_be_total = num->line->is_after_boards;
    return (num->value == num->n && is_size) || (is_echo(num) && !may_be_total);
}

static bool is_set_aside(const number *num)
{
    return is_just_n(num) || is_counter(num) || is_decimal_time_or_date(num) || is_in_name(num) ||
           is_in_path(num) || is_line_of_file(num) || numbers_an_answer(num) ||
           is_of_another_thing(num) || is_in_prompt(num);
}

/* ---- The numbers that remain are claims ---- */

/* Examples are "2. Exit", "Lab 4" and "Question #3: queens". */
static bool numbers_a_heading(const number *num)
{
    if (num->at == 0)
        return is_one_of(token_near(num, 1), ".)") && meaning_near(num, 2) & ANY_WORD;
    const unsigned before = meaning_near(num, token_near(num, -1)->symbol == '#' ? -2 : -1);
    return before & (UNKNOWN | TOPIC) && !(before & NOT_ASCII) &&
           !(meaning_near(num, 1) & ANY_WORD);
}

/* Returns how surely the number is meant as the total; notes.h has an example of each kind. On a
 * line about another size (`other_size`), a number straight after a prompt's sign may still be the
 * answer, because "Enter n: 2" is what a program prints when its input is not echoed. */
static claim_kind kind_of_claim(const number *num, bool other_size)
{
    const unsigned own = own_words(num), all = num->label | num->noun;
    /* Beside a single board, "count = 26" may as well count the steps of the search. */
    const bool is_total = is_just_total(own) && num->boards != 1;
    const bool is_named = (own & SOLUTIONS || is_total) && !(num->noun & UNIT);
    if (other_size)
        return is_one_of(token_near(num, -1), ":?>") ? CLAIM_FALLBACK : CLAIM_OTHER_SIZE;
    if (is_echo(num))
        return CLAIM_ECHO;
    if (num->line->caption_total_at || (is_named && !(all & OTHER)))
        return CLAIM_NAMED;
    if (all & TOTAL_WORD)
        return CLAIM_LIKELY;
    return numbers_a_heading(num) ? CLAIM_HEADING : CLAIM_PLAIN;
}

/* The dash of "solutions:-92" may be a minus sign or punctuation. So that claim counts as negated,
 * which leads to no verdict. */
static claim claim_of(const number *num, bool other_size)
{
    const token *sign = token_near(num, -1);
    const bool has_dash = sign->symbol == '-' && sign->repeats == 1 && !token_near(num, 0)->spaced;
    return (claim){has_dash ? -num->value : num->value, num->line->text.number,
                   kind_of_claim(num, other_size),
                   .is_of_classes = (num->label | num->noun) & UNIQUE,
                   .is_negated = num->note->has & NEGATION || has_dash || follows_comparison(num)};
}

/* Tells whether the token at `word->at` stands in place of the total's digits, as in "five
 * solutions", "Total: NaN" and "Total: %d". Without boards, "Total: None" is an answer. Before the
 * boards, "Solutions: see below" is a heading, and so is "One solution:" above a single board. */
static bool is_total_in_words(const number *word)
{
    const unsigned meaning = meaning_near(word, 0), own = own_words(word);
    const bool is_labelled = (own & (SOLUTIONS | OTHER)) == SOLUTIONS || is_just_total(own);
    const unsigned nouns = word->boards == 1 ? SOLUTIONS : SOLUTIONS | RESULT;
    if (meaning & NUMERAL)
        return is_labelled || noun_of(word, word->at + 1) & nouns;
    const bool is_no_number = meaning & UNKNOWN || (meaning & NONE && word->boards);
    return is_labelled && is_one_of(token_near(word, -1), ":=") && !word->line->precedes_board &&
           (is_no_number || word->line->is_after_boards);
}

size_t nqi_find_claims(const note_words *note, unsigned n, size_t boards, claim *claims)
{
    const text_line *line = note->line;
    size_t count = 0;
    bool has_total_in_words = false;
    bool other_size = false; /* The note has named a size other than n. */
    const bool is_table_row = !boards && !(note->has & ANY_WORD) && line->whole_numbers > 1;
    /* A row of a table of counts, such as "6 4", starts with its size. */
    number num = {note, line, n, boards, .neighbour = is_table_row ? SIZE : 0};
    for (; num.at < smaller(line->count, MAX_LINE_TOKENS); num.at++) {
        if (!(meaning_near(&num, 0) & FIGURE)) {
            has_total_in_words |= is_total_in_words(&num);
            extend_label(&num);
            continue;
        }
        /* A hyphen may stand before the noun, as in "8-queens". */
        const size_t noun_at = num.at + (token_near(&num, 1)->symbol == '-' ? 2 : 1);
        num.value = token_near(&num, 0)->value;
        num.noun = noun_of(&num, noun_at);
        const bool is_claim = !is_set_aside(&num);
        /* The 6 of "n=6: 4" is not n, so it was not set aside. It names another size, unless it is
         * larger than any size that can be counted. */
        other_size |= is_claim && (num.neighbour | num.noun) & SIZE && num.value <= NQ_MAX_WIDE_N;
        if (is_claim)
            claims[count++] = claim_of(&num, other_size);

        /* The word after a number does not label the next number too. But a label goes on past the
         * size, as in "solutions for 8 queens: 92". */
        if (num.noun || (is_claim && !num.follows_link && meaning_at(note, noun_at) & OTHER))
            num.at = noun_at;
        const unsigned label = num.value == n && !is_claim ? num.label : 0;
        num = (number){note, line, n, boards, num.at, .label = label};
    }
    if (has_total_in_words && !count)
        claims[count++] = (claim){NOT_IN_DIGITS, line->text.number, .kind = CLAIM_NAMED};
    return count;
}
