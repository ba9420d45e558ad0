/* The routes' answers about positions. tests/core/ holds them against the oracle. */
#include "programs/fixture.h"

SERVER_TEST(an_offset_is_left_out_of_the_link_and_kept_in_the_cursor, PATIENT)
{
    expect_ok(c, get(c, "/solve?n=8&offset=90&limit=1&format=columns"));
    ck_assert_str_eq(c->body, "[[7,2,0,5,1,4,6,3]]\n");
    ck_assert(strstr(header(c, "Link"), "cursor=") && !strstr(header(c, "Link"), "offset"));
    expect_error(c, get(c, "/solve?n=8&offset=1&cursor=%s", header(c, "Solve-Cursor")), 400,
                 "invalid_parameter");
    expect_ok(c, get(c, "/solve?n=8&offset=92"));
    ck_assert_str_eq(c->body, "[]\n");
    ck_assert_str_eq(header(c, "Solve-Status"), "complete");

    expect_error(c, get(c, "/solve?n=15&offset=2279183&format=columns&timeout_ms=1"), 422,
                 "timeout");
    while (c->status != 200)
        get(c, "/solve?n=15&format=columns&timeout_ms=50&cursor=%s", member(c, "cursor"));
    ck_assert_str_eq(c->body, "[[14,12,10,13,5,3,1,11,2,6,9,0,8,4,7]]\n");
}

SERVER_TEST(a_position_is_counted_up_to_1000, PATIENT)
{
    expect_ok(c, get(c, "/count?n=8&queens=0:0&method=search"));
    ck_assert_str_eq(member(c, "count"), "4");
    expect_ok(c, get(c, "/count?n=28&blocked=0:0&timeout_ms=1&part=0/2"));
    ck_assert_str_eq(member(c, "method"), "search");
    expect_ok(c, get(c, "/count?n=1000&queens=0:0&timeout_ms=20"));
    ck_assert_str_eq(member(c, "complete"), "false");
    expect_ok(c, get(c, "/count?n=1000&queens=0:0&timeout_ms=20&cursor=%s", member(c, "cursor")));
    static const char *const refused[][2] = {{"n=28", "n"},
                                             {"n=8&method=search", "method"},
                                             {"n=30&queens=0:0&method=halves", "method"}};
    for (size_t i = 0; i < LENGTH(refused); i++) {
        expect_error(c, get(c, "/count?%s", refused[i][0]), 400, "invalid_parameter");
        ck_assert_str_eq(member(c, "parameter"), refused[i][1]);
    }
    for (int n = 30; n <= 31; n++) {
        expect_error(c, get(c, "/count?n=%d", n), 400, "invalid_parameter");
        ck_assert_int_eq(strstr(c->body, "nqueens-count takes") != NULL, n == 30);
    }
}

SERVER_TEST(a_heat_map_marks_what_time_left_undecided, PATIENT)
{
    expect_ok(c, get(c, "/heatmap?n=4"));
    ck_assert_str_eq(
        c->body,
        "{\"n\":4,\"complete\":true,\"squares\":[[0,1,1,0],[1,0,0,1],[1,0,0,1],[0,1,1,0]]}\n");
    expect_ok(c, get(c, "/heatmap?n=24&queens=0:0&timeout_ms=5"));
    ck_assert(strstr(c->body, "\"complete\":false,\"squares\":[[null,0,0,"));
    ck_assert_str_eq(header(c, "Cache-Control"), "no-store");
}

TEST(a_heat_map_by_cursors_across_two_replicas_is_the_one_from_a_single_call)
{
    const char *const queries[] = {SIZED("n=13", "n=15"),
                                   SIZED("n=14&queens=3:3", "n=16&queens=3:3"),
                                   SIZED("n=20&cap=3", "n=30&cap=300")};
    server replicas[] = {server_start(PATIENT "--workers 3"), server_start(PATIENT "--workers 1")};
    client clients[] = {client_open(replicas[0].port), client_open(replicas[1].port)};
    for (size_t i = 0; i < LENGTH(queries); i++) {
        expect_ok(clients, get(clients, "/heatmap?%s" LONG, queries[i]));
        char *whole = strdup(clients->body), *cursor = strdup("");
        size_t calls = 0;
        for (client *c = clients; cursor; c = &clients[++calls % 2]) {
            int status =
                get(c, "/heatmap?%s&timeout_ms=%d&cursor=%s", queries[i], SIZED(1, 3), cursor);
            free(cursor);
            cursor = strstr(c->body, "\"cursor\"") ? strdup(member(c, "cursor")) : NULL;
            ck_assert_msg(cursor ? status == 200 : strcmp(c->body, whole) == 0, "%.300s", c->body);
        }
        ck_assert_uint_gt(calls, 1);
        free(whole);
    }
    expect_error(clients, get(clients, "/heatmap?n=8&cursor=BAAA"), 400, "invalid_cursor");
    for (size_t i = 0; i < LENGTH(replicas); i++) {
        client_close(&clients[i]);
        ck_assert_int_eq(server_stop(&replicas[i]), 0);
    }
}

/* These boards are those of a build that skipped on one thread, with no short cut. */
SERVER_TEST(far_offsets_and_uniform_draws_on_several_workers_give_the_same_boards,
            PATIENT "--workers 3")
{
    expect_ok(c, get(c, "/random/columns?n=15&seed=7&uniform=true&limit=3" LONG));
    ck_assert_str_eq(c->body, "[[9,4,14,10,3,6,11,1,12,5,8,13,0,2,7],[9,11,8,5,1,10,0,14,12,2,6,3,"
                              "7,4,13],[13,4,9,7,2,11,3,8,0,14,10,1,6,12,5]]\n");
    expect_error(c, get(c, "/solve/columns?n=16&offset=4000000&limit=1&timeout_ms=1"), 422,
                 "timeout");
    ck_assert_str_eq(member(c, "to_skip"), "4000000");
    while (c->status == 422)
        get(c, "/solve/columns?n=16&limit=1&timeout_ms=20&cursor=%s", member(c, "cursor"));
    ck_assert_str_eq(c->body, "[[5,7,9,15,6,4,1,10,8,3,14,12,2,0,11,13]]\n");
}

SERVER_TEST(a_seed_is_the_same_in_json_or_is_refused, "")
{
    expect_ok(c, get(c, "/random?n=20&seed=9007199254740993"));
    char *board = strdup(c->body);
    expect_ok(c, post(c, "/random?n=20", "{\"seed\":\"9007199254740993\"}"));
    ck_assert_str_eq(c->body, board);
    free(board);
    expect_error(c, post(c, "/random?n=20", "{\"seed\":9007199254740993}"), 400,
                 "invalid_parameter");
    expect_error(c, post(c, "/puzzle?n=8", "{\"seed\":1.5}"), 400, "invalid_parameter");
}

SERVER_TEST(a_dead_end_says_which_queens_to_lift, "")
{
    static const char *const cases[][2] = {{"n=4&queens=0:1,3:0", "[[3,0]]"},
                                           {"n=4&queens=0:0,1:1", "[[0,0],[1,1]]"},
                                           {"n=4&queens=0:1&blocked=0:1", "[[0,1]]"},
                                           {"n=4&queens=1:0&blocked=0:1,0:2", "null"},
                                           {"n=3&queens=[]", "null"},
                                           {"n=2000&queens=0:0,1:1", "null"},
                                           {"n=4&queens=0:1", ""}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        expect_ok(c, get(c, "/validate?%s", cases[i][0]));
        ck_assert_str_eq(member(c, "remove"), cases[i][1]);
    }
}

SERVER_TEST(draws_take_a_position_a_limit_and_any_seed, PATIENT)
{
    expect_ok(c, get(c, "/random?n=4&queens=0:1&limit=2&uniform=true&format=columns"));
    ck_assert_str_eq(c->body, "[[1,3,0,2],[1,3,0,2]]\n");
    expect_ok(c, get(c, "/random?n=4&queens=0:0&limit=2"));
    ck_assert_str_eq(c->body, "[]\n");
    expect_ok(c, get(c, "/random?n=20&seed=2026-12-25&limit=3"));
    char *first = strdup(c->body);
    expect_ok(c, get(c, "/random?n=20&limit=3&seed=%s", header(c, "Solve-Seed")));
    ck_assert_str_eq(c->body, first);
    expect_ok(c, get(c, "/random?n=20&seed=2026-12-26&limit=3"));
    ck_assert_str_ne(c->body, first);
    free(first);
    expect_error(c, get(c, "/random?n=20&seed=%0101d", 1), 400, "invalid_parameter");
    expect_error(c, get(c, "/random?n=25&uniform=true&timeout_ms=5"), 422, "timeout");
    expect_error(c, get(c, "/random?n=1001&format=columns&queens=0:0"), 400, "invalid_parameter");
    expect_error(c, get(c, "/random?n=1000&limit=1000"), 422, "too_many_boards");
}

SERVER_TEST(a_puzzle_has_one_board_and_comes_again_by_its_seed, PATIENT)
{
    expect_ok(c, get(c, "/puzzle?n=4&difficulty=hard"));
    ck_assert_str_eq(member(c, "difficulty"), "medium");
    expect_ok(c, get(c, "/puzzle?n=9"));
    char *first = strdup(c->body), *queens = strdup(member(c, "queens")),
         *list = text_of("[%s]\n", member(c, "solution"));
    expect_ok(c, get(c, "/puzzle?n=9&difficulty=medium&seed=%s", header(c, "Solve-Seed")));
    ck_assert_str_eq(c->body, first);
    expect_ok(
        c, get(c, "/solve?n=9&format=columns&queens=%s&blocked=%s", queens, member(c, "blocked")));
    ck_assert_str_eq(c->body, list);
    free(first);
    free(queens);
    free(list);
}
