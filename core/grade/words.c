#include "grade/words.h"

#include <string.h>

enum { LONGEST_WORD = 20 };

/* Each word is in lower case, and has a space on both sides. */
static const struct {
    unsigned meaning;
    const char *words;
} table[] = {
    {SOLUTIONS | LINK, " solutions sols solns ways answers models "},
    {TOTAL | LINK, " total totals totally "},
    {RESULT,
     " solution sol soln way answer ans result results count cnt boards arrangement arrangements "
     "placement placements configuration configurations possibilities combinations "},
    {UNIQUE, " unique fundamental classes inequivalent "},
    {SIZE, " n x by for size dimension dimensions order queen queens nqueen nqueens "},
    {OTHER, " time runtime elapsed took duration memory process version seed threads calls nodes "
            "step steps iteration iterations backtracks moves attempts tries checks comparisons "
            "operations states branches fails failures conflicts propagations restarts generation "
            "generations fitness depth visited explored expanded recursive "},
    {OTHER | STRANGE, " line pid jan feb mar apr may jun jul aug sep oct nov dec "},
    {OTHER | UNIT, " ms ns \u00b5s \u03bcs sec secs seconds msec millis milliseconds microseconds "
                   "nanoseconds minutes ticks kb mb gb kib mib bytes "},
    {UNIT, " s m h us second millisecond min mins minute hours st nd rd th "},
    {OTHER | EXIT, " exit exited code status return returned "},
    {OTHER | PLACE, " row col column position "},
    {ASKS, " enter input please how choose give provide specify insert select type "},
    {FILLER | LINK, " is are was were equals "},
    {NEGATION, " no not cannot cant doesn don couldn didn isn aren zero "},
    {NEGATION | STRANGE, " error exception fault failed wrong expected should least most than "},
    {NONE, " none null nil false unsat unsatisfiable infeasible impossible unsolvable "},
    {FOUND, " exist exists found available possible feasible solvable solved placed "},
    {START, " initial empty blank start starting original "},
    {FILLER,
     " a an the of to on in into with at as and or be been can could there here this that these it "
     "its i we you your our such so all each following below given number num board chessboard "
     "chess grid matrix problem puzzle program solver solve solving using via backtracking "
     "recursion algorithm method valid distinct different non attacking safe safely arrange place "
     "placing output final first last done finished complete completed end execution successful "
     "successfully after taken needed used required sorry welcome thank thanks bye goodbye run "
     "running searching search finding find computing calculating counting press any key continue "
     "console does do did t have has had e g eg positive integer value many what which want like "
     "would from between build cpu wall clock real user sys "},
};

static unsigned look_up(const char *key)
{
    for (size_t i = 0; i < sizeof table / sizeof *table; i++)
        if (strstr(table[i].words, key))
            return table[i].meaning;
    return STRANGE;
}

static bool is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

/* A name such as totalSolutions has the meanings of all its parts. */
static unsigned meaning_of_word(const token *word)
{
    unsigned meaning = 0;
    char key[LONGEST_WORD + sizeof "  "] = " ";
    size_t length = 0;
    for (const char *c = word->start; c < word->end; c++) {
        meaning |= *c & 0x80 ? NOT_ASCII : 0;
        if (length == LONGEST_WORD)
            return STRANGE | NOT_ASCII;
        key[++length] = (char)(is_capital(*c) ? *c - 'A' + 'a' : *c);
        if (c + 1 == word->end || (is_capital(c[1]) && !is_capital(*c))) {
            memcpy(&key[length + 1], " ", sizeof " ");
            meaning |= look_up(key);
            length = 0;
        }
    }
    return meaning;
}

/* In "No. of solutions" and "Solution no. 1", the word is short for "number". */
static bool is_short_for_number(const note *nt, size_t at)
{
    const token *word = token_at(nt, at), *next = token_at(nt, at + 1);
    const bool has_full_stop = next->symbol == '.' && token_at(nt, at + 2)->kind != TOKEN_END;
    const bool is_before_of = next->symbol == shaped(shaped(0, 'o'), 'f');
    return word->end - word->start == 2 && (has_full_stop || is_before_of || is_figure(next));
}

static unsigned meaning_of(const note *nt, size_t at)
{
    const token *t = token_at(nt, at);
    if (is_figure(t))
        return FIGURE;
    if (t->symbol == U'×' || (t->symbol == '(' && !t->spaced && meaning_at(nt, at - 1) & ANY_WORD))
        return SIZE;        /* As in 8×8, or solutions(8) = 92. */
    if (t->symbol == QUEEN) /* Unless it is the Q of Q(8), it may be part of a board. */
        return token_at(nt, at + 1)->symbol == '(' ? SIZE : STRANGE;
    if (t->kind == TOKEN_WORD || t->symbol == NOTHING) {
        const unsigned meaning = meaning_of_word(t);
        return meaning == NEGATION && is_short_for_number(nt, at) ? FILLER : meaning;
    }
    if (is_one_of(t, ":=>?"))
        return COLON | LINK;
    if (is_one_of(t, ",;.!") && token_at(nt, at + 1)->spaced)
        return STOP;
    return t->symbol == '%' ? UNIT : 0;
}

note nqi_look_up_words(const text_line *line)
{
    note result = {.line = line};
    for (size_t at = 0; at < smaller(line->count, MAX_LINE_TOKENS); at++) {
        result.meanings[at] = meaning_of(&result, at);
        result.has |= result.meanings[at];
    }
    return result;
}
