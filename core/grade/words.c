/* Holds the table of words, and looks up the tokens of a note in it. words.h says what a note is,
 * and explains each meaning. */
#include "grade/words.h"

enum { LONGEST_WORD = 20 };

/* Each word is in lower case, and has a space on both sides. The scanner cuts text at apostrophes,
 * full stops and digits, so some entries are fragments: "doesn" and "t", "e" and "g", and the "nd"
 * of "2nd". UNKNOWN means that a word may hint at a crash or an unread board. Every word that is
 * not listed has that meaning, and so have some listed words, such as "error". */
static const struct {
    unsigned meaning;
    const char *words;
} table[] = {
    {SOLUTIONS | LINK, " solutions sols solns ways answers models "},
    {TOTAL | LINK, " total totals totally count cnt "},
    {RESULT, " solution sol soln way answer ans result results "},
    {RESULT | TOPIC, " boards arrangement arrangements placement placements configuration "
                     "configurations possibilities combinations states "},
    {UNIQUE, " unique fundamental classes inequivalent "},
    {SIZE, " n x by for size dimension dimensions order queen queens nqueen nqueens "},
    {OTHER, " time runtime elapsed took duration memory process version seed threads calls nodes "
            "step steps iteration iterations backtracks moves attempts tries checks comparisons "
            "operations branches fails failures conflicts propagations restarts generation cpu "
            "generations fitness cost depth visited explored expanded recursive wall clock "},
    {OTHER | UNKNOWN, " line pid jan feb mar apr may jun jul aug sep oct nov dec "},
    {OTHER | UNIT, " ms ns \u00b5s \u03bcs sec secs seconds msec millis milliseconds microseconds "
                   "nanoseconds minutes ticks kb mb gb kib mib bytes "},
    {UNIT, " s m h us second millisecond min mins minute hours st nd rd th "},
    {OTHER | EXIT, " exit exited code status return returned "},
    {OTHER | PLACE, " row col column position "},
    {ASKS, " enter input please how choose give provide specify insert select type "},
    {FILLER | LINK, " is are was were equals "},
    {NEGATION, " no not cannot cant doesn don couldn didn isn aren zero "},
    {NEGATION | UNKNOWN, " error exception fault failed wrong expected should least most than "},
    {NONE, " none null nil false unsat unsatisfiable infeasible impossible unsolvable "},
    {FOUND, " exist exists found available possible feasible solvable solved placed "},
    {START, " initial empty blank start starting original "},
    {NUMERAL | UNKNOWN, " one two three four five six seven eight nine ten eleven twelve thirteen "
                        "fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty "
                        "fifty sixty seventy eighty ninety hundred thousand "},
    {CODE | UNKNOWN, " assert assertion traceback def import include printf println "},
    {FILLER | PER, " per "},
    {FILLER, " a an the of in there number num final output valid distinct different "},
    {FILLER | TOPIC,
     " to on into with at as and or be been can could here this that these it its i we you your "
     "our such so all each following below given board chessboard chess grid matrix problem puzzle "
     "program solver solve solving using via backtracking recursion algorithm method non attacking "
     "safe safely arrange place placing first last done finished complete completed end "
     "execution successful successfully after taken needed used required sorry welcome thank bye "
     "thanks goodbye run running searching search finding find computing calculating counting "
     "press any key continue console does do did t have has had e g eg positive integer value many "
     "what which want like would from between build real user sys above function calculate "
     "compute "},
};

/* The key is a word in lower case, with a space on both sides. */
static unsigned look_up(const char *key)
{
    for (size_t i = 0; i < sizeof table / sizeof *table; i++)
        if (strstr(table[i].words, key))
            return table[i].meaning;
    return UNKNOWN;
}

static bool is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

/* A name such as totalSolutions has the meanings of all its parts. With `adds_s`, each part is
 * looked up with an "s" at its end, so that "solution(s)" means "solutions". A part longer than
 * LONGEST_WORD is assumed to be in a language that is written without spaces, such as Chinese. */
static unsigned meaning_of_word(const token *word, bool adds_s)
{
    unsigned meaning = 0;
    char key[LONGEST_WORD + sizeof " s "] = " ";
    size_t length = 0;
    for (const char *c = word->start; c < word->end; c++) {
        meaning |= *c & 0x80 ? NOT_ASCII : 0;
        if (length == LONGEST_WORD)
            return UNKNOWN | NOT_ASCII;
        key[++length] = (char)(is_capital(*c) ? *c - 'A' + 'a' : *c);
        if (c + 1 == word->end || (is_capital(c[1]) && !is_capital(*c))) {
            memcpy(&key[length + 1], adds_s ? "s " : " \0", sizeof "s ");
            meaning |= look_up(key);
            length = 0;
        }
    }
    return meaning;
}

/* Tells whether the "(s)" of "solution(s)" starts at this token. */
static bool starts_plural(const note_words *note, size_t at)
{
    return token_at(note->line, at)->symbol == '(' && token_at(note->line, at + 1)->symbol == 's';
}

/* In "No. of solutions", "No of solutions" and "Solution no 1", the word "no" is short for
 * "number". The token at `at` is a negation, and "no" is the only negation with two letters. A
 * word's symbol is the hash of its letters, which `shaped` computes. */
static bool is_short_for_number(const text_line *line, size_t at)
{
    const token *word = token_at(line, at), *next = token_at(line, at + 1);
    const bool has_full_stop = next->symbol == '.' && at + 2 < line->count;
    const bool is_before_of = next->symbol == shaped(shaped(0, 'o'), 'f');
    return word->end - word->start == 2 && (has_full_stop || is_before_of || is_figure(next));
}

/* Source code has signs such as those of "count == 92", "cout << 92", "print(92)" and "x = 92;". */
static bool is_sign_of_code(const text_line *line, size_t at)
{
    const token *sign = token_at(line, at);
    const token *before = token_at(line, at - 1);
    if (sign->symbol == '(' && at > 0 && before->end - before->start == sizeof "print" - 1)
        return memcmp(before->start, "print", sizeof "print" - 1) == 0;
    if (is_one_of(sign, "=<") && sign->repeats == 2 && at > 0)
        return is_figure(token_at(line, at + 1)) || before->kind == TOKEN_CLOSE;
    return sign->symbol == ';' && at + 1 == line->count && !line->precedes_board;
}

/* Returns the meanings of one token. Those of the tokens before it are already in the note. */
static unsigned meaning_of(const note_words *note, size_t at)
{
    const token *t = token_at(note->line, at), *next = token_at(note->line, at + 1);
    if (is_figure(t))
        return FIGURE;
    /* A sign of code also acts as a colon, so that the 92 of "count == 92" keeps its label. */
    if (is_sign_of_code(note->line, at))
        return CODE | COLON | LINK;
    if (starts_plural(note, at) || starts_plural(note, at - 1))
        return 0;
    const bool opens_call = t->symbol == '(' && !t->spaced && meaning_at(note, at - 1) & ANY_WORD;
    if (t->symbol == U'×' || opens_call) /* The size is in "8×8", and in "solutions(8) = 92". */
        return SIZE;
    /* In "Q(8) = 92" the Q introduces the size. Any other Q may belong to an unread board. */
    if (t->symbol == QUEEN)
        return next->symbol == '(' ? SIZE : UNKNOWN;
    /* The scanner takes "None" for a number, with the symbol NOTHING. Here it is a word. */
    if (t->kind == TOKEN_WORD || t->symbol == NOTHING) {
        const bool is_plural = starts_plural(note, at + 1) && meaning_of_word(t, false) & RESULT;
        const unsigned meaning = meaning_of_word(t, is_plural);
        return meaning == NEGATION && is_short_for_number(note->line, at) ? FILLER : meaning;
    }
    if (is_one_of(t, ":=>?"))
        return COLON | LINK;
    if (is_one_of(t, "%/"))
        return t->symbol == '%' ? UNIT : PER;
    return is_one_of(t, ",;.!") && next->spaced ? STOP : 0;
}

note_words nqi_look_up_words(const text_line *line)
{
    note_words note = {.line = line};
    for (size_t at = 0; at < smaller(line->count, MAX_LINE_TOKENS); at++) {
        note.meanings[at] = meaning_of(&note, at);
        note.has |= note.meanings[at];
    }
    return note;
}
