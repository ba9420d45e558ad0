#include "programs/fixture.h"

SERVER_TEST(counts_say_what_they_cover, "")
{
    static const char *const cases[][2] = {
        {"n=8", "{\"n\":8,\"complete\":true,\"count\":92,\"unique\":12}\n"},
        {"n=15", "{\"n\":15,\"complete\":true,\"count\":2279184,\"unique\":285053}\n"},
        {"n=5&queens=0:2", "{\"n\":5,\"complete\":true,\"count\":2}\n"},
        {"n=27&queens=0:0,26:26", "{\"n\":27,\"complete\":true,\"count\":0}\n"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        expect_ok(c, get(c, "/count?%s" LONG, cases[i][0]));
        ck_assert_str_eq(c->body, cases[i][1]);
    }
}

SERVER_TEST(a_count_follows_its_links_to_the_total, "--workers 3")
{
    double progress = 0;
    expect_ok(c, get(c, "/count?n=24&timeout_ms=1"));
    ck_assert(strstr(header(c, "Link"), member(c, "cursor")) && *member(c, "cursor"));
    expect_ok(c, get(c, "/count?n=15&timeout_ms=1"));
    while (*header(c, "Link")) {
        ck_assert_str_eq(member(c, "count"), "");
        ck_assert_str_eq(header(c, "Cache-Control"), "no-store");
        ck_assert(strtod(member(c, "progress"), NULL) > progress);
        progress = strtod(member(c, "progress"), NULL);
        const char *link = header(c, "Link");
        expect_ok(c, get(c, "/count%.*s", (int)strcspn(link + 1, ">"), link + 1));
    }
    ck_assert_str_eq(member(c, "count"), "2279184");
    ck_assert_str_eq(member(c, "unique"), "285053");
}

SERVER_TEST(a_part_names_its_method_which_is_colours_up_to_22, "")
{
    expect_ok(c, get(c, "/count?n=22&part=1/2&timeout_ms=1"));
    ck_assert_str_eq(member(c, "method"), "colours");
    char *cursor = strdup(member(c, "cursor"));
    expect_ok(c, get(c, "/count?n=22&part=1/2&timeout_ms=1&method=halves&cursor=%s", cursor));
    ck_assert_str_eq(member(c, "method"), "colours");
    free(cursor);
    expect_ok(c, get(c, "/count?n=23&part=1/2&timeout_ms=1"));
    ck_assert_str_eq(member(c, "method"), "halves");
    expect_error(c, get(c, "/count?n=23&method=colours"), 400, "invalid_parameter");
    expect_ok(c, get(c, "/count?n=8&method=colours&part=0/1"));
    ck_assert_str_eq(member(c, "count"), "92");
    ck_assert_str_eq(member(c, "turns"), "4");
}

SERVER_TEST(a_shard_is_refused_with_its_replacement_which_takes_its_stored_cursor, "")
{
    expect_error(c, get(c, "/count?n=17&shard=1/3"), 400, "unknown_parameter");
    ck_assert_msg(strstr(c->body, "part=i/k&method=halves"), "%s", c->body);
    /* This is the cursor in fixtures/counts/shard-stopped.out. */
    expect_ok(c, get(c, "/count?n=17&part=1/3&method=halves&timeout_ms=1&cursor="
                        "BC5ZAAAAAAAAAK_PAAAAAAAAAAAAAAAAAAcPwgTglE47"));
    ck_assert(strtod(member(c, "counted"), NULL) >= 261928);
}

SERVER_TEST(the_largest_count_advances_and_its_cursor_is_its_own, "")
{
    expect_ok(c, get(c, "/count?n=27&timeout_ms=100"));
    ck_assert(strtod(member(c, "progress"), NULL) > 0);
    char *cursor = strdup(member(c, "cursor"));
    expect_error(c, get(c, "/count?n=26&cursor=%s", cursor), 400, "invalid_cursor");
    expect_error(c, get(c, "/count?n=27&part=0/2&cursor=%s", cursor), 400, "invalid_cursor");
    expect_error(c, get(c, "/solve?n=27&cursor=%s", cursor), 400, "invalid_cursor");
    free(cursor);
}

/* The two answers have the same length and the same headers, but for the tag. */
SERVER_TEST(different_boards_have_different_etags, PATIENT)
{
    expect_ok(c, get(c, "/solve?n=4&queens=0:1"));
    char *first_tag = strdup(header(c, "ETag"));
    expect_ok(c, get(c, "/solve?n=4&queens=0:2"));
    ck_assert_str_ne(header(c, "ETag"), first_tag);
    free(first_tag);
}

SERVER_TEST(a_random_board_can_be_had_again_by_its_seed, PATIENT)
{
    expect_ok(c, get(c, "/random?n=30"));
    ck_assert_str_eq(header(c, "Cache-Control"), "no-store");
    char *first = strdup(c->body);
    expect_ok(c, get(c, "/random?n=30&seed=%s", header(c, "Solve-Seed")));
    ck_assert_str_eq(c->body, first);
    ck_assert_str_ne(header(c, "ETag"), "");
    free(first);
    expect_ok(c, post(c, "/random", "{\"n\":3,\"seed\":9007199254740991}"));
    ck_assert_str_eq(c->body, "[]\n");
    ck_assert_str_eq(header(c, "Solve-Seed"), "9007199254740991");
}

SERVER_TEST(a_million_queens_are_a_solution, PATIENT)
{
    static uint32_t columns[NQ_MAX_RANDOM_N];
    const uint32_t n = SIZED(50000, 1000000);
    expect_ok(c, get(c, "/random?n=%u&format=columns" LONG, n));
    const char *at = c->body + strlen("[[");
    for (size_t row = 0; row < n; row++, at++)
        for (; *at >= '0' && *at <= '9'; at++)
            columns[row] = columns[row] * 10 + (*at - '0');
    ck_assert_str_eq(at, "]\n");
    ck_assert(is_solution(columns, n));

    char *board = strdup(c->body);
    expect_ok(c, post(c, "/validate?" LONG, board));
    ck_assert_str_eq(member(c, "solved"), "true");
    ck_assert_str_eq(member(c, "queens"), "");
    expect_ok(c,
              post(c, SIZED("/grade?n=50000&expect=one" LONG, "/grade?n=1000000&expect=one" LONG),
                   board));
    ck_assert_str_eq(member(c, "correct"), "true");
    memcpy(strrchr(board, ','), "]]\n", sizeof "]]\n");
    expect_ok(c, post(c, SIZED("/validate?n=50000" LONG, "/validate?n=1000000" LONG), board));
    ck_assert_str_eq(member(c, "completable"), "null");
    for (size_t i = 0; i < (size_t)2 * n; i++)
        board[i] = "0 "[i % 2];
    expect_ok(c, post_bytes(c, "/validate?" LONG, board, (size_t)2 * n));
    ck_assert_str_eq(member(c, "conflict_count"), SIZED("1249975000", "499999500000"));
    ck_assert_str_eq(member(c, "completable"), "false");
    free(board);
}

SERVER_TEST(validate_names_conflicts_and_completions, "")
{
    expect_error(c, post(c, "/validate", "{\"n\":4,\"board\":[1,1e999,0,2]}"), 400,
                 "invalid_parameter");
    expect_ok(c, post(c, "/validate", "{\"board\":[0,1,null,null]}"));
    ck_assert_str_eq(c->body,
                     "{\"n\":4,\"notation\":\"columns\",\"queens\":[[0,0],[1,1]],\"solved\":false,"
                     "\"conflict_count\":1,\"conflicts\":[{\"a\":[0,0],\"b\":[1,1],"
                     "\"line\":\"diagonal\"}],\"completable\":false,\"remove\":[[0,0],[1,1]],\"on_"
                     "blocked\":[],\"correct\":false,"
                     "\"summary\":\"Not solved: the queens at (0,0) and (1,1) share a diagonal.\","
                     "\"skipped\":{\"count\":0,\"lines\":[]}}\n");
    static const char *const cases[][4] = {
        {"board=0123", "6", "false", "false"},
        {"board=3210", "6", "false", "false"},
        {"board=13042", "2", "false", "false"},
        {"n=8&board=0:4,1:1,2:7,3:0,4:3,5:6,6:2,7:5,0:0", "3", "false", "false"},
        {"n=8&board=0:0,1:2", "0", "false", "false"},
        {"n=1000&board=999:0" LONG, "0", "false", "true"},
        {"board=2413", "0", "true", "true"},
        {"board=1302&blocked=0:1", "0", "false", "false"},
        {"n=4&board=[[0,1]]&notation=squares", "0", "false", "true"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        expect_ok(c, get(c, "/validate?%s", cases[i][0]));
        ck_assert_str_eq(member(c, "conflict_count"), cases[i][1]);
        ck_assert_str_eq(member(c, "solved"), cases[i][2]);
        ck_assert_str_eq(member(c, "completable"), cases[i][3]);
    }
    ck_assert_str_eq(member(c, "completion"), "[1,3,0,2]");
}

SERVER_TEST(validate_takes_queens_as_solve_does, "")
{
    expect_ok(c, post(c, "/validate", "n=8&queens=3:1,0:2,3:1&blocked=3:1,7:7"));
    ck_assert_str_eq(member(c, "queens"), "[[0,2],[3,1]]");
    ck_assert_str_eq(member(c, "on_blocked"), "[[3,1]]");
    ck_assert_str_eq(member(c, "completable"), "false");
    expect_ok(c, post(c, "/validate", "{\"n\":8,\"queens\":[[0,2]]}"));
    ck_assert_str_eq(member(c, "completable"), "true");
    expect_ok(c, get(c, "/validate?n=100000&queens=99999:99999,0:0"));
    ck_assert_str_eq(member(c, "conflict_count"), "1");
    expect_ok(c, post(c, "/validate", "queens=[1,3,0,2]"));
    ck_assert_str_eq(member(c, "solved"), "true");
    expect_error(c, post(c, "/validate", "{\"n\":8,\"board\":[[0,2]]}"), 400, "ambiguous_board");
    expect_error(c, get(c, "/validate?queens=0:0"), 400, "missing_parameter");
    expect_error(c, get(c, "/validate?n=4&queens=0:0&board=1302"), 400, "invalid_parameter");
}

SERVER_TEST(an_empty_value_in_a_query_is_the_empty_list_of_a_body, "")
{
    static const char *const cases[][3] = {
        {"/validate", "n=4&queens=", "\"n\":4,\"queens\":[]"},
        {"/validate", "n=4&board=", "\"n\":4,\"board\":[]"},
        {"/validate", "n=4&board=&queens=", "\"n\":4,\"board\":[],\"queens\":[]"},
        {"/validate", "board=1302&queens=", "\"board\":\"1302\",\"queens\":[]"},
        {"/validate", "n=4&board=&queens=0:1", "\"n\":4,\"board\":[],\"queens\":[[0,1]]"},
        {"/validate", "board=1302&blocked=", "\"board\":\"1302\",\"blocked\":[]"},
        {"/grade", "n=3&boards=", "\"n\":3,\"boards\":[]"},
        {"/solve", "n=5&unique=1&queens=", "\"n\":5,\"unique\":true,\"queens\":[]"},
        {"/count", "n=8&queens=&blocked=", "\"n\":8,\"queens\":[],\"blocked\":[]"},
        {"/random", "n=8&seed=1&queens=", "\"n\":8,\"seed\":1,\"queens\":[]"},
        {"/heatmap", "n=5&blocked=", "\"n\":5,\"blocked\":[]"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        expect_ok(c, get(c, "%s?%s", cases[i][0], cases[i][1]));
        char *by_get = strdup(c->body), *body = text_of("{%s}", cases[i][2]);
        expect_ok(c, post(c, cases[i][0], body));
        ck_assert_str_eq(c->body, by_get);
        free(body);
        free(by_get);
    }
}

SERVER_TEST(grade_answers_in_text_and_takes_a_solvers_own_json, "")
{
    expect_ok(c, post(c, "/grade?n=4&format=text", "n = 4\x1b\n1302\n1302\n0123"));
    ck_assert_str_eq(strchr(c->body, '\n'),
                     "\n\nInvalid, on line 4: the queens at (0,0) and (1,1) share a diagonal.\n  "
                     "Q...\n  .Q..\n  ..Q.\n  ...Q\n"
                     "\nRepeated, on line 3, from line 2:\n  .Q..\n  ...Q\n  Q...\n  ..Q.\n"
                     "\nMissing:\n  ..Q.\n  Q...\n  ...Q\n  .Q..\n"
                     "\nBeside the boards, 1 line:\n  line 1: n = 4\uFFFD\n");
    expect_ok(c, post(c, "/grade?n=4", "{\"count\": 2, \"solutions\": [[1,3,0,2],[2,0,3,1]]}"));
    ck_assert_str_eq(member(c, "correct"), "true");
    expect_error(c, post(c, "/grade?n=4", "{\"boards\":\"1302\",\"uniqe\":true}"), 400,
                 "unknown_parameter");
    expect_ok(c, post(c, "/grade?n=17&expect=count" LONG, "95815104"));
    ck_assert_str_eq(member(c, "correct"), "true");
    expect_error(c, post(c, "/grade?n=21&expect=count", "1"), 400, "invalid_parameter");
}

SERVER_TEST(grade_gives_remarks_a_suggestion_and_the_refused_line, "")
{
    expect_ok(c, post(c, "/grade?n=4", "1302\n2031\n\x1b\xff oops"));
    ck_assert(strstr(member(c, "summary"), "line 3 also says \"\uFFFD\uFFFD oops\""));
    ck_assert(strstr(c->body, "\"remarks\":{\"count\":1,\"lines\":[{\"line\":3,"));
    ck_assert(!strstr(c->body, "suggestion"));
    expect_ok(c, post(c, "/grade?n=5&unique=true", "1302"));
    ck_assert(strstr(c->body, "\"suggestion\":{\"n\":4,\"expect\":\"one\"}"));
    expect_error(c, post(c, "/grade?n=3", "No solution\nKilled"), 400, "unreadable_board");
    ck_assert_str_eq(member(c, "line"), "2");
    expect_error(c, post(c, "/validate", "1302\n\n2031"), 400, "unreadable_board");
    ck_assert_str_eq(member(c, "line"), "3");
}

SERVER_TEST(conflicts_are_all_counted_and_a_thousand_listed, "")
{
    char zeros[2 * 1000 + 1] = "";
    for (size_t i = 0; i < 2000; i++)
        zeros[i] = "0 "[i % 2];
    expect_ok(c, post(c, "/validate", zeros));
    ck_assert_str_eq(member(c, "conflict_count"), "499500");
    ck_assert_int_eq(cJSON_GetArraySize(cJSON_GetObjectItem(c->json, "conflicts")), 1000);
}

SERVER_TEST(grade_takes_boards_from_the_body_json_or_query, "")
{
    static const char twice[] =
        "{\"n\":4,\"notation\":\"columns\",\"expect\":\"all\",\"correct\":false,\"summary\":"
        "\"Not correct: 1 board repeats an earlier one and 1 of the 2 boards is missing.\","
        "\"expected\":2,\"given\":2,\"valid\":1,\"invalid\":0,\"duplicates\":1,\"missing\":1,"
        "\"in_order\":true,\"examples\":{\"invalid\":[],\"duplicates\":[{\"index\":1,\"place\":2,"
        "\"line\":2,"
        "\"same_as\":0,\"same_as_line\":1}],\"missing\":[[2,0,3,1]]},"
        "\"skipped\":{\"count\":0,\"lines\":[]},\"remarks\":{\"count\":0,\"lines\":[]}}\n";
    static const char *const cases[][2] = {{"/grade?n=4", "1302\n1302\n"},
                                           {"/grade?n=4", "{1,3,0,2}\n{1,3,0,2}"},
                                           {"/grade", "{\"n\":4,\"boards\":[[1,3,0,2],[1,3,0,2]]}"},
                                           {"/grade?n=4", "\uFEFF {\"boards\":\"1302\\r\\n1302\"}"},
                                           {"/grade", "n=4&boards=1302%0A1302"},
                                           {"/grade?boards=1302%0A1302", "n=4"},
                                           {"/grade?n=4", "boards=1302\nboards=1302\n"},
                                           {"/grade?n=4&boards=1302%0A1302", ""}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        expect_ok(c, post(c, cases[i][0], cases[i][1]));
        if (strstr(cases[i][1], "[[")) /* An array is read as one line. */
            ck_assert_str_eq(member(c, "duplicates"), "1");
        else
            ck_assert_str_eq(c->body, twice);
    }
    expect_ok(c, post(c, "/grade?n=3", ""));
    ck_assert_str_eq(member(c, "correct"), "true");
    expect_error(c,
                 post(c, "/grade?n=4", "2 0 3 1\n.Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q.."),
                 400, "ambiguous_board");
    expect_error(c, post(c, "/grade?n=4", "<b>\x1b[31m\a</b>"), 400, "unreadable_board");
    ck_assert(strstr(member(c, "detail"), "<b>\uFFFD[31m\uFFFD</b>"));
}

SERVER_TEST(the_services_own_lists_grade_as_correct, PATIENT)
{
    static const char *const queries[] = {"n=12&format=boards", "n=11&format=text",
                                          "n=12&format=columns", "n=1&format=text",
                                          "n=2&format=boards"};
    for (size_t i = 0; i < LENGTH(queries); i++) {
        expect_ok(c, get(c, "/solve?%s" LONG, queries[i]));
        char *list = strdup(c->body), *target = text_of("/grade?%.4s" LONG, queries[i]);
        expect_ok(c, post(c, target, list));
        ck_assert_str_eq(member(c, "correct"), "true");
        ck_assert_str_eq(member(c, "in_order"), "true");
        free(list);
        free(target);
    }
    expect_ok(c, get(c, "/solve?n=8&limit=52"));
    char *part = strdup(c->body);
    expect_ok(c, post(c, "/grade?n=8", part));
    ck_assert_str_eq(member(c, "missing"), "40");
    free(part);
}

SERVER_TEST(a_trace_is_cut_but_its_totals_are_not, "")
{
    expect_ok(c, get(c, "/trace?n=4&limit=2"));
    ck_assert_str_eq(member(c, "steps"), "[{\"op\":\"place\",\"row\":0,\"col\":0},"
                                         "{\"op\":\"reject\",\"row\":1,\"col\":0,\"by\":[0,0]}]");
    ck_assert_str_eq(member(c, "complete"), "false");
    ck_assert_str_eq(member(c, "solutions"), "2");
    expect_ok(c, get(c, "/trace?n=8" LONG));
    ck_assert_str_eq(member(c, "complete"), "true");
    long scanned = strtol(member(c, "checks"), NULL, 10);
    expect_ok(c, get(c, "/trace?n=8&method=sets&limit=1"));
    ck_assert(strtol(member(c, "checks"), NULL, 10) < scanned);
}
