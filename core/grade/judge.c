/* Judges an output by rules 2 to 4 of docs/notations.md.
 *
 * How it works. nqi_judge picks one of three cases: the output has the boards that were asked for
 * (judge_boards), it lacks them (judge_absence), or the answer is a number (judge_count). Each case
 * weighs the claims of the notes against the true answer, and returns at the first doubt. */
#include "grade/judge.h"

/* Every size from ALWAYS_SOLVABLE_N on has a board. Up to QUICKLY_COUNTED_N, a count is cheap
 * enough to be made for a mere hint. */
enum { ALWAYS_SOLVABLE_N = 4, QUICKLY_COUNTED_N = 16 };
#define TOO_MANY "passes the limit of 32 numbers that may be totals"

/* Returns the number of boards or of classes. If that is not known yet, asks for a count. */
static int64_t true_total(evidence *e, unsigned n, bool of_classes)
{
    const nq_count_result *known = &e->totals[smaller(n, MAX_COUNTED_N)];
    if (!known->complete && !e->lacking)
        e->lacking = (unsigned)smaller(n, MAX_COUNTED_N);
    return (int64_t)(of_classes ? known->unique : known->boards);
}

uint64_t nqi_right_count(evidence *e, nq_question q)
{
    if (q.expect == NQ_EXPECT_ONE && q.n >= ALWAYS_SOLVABLE_N)
        return 1;
    return (uint64_t)true_total(e, q.n, q.unique);
}

static ruling unreadable(size_t line, const char *cause)
{
    return (ruling){UNREADABLE, line, .cause = cause};
}

static ruling ambiguous(size_t line, const char *cause)
{
    return (ruling){AMBIGUOUS, line, .cause = cause};
}

/* ---- Rule 2: the claims must bear out the answer ---- */

/* The claims about one question: the right claim and the wrong claim that are most surely meant as
 * the total, and the last negated claim. A claim's line is 0 if there is no such claim. */
typedef struct {
    claim right, wrong, negated;
    bool wrong_ones_differ;
} weighed_claims;

/* -1 can mean that there is no board. A program that shows one board may state the true total. */
static bool is_right_claim(evidence *e, nq_question q, claim c, int64_t answer)
{
    const bool is_countable = q.n <= (c.kind == CLAIM_NAMED ? MAX_COUNTED_N : QUICKLY_COUNTED_N);
    return c.value == answer || (answer == 0 && c.value == -1 && c.kind != CLAIM_NAMED) ||
           (q.expect == NQ_EXPECT_ONE && is_countable && c.value == true_total(e, q.n, false));
}

/* Beside the answer, an output may state the number of classes, or with `unique` that of boards. */
static bool is_the_other_total(evidence *e, nq_question q, claim c)
{
    return c.is_of_classes != q.unique && q.n <= MAX_COUNTED_N &&
           c.value == true_total(e, q.n, c.is_of_classes);
}

/* A weak claim counts only if the output has nothing better. A heading and an echo of the input
 * come before the answer, so only a later claim overrules them. */
static bool is_overruled(claim weak, claim other)
{
    const claim_kind overrules_echo = weak.is_in_harmless_note ? CLAIM_FALLBACK : CLAIM_PLAIN;
    if (weak.kind == CLAIM_HEADING)
        return other.kind == CLAIM_NAMED && other.line > weak.line;
    if (weak.kind == CLAIM_ECHO)
        return other.kind >= overrules_echo && other.line >= weak.line;
    return weak.kind < CLAIM_PLAIN && other.kind >= CLAIM_PLAIN;
}

static weighed_claims weigh_claims(evidence *e, nq_question q, int64_t answer)
{
    weighed_claims weighed = {0};
    const claim *first = e->notes.claims, *end = first + smaller(e->notes.claim_count, MAX_CLAIMS);
    for (const claim *c = first; c < end; c++) {
        bool counts = true;
        for (const claim *other = first; other < end; other++)
            counts &= !is_overruled(*c, *other);
        if (counts && c->is_negated && c->value != 0)
            weighed.negated = *c;
        if (counts && is_right_claim(e, q, *c, answer)) {
            weighed.right = c->kind >= weighed.right.kind ? *c : weighed.right;
        } else if (counts && !is_the_other_total(e, q, *c)) {
            weighed.wrong_ones_differ |= weighed.wrong.line && weighed.wrong.value != c->value;
            weighed.wrong = c->kind >= weighed.wrong.kind ? *c : weighed.wrong;
        }
    }
    return weighed;
}

static bool is_plainly_the_total(claim c)
{
    return c.kind == CLAIM_NAMED && c.is_in_harmless_note && !c.is_negated;
}

/* The boards are right. They pass if no claim is wrong, or if a right claim outweighs the wrong
 * ones. A plain claim outweighs another plain claim, unless there are so many numbers that it may
 * be right by chance. */
static ruling judge_claims_beside_boards(evidence *e, nq_question q, size_t listed)
{
    const weighed_claims claims = weigh_claims(e, q, (int64_t)listed);
    const claim right = claims.right, wrong = claims.wrong;
    const bool outweighs = right.kind >= CLAIM_PLAIN && wrong.kind <= CLAIM_PLAIN;
    if (!wrong.line || (right.kind == CLAIM_NAMED && wrong.kind != CLAIM_NAMED) ||
        (outweighs && !e->notes.overflow_line))
        return (ruling){.outcome = RIGHT};
    if (!right.line && is_plainly_the_total(wrong) && q.n <= MAX_COUNTED_N)
        return (ruling){WRONG_TOTAL, wrong.line, .stated = wrong.value};
    if (e->notes.overflow_line)
        return ambiguous(e->notes.overflow_line, TOO_MANY "; the boards are right");
    return ambiguous(wrong.line, "may state another total; the boards are right");
}

/* A wrong number is a verdict only if it is surely the answer, and no strange note follows it. */
static bool is_surely_the_count(const evidence *e, weighed_claims claims, int64_t answer)
{
    const claim wrong = claims.wrong;
    const bool may_be_prose =
        answer == 0 && (wrong.kind < CLAIM_PLAIN || !wrong.is_in_harmless_note);
    return (is_plainly_the_total(wrong) || !claims.wrong_ones_differ) && !may_be_prose &&
           wrong.kind >= CLAIM_ECHO && wrong.value != NOT_IN_DIGITS &&
           e->notes.last_strange.number <= wrong.line;
}

/* ---- Rule 3: words matter only where there is no other evidence ---- */

/* A crash prints nothing or 0 as readily as a right program does. So where there is no board, every
 * note must be harmless; and after a count, every later note must be harmless. A clean exit shows
 * that there was no crash. */
static ruling judge_words(const evidence *e, claim right)
{
    const notes *all = &e->notes;
    const size_t doubt = all->first_strange_line ? all->first_strange_line : all->affirming_line;
    if (!all->exited_cleanly && right.value <= 0 && doubt)
        return unreadable(doubt, "is not understood; to say that there is no board, print just 0");
    if (!all->exited_cleanly && all->last_strange.number > right.line)
        return unreadable(all->last_strange.number, "may take back the count; print that last");
    return (ruling){RIGHT, right.line, .stated = right.value};
}

/* The answer is a number: a count, or 0 where there is no board. Every claim must be right. */
static ruling judge_count(evidence *e, nq_question q)
{
    const int64_t answer = (int64_t)nqi_right_count(e, q);
    const weighed_claims claims = weigh_claims(e, q, answer);
    const claim wrong = claims.wrong;
    if (e->notes.overflow_line)
        return unreadable(e->notes.overflow_line, TOO_MANY "; print the count alone");
    if (claims.negated.line)
        return unreadable(claims.negated.line, "may deny its number; print it alone");
    if (wrong.line && claims.right.line)
        return ambiguous(wrong.line, "disagrees with another number; print just one count");
    if (wrong.line && is_surely_the_count(e, claims, answer))
        return (ruling){WRONG_NUMBER, wrong.line, .stated = wrong.value};
    if (wrong.line)
        return unreadable(wrong.line, "may state a wrong count; print the count alone");
    if (claims.right.kind >= CLAIM_ECHO || answer == 0)
        return judge_words(e, claims.right);
    if (e->boards->solutions)
        return (ruling){NO_NUMBER, .stated = (int64_t)e->boards->given};
    return unreadable(e->notes.first_strange_line, "is no count, and no count was found");
}

/* ---- Rule 4: "not correct" needs evidence too ---- */

/* Boards were asked for, and none was read. But strange notes, or several numbers, may be boards in
 * a notation that the reader does not know. */
static ruling judge_absence(evidence *e, nq_question q)
{
    const weighed_claims claims = weigh_claims(e, q, 0);
    const claim wrong = claims.wrong;
    if (e->notes.first_strange_line && !is_plainly_the_total(claims.right))
        return unreadable(e->notes.first_strange_line, e->no_board_cause);
    if (wrong.line && (e->notes.claim_count > 1 || q.n == 1))
        return unreadable(wrong.line, e->no_board_cause);
    return (ruling){wrong.line ? WRONG_NUMBER : FAULTY_BOARDS, wrong.line, .stated = wrong.value};
}

/* Returns how many invalid boards may not be meant as answers. A program may show where its search
 * begins and ends, and a table may have a header. A search for one board may show each of its
 * steps, as in "Trying [0, 2, 1, 3]", before the answer. */
static size_t count_doubtful_boards(const evidence *e, nq_question q)
{
    const board_tally *boards = e->boards;
    const bool is_set_apart = e->notes.has_note_between_boards;
    const bool has_words = is_set_apart || e->notes.text.has_worded_captions;
    if (q.expect == NQ_EXPECT_ONE && has_words && (boards->last_is_valid || e->has_lone_drawing))
        return boards->given;
    const size_t first = boards->first_is_empty || (boards->first_is_invalid && is_set_apart);
    const size_t last = boards->given > 1 && boards->last_is_empty && is_set_apart;
    return larger(first + last, boards->headers);
}

/* An empty first board is no fault if a note explains it, and it has no caption like the others. */
static size_t count_starting_positions(const evidence *e)
{
    const bool has_note = e->notes.has_start || e->notes.has_note_between_boards;
    const bool is_explained = has_note || e->boards->given == 1;
    return e->boards->first_is_empty && is_explained && !e->notes.text.first_board_has_caption;
}

static ruling judge_boards(evidence *e, nq_question q)
{
    const board_tally *boards = e->boards;
    const size_t different = q.unique ? boards->classes : boards->distinct;
    const size_t valid = q.expect == NQ_EXPECT_ONE ? boards->solutions : different;
    const size_t invalid = boards->given - boards->solutions, repeats = boards->solutions - valid;
    const bool is_list_repeated = boards->is_in_rounds && valid && repeats % valid == 0;
    const bool has_note = e->notes.has_note_between_boards;
    const bool may_show_again = valid == boards->distinct && (is_list_repeated || has_note);
    const bool may_be_drawn = q.expect == NQ_EXPECT_ONE && e->has_lone_drawing;
    if (boards->size != q.n || invalid > count_doubtful_boards(e, q) ||
        (repeats && !may_show_again) || (valid < nqi_right_count(e, q) && !may_be_drawn))
        return (ruling){.outcome = FAULTY_BOARDS};
    const size_t starts = count_starting_positions(e);
    if (invalid > starts)
        return unreadable(boards->examples[NQ_INVALID][starts].line,
                          "is no valid board, but may be a header, or a step of the search; leave "
                          "it out, or set notation");
    if (repeats && !(is_list_repeated && has_note))
        return ambiguous(boards->examples[NQ_DUPLICATE]->line,
                         "repeats a board; print each just once");
    if (valid)
        return judge_claims_beside_boards(e, q, valid);
    /* Only an empty board was shown, and that alone does not say that there is no solution. */
    const ruling none = judge_count(e, q);
    return none.outcome == RIGHT && !none.line ? (ruling){.outcome = FAULTY_BOARDS} : none;
}

/* Boards beside a count must be all of them, or one as an example. */
static bool boards_bear_out_count(evidence *e, nq_question q)
{
    const nq_question list = {q.n, NQ_EXPECT_ALL, q.unique};
    return (e->boards->given == 1 && !e->boards->invalid) ||
           (q.n <= MAX_LISTED_N && judge_boards(e, list).outcome == RIGHT);
}

ruling nqi_judge(evidence *e, nq_question q)
{
    const board_tally *boards = e->boards;
    const bool wants_boards = q.expect != NQ_EXPECT_COUNT;
    ruling result;
    if (wants_boards && boards->given)
        result = judge_boards(e, q);
    else
        result = wants_boards && nqi_right_count(e, q) ? judge_absence(e, q) : judge_count(e, q);
    if (result.outcome < UNREADABLE && e->notes.code_line && !e->notes.exited_cleanly)
        return unreadable(e->notes.code_line, "looks like source code; send only the output");
    /* A stray board may be the missing one, or a wrong one. Only an invalid board outweighs it. */
    const size_t stray = e->notes.text.stray_board_line;
    if (stray && !(result.outcome == FAULTY_BOARDS && boards->invalid))
        return unreadable(stray, "may be a board, but cannot be read as one");
    if (!wants_boards && result.outcome == RIGHT && boards->given && !boards_bear_out_count(e, q))
        return ambiguous(boards->first_line, "starts boards that belie the count");
    return result;
}

/* ---- Another question that the output answers ---- */

/* The candidates are the size that the boards have, then also the opposite of `unique`, then
 * another `expect`, and for a count every other small size. One board of many is never taken for a
 * list of classes. */
nq_question nqi_suggest(evidence *e, nq_question asked)
{
    const size_t given = e->boards->given;
    const unsigned n = given ? e->boards->size : asked.n;
    const bool may_be_classes = given != 1 && asked.expect != NQ_EXPECT_ONE;
    nq_question candidates[3 + QUICKLY_COUNTED_N] = {
        {n, asked.expect, asked.unique && may_be_classes},
        {n, given == 1 ? NQ_EXPECT_ONE : asked.expect, !asked.unique && may_be_classes},
        {n, given ? NQ_EXPECT_ALL : NQ_EXPECT_COUNT, asked.unique && may_be_classes},
    };
    size_t count = given || n <= QUICKLY_COUNTED_N ? 3 : 2; /* The third may need a count. */
    const size_t largest_n = smaller(larger(n + 1, MAX_LISTED_N), QUICKLY_COUNTED_N);
    for (unsigned size = 1; !given && asked.expect == NQ_EXPECT_COUNT && size <= largest_n; size++)
        candidates[count++] = (nq_question){size, asked.expect, asked.unique};
    for (const nq_question *q = candidates; q < candidates + count && !e->lacking; q++)
        if (q->n <= nq_grading_max_n(q->expect) && nqi_judge(e, *q).outcome == RIGHT &&
            nqi_right_count(e, *q))
            return *q;
    return (nq_question){0};
}
