/* Tests the notes beside the boards, and the claims in them: on samples, and by properties. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/grading.h"
#include "support/printer.h"
#include "support/test.h"

static const char *outcome_of(const graded *g)
{
    return g->error ? "unclear" : g->verdict.correct ? "pass" : "fail";
}

TEST(each_sample_output_gets_its_verdict_and_a_refusal_names_a_line)
{
    char *samples = read_file(FIXTURES "/outputs.txt");
    size_t count = 0;
    for (char *at = strstr(samples, "\n=== "), *next, *heading; at; at = next, count++) {
        unsigned n = (unsigned)strtoul(at + strlen("\n=== "), &heading, 10);
        char *text = strchr(heading, '\n') + 1;
        next = strstr(text - 1, "\n=== ");
        char *output = next ? text_of("%.*s", (int)(next + 1 - text), text) : text_of("%s", text);
        nq_expect expect = heading[1] == 'a'   ? NQ_EXPECT_ALL
                           : heading[1] == 'o' ? NQ_EXPECT_ONE
                                               : NQ_EXPECT_COUNT;
        const graded *g = grade_for(expect, n, output);
        const char *wanted = strchr(heading + 1, ' ') + 1;
        ck_assert_msg(strncmp(wanted, outcome_of(g), 4) == 0, "%s\n-> %s", output, g->says);
        char *named = text_of("line %zu", nq_grading_refused_line(g->grading));
        ck_assert_msg(!g->error || strstr(g->says, named), "%s: not %s", g->says, named);
        free(named);
        free(output);
    }
    ck_assert_uint_ge(count, 100);
    free(samples);
}

TEST(remarks_are_the_first_few_and_the_last_and_the_summary_quotes_a_strange_one)
{
    const graded *g =
        grade_for(NQ_EXPECT_ALL, 4,
                  "Lab work\nEnter n: Solution 1:\n1 3 0 2\n----\nSolution 2:\n2 0 3 1\n"
                  "Total: 2\nNodes: 17\nfree(): invalid pointer\nDone\nTime: 3 ms\n");
    const nq_skipped *remarks = g->verdict.remarks;
    ck_assert_str_eq(g->says, "Correct: all 2 boards for n = 4 are there, each once; line 9 also "
                              "says \"free(): invalid pointer\".");
    ck_assert_uint_eq(remarks->count, 7);
    static const size_t lines[NQ_MAX_SKIPPED] = {1, 2, 7, 8, 11};
    for (size_t i = 0; i < NQ_MAX_SKIPPED; i++)
        ck_assert_uint_eq(remarks->lines[i].number, lines[i]);
    ck_assert(!strstr(grade_for(NQ_EXPECT_ALL, 4, "1302\n2031\nTime: 3 ms")->says, "also"));
}

TEST(one_board_of_many_suggests_one_and_never_unique)
{
    for (unsigned n = 4; n <= 6; n += 2) {
        nq_question other =
            grade_for(NQ_EXPECT_ALL, n, n == 4 ? "1302" : "135024")->verdict.suggestion;
        ck_assert(other.n == n && other.expect == NQ_EXPECT_ONE && !other.unique);
    }
    ck_assert_uint_eq(grade_for(NQ_EXPECT_ALL, 4, "1302\n0231\n0000")->verdict.suggestion.n, 0);
}

TEST(a_long_number_is_never_cut_short)
{
    ck_assert(strstr(grade_for(NQ_EXPECT_ONE, 4, "[1, 3, 0, 18446744073709551618]")->says,
                     "far too large"));
    char *padded = text_of("1 3 0 %040000d", 2);
    ck_assert(strstr(grade_for(NQ_EXPECT_ONE, 4, padded)->says, "digits"));
    free(padded);
    padded = text_of("0 4 7 5 2 6 1 3 %32766s10 8", "");
    ck_assert_uint_eq(read_one(12, NQ_NOTATION_AUTO, padded)->count, 10);
    free(padded);
    ck_assert(
        strstr(read_one(0, NQ_NOTATION_AUTO, "[[1,3,0,2],[1,3,0,2],[0,0,0,0]]")->input.message,
               "a second board"));
}

#define ROUNDS SIZED(40U, 600U)

/* Returns what a program may say around a count, or in place of boards. */
static char *print_count(unsigned n, uint64_t count, uint64_t *seed)
{
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    put(out,
        PICK(seed, "", "", "N-Queens solver\n", "Enter n: ", "How many queens? ", "Board size: %\n",
             "%\n", "Please enter the size of your grid (from 1 to 12):\n"),
        0, n);
    put(out,
        count || draw(seed, 2)
            ? PICK(seed, "#", "Total: #", "# solutions", "Solutions for %x%: #",
                   "Found # solution(s) in 0.25 s", "The %-queens problem has # solutions.",
                   "count=#", "Answer = #", "n = %, solutions = #, calls = 2057")
            : PICK(seed, "No solution", "Solution does not exist for n = %", "[]", "None",
                   "Not possible"),
        count, n);
    put(out,
        PICK(seed, "", "\n", "\nTime: 12 ms\n", "\nNodes visited: 1,965\n",
             "\n\nProcess finished with exit code 0\n"),
        0, n);
    (void)fclose(out);
    return text;
}

static char *arbitrary_text(uint64_t *seed)
{
    char word[] = "zq......";
    for (size_t i = 2; word[i]; i++)
        word[i] = (char)('a' + draw(seed, 26));
    return text_of("%s%s%s%s", PICK(seed, "\n", "\n\n", "\n  "),
                   PICK(seed, "", "Error: ", "at 0 ", "no "), word,
                   PICK(seed, "", ": 0", " solutions", "()", " 91"));
}

TEST(a_right_count_passes_and_no_changed_or_followed_one_does)
{
    for (uint64_t round = 0; round < ROUNDS; round++) {
        unsigned n = 1 + round % 9;
        nq_expect expect = published_total[n] ? NQ_EXPECT_COUNT : (nq_expect)(round / 9 % 3);
        uint64_t seed = round * 131, again = seed;
        char *right = print_count(n, published_total[n], &seed), *extra = arbitrary_text(&seed);
        char *wrong = print_count(n, published_total[n] + 1 + draw(&seed, 40), &again);
        char *followed = text_of("%s%s", right, extra);
        const graded *g = grade_for(expect, n, right);
        ck_assert_msg(g->verdict.correct, "%s\n-> %s", right, g->says);
        ck_assert_msg(!grade_for(expect, n, wrong)->verdict.correct, "%u: %s", n, wrong);
        ck_assert_msg(!grade_for(expect, n, followed)->verdict.correct, "%u: %s", n, followed);
        free(right);
        free(extra);
        free(wrong);
        free(followed);
    }
}

/* Writes a word of any script, which the table of words does not have. */
static void put_strange_word(FILE *out, uint64_t *seed)
{
    const uint32_t script = draw(seed, 4);
    (void)fputs(script ? "" : "zq", out);
    for (uint32_t letters = 1 + draw(seed, 6); letters > 0; letters--)
        (void)fputs(script == 0   ? PICK(seed, "a", "e", "l", "r", "s", "T")
                    : script == 1 ? PICK(seed, "共", "有", "种", "解", "개", "の")
                    : script == 2 ? PICK(seed, "р", "е", "ш", "Σ", "λ")
                                  : PICK(seed, "ösu", "ção", "ñe", "\xf6s"),
                    out);
}

/* Returns the total among words that are strange, or that name no other thing. */
static char *state_total(long total, uint64_t *seed)
{
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    for (int side = 0; side < 2; side++) {
        for (uint32_t words = draw(seed, 4); words > 0; words--) {
            (void)fputs(" ", out);
            if (draw(seed, 2))
                put_strange_word(out, seed);
            else
                (void)fputs(PICK(seed, "Total", "boards", "solutions", "count", "is", "found", "of",
                                 "Final", "result", "no", "valid", "unique", "queens", "for"),
                            out);
        }
        if (side == 0)
            (void)fprintf(out, "%s%ld%s",
                          PICK(seed, " ", ": ", ":", "=", " = ", "：", "有", " (", " -> "), total,
                          PICK(seed, "", "", ".", "个", ")", "!"));
    }
    (void)fputs(PICK(seed, "", "", ", time=3ms", " in 0.25 s", "\nNodes: 2057"), out);
    (void)fclose(out);
    return text;
}

TEST(right_boards_with_a_false_total_never_pass_whatever_letters_surround_it)
{
    for (uint64_t round = 0; round < 5 * ROUNDS; round++) {
        uint64_t seed = round * 313;
        boards list = oracle_boards(&(nq_problem){.n = 4 + round % 4});
        const long right = (long)list.count;
        const long candidates[] = {0,         right + 1, right - 1,
                                   2 * right, -right,    1000 + draw(&seed, 99000)};
        long total = candidates[draw(&seed, LENGTH(candidates))];
        /* Some words would make n the size, or the number of classes a true statement. */
        while (total == list.n || total == right || total == (long)published_unique[list.n])
            total++;
        style s = make_up(list.n, &seed);
        s.before = PICK(&seed, "", "Enter n: ", "Solving for n = %\n");
        s.after = "\n";
        char *listed = print_boards(&s, &list, NONE, false, &seed),
             *stated = state_total(total, &seed);
        char *text = draw(&seed, 3) ? text_of("%s\n%s\n", listed, stated)
                                    : text_of("%s\n%s", stated, listed);
        ck_assert_msg(!grade_for(NQ_EXPECT_ALL, list.n, text)->verdict.correct,
                      "n = %u: %s\n%.300s", list.n, stated, text);
        ck_assert_msg(!grade_for(NQ_EXPECT_COUNT, list.n, stated)->verdict.correct, "%s", stated);
        free(text);
        free(listed);
        free(stated);
        free(list.columns);
    }
}

TEST(a_negative_total_is_quoted_with_its_sign)
{
    ck_assert_str_eq(grade_for(NQ_EXPECT_ALL, 4, "1302\n2031\nTotal: -2")->says,
                     "Not correct: line 3 says that there are -2, but 2 are listed.");
    ck_assert_str_eq(grade_for(NQ_EXPECT_COUNT, 8, "-92")->says,
                     "Not correct: the output says -92, but n = 8 has 92 boards.");
}

TEST(a_count_is_the_answer_and_no_stray_line)
{
    const graded *g = grade_for(NQ_EXPECT_COUNT, 8, "92\n");
    ck_assert(g->verdict.correct && g->verdict.stated_line == 1);
    ck_assert_uint_eq(g->verdict.remarks->count + g->verdict.skipped->count, 0);
    ck_assert_int_eq(g->input.notation, NQ_NOTATION_AUTO);
}

TEST(the_words_of_a_program_that_exited_cleanly_are_not_read_but_its_numbers_are)
{
    const nq_grade_options all = {.source = NQ_SOURCE_CLEAN_EXIT};
    const nq_grade_options count = {.expect = NQ_EXPECT_COUNT, .source = NQ_SOURCE_CLEAN_EXIT};
    static const char none[] = "Tamaño (1-12): No hay solución para 3 reinas\n";
    ck_assert(grade_for(NQ_EXPECT_ALL, 3, none)->error);
    ck_assert(grade_with(all, 3, NQ_NOTATION_AUTO, none)->verdict.correct);
    ck_assert(grade_with(count, 8, NQ_NOTATION_AUTO, "92\nFertig.")->verdict.correct);
    ck_assert(!grade_with(all, 3, NQ_NOTATION_AUTO, "Soluciones: 2")->verdict.correct);
    ck_assert(!grade_with(all, 3, NQ_NOTATION_AUTO, "Soluciones: 3")->verdict.correct);
    ck_assert(!grade_with(all, 3, NQ_NOTATION_AUTO, "* . .\n. . *\n. * .")->verdict.correct);
}

/* Grades the line, so many times over, between two texts. In the line, # stands for its number. */
static const graded *grade_repeated(unsigned n, const char *before, const char *line, size_t times,
                                    const char *after)
{
    static char *text;
    size_t length;
    free(text);
    FILE *out = open_memstream(&text, &length);
    (void)fputs(before, out);
    for (size_t i = 0; i < times; i++)
        put(out, line, i, n);
    (void)fputs(after, out);
    (void)fclose(out);
    return grade_for(NQ_EXPECT_ONE, n, text);
}

TEST(a_refusal_names_the_limit_that_was_passed)
{
    ck_assert(strstr(grade_repeated(4, "", "warming up\n", 24000, "1 3 0 2\n")->says, "256 KiB"));
    ck_assert(strstr(grade_repeated(4097, "Q", ".", 4096, "\n")->says, "4,096 rows"));
    ck_assert(strstr(grade_repeated(4097, "1", " 0", 4096, "\n")->says, "4,096 rows"));
    const graded *g = grade_repeated(4, "1 3 0 2\n", "intento #\n", 5000, "");
    ck_assert_msg(strstr(g->says, "limit of 32") && strstr(g->says, "boards are right"), "%s",
                  g->says);
}

TEST(a_long_trace_does_not_outweigh_a_right_board)
{
    static const char *const traces[] = {"try row 1 col 3\ntry row 2 col 0\ntry row 2 col 2\n",
                                         "step #: [0, 2, 1]\n", "0 2\n0 3 3\n"};
    for (size_t i = 0; i < LENGTH(traces); i++) {
        const graded *g = grade_repeated(4, "[1, 3, 0, 2]\n", traces[i], 2000, "");
        ck_assert_msg(g->verdict.correct || (g->error && nq_grading_refused_line(g->grading) > 1),
                      "%s: %s", traces[i], g->says);
    }
}

TEST(changing_the_frame_never_turns_one_verdict_into_the_other)
{
    size_t verdicts = 0;
    for (uint64_t round = 0; round < ROUNDS; round++) {
        uint64_t seed = round * 733;
        boards list = oracle_boards(&(nq_problem){.n = 4 + round % 4});
        style s = make_up(list.n, &seed);
        damage harm = draw(&seed, 2) ? NONE : 1 + draw(&seed, DROPPED);
        char *extra = arbitrary_text(&seed), *caption = text_of("%s #\n", extra);
        s.label = PICK(&seed, caption, "Error #:\n", "Total solutions: #\n",
                       "No solution like #:\n", "Exception\n", "%x% board #\n");
        s.before = PICK(&seed, "", "Enter n: ", "N = %\n");
        char *text = print_boards(&s, &list, harm, false, &seed);
        const graded *g = grade_for(NQ_EXPECT_ALL, list.n, text);
        ck_assert_msg(g->error || g->verdict.correct == (harm == NONE), "%s\n-> %s", text, g->says);
        verdicts += !g->error;
        free(text);
        free(caption);
        free(extra);
        free(list.columns);
    }
    ck_assert_uint_ge(verdicts, ROUNDS * 9 / 10);
}
