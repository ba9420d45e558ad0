/* Puts a verdict into one sentence, of at most NQ_MESSAGE_SIZE bytes. An example is "Not correct:
 * 91 of the 92 boards are missing; it would be right with expect=one." */
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "grade/judge.h"

/* Appends to the sentence, and cuts it short if it does not fit. */
__attribute__((format(printf, 2, 3))) static void say(char *text, const char *format, ...)
{
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text + used, NQ_MESSAGE_SIZE - used, format, arguments);
    va_end(arguments);
}

static const char *noun(nq_question asked, uint64_t count)
{
    static const char *const nouns[2][2] = {{"boards", "board"},
                                            {"classes of boards", "class of boards"}};
    return nouns[asked.unique][count == 1];
}

static void say_right(char *text, const nq_verdict *v, nq_question asked)
{
    const char *the_only = asked.unique ? "a board of the only class" : "the only board";
    if (!v->expected)
        say(text, "there is no board for n = %u", asked.n);
    else if (asked.expect == NQ_EXPECT_COUNT)
        say(text, "n = %u has %" PRIu64 " %s", asked.n, v->expected, noun(asked, v->expected));
    else if (v->given == 1)
        say(text, "that is %s for n = %u",
            asked.expect == NQ_EXPECT_ONE ? "a valid board" : the_only, asked.n);
    else if (asked.expect == NQ_EXPECT_ONE)
        say(text, "all %" PRIu64 " boards are valid for n = %u", v->given, asked.n);
    else
        say(text, "all %" PRIu64 " %s for n = %u are there, each once", v->given,
            noun(asked, v->given), asked.n);
}

/* An example is "1 board is invalid (line 4: ...), 1 board repeats an earlier one and 1 of the 2
 * boards is missing". `first` is the first invalid board. */
static void say_faults(char *text, const nq_verdict *v, nq_question asked, const nq_example *first)
{
    const char *after_invalid = v->missing ? ", " : " and ";
    const char *before_missing = v->invalid || v->duplicates ? " and " : "";
    if (v->invalid)
        say(text, "%zu %sline %zu: %s)", v->invalid,
            v->invalid == 1 ? "board is invalid (" : "boards are invalid (the first on ",
            first->line, first->reason);
    if (v->duplicates)
        say(text, "%s%zu %s an earlier %s", v->invalid ? after_invalid : "", v->duplicates,
            v->duplicates == 1 ? "board repeats" : "boards repeat", asked.unique ? "class" : "one");
    if (v->missing && asked.expect == NQ_EXPECT_ALL && v->expected == 1)
        say(text, "%sthe right one is missing", before_missing);
    else if (v->missing && asked.expect == NQ_EXPECT_ALL)
        say(text, "%s%zu of the %" PRIu64 " %s %s missing", before_missing, v->missing, v->expected,
            noun(asked, v->expected), v->missing == 1 ? "is" : "are");
    else if (!v->invalid && !v->duplicates)
        say(text, "the output has no board, but n = %u has some", asked.n);
}

static void say_wrong_number(char *text, const nq_verdict *v, nq_question asked, ruling r)
{
    /* The scanner drops digits from MAX_VALUE on, so such a number cannot be quoted. */
    if (r.stated <= -MAX_VALUE || r.stated >= MAX_VALUE)
        say(text, "the number on line %zu is far too large", r.line);
    else if (r.outcome == WRONG_TOTAL)
        say(text, "line %zu says that there %s %" PRId64 ", but %zu %s listed", r.line,
            r.stated == 1 ? "is" : "are", r.stated, v->valid, v->valid == 1 ? "is" : "are");
    else if (asked.expect == NQ_EXPECT_COUNT)
        say(text, "the output says %" PRId64 ", but n = %u has %" PRIu64 " %s", r.stated, asked.n,
            v->expected, noun(asked, v->expected));
    else if (v->expected)
        say(text, "the output has a number, and no board");
    else
        say(text, "the output says %" PRId64 ", but n = %u has no board", r.stated, asked.n);
}

/* Names only the parameters in which the other question differs. */
static void say_suggestion(char *text, nq_question other, nq_question asked)
{
    static const char *const expect_names[] = {[NQ_EXPECT_ALL] = "all", "one", "count"};
    const bool n_differs = other.n != asked.n, expect_differs = other.expect != asked.expect;
    const char *truth = other.unique ? "true" : "false";
    say(text, "; it would be right with ");
    if (n_differs)
        say(text, "n=%u", other.n);
    if (expect_differs)
        say(text, "%sexpect=%s", n_differs ? " and " : "", expect_names[other.expect]);
    if (other.unique != asked.unique && other.expect != NQ_EXPECT_ONE)
        say(text, "%sunique=%s", n_differs || expect_differs ? " and " : "", truth);
}

void nqi_summarize(const nq_verdict *v, nq_question asked, ruling r, const evidence *e, char *text)
{
    const nq_line_of_text strange = e->notes.last_strange;
    say(text, v->correct ? "Correct: " : "Not correct: ");
    if (v->correct)
        say_right(text, v, asked);
    else if (r.outcome == NO_NUMBER)
        say(text, "the output has boards, and not their number");
    else if (r.outcome == FAULTY_BOARDS)
        say_faults(text, v, asked, e->boards->examples[NQ_INVALID]);
    else
        say_wrong_number(text, v, asked, r);

    if (v->suggestion.n)
        say_suggestion(text, v->suggestion, asked);
    /* A right output may still hold a line such as "free(): invalid pointer", which its author
     * should see. notes.h calls such a line strange. */
    if (v->correct && strange.number && strange.number != r.line)
        say(text, "; line %zu also says \"%.*s\"", strange.number,
            nqi_excerpt_length(strange.text, strange.length), strange.text);
    say(text, ".");
}
