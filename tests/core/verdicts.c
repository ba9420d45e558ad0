/* Tests what the grader makes of what it has read. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/grading.h"
#include "support/searches.h"
#include "support/test.h"

typedef struct {
    unsigned n;
    const char *text, *says; /* Part of the summary, or of the error. */
} example;

static void expect_all_say(nq_grade_options options, const example *cases, size_t count)
{
    for (const example *e = cases; e < cases + count; e++) {
        const graded *g = grade_with(options, e->n, NQ_NOTATION_AUTO, e->text);
        ck_assert_msg(strstr(g->says, e->says) &&
                          g->verdict.correct == (strncmp(e->says, "Correct", 7) == 0),
                      "%s: %s", e->text, g->says);
    }
}

TEST(where_there_is_no_board_only_saying_so_is_correct)
{
    static const char *const right[] = {"",
                                        "[]\n",
                                        "[\n]",
                                        "0",
                                        "No solution",
                                        "no valid solutions for n = 3.",
                                        "Solution does not exist",
                                        "Found 0 solutions in 2 ms",
                                        "Total: 0",
                                        "UNSATISFIABLE",
                                        "false.",
                                        "N = 3\nNot possible"};
    static const char *const wrong[] = {"Segmentation fault",
                                        "Error: no solution exists",
                                        "2",
                                        "sh: solver: command not found",
                                        "No such file or directory",
                                        "NameError: name 'solutions' is not defined",
                                        "No module named solution",
                                        "0\nSegmentation fault",
                                        "exit code 1",
                                        "[",
                                        "[]]",
                                        "[[]]",
                                        "[]\n[]",
                                        "[0, 2, 1]",
                                        "Q..\n..Q\n.Q.\n0 solutions",
                                        "hello"};
    for (nq_expect expect = NQ_EXPECT_ALL; expect <= NQ_EXPECT_COUNT; expect++) {
        for (size_t i = 0; i < LENGTH(right); i++)
            ck_assert_msg(grade_for(expect, 3, right[i])->verdict.correct, "%d: %s", expect,
                          right[i]);
        for (size_t i = 0; i < LENGTH(wrong); i++)
            if (expect != NQ_EXPECT_COUNT || !strstr(wrong[i], "0 solutions"))
                ck_assert_msg(!grade_for(expect, 3, wrong[i])->verdict.correct, "%d: %s", expect,
                              wrong[i]);
    }
}

TEST(the_summary_names_the_faults_and_any_question_that_the_output_answers)
{
    static const example cases[] = {
        {4, "1302\n2031", "Correct: all 2 boards for n = 4 are there, each once."},
        {4, "1302\n1302\n\n0123",
         "1 board is invalid (line 4: the queens at (0,0) and (1,1) share a diagonal), 1 board "
         "repeats an earlier one and 1 of the 2 boards is missing."},
        {8, "0 4 7 5 2 6 1 3",
         "91 of the 92 boards are missing; it would be right with expect=one."},
        {5, "02413\n14203", "it would be right with unique=true."},
        {8, "92", "it would be right with expect=count."},
        {8, "[1, 3, 0, 2]\n[2, 0, 3, 1]", "it would be right with n=4."},
        {4, "02413 03142 13024 14203 20314 24130 30241 31420 41302 42031",
         "it would be right with n=5."},
        {6, ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..", "it would be right with n=4."},
        {8, "No solution", "92 of the 92 boards are missing."},
        {1, "Solution 1: [0]\nTotal: 1", "Correct"},
    };
    expect_all_say((nq_grade_options){0}, cases, LENGTH(cases));
    static const example classes[] = {
        {4, "2031", "Correct"},
        {4, "2031\n1302",
         "1 board repeats an earlier class; it would be right with unique=false."}};
    expect_all_say((nq_grade_options){.unique = true}, classes, LENGTH(classes));
}

TEST(a_wrong_number_is_quoted_where_there_is_no_board)
{
    ck_assert(strstr(grade_for(NQ_EXPECT_ALL, 3, "Total: -1")->says, "says -1, but n = 3 has no"));
}

TEST(a_valid_board_stays_valid_beside_boards_of_another_size)
{
    static const char four_then_five[] =
        "[1, 3, 0, 2]\n[2, 0, 3, 1]\n[0, 2, 4, 1, 3]\n[0, 3, 1, 4, 2]\n[1, 3, 0, 2, 4]\n";
    for (nq_expect expect = NQ_EXPECT_ALL; expect <= NQ_EXPECT_ONE; expect++) {
        const graded *g = grade_for(expect, 4, four_then_five);
        ck_assert_msg(!g->error && g->verdict.valid == 2 && g->verdict.invalid == 3, "%s", g->says);
        ck_assert_str_eq(nq_grading_example(g->grading, NQ_INVALID, 0)->reason,
                         "the board has 5 rows, not 4");
    }
}

TEST(one_board_is_enough_if_none_is_invalid)
{
    static const example cases[] = {
        {8, "0 4 7 5 2 6 1 3", "Correct"},
        {4, "1302\n1302", "Correct"},
        {4, "1302\n0123", "1 board is invalid"},
        {4, "0 1 2 3", "1 board is invalid"},
        {4, "", "the output has no board"},
        {20, "Solution does not exist", "the output has no board"},
        {5, "[1, 3, 0, 2]", "it would be right with n=4."},
        {4, "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\nTrue", "Correct"},
        {4, "0 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0", "has 0 queens"},
    };
    expect_all_say((nq_grade_options){.expect = NQ_EXPECT_ONE}, cases, LENGTH(cases));
}

TEST(a_count_is_found_by_its_place_and_not_by_being_right)
{
    static const example cases[] = {
        {8, "92\n", "Correct"},
        {4, "2", "Correct"},
        {1, "1", "Correct"},
        {6, "n = 6: 4 solutions in 12 ms", "Correct"},
        {12, "Found 14,200 solutions", "Correct"},
        {8, "Q(8) = 92", "Correct"},
        {8, "Enter n: 8\nNumber of solutions for 8 queens is 92\nnodes: 2057\nTime: 0.01 s",
         "Correct"},
        {6, "1 1\n2 0\n3 0\n4 2\n5 10\n6 4\n7 40", "Correct"},
        {8, "Total solutions: 92, unique: 12", "Correct"},
        {4, "Solution 1: 1 3 0 2\nSolution 2: 2 0 3 1\nTotal: 2", "Correct"},
        {8, "{\"n\": 8, \"count\": 92}", "Correct"},
        {8, "Solutions: 91\nnodes: 92", "the output says 91, but n = 8 has 92 boards."},
        {8, "12", "it would be right with unique=true."},
        {8, "352", "it would be right with n=9."},
        {4, "[1,3,0,2]\n[2,0,3,1]", "it would be right with expect=all."},
        {8, "91\n92", "line 1: \"91\" disagrees with another number"},
        {4, "File \"a.py\", line 2\nSyntaxError", "line 1: \"File"},
        {8, "", "no count was found"},
    };
    expect_all_say((nq_grade_options){.expect = NQ_EXPECT_COUNT}, cases, LENGTH(cases));
    static const example classes[] = {{8, "Total solutions: 92, unique: 12", "Correct"},
                                      {8, "92 solutions, 12 unique", "Correct"}};
    expect_all_say((nq_grade_options){.expect = NQ_EXPECT_COUNT, .unique = true}, classes,
                   LENGTH(classes));
}

TEST(examples_have_their_lines_and_skipped_lines_are_listed)
{
    const graded *g =
        grade_for(NQ_EXPECT_ALL, 4, "n = 4\r\n2 0 3 1\r\nhello\r\n2 0 3 1\r\n0 0 0 0\r\nTotal: 3");
    const nq_example *repeat = nq_grading_example(g->grading, NQ_DUPLICATE, 0);
    ck_assert(repeat->index == 1 && repeat->line == 4 && repeat->same_as == 0 &&
              repeat->same_as_line == 2);
    ck_assert_uint_eq(nq_grading_example(g->grading, NQ_INVALID, 0)->line, 5);
    ck_assert_uint_eq(nq_grading_example(g->grading, NQ_MISSING, 0)->queens[0].col, 1);
    ck_assert(!nq_grading_example(g->grading, NQ_MISSING, 1));
    const nq_skipped *skipped = g->verdict.skipped;
    ck_assert(skipped->count == 2 && skipped->lines[0].number == 1 &&
              skipped->lines[0].length == 5 && skipped->lines[1].number == 6);
    ck_assert(grade_for(NQ_EXPECT_ALL, 4, "1302\n2031")->verdict.in_order);
    ck_assert(!grade_for(NQ_EXPECT_ALL, 4, "2031\n1302")->verdict.in_order);
}

TEST(the_largest_list_is_graded_after_a_long_preamble)
{
    boards all =
        list_boards(&(nq_problem){.n = SIZED(11, 13)}, false, NULL, SIZE_MAX, workspace_at(0));
    char *text, *end;
    text = end = malloc(all.count * 32 + 20000);
    for (int line = 0; line < 1000; line++)
        end += sprintf(end, "warming up, step %d\n", 1000 + line);
    for (size_t cell = 0; cell < all.count * all.n; cell++)
        end += sprintf(end, "%d%c", all.columns[cell], (cell + 1) % all.n ? ' ' : '\n');
    ck_assert(grade_for(NQ_EXPECT_ALL, all.n, text)->verdict.correct);
    free(text);
    free(all.columns);
}

TEST(utf_16_is_named)
{
    nq_input input = {"\xff\xfe"
                      "1\0"
                      "3\0"
                      "0\0"
                      "2\0",
                      10, .n = 4};
    nq_reading *reading;
    nq_error error;
    ck_assert(!nq_read_board(&input, &reading));
    ck_assert_int_eq(nq_reading_step(reading, UINT32_MAX, &error), NQ_DONE);
    ck_assert(error == NQ_UNREADABLE && strstr(input.message, "save it as UTF-8"));
    nq_reading_free(reading);
}

TEST(each_kind_of_fault_is_counted_and_has_its_example)
{
    const graded *g = grade_for(NQ_EXPECT_ALL, 4, "1302\n1302\n0123");
    const nq_verdict *v = &g->verdict;
    ck_assert(v->expected == 2 && v->given == 3 && v->valid == 1 && v->missing == 1);
    const nq_example *invalid = nq_grading_example(g->grading, NQ_INVALID, 0);
    ck_assert_uint_eq(invalid->queen_count, 4);
    ck_assert_str_eq(invalid->reason, "the queens at (0,0) and (1,1) share a diagonal");
    ck_assert_uint_eq(nq_grading_example(g->grading, NQ_DUPLICATE, 0)->index, 1);
    ck_assert_uint_eq(nq_grading_example(g->grading, NQ_MISSING, 0)->queens[0].col, 2);
}

TEST(a_queen_that_is_named_twice_is_one_queen)
{
    const read_board *b = read_one(4, NQ_NOTATION_AUTO, "c1 a2 c1");
    ck_assert(!b->error && b->count == 2 && b->queens[0].row == 2);
}
