#include "call/writer.h"
#include "programs/fixture.h"
#include "support/searches.h"

static char *drawn_by_cjson(const boards *list, bool as_columns)
{
    cJSON *all = cJSON_CreateArray();
    for (size_t i = 0; i < list->count; i++) {
        cJSON *board = cJSON_CreateArray();
        for (unsigned row = 0; row < list->n; row++) {
            char text[NQ_MAX_N + 1] = "";
            memset(text, '.', list->n);
            text[board_at(list, i)[row]] = 'Q';
            cJSON_AddItemToArray(board, as_columns ? cJSON_CreateNumber(board_at(list, i)[row])
                                                   : cJSON_CreateString(text));
        }
        cJSON_AddItemToArray(all, board);
    }
    char *printed = cJSON_PrintUnformatted(all), *line = text_of("%s\n", printed);
    free(printed);
    cJSON_Delete(all);
    return line;
}

static char *drawn_as_text(const boards *list)
{
    char *text = calloc(list->count * (list->n + 1) * (list->n + 1) + 1, 1), *out = text;
    for (size_t cell = 0; cell < list->count * list->n; cell++, out += list->n + 1) {
        if (cell && cell % list->n == 0)
            *out++ = '\n';
        memset(out, '.', list->n);
        out[list->columns[cell]] = 'Q';
        out[list->n] = '\n';
    }
    return text;
}

/* Expects /solve/page to say in its body what the client's last answer, from /solve, has said. */
static void expect_wrapped(client *c, unsigned n, const char *limit, const char *format)
{
    const char *cursor = header(c, "Solve-Cursor");
    char *ending = *cursor ? text_of("false,\"cursor\":\"%s\"", cursor) : text_of("true");
    char *expected = text_of("{\"n\":%u,\"complete\":%s,\"%s\":%.*s}\n", n, ending, format,
                             (int)c->length - 1, c->body);
    char *bare_tag = text_of("%s", header(c, "ETag"));
    expect_ok(c, get(c, "/solve/page?n=%u&limit=%s&format=%s" LONG, n, limit, format));
    ck_assert_msg(strcmp(c->body, expected) == 0, "n = %u as a page of %s", n, format);
    ck_assert_str_ne(header(c, "ETag"), bare_tag);
    free(ending);
    free(expected);
    free(bare_tag);
}

static void expect_each_format(client *c, boards list, const char *limit)
{
    static const char *const formats[] = {"boards", "columns", "text"};
    for (int f = 0; f < 3; f++) {
        char *expected = f < 2 ? drawn_by_cjson(&list, f) : drawn_as_text(&list);
        expect_ok(c, get(c, "/solve?n=%u&limit=%s&format=%s" LONG, list.n, limit, formats[f]));
        ck_assert_msg(strcmp(c->body, expected) == 0, "n = %u as %s", list.n, formats[f]);
        ck_assert_uint_eq(strtoul(header(c, "Solve-Count"), NULL, 10), list.count);
        if (f < 2)
            expect_wrapped(c, list.n, limit, formats[f]);
        free(expected);
    }
    free(list.columns);
}

SERVER_TEST(whole_lists_are_the_oracles_boards_as_cjson_prints_them, PATIENT)
{
    for (unsigned n = 1; n <= 12; n++)
        expect_each_format(c, oracle_boards(&(nq_problem){.n = n}), "all");
}

SERVER_TEST(large_boards_are_written_as_cjson_prints_them, PATIENT)
{
    static const unsigned sizes[] = {27, 29, 30, 100, 101};
    for (size_t i = 0; i < LENGTH(sizes); i++)
        expect_each_format(
            c, list_boards(&(nq_problem){.n = sizes[i]}, false, NULL, 300, workspace_at(0)), "300");
    expect_each_format(c, list_boards(&(nq_problem){.n = 1000}, false, NULL, 2, workspace_at(0)),
                       "2");
}

SERVER_TEST(a_page_is_json_only, "")
{
    expect_error(c, get(c, "/solve/page?n=4&format=text"), 400, "invalid_parameter");
    expect_error(c, get(c, "/solve/page?n=4&format=svg"), 400, "invalid_parameter");
    ck_assert_str_eq(member(c, "parameter"), "format");
}

/* A long cursor fills several chunks, and the last of those may leave any room for the list. */
TEST(a_wrapped_list_is_the_same_in_chunks_of_any_size)
{
    static const uint16_t columns[] = {1, 3, 0, 2, 2, 0, 3, 1};
    static const char *const lists[] = {"[]", "[[1,3,0,2]]", "[[1,3,0,2],[2,0,3,1]]"};
    char *start = text_of("{\"cursor\":\"%0*d\",\"columns\":", 2 * WRITER_MIN_ROOM, 0);
    for (size_t count = 0; count < LENGTH(lists); count++) {
        char *expected = text_of("%s%s}\n", start, lists[count]);
        for (size_t room = WRITER_MIN_ROOM; room <= strlen(expected); room++) {
            board_writer w = {FORMAT_COLUMNS, 4, count, columns, .object_start = slice_of(start)};
            ck_assert_uint_eq(writer_length(&w), strlen(expected));
            char written[6 * WRITER_MIN_ROOM] = "", *out = written;
            for (size_t length; (length = writer_fill(&w, out, room)); out += length)
                ck_assert_uint_le(length, room);
            ck_assert_str_eq(written, expected);
        }
        free(expected);
    }
    free(start);
}

SERVER_TEST(known_answers_and_nothing_carries_over, "")
{
    static const char *const cases[][2] = {
        {"n=4", FOUR_QUEENS},
        {"n=2", "[]\n"},
        {"n=1", "[[\"Q\"]]\n"},
        {"n=4&limit=2", FOUR_QUEENS},
        {"n=5&queens=0:2&format=columns", "[[2,0,3,1,4],[2,4,1,3,0]]\n"},
        {"n=5&queens=%5B%5B0,2%5D%5D&blocked=1:0&format=columns", "[[2,4,1,3,0]]\n"},
        {"n=5&unique=true&format=columns", "[[0,2,4,1,3],[1,4,2,0,3]]\n"},
        {"n=8&queens=0:0,1:2", "[]\n"},
        {"n=1000&queens=0:0,999:999", "[]\n"},
        {"n=8&queens=0:0&blocked=0:0", "[]\n"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        expect_ok(c, get(c, "/solve?%s", cases[i][0]));
        ck_assert_str_eq(c->body, cases[i][1]);
        ck_assert_str_eq(header(c, "Solve-Status"), "complete");
        ck_assert_str_eq(header(c, "Solve-Cursor"), "");
    }
}

SERVER_TEST(a_limit_equal_to_the_boards_left_is_complete, "")
{
    for (unsigned n = 4; n <= 10; n++) {
        for (int unique = 0; unique <= 1; unique++) {
            uint64_t all = (unique ? published_unique : published_total)[n];
            expect_ok(c, get(c, "/solve?n=%u&unique=%d&limit=%lu", n, unique, all));
            ck_assert_str_eq(header(c, "Solve-Status"), "complete");
        }
    }
}

/* Asks each page of the other server. */
static void page_through(client *c[2], const char *query, boards *found)
{
    char cursor[NQ_CURSOR_SIZE] = "";
    for (int turn = 0;; turn = !turn) {
        client *asked = c[turn];
        int status = get(asked, "/solve?%s&format=columns&cursor=%s", query, cursor);
        const char *next = status == 422 ? member(asked, "cursor") : header(asked, "Solve-Cursor");
        ck_assert_msg(status == 200 || (status == 422 && *next), "%d %s", status, asked->body);
        ck_assert(!*next || strcmp(next, cursor) != 0);
        (void)snprintf(cursor, sizeof cursor, "%s", next);
        if (status == 200)
            add_columns(asked, found);
        if (strcmp(header(asked, "Solve-Status"), "timeout") == 0) {
            ck_assert_str_eq(header(asked, "Cache-Control"), "no-store");
            ck_assert_str_ne(asked->body, "[]\n");
        }
        ck_assert((strcmp(header(asked, "Solve-Status"), "complete") == 0) == !*cursor);
        if (!*cursor)
            return;
    }
}

SERVER_TEST(pages_join_to_one_list_across_two_servers, PATIENT)
{
    server other = server_start(PATIENT "--kernel scalar --workers 1");
    client second = client_open(other.port);
    static const struct {
        unsigned n;
        const char *query;
    } cases[] = {{8, "n=8&limit=1"},
                 {9, "n=9&limit=7"},
                 {12, "n=12&limit=999"},
                 {13, "n=13&limit=1000000&timeout_ms=1"}};
    for (size_t i = 0; i < SIZED(3, LENGTH(cases)); i++) {
        boards found = {.n = cases[i].n}, expected = oracle_boards(&(nq_problem){.n = cases[i].n});
        page_through((client *[]){c, &second}, cases[i].query, &found);
        ck_assert(boards_equal(&found, &expected));
        free(found.columns);
        free(expected.columns);
    }
    client_close(&second);
    ck_assert_int_eq(server_stop(&other), 0);
}

SERVER_TEST(the_default_page_is_a_thousand_boards_or_a_mebibyte, "")
{
    static const struct {
        const char *query, *count;
    } cases[] = {{"n=13", "1000"},
                 {"n=20", "1000"},
                 {"n=27", "1000"},
                 {"n=28", "1000"},
                 {"n=100", "101"},
                 {"n=1000", "1"},
                 {"n=1000&format=columns", "269"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        expect_ok(c, get(c, "/solve?%s" LONG, cases[i].query));
        ck_assert_str_eq(header(c, "Solve-Count"), cases[i].count);
        ck_assert_str_eq(header(c, "Solve-Status"), "limit");
        ck_assert(*header(c, "Link") && strlen(c->head) <= 4096);
    }
}

SERVER_TEST(the_link_is_the_next_page, "")
{
    expect_ok(c, get(c, "/solve?N=5&limit=1&queens=[[0,+2]]&format=Columns"));
    const char *link = header(c, "Link");
    ck_assert(strncmp(link, "<?n=5&", 6) == 0 && strstr(link, ">; rel=\"next\""));
    expect_ok(c, get(c, "/solve%.*s", (int)strcspn(link + 1, ">"), link + 1));
    ck_assert_str_eq(c->body, "[[2,4,1,3,0]]\n");
    expect_ok(c, post(c, "/solve", "n=5&limit=1"));
    ck_assert_str_eq(header(c, "Link"), "");
}

SERVER_TEST(all_is_whole_or_an_error, "--max-boards 92")
{
    expect_ok(c, get(c, "/solve?n=8&limit=all"));
    expect_error(c, get(c, "/solve?n=9&limit=all"), 422, "too_many_boards");
    expect_error(c, get(c, "/solve?n=9"), 422, "too_many_boards");
    expect_error(c, get(c, "/solve?n=9&limit=93"), 400, "invalid_parameter");
    expect_ok(c, get(c, "/solve?n=13"));
    ck_assert_str_eq(header(c, "Solve-Count"), "92");
}

SERVER_TEST(an_answer_stops_at_256_mebibytes, "")
{
    send_text(c, "HEAD /solve?n=1000&limit=1000" LONG " HTTP/1.1\r\nHost: test\r\n\r\n");
    ck_assert_int_eq(receive_head(c), 200);
    ck_assert_str_eq(header(c, "Solve-Count"), "267");
    ck_assert_str_eq(header(c, "Solve-Status"), "limit");
    expect_error(c, get(c, "/solve?n=1000&limit=all" LONG), 422, "too_many_boards");
}

SERVER_TEST(nine_hundred_queens_page_by_get_and_by_post, PATIENT)
{
    uint64_t seed = 8;
    sample position;
    sample_completable(&position, 1000, 900, &seed);
    char queens[9000], *out = queens, cursor[NQ_CURSOR_SIZE] = "";
    for (size_t i = 0; i < 900; i++)
        out +=
            sprintf(out, "%s%d:%d", i ? "," : "", position.queens[i].row, position.queens[i].col);

    boards found = {.n = 1000},
           expected = list_boards(&position.problem, false, NULL, 40, workspace_at(0));
    for (int page = 0; page < 4; page++) {
        char *body = text_of("{\"n\":1000,\"queens\":\"%s\",\"cursor\":\"%s\"}", queens, cursor);
        if (page % 2)
            expect_ok(c, post(c, "/solve?limit=10&format=columns" LONG, body));
        else
            expect_ok(c, get(c, "/solve?n=1000&limit=10&format=columns&queens=%s&cursor=%s" LONG,
                             queens, cursor));
        free(body);
        ck_assert(strlen(c->head) <= 4096);
        ck_assert_str_eq(header(c, "Link"), "");
        (void)snprintf(cursor, sizeof cursor, "%s", header(c, "Solve-Cursor"));
        add_columns(c, &found);
    }
    ck_assert(boards_equal(&found, &expected));
    free(found.columns);
    free(expected.columns);
}
