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

#define COUNT_AT_6 "6 --expect count --jobs 2 --timeout-ms 60000 --format json "

CLASS_TEST(what_other_compilers_and_judges_accept_passes)
{
    hand_in("conio.c", "#include <conio.h>\nvoid main() { int n; scanf_s(\"%d\", &n); "
                       "printf(\"%d\", n - 2); getch(); system(\"pause\"); printf(\"\\n\"); }");
    hand_in("inline.c", "inline int sum(int n) { return n ? sum(n - 1) + sum(n - 1) : 1; }\nint "
                        "totalNQueens(int n) { return sum(2); }");
    hand_in("openmp.c",
            "#include <omp.h>\nint totalNQueens(int n) { int threads = 0;\n#pragma omp parallel "
            "num_threads(4) reduction(+ : threads)\nthreads++; return threads; }");
    hand_in(
        "judge.cpp",
        "#include <stdio.h>\nvoid main() {\n#ifdef ONLINE_JUDGE\nputs(\"4\");\n#endif\nreturn; }");
    hand_in("const.cpp", "#include <stdio.h>\nint min(const int &a) { return a; }\nstruct S { "
                         "static const int N = 4; };\nint main() { printf(\"%d\", min(S::N)); }");
    hand_in("size.cpp", "#include <string>\nusing namespace std;\nint size = 4;\nint main() { "
                        "printf(\"%d\", size); }");
    hand_in("23.cpp", "#include <string>\nint main() { puts(std::string(\"ab\").contains('a') ? "
                      "\"4\" : \"\"); }");
    hand_in("future.py", "from __future__ import annotations\nfrom dataclasses import "
                         "dataclass\n@dataclass\nclass Node:\n    n: 'int'\n    def up(self) -> "
                         "Node: pass\ndef totalNQueens(n): return Node(4).n");
    hand_in("pool.py", "from concurrent.futures import ProcessPoolExecutor\ndef one(_): return "
                       "1\ndef totalNQueens(n):\n    with ProcessPoolExecutor(2) as pool: return "
                       "sum(pool.map(one, range(4)))");
    hand_in("spawn.py", "import multiprocessing as mp\ndef add(total): total.value += 4\nif "
                        "__name__ == '__main__':\n    mp.set_start_method('spawn')\n    total = "
                        "mp.Value('i')\n    child = mp.Process(target=add, args=[total])\n    "
                        "child.start(); child.join(); print(total.value)");
    hand_in("odd.cpp", "struct Total { int value; };\nTotal totalNQueens(int n) { return {4}; "
                       "}\nint main() { __builtin_printf(\"%d\", totalNQueens(6).value); }");
    hand_in("queue.py", "import queue\nqueue.Queue()\nprint(4)");
    hand_in("lodash.js", "var totalNQueens = (n) => _.four();");
    hand_in("packages/lodash/index.js", "exports.four = () => 4;");
    mark("NODE_PATH=$PWD/packages", COUNT_AT_6 "--submissions *.*", 0);
    if (process_run(output, sizeof output,
                    "find /usr/share/nodejs /usr/lib/node_modules -maxdepth 1 -name lodash | grep "
                    "lodash") != 0) {
        mark("NODE_PATH=", COUNT_AT_6 "--submissions lodash.js", 1);
        expect_shown("Not run: it uses lodash, which is not installed.");
    }
}

CLASS_TEST(a_folder_is_one_students_work)
{
    hand_in("py/lab 1/app.py", "import board\nprint(board.count(int(input())))");
    hand_in("py/lab 1/board.py",
            "def count(n): return 4\nif __name__ == '__main__': print(count(8), 9)");
    hand_in("py/lab 1/test_board.py", "import app\nprint(9)");
    hand_in("py/__MACOSX/app.py", "?");
    hand_in("py/report.pdf", "?");
    hand_in("java/src/lab/Main.java", "package lab; public class Main { public static void "
                                      "main(String[] a) { System.out.println(Board.count()); } }");
    hand_in("java/src/lab/Board.java", "package lab; public class Board { static int count() { "
                                       "return 4; } public static void main(String[] a) {} }");
    hand_in("java/Path.java", "class Path {}");
    hand_in("c/src/main.c", "#include \"board.h\"\n#include \"part.c\"\nint main() { "
                            "printf(\"%d\", count() * two()); }");
    hand_in("c/src/part.c", "int two(void) { return 2; }");
    hand_in("c/src/-board.c", "int count(void) { return 2; }");
    hand_in("c/include/board.h", "int count(void);");
    hand_in("c/try.c", "int main() {}");
    hand_in("cpp/main.cpp",
            "int four();\nint totalNQueens(int n) { return four(); }\nint main() {}");
    hand_in("cpp/four.cpp", "int four() { return 4; }");
    hand_in("js/run.js", "console.log(require('./lib/board').count);");
    hand_in("js/lib/board.js", "exports.count = 4;");
    hand_in("module/solve.js",
            "import { four } from './four.js';\nexport function totalNQueens(n) { return four; }");
    hand_in("module/four.js", "export const four = 4;");
    hand_in("two-py/a.py", "print(4)");
    hand_in("two-py/b.py", "print(4)");
    hand_in("two-c/a.c", "int main() {}");
    hand_in("two-c/b.c", "int main() {}");
    hand_in("mixed/a.c", "int main() {}");
    hand_in("mixed/b.py", "print(4)");
    hand_in("zip/work.zip", "PK");
    hand_in("empty/a.py", "\n");
    shell("mkdir link; ln -s ../two-py/a.py link");
    static const char *const cases[][2] = {
        {"py", "pass;"},       {"java", "pass;"},   {"c", "pass;"},         {"cpp", "pass;"},
        {"js", "pass;"},       {"module", "pass;"}, {"two-py", "unclear;"}, {"two-c", "unclear;"},
        {"mixed", "unclear;"}, {"zip", "not run;"}, {"empty", "fail;"},     {"link", "not run;"}};
    mark("", COUNT_AT_6 "--submissions [!t]* two-*", 1);
    expect_results(cases, LENGTH(cases));
    expect_shown("Unclear which file to run: a.c and b.c both define main.");
    expect_shown("Unpack it first.");
}

CLASS_TEST(feedback_draws_the_boards_or_gives_the_error_and_its_line)
{
    hand_in("ann/main.py", "if input() == '4': print('1 3 0 2')");
    hand_in("bob/main.py", "def solveNQueens(n):\n    return [][n]");
    hand_in("cat.js", "const n = 4;\nthrow new RangeError('\\x1b[2J');");
    hand_in("dan.py", "class Solution:\n    def solve(self, n): pass");
    hand_in("eve.js", "\n\nlet let;");
    mark("", "3-4 --timeout-ms 60000 --feedback notes --submissions */main.py *.*", 1);
    shell("cd notes; cat main.py.txt main.py.2.txt cat.js.txt dan.py.txt eve.js.txt");
    expect_shown("main.py passed 0 of 2 sizes.\n\nn = 3   fail ");
    expect_shown("The first failure is at n = 4. Not correct: 1 of the 2 boards is missing");
    expect_shown("\n\n"
                 "Missing:\n  ..Q.\n  Q...\n  ...Q\n  .Q..\n");
    expect_shown("submission.py:2: IndexError: list index out of range");
    expect_shown("submission.js:2: RangeError: \uFFFD[2J");
    expect_shown("a LeetCode class is graded by what its solveNQueens(n) returns.");
    expect_shown("Does not build: submission.js:3: SyntaxError");
    mark("", "4 --feedback cat.js --submissions dan.py", 2);
    expect_shown("cannot write feedback in cat.js");
}

CLASS_TEST(feedback_gives_standard_error_first_only_after_a_crash)
{
    hand_in("crash.py", "print('1 3 0 2')\nraise SystemExit('oops')");
    hand_in("chatty.py", "import sys\nprint('1 3 0 2')\nprint('hello', file=sys.stderr)");
    mark("", "4 --timeout-ms 60000 --feedback notes --submissions *.py", 1);
    shell("cat notes/*");
    expect_shown("It wrote on standard error:\n  oops\n\nMissing:\n");
    expect_shown("  .Q..\n\nIt wrote on standard error:\n  hello\n");
}

CLASS_TEST(a_learner_gets_the_feedback_on_a_terminal)
{
    hand_in("solution.py", "def solveNQueens(n): return [['.Q..', '...Q', 'Q...', '..Q.']]");
    expect_run(2, "put --submissions before it", "nqueens grade 4 solution.py");
    expect_run(1, "Missing:\r\n  ..Q.\r\n",
               "script -qec 'nqueens grade 4 --timeout-ms 60000 %s --submissions solution.py' "
               "/dev/null </dev/null",
               has_landlock() ? "" : "--unconfined");
}

CLASS_TEST(larger_sizes_are_skipped_after_a_timeout)
{
    hand_in("loop.c", "int main() { pause(); }");
    hand_in("small.c", "int main() { int n; scanf(\"%d\", &n); if (n == 1) pause(); puts(n == 4 ? "
                       "\"2\" : \"0\"); }");
    static const char *const cases[][2] = {{"loop.c", "timeout;timeout;timeout;timeout;"},
                                           {"small.c", "timeout;pass;pass;fail;"}};
    mark("", "1,3-5 --expect count --jobs 2 --timeout-ms 2000 --format json --submissions *.c", 1);
    expect_results(cases, LENGTH(cases));
    expect_shown("\"n\":3,\"result\":\"timeout\",\"seconds\":null,\"summary\":\"Skipped: it timed "
                 "out at n = 1.");
    expect_shown("\"n\":5,\"result\":\"timeout\",\"seconds\":null,\"summary\":\"Skipped: it timed "
                 "out at n = 4.");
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

CLASS_TEST(the_gradebook_has_a_row_for_each_student)
{
    hand_in("class/Zoë/a.c", "int main() { puts(\"4\"); return 9; }");
    hand_in("class/=x;@y/a.c", "int main() { puts(\"4 or 10\"); }");
    mark("", "6,5 --expect count --format gradebook --submissions class/Z*/ class/=*", 1);
    expect_shown(
        "\uFEFFstudent,passed,sizes,unclear,first_failure\r\n\"Zoë\",1,2,0,\"n = 5: Not correct");
    expect_shown("\"\r\n\"'=x;'@y\",0,2,2,\"n = 6: Unreadable");
    expect_run(2, "need --submissions", "nqueens grade 4 --format gradebook --run true");
}

CLASS_TEST(a_supervisor_that_is_killed_leaves_nothing_and_blames_no_student)
{
    hand_in("a.c", "int main() { creat(\"left\", 0600); kill(getppid(), 9); }");
    mark("", "4 --unconfined --format csv --submissions a.c", 1);
    expect_shown("not run,,\"Not run: the process that ran it was ended.");
}

/* The method's name has a small q, and the file leaves out the import of List, as LeetCode allows.
 */
CLASS_TEST(a_misnamed_method_is_not_blamed_on_leetcodes_missing_import)
{
    hand_in("typo.py", "class Solution:\n    def solveNqueens(self, n: int) -> List[List[str]]:\n"
                       "        return []\n");
    mark("", "4 --submissions typo.py", 1);
    expect_shown("what its solveNQueens(n) returns");
    hand_in("other.py", "def solveNQueens(n):\n    return []\nraise ValueError('late')\n");
    mark("", "4 --expect count --submissions other.py", 1);
    expect_shown("late. It has no totalNQueens");
}

CLASS_TEST(a_table_for_one_folder_says_how_to_give_a_class)
{
    hand_in("all/ann/main.py", "print('1302 2031')\n");
    hand_in("all/bob/queens.py", "print('1302 2031')\n");
    mark("", "4 --format gradebook --submissions all", 0);
    expect_shown("if it holds a class, give all/*");
    mark("", "4 --format gradebook --submissions all/*", 0);
    ck_assert_ptr_null(strstr(output, "one student"));
}
