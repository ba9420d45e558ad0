#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/grading.h"
#include "support/test.h"

static char *replaced(const char *text, char old, const char *with)
{
    char *result = calloc(strlen(text) * (strlen(with) + 1) + 1, 1), *out = result;
    for (; *text; text++)
        out = *text == old ? stpcpy(out, with) : mempcpy(out, text, 1);
    return result;
}

static const graded *grade_text(unsigned n, const char *text)
{
    return grade_for(NQ_EXPECT_ALL, n, text);
}

static void expect_right(const char *text, nq_notation notation)
{
    const graded *g = grade_text(4, text);
    ck_assert_msg(g->verdict.correct && g->input.notation == notation, "%s\n-> notation %d. %s",
                  text, g->input.notation, g->says);
}

static const struct {
    nq_notation notation;
    const char *text;
} right_answers[] = {
    {NQ_NOTATION_BOARDS,
     "[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"],[\"..Q.\",\"Q...\",\"...Q\",\".Q..\"]]"},
    {NQ_NOTATION_BOARDS, "[['.Q..', '...Q', 'Q...', '..Q.'], ['..Q.', 'Q...', '...Q', '.Q..']]\n"},
    {NQ_NOTATION_BOARDS, "[[.Q.., ...Q, Q..., ..Q.], [..Q., Q..., ...Q, .Q..]]"},
    {NQ_NOTATION_BOARDS, "[[.Q.. ...Q Q... ..Q.] [..Q. Q... ...Q .Q..]]"},
    {NQ_NOTATION_BOARDS, "Output: [[“.q..”,“…q”,“q…”,“..q.”],[「..q.」,「q…」,「…q」,「.q..」]]"},
    {NQ_NOTATION_BOARDS, "[\n [\n  '.Q..',\n  '...Q',\n  'Q...',\n  '..Q.'\n ],\n [ '..Q.', "
                         "'Q...', '...Q', '.Q..' ]\n]"},
    {NQ_NOTATION_BOARDS,
     "[\".\\u265b..\\n...\\u265b\\n\\u265b...\\n..\\u265b.\", \"..Q.\\nQ...\\n...Q\\n.Q..\"]"},
    {NQ_NOTATION_COLUMNS1, "[[2,4,1,3],[3,1,4,2]]"},
    {NQ_NOTATION_COLUMNS1, "2\n2 4 1 3\n3 1 4 2\n"},
    {NQ_NOTATION_COLUMNS, "(1, 3, 0, 2)\n(2, 0, 3, 1)\n"},
    {NQ_NOTATION_COLUMNS, "{1, 3, 0, 2}\n{2, 0, 3, 1}\n"},
    {NQ_NOTATION_COLUMNS, "1302\n2031\n2\n"},
    {NQ_NOTATION_COLUMNS, "[\"1302\", \"2031\"]"},
    {NQ_NOTATION_COLUMNS, "row0,row1,row2,row3\n1,3,0,2\n,,,\n2.0,0.0,3.0,1.0\n"},
    {NQ_NOTATION_COLUMNS, "1E+00,3E+00,0E+00,2E+00\n2e+00,0e+00,3e+00,1e+00\n"},
    {NQ_NOTATION_COLUMNS, "\"1\";\"3\";\"0\";\"2\"\n\"2\";\"0\";\"3\";\"1\"\n"},
    {NQ_NOTATION_COLUMNS, "N = 4\nSolution 1: [1, 3, 0, 2]\nSolution #2: 2 0 3 1\nNodes: 1100\n"
                          "Found 2 solutions (1 unique) in 0.01 s\nTime: 0:02\nSteps: 15,720\n"},
    {NQ_NOTATION_COLUMNS, "$ python3 mine.py\n1) 1 3 0 2\n2) 2 0 3 1\n+------+\n[INFO] done\n"},
    {NQ_NOTATION_COLUMNS, "[\n [\n  1,\n  3,\n  0,\n  2\n ],\n [\n  2,\n  0,\n  3,\n  1\n ]\n]\n"},
    {NQ_NOTATION_GRID, "Solution 1:\n. Q . .\n. . . Q\nQ . . .\n. . Q .\n\n"
                       "Solution 2:\n. . Q .\nQ . . .\n. . . Q\n. Q . .\nTotal: 2\n"},
    {NQ_NOTATION_GRID, ".Q..\n...Q\nQ...\n..Q.\n..Q.\nQ...\n...Q\n.Q.."},
    {NQ_NOTATION_GRID,
     ".Q.. first\n...Q ok\nQ...\n..Q.\n\nRow 0: ..Q.\nRow 1: Q...\nRow 2: ...Q\nRow 3: .Q.."},
    {NQ_NOTATION_GRID, "Done :(\n.Q..\n\n...Q\n\nQ...\n\n..Q.\n\n\n..Q.\n\nQ...\n\n...Q\n\n.Q..\n"},
    {NQ_NOTATION_GRID,
     "- ♛ - -\n- - - ♛\n♛ - - -\n- - ♛ -\n-------\n- - ♕ -\n♕ - - -\n- - - ♕\n- ♕ - -\n=======\n"},
    {NQ_NOTATION_GRID, "  0 1 2 3\n0 . Q . .\n1 . . . Q\n2 Q . . .\n3 . . Q .\n"
                       "  0 1 2 3\n0 . . Q .\n1 Q . . .\n2 . . . Q\n3 . Q . .\n"},
    {NQ_NOTATION_GRID, "  a b c d\n4 . Q . . 4\n3 . . . Q 3\n2 Q . . . 2\n1 . . Q . 1\n"
                       "  a b c d\n4 . . Q . 4\n3 Q . . . 3\n2 . . . Q 2\n1 . Q . . 1\n"},
    {NQ_NOTATION_GRID,
     "+-+-+-+-+\n| |Q| | |\n+-+-+-+-+\n| | | |Q|\n+-+-+-+-+\n|Q| | | |\n+-+-+-+-+\n| | |Q| |\n"
     "+-+-+-+-+\n| | |Q| |\n+-+-+-+-+\n|Q| | | |\n+-+-+-+-+\n| | | |Q|\n+-+-+-+-+\n| |Q| | |\n"},
    {NQ_NOTATION_GRID,
     "\"0\",\"1\",\"0\",\"0\"\n0,0,0,1\n1,0,0,0\n0,0,1,0\n0,0,1,0\n1,0,0,0\n0,0,0,1\n0,1,0,0"},
    {NQ_NOTATION_GRID, ",Q,,\n,,,Q\nQ,,,\n,,Q,\n,,,\n,,Q,\nQ,,,\n,,,Q\n,Q,,\n"},
    {NQ_NOTATION_GRID,
     "0 Q 0 0\n0 0 0 Q\nQ 0 0 0\n0 0 Q 0\n\n0 0 Q 0\nQ 0 0 0\n0 0 0 Q\n0 Q 0 0\n"},
    {NQ_NOTATION_GRID, "xQxx\nxxxQ\nQxxx\nxxQx\n解法 2：\nxxQx\nQxxx\nxxxQ\nxQxx\n"},
    {NQ_NOTATION_GRID,
     "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n\n0 0 1 0\n1 0 0 0\n0 0 0 1\n0 1 0 0\n2\n"},
    {NQ_NOTATION_GRID, "0100\n0001\n1000\n0010\n0010\n1000\n0001\n0100\n"},
    {NQ_NOTATION_MATRIX,
     "[[[0,1,0,0],[0,0,0,1],[1,0,0,0],[0,0,1,0]],[[0,0,1,0],[1,0,0,0],[0,0,0,1],[0,1,0,0]]]"},
    {NQ_NOTATION_MATRIX, "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]\n"
                         "[[0 0 1 0]\n [1 0 0 0]\n [0 0 0 1]\n [0 1 0 0]]\n"},
    {NQ_NOTATION_MATRIX,
     "['.', 'Q', '.', '.']\n['.', '.', '.', 'Q']\n['Q', '.', '.', '.']\n['.', '.', 'Q', '.']\n\n"
     "['.', '.', 'Q', '.']\n['Q', '.', '.', '.']\n['.', '.', '.', 'Q']\n['.', 'Q', '.', '.']\n"},
    {NQ_NOTATION_SQUARES, "0:1,1:3,2:0,3:2\n0:2, 1:0, 2:3, 3:1\n"},
    {NQ_NOTATION_SQUARES, "[{0: 1, 1: 3, 2: 0, 3: 2}, {3: 1, 1: 0, 2: 3, 0: 2}]"},
    {NQ_NOTATION_SQUARES,
     "Row 0 -> column 1\nRow 1 -> column 3\nRow 2 -> column 0\nRow 3 -> column 2\n\nRow 0 -> "
     "column 2\nRow 1 -> column 0\nRow 2 -> column 3\nRow 3 -> column 1\n"},
    {NQ_NOTATION_SQUARES1, "(1, 2) (2, 4) (3, 1) (4, 3)\n(1, 3) (2, 1) (3, 4) (4, 2)\nTotal = 2"},
    {NQ_NOTATION_COLUMNS, "[2, 8, 1, 4]\n[4, 1, 8, 2]\n"},
    {NQ_NOTATION_COLUMNS, "1 7 8 14\n2 4 11 13\n"},
    {NQ_NOTATION_COLUMNS1, "b d a c\nc a d b\n"},
    {NQ_NOTATION_COLUMNS, "<tr>\n<td>1</td>\n<td>3</td>\n<td>0</td>\n<td>2</td>\n</"
                          "tr>\n<tr>\n<td>2</td>\n<td>0</td>\n<td>3</td>\n<td>1</td>\n</tr>\n"},
    {NQ_NOTATION_GRID,
     ". Q . .   . . Q .\n. . . Q   Q . . .\nQ . . .   . . . Q\n. . Q .   . Q . .\n"},
    {NQ_NOTATION_COLUMNS, "1 3 0 2 2 0 3 1"},
    {NQ_NOTATION_COLUMNS, "Row: 0 1 2 3\nColumn: 1 3 0 2\nRow: 0 1 2 3\nColumn: 2 0 3 1\n"},
    {NQ_NOTATION_SQUARES,
     "x[0][1]=1 x[1][3]=1 x[2][0]=1 x[3][2]=1\nx[0][2]=1 x[1][0]=1 x[2][3]=1 x[3][1]=1\n"},
    {NQ_NOTATION_BOARDS, "[[' Q  ', '   Q', 'Q   ', '  Q '], ['  Q ', 'Q   ', '   Q', ' Q  ']]"},
    {NQ_NOTATION_ALGEBRAIC, "a2 b4 c1 d3\nQa3 Qb1 Qc4 Qd2\n"},
    {NQ_NOTATION_FEN, "1Q2/3Q/Q3/2Q1 w - - 0 1\n2Q1/Q3/3Q/1Q2 w - - 0 1\n"},
    {NQ_NOTATION_COLUMNS, "   0  1  2  3\n0  1  3  0  2\n1  2  0  3  1\n"},
    {NQ_NOTATION_COLUMNS, "L\xf6sungen f\xfcr n = 4:\n1 3 0 2\n2 0 3 1 valid\n"},
    {NQ_NOTATION_GRID, "X*XX\nXXX*\n*XXX\nXX*X\n\nXX*X\n*XXX\nXXX*\nX*XX\nNone\n"},
    {NQ_NOTATION_GRID, "-Q--\n---Q\nQ---\n--Q-\n----\n--Q-\nQ---\n---Q\n-Q--\n----\n"},
    {NQ_NOTATION_GRID,
     "[1, 3, 0, 2]\n.Q..\n...Q\nQ...\n..Q.\n[2, 0, 3, 1]\n..Q.\nQ...\n...Q\n.Q..\n"},
    {NQ_NOTATION_GRID, "[ ][Q][ ][ ]\n[ ][ ][ ][Q]\n[Q][ ][ ][ ]\n[ ][ ][Q][ ]\n\n[ ][ ][Q][ "
                       "]\n[Q][ ][ ][ ]\n[ ][ ][ ][Q]\n[ ][Q][ ][ ]\n"},
    {NQ_NOTATION_GRID, ".Q.\n . Q\nQ . \n .Q.\n\n. Q\nQ. .\n. .Q\n Q .\n"},
    {NQ_NOTATION_GRID,
     "|   | 1 |   |   |\n|   |   |   | 3 |\n| 0 |   |   |   |\n|   |   | 2 |   |\n\n|   |   | 2 |  "
     " |\n| 0 |   |   |   |\n|   |   |   | 3 |\n|   | 1 |   |   |\n"},
    {NQ_NOTATION_GRID, ".Q..\n...Q\n\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n"},
};

TEST(what_programs_print_is_read_also_as_windows_saves_it)
{
    for (size_t i = 0; i < LENGTH(right_answers); i++) {
        expect_right(right_answers[i].text, right_answers[i].notation);
        char *crlf = replaced(right_answers[i].text, '\n', "\r\n"),
             *saved = text_of("\uFEFF%s", crlf);
        expect_right(saved, right_answers[i].notation);
        free(crlf);
        free(saved);
    }
}

TEST(a_spreadsheets_separators_make_no_difference)
{
    static const char *const separators[] = {",", ";", "\t", " , ", "\",\""};
    for (size_t i = 0; i < LENGTH(separators); i++) {
        char *grid = replaced("Solution 1: \n. Q . .\n. . . Q\nQ . . .\n. . Q .\n   \nSolution 2:\n"
                              ". . Q .\nQ . . .\n. . . Q\n. Q . .\nTotal: 2  \n",
                              ' ', separators[i]);
        char *columns = replaced("1 3 0 2  \n2 0 3 1  \n", ' ', separators[i]);
        expect_right(grid, NQ_NOTATION_GRID);
        expect_right(columns, NQ_NOTATION_COLUMNS);
        free(grid);
        free(columns);
    }
}

TEST(wrong_output_is_counted_not_refused)
{
    static const struct {
        unsigned n;
        const char *text;
        size_t valid, invalid, duplicates;
        const char *reason;
    } cases[] = {
        {4, "1302\n1302", 1, 0, 1, NULL},
        {4, "[]", 0, 0, 0, NULL},
        {4, "153\n1 3 0 2\n2057\nSteps: 1,234,567", 1, 0, 0, NULL},
        {4, "Solution: 1 3 0 2\nSolution: 2 0 3", 1, 1, 0, "the board has 3 rows, not 4"},
        {4, "1302\n2037", 1, 1, 0, "the queen in row 3, column 7 is off a board of size 4"},
        {4, "1302\nNodes for n=4: 153", 1, 0, 0, NULL},
        {4, "[['.Q..','...Q','Q...','..Q.','....'],['..Q.','Q...','...Q','.Q..']]", 1, 1, 0,
         "the board has 5 rows, not 4"},
        {4, "", 0, 0, 0, NULL},
        {3, "No solutions.\n0\n", 0, 0, 0, NULL},
        {1, "[[\"Q\"]]", 1, 0, 0, NULL},
        {1, "Q\n1\n", 1, 0, 0, NULL},
        {1, "[[0]]", 1, 0, 0, NULL},
        {5, "02413 03142 13024 14203 20314 24130 30241 31420 41302 42031 13042 20413 24031 31402",
         10, 4, 0, "the queens at (0,1) and (3,4) share a diagonal"},
        {4, "1 3 0\n2 0 3 1", 1, 1, 0, "the board has 3 rows, not 4"},
        {4, "130\n2031", 1, 1, 0, "the board has 3 rows, not 4"},
        {4, "1 3 0 2 4\n2 0 3 1", 1, 1, 0, "the board has 5 rows, not 4"},
        {4, "1 3 0 7\n2 0 3 1", 1, 1, 0, "the queen in row 3, column 7 is off a board of size 4"},
        {4, "0:1,0:1,2:0,3:2", 0, 1, 0, "the queens at (0,1) and (0,1) share a row"},
        {4, "[1,3,null,2]", 0, 1, 0, "the board has 3 queens, not 4"},
        {4, "[[0,0,0,0],[1,1,1,1]]", 0, 2, 0, "the queens at (0,0) and (1,0) share a column"},
        {4, ".Q.\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..", 1, 1, 0,
         "row 0 has 3 squares, not 4"},
        {4, ".Q..\n...Q\nQ...\n\n..Q.\nQ...\n...Q\n.Q..", 1, 1, 0, "the board has 3 rows, not 4"},
        {4, ".Q..\n...Q\nQ...\n..Q.\n....\n\n..Q.\nQ...\n...Q\n.Q..", 1, 1, 0,
         "the board has 5 rows, not 4"},
        {4, "[['....','....','....','....'],['....','....','....','....']]", 0, 2, 0,
         "the board has 0 queens, not 4"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const graded *g = grade_text(cases[i].n, cases[i].text);
        const nq_verdict *v = &g->verdict;
        ck_assert_msg(!g->error && v->valid == cases[i].valid && v->invalid == cases[i].invalid &&
                          v->duplicates == cases[i].duplicates,
                      "%s: %s", cases[i].text, g->says);
        ck_assert_uint_eq(v->given, v->valid + v->invalid + v->duplicates);
        ck_assert_uint_eq(published_total[cases[i].n], v->valid + v->missing);
        if (cases[i].reason)
            ck_assert_str_eq(nq_grading_example(g->grading, NQ_INVALID, 0)->reason,
                             cases[i].reason);
    }
}

TEST(what_cannot_be_read_says_where_and_why)
{
    static const struct {
        nq_error error;
        const char *text, *message;
    } cases[] = {
        {NQ_AMBIGUOUS, "[2,0,3,1]\n[1,3,0,2]\n.Q..\n...Q\nQ...\n..Q.\n\n.Q..\n.Q..\nQ...\n..Q.\n",
         "not the same boards"},
        {NQ_UNREADABLE, "2 3\n4 1\n1 4\n3 2\n", "no board was found"},
        {NQ_UNREADABLE, "1 3 0 2\n2 0 x 1\n2 0 3 1", "line 2"},
        {NQ_UNREADABLE, "[1,3,0,2]\n[0,NaN,NaN,3]\n[2,0,3,1]", "line 2"},
        {NQ_UNREADABLE, "[[1,3,0,2],[],[2,0,3,1]]", "line 1"},
        {NQ_UNREADABLE, "0,1,2,3\n1,3,0,2\n2,0,3,1", "line 1"},
        {NQ_UNREADABLE, ".Q..\n...Q\nQ.x.\n..Q.\n", "line 3"},
        {NQ_UNREADABLE, "\n \nTraceback (most recent call last):\n", "line 3: \"Traceback"},
        {NQ_UNREADABLE, "[\n  [ 1, 3, 0, 2 ],\n  ... 1 more item\n]",
         "line 3: \"  ... 1 more item\" shows that the output was cut"},
        {NQ_UNREADABLE, "Qs = [2, 4, 1|...] ;\nQs = [3, 1, 4|...].", "cut short"},
        {NQ_UNREADABLE, "[20, 80, 10, 40]\n[40, 10, 80, 20]\n", "no board was found"},
        {NQ_UNREADABLE, "bdac\ncadb\nTotal: 2\n", "no board was found"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const graded *g = grade_text(4, cases[i].text);
        ck_assert_msg(g->error == cases[i].error && strstr(g->says, cases[i].message), "%s: %s",
                      cases[i].text, g->says);
    }
    const nq_grade_options all = {0};
    ck_assert(grade_with(all, 4, NQ_NOTATION_COLUMNS, cases[0].text)->verdict.correct);
    ck_assert(grade_with(all, 4, NQ_NOTATION_GRID, cases[0].text)->verdict.invalid == 1);
    ck_assert(grade_with(all, 4, NQ_NOTATION_COLUMNS, cases[5].text)->verdict.invalid == 1);
    ck_assert(grade_with(all, 4, NQ_NOTATION_SQUARES, "0:1,1:3\n1 3 0\n")->error == NQ_UNREADABLE);
}

TEST(one_board_shows_its_own_size)
{
    static const struct {
        const char *text;
        unsigned n;
        size_t queens;
    } cases[] = {{"0123", 4, 4},
                 {"13042\n", 5, 5},
                 {"[0,1,null,-1]", 4, 2},
                 {"Q", 1, 1},
                 {"012", 3, 3},
                 {"[“.q..”,“…q”,“q…”,“..q.”]", 4, 4},
                 {"...\n...\n...", 3, 0},
                 {"QQ\nQQ", 2, 4},
                 {"1\n.Q..\n....\n....\n....\n", 4, 1},
                 {"0100\n0000\n0000\n0000", 4, 1},
                 {"0 0 0 0", 4, 4},
                 {"1Q2/4/4/4", 4, 1},
                 {"+-+-+-+-+\n| |Q| | |\n+-+-+-+-+\n| | | | |\n+-+-+-+-+\n|Q| | | |\n+-+-+-+-+\n| "
                  "| |Q| |\n+-+-+-+-+\n",
                  4, 3},
                 {"[[0,1],[1,0]]", 2, 2}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const read_board *b = read_one(0, NQ_NOTATION_AUTO, cases[i].text);
        ck_assert_msg(!b->error && b->input.n == cases[i].n && b->count == cases[i].queens,
                      "%s: n = %u. %s", cases[i].text, b->input.n, b->input.message);
    }
    static const char *const refused[] = {"0:1,1:3",
                                          "1302\n2031",
                                          ".Q..\n...Q",
                                          "[0,1,9]",
                                          "[]",
                                          ".Q..\n..Q\nQ...\n..Q.",
                                          ".Q.\n...Q\nQ...\n..Q.",
                                          "[1, 3, 6|...]"};
    for (size_t i = 0; i < LENGTH(refused); i++)
        ck_assert_msg(read_one(0, NQ_NOTATION_AUTO, refused[i])->error == NQ_UNREADABLE, "%s",
                      refused[i]);
}

TEST(with_its_size_given_a_board_may_be_partial)
{
    static const struct {
        const char *text;
        size_t queens;
        nq_queen last;
    } cases[] = {{"[0,2]", 2, {1, 2}},
                 {"0,2,4", 3, {2, 4}},
                 {"024", 3, {2, 4}},
                 {"1:2,0:0,1:2", 2, {1, 2}},
                 {"0:1\n1:3", 2, {1, 3}},
                 {"[[0,2],[3,4]]", 2, {3, 4}},
                 {"7:7", 1, {7, 7}},
                 {"[null,null,3]", 1, {2, 3}},
                 {"a1 e2", 2, {7, 0}},
                 {"Q.......\n..Q.....", 2, {1, 2}},
                 {"8/8/8/8/8/8/8/3Q4", 1, {7, 3}},
                 {"[]", 0, {0}}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const read_board *b = read_one(8, NQ_NOTATION_AUTO, cases[i].text);
        ck_assert_msg(!b->error && b->count == cases[i].queens, "%s: %zu. %s", cases[i].text,
                      b->count, b->input.message);
        ck_assert_msg(!b->count ||
                          memcmp(&b->queens[b->count - 1], &cases[i].last, sizeof(nq_queen)) == 0,
                      "%s", cases[i].text);
    }
    ck_assert(read_one(8, NQ_NOTATION_AUTO, "[[0,2]]")->error == NQ_AMBIGUOUS);
    ck_assert(read_one(8, NQ_NOTATION_SQUARES, "[[0,2]]")->count == 1);
}

static void write_row(FILE *out, nq_notation notation, unsigned n, unsigned row, unsigned queen)
{
    if (notation == NQ_NOTATION_SQUARES)
        (void)fprintf(out, "%u:%u", row, queen);
    else if (notation >= NQ_NOTATION_COLUMNS)
        (void)fprintf(out, "%u", queen + (notation == NQ_NOTATION_COLUMNS1));
    for (unsigned col = 0; notation == NQ_NOTATION_MATRIX && col < n; col++)
        (void)fprintf(out, "%s%d%s", col ? "," : "[", col == queen, col + 1 < n ? "" : "]");
    for (unsigned col = 0; notation < NQ_NOTATION_MATRIX && col < n; col++)
        (void)fputs(col == queen ? "Q" : ".", out);
}

TEST(random_boards_written_in_each_notation_read_back)
{
    uint64_t seed = 7;
    for (unsigned round = 0; round < 300; round += SIZED(7, 1)) {
        unsigned n = round < 294 ? 4 + draw(&seed, 40) : NQ_MAX_N;
        nq_notation notation = NQ_NOTATION_BOARDS + round % 6;
        uint32_t *columns = random_board(n, round);
        char *text;
        size_t length;
        FILE *out = open_memstream(&text, &length);
        bool bare =
            notation == NQ_NOTATION_GRID || (notation >= NQ_NOTATION_COLUMNS && draw(&seed, 2));
        (void)fputs(bare ? "" : "[", out);
        for (unsigned row = 0; row < n; row++) {
            (void)fputs(!row ? "" : notation == NQ_NOTATION_GRID ? "\n" : ", ", out);
            write_row(out, notation, n, row, columns[row]);
        }
        (void)fputs(bare ? "\n" : "]", out);
        (void)fclose(out);

        bool says_n = notation == NQ_NOTATION_SQUARES || draw(&seed, 2);
        const read_board *b = read_one(says_n ? n : 0, NQ_NOTATION_AUTO, text);
        ck_assert_msg(!b->error && b->input.notation == notation && b->input.n == n &&
                          b->count == n,
                      "%.300s: n = %u, notation %d. %s", text, b->input.n, b->input.notation,
                      b->input.message);
        for (unsigned row = 0; row < n; row++)
            ck_assert(b->queens[row].row == row && b->queens[row].col == columns[row]);
        free(text);
        free(columns);
    }
}
