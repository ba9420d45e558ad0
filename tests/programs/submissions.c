/* Tests `nqueens grade --submissions`, which builds, runs and marks students' files. */
#include "programs/classroom.h"

TEST(where_there_is_no_board_a_clean_exit_counts_only_after_a_larger_size_was_right)
{
    static const char solver[] = "read n; printf 'Größe? '; [ $n != 4 ] || printf '1302\\n2031\\n'";
    expect_run(0, "n = 3   pass", "nqueens grade 2-4 --run \"$(cat <<'E'\n%s\nE\n)\"", solver);
    expect_run(1, "is not understood", "nqueens grade 3 --run \"$(cat <<'E'\n%s\nE\n)\"", solver);
    expect_run(1, "solved no larger size", "nqueens grade 3-4 --run true");
    expect_run(0, "pass", "nqueens grade 3 --run true");
    expect_run(1, "n = 3   pass", "nqueens grade 3-4 --run 'echo No solution'");
}

#ifndef SANITIZED /* These tests spend nearly all their time in compilers. */
#define ALL_PASS "pass;pass;pass;"

CLASS_TEST(a_class_is_marked_as_it_was_handed_in)
{
    static const char *const cases[][2] = {
        {"right-class.cpp", ALL_PASS},
        {"right-class.java", ALL_PASS},
        {"right-class.py", ALL_PASS},
        {"right-function-and-main.cpp", ALL_PASS},
        {"right-function.c", ALL_PASS},
        {"right-function.js", ALL_PASS},
        {"right-function.py", ALL_PASS},
        {"right-prompt.java", ALL_PASS},
        {"right-prompt.js", ALL_PASS},
        {"right-prompt.py", ALL_PASS},
        {"right-void-main.c", ALL_PASS},
        {"wrong-no-abs.c", "pass;fail;fail;"},
        {"wrong-no-semicolon.cpp", "build error;build error;build error;"},
        {"wrong-off-the-end.java", "crash;crash;crash;"},
        {"wrong-shared-board.py", "unclear;pass;fail;"},
    };
    mark("cd " FIXTURES "/homework;",
         "1,3,6 --jobs 2 --format json --timeout-ms 60000 --ignore-status --submissions *", 1);
    expect_results(cases, LENGTH(cases));
    expect_shown("submission.cpp:5:9: error");
    expect_shown("submission.java:7: java.lang.ArrayIndexOutOfBoundsException");
}

CLASS_TEST(counting_functions_are_called_whatever_surrounds_them)
{
    hand_in("a.cpp", "#define int long long\nint count = 4;\n// int totalNQueens(int n) "
                     "{\nnamespace lab { class Queens {\n"
                     "  int totalNQueens(int n); };\nint Queens::totalNQueens(int n) { return "
                     "count; } }\nsigned main() { return 1; }");
    hand_in("b.c", "typedef enum { false, true } bool;\nint totalNQueens(int n) { return n - 2; }");
    hand_in("c.java", "\uFEFFclass A { class B { private long totalNQueens(int n) { "
                      "System.out.println(9); return 4; } } }");
    hand_in("d.js", "export class Queens { totalNQueens(n) { return 4n; } }\nprocess.exit(1);");
    hand_in("e.py", "found = []\ndef totalNQueens(n):\n    found.extend('abcd')\n    return "
                    "len(found)\nprint(totalNQueens(8))");
    /* These functions do not have LeetCode's form, so their files run as programs. */
    hand_in("f.py", "def totalNQueens(n):\n    print(4)\ntotalNQueens(int(input()))");
    hand_in("g.c", "#include <stdio.h>\nint totalNQueens(int row, int n) { return 4; }\nint main() "
                   "{ printf(\"%d\", totalNQueens(0, 6)); }");
    mark("", "6 --expect count --jobs 2 --timeout-ms 60000 --submissions *.*", 0);
    expect_shown("7 of 7 files passed every size.");
}

CLASS_TEST(a_file_that_loops_floods_forks_or_quits_costs_only_its_own_row)
{
    hand_in("a.c", "int main() { for (;;); }");
    hand_in("b.c", "#include <unistd.h>\nchar text[1 << 16];\nint main() { for (;;) write(1, text, "
                   "sizeof text); }");
    hand_in("c.c", "#include <unistd.h>\nint main() { for (int i = 0; i < 9; i++) fork(), "
                   "setsid(); pause(); }");
    hand_in("d.c", "char ***solveNQueens(int n, int *count, int **rows) { exit(0); }");
    hand_in("e.c", "int main() { for (;;) memset(malloc(1L << 32), 1, 1); }");
    hand_in("f.c", "int main() { if (!fork()) return setsid() < 0 && puts(\"[]\"); int status; "
                   "wait(&status); return !status; }");
    static const char *const cases[][2] = {{"a.c", "timeout;"}, {"b.c", "fail;"},
                                           {"c.c", "crash;"},   {"d.c", "crash;"},
                                           {"e.c", "crash;"},   {"f.c", "pass;"}};
    mark("", "3 --jobs 2 --timeout-ms 3000 --format json --submissions *.c", 1);
    expect_results(cases, LENGTH(cases));
    expect_shown("Too much output");
    expect_shown("Too many processes");
}
#endif

CLASS_TEST(a_missing_tool_is_named_once_and_no_cell_is_a_formula)
{
    hand_in("=a,\"b\".py", "pass");
    hand_in("b.py", "pass");
    hand_in("notes.txt", "");
    mark("PATH=/nowhere", "4 --submissions =* b.py notes.txt gone.c --format csv", 1);
    ck_assert_str_eq(
        output,
        "nqueens: python3 is not installed, so Python files are not run\n"
        "file,n,result,seconds,summary\r\n"
        "\"'=a,\"\"b\"\".py\",4,not run,,\"Not run: python3 is not installed.\"\r\n"
        "\"b.py\",4,not run,,\"Not run: python3 is not installed.\"\r\n"
        "\"notes.txt\",4,not run,,\"Not run: its name does not end in .py, .java, .c, .cpp or "
        ".js.\"\r\n"
        "\"gone.c\",4,not run,,\"Not run: cannot read it: No such file or directory.\"\r\n");
}

CLASS_TEST(the_table_has_a_row_for_each_file_and_then_its_first_failure)
{
    hand_in("two.c", "int main() { puts(\"1302 2031\"); }");
    hand_in("counts.c", "int totalNQueens(int n) { return 2; }");
    mark("", "4-5 --submissions two.c counts.c", 1);
    expect_shown("File      Passed  Seconds  n = 4    n = 5\ntwo.c       1/2  ");
    expect_shown(
        "  pass     fail\ncounts.c    0/2     0.000  build error\n\ntwo.c, n = 5: Not correct: ");
    expect_shown("It has no solveNQueens; for its totalNQueens, use --expect count.");
}
