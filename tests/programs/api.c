/* The routes with no server. This program does not link libmicrohttpd. */
#include <stdlib.h>
#include <string.h>

#include "call/arguments.h"
#include "call/stages.h"
#include "routes/routes.h"
#include "support/searches.h"
#include "support/test.h"

static const call_limits limits = {MAX_BOARDS, MAX_TIMEOUT_MS, .workers = 1};
static budget memory = {.total = 64 << 20};

/* Starts a call with names and values in turn, up to a NULL. Returns whether work remains. */
static bool begin(call *c, const route *r, const char *const *words)
{
    call_init(c, &limits, &memory, r);
    for (; *words; words += 2)
        ck_assert(arguments_accept(c, slice_of(words[0]), slice_of(words[1])));
    return stages_begin(c, workspace_at(0));
}

static void run(call *c, const route *r, const char *const *words)
{
    if (!begin(c, r, words))
        return;
    while (job_run(&c->job, workspace_at(0), NEVER))
        continue;
    stages_conclude(c, STOP_FINISHED);
}

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

TEST(a_route_runs_without_a_socket)
{
    call c;
    run(&c, &count_route, WORDS("n", "13"));
    ck_assert_str_eq(c.reply.body.start,
                     "{\"n\":13,\"complete\":true,\"count\":73712,\"unique\":9233}\n");
    call_release(&c);

    run(&c, &solve_route, WORDS("n", "4", "format", "columns"));
    char body[WRITER_MIN_ROOM] = "";
    writer_fill(&c.reply.boards, body, sizeof body);
    ck_assert_str_eq(body, "[[1,3,0,2],[2,0,3,1]]\n");
    call_release(&c);
    ck_assert_uint_eq(memory.used, 0);
}

/* The squares near the main diagonal, whose loss makes the first board slow to reach. */
static const char *band(unsigned n)
{
    static char text[2048];
    *text = '\0';
    for (unsigned row = 0; row < n; row++)
        for (unsigned col = row < 2 ? 0 : row - 2; col < n && col < row + 3; col++)
            append(text, sizeof text, "%u:%u,", row, col);
    return text;
}

static void keep_cursor(const call *c, const char *code, char cursor[NQ_CURSOR_SIZE])
{
    cJSON *answer = cJSON_Parse(c->reply.body.start);
    ck_assert_str_eq(cJSON_GetStringValue(cJSON_GetObjectItem(answer, "code")), code);
    const char *next = cJSON_GetStringValue(cJSON_GetObjectItem(answer, "cursor"));
    ck_assert(next && strcmp(next, cursor) != 0);
    memcpy(cursor, next, strlen(next) + 1);
    cJSON_Delete(answer);
}

/* Each call gets one step, and is then turned away. */
TEST(searches_that_only_ever_get_503_still_finish)
{
    static const stop_reason reasons[] = {STOP_STARVED, STOP_OVERLOADED, STOP_DRAINING};
    char cursor[NQ_CURSOR_SIZE] = "";
    size_t refusals = 0;
    call c;
    while (begin(&c, &solve_route,
                 WORDS("n", "26", "limit", "1", "blocked", band(26), "cursor", cursor)) &&
           job_run(&c.job, workspace_at(0), 0)) {
        stop_reason why = reasons[refusals++ % LENGTH(reasons)];
        stages_conclude(&c, why);
        keep_cursor(&c, why == STOP_DRAINING ? "draining" : "overloaded", cursor);
        call_release(&c);
    }
    stages_conclude(&c, STOP_FINISHED);
    call alone;
    run(&alone, &solve_route, WORDS("n", "26", "limit", "1", "blocked", band(26)));
    ck_assert(refusals >= LENGTH(reasons) && c.reply.boards.boards == 1);
    ck_assert_mem_eq(c.reply.boards.columns, alone.reply.boards.columns, 26 * sizeof(uint16_t));
    call_release(&alone);
    call_release(&c);

    *cursor = '\0';
    while (begin(&c, &count_route, WORDS("n", "14", "cursor", cursor))) {
        stages_conclude(&c, job_run(&c.job, workspace_at(0), 0) ? STOP_OVERLOADED : STOP_FINISHED);
        if (c.reply.status == 200)
            break;
        keep_cursor(&c, "overloaded", cursor);
        call_release(&c);
    }
    ck_assert(*cursor && strstr(c.reply.body.start, "\"count\":365596,"));
    call_release(&c);
}

TEST(a_large_input_is_a_bulky_step_and_its_search_is_not)
{
    call c;
    call_init(&c, &limits, &memory, &count_route);
    ck_assert(arguments_accept(&c, slice_of("n"), slice_of("20")));
    c.input_bytes = 1 << 20;
    ck_assert(stages_begin(&c, workspace_at(0)) && c.job.bulky);
    ck_assert(job_run(&c.job, workspace_at(0), NEVER) && !c.job.bulky);
    call_release(&c);
}

TEST(small_calls_pass_when_the_budget_is_nearly_full)
{
    memory.used = memory.total / 16 * 15;
    const struct {
        const route *route;
        const char *const *words;
    } calls[] = {{&solve_route, WORDS("n", "8")},
                 {&count_route, WORDS("n", "8")},
                 {&random_route, WORDS("n", "8")},
                 {&trace_route, WORDS("n", "4")},
                 {&validate_route, WORDS("board", "13042")},
                 {&grade_route, WORDS("n", "8", "boards", "04752613")}};
    for (size_t i = 0; i < LENGTH(calls); i++) {
        call c;
        run(&c, calls[i].route, calls[i].words);
        ck_assert_msg(c.reply.status == 200, "%s: %s", calls[i].route->path, c.reply.body.start);
        call_release(&c);
    }
}

/* Time runs out after some steps, however fast the machine is. */
static void run_out_of_time(call *c, const route *r, int steps, const char *const *words)
{
    ck_assert(begin(c, r, words));
    while (steps--)
        ck_assert(job_run(&c->job, workspace_at(0), 0));
    stages_conclude(c, STOP_TIMEOUT);
    ck_assert(!c->reply.cacheable && c->reply.ended == ENDED_TIMEOUT);
}

TEST(an_answer_that_time_cut_short_says_so)
{
    call c;
    run_out_of_time(&c, &random_route, 1, WORDS("n", "1000000", "format", "columns"));
    ck_assert_str_eq(c.reply.code, "timeout");
    call_release(&c);
    run_out_of_time(&c, &validate_route, 4, WORDS("n", "1000", "board", "[]"));
    ck_assert(strstr(c.reply.body.start, "\"completable\":null"));
    call_release(&c);
    run_out_of_time(&c, &solve_route, 1, WORDS("n", "13", "limit", "all"));
    ck_assert(c.reply.status == 422 && !strstr(c.reply.body.start, "\"cursor\":"));
    call_release(&c);
    run_out_of_time(&c, &solve_route, 1, WORDS("n", "1000"));
    ck_assert(c.reply.status == 422 && strstr(c.reply.body.start, "\"cursor\":"));
    call_release(&c);
    run_out_of_time(&c, &solve_route, 2, WORDS("n", "13", "limit", "99999"));
    ck_assert(c.reply.boards.boards > 0 && c.reply.next);
    call_release(&c);
}

static char *cursor_of_503(call *c)
{
    ck_assert_msg(c->reply.status == 503 && c->reply.next &&
                      strstr(c->reply.body.start, c->reply.next),
                  "%s", c->reply.body.start);
    char *cursor = strdup(c->reply.next);
    call_release(c);
    return cursor;
}

TEST(a_503_carries_the_cursor_of_a_search_that_had_one_or_has_advanced)
{
    call c;
    ck_assert(begin(&c, &solve_route,
                    WORDS("n", "14", "offset", "4000", "limit", "300000", "format", "columns")));
    for (int step = 0; step < 20; step++)
        ck_assert(job_run(&c.job, workspace_at(0), 0));
    /* A list that has found boards loses none of them: it answers with a shorter page. */
    stages_conclude(&c, STOP_OVERLOADED);
    const size_t next = 4000 + c.reply.boards.boards;
    ck_assert(c.reply.status == 200 && next > 4000 && c.reply.next && !c.reply.cacheable);
    char *cursor = strdup(c.reply.next);
    call_release(&c);
    run(&c, &solve_route, WORDS("n", "14", "limit", "1", "cursor", cursor));
    boards all = list_boards(&(nq_problem){.n = 14}, false, NULL, next + 1, workspace_at(0));
    ck_assert_mem_eq(c.reply.boards.columns, board_at(&all, next), 14 * sizeof(uint16_t));
    free(all.columns);
    call_release(&c);

    const route *const routes[] = {&solve_route, &count_route, &heatmap_route};
    memory.used = memory.total - 2000;
    for (size_t i = 0; i < LENGTH(routes); i++) {
        run(&c, routes[i], WORDS("n", "14", "cursor", cursor));
        char *again = cursor_of_503(&c);
        ck_assert_str_eq(again, cursor);
        free(again);
    }
    memory.used = 0;
    free(cursor);
    ck_assert(begin(&c, &heatmap_route, WORDS("n", "17")) && job_run(&c.job, workspace_at(0), 0));
    stages_conclude(&c, STOP_OVERLOADED);
    free(cursor_of_503(&c));
}
