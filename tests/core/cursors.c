/* Users keep cursors, so these must open in every release. Add to them; never change one. */
#include <stdlib.h>
#include <string.h>

#include "support/positions.h"
#include "support/searches.h"
#include "support/test.h"

static const nq_square given[] = {{0, 3}, {7, 7}}, blocked[] = {{1, 1}, {2, 9}};

static uint64_t digest_of(boards list)
{
    uint64_t sum = list.count;
    for (size_t i = 0; i < list.count * list.n; i++)
        sum = sum * 1000003 + list.columns[i];
    free(list.columns);
    return sum;
}

TEST(stored_list_cursors_go_on_with_the_same_boards)
{
    const struct {
        nq_problem problem;
        bool unique;
        const char *cursor;
        uint64_t digest_of_next_100;
    } stored[] = {
        {{.n = 12}, false, "BAMw4sQGhqESEzF8ch9wvid", 9610364249196604758U},
        {{.n = 12}, true, "BAMwAJOpVooMEuzuq5yyxvK", 11999153793683442086U},
        {{20, given, 2, blocked, 2},
         false,
         "BA0BgESL45FnIjTqKNBD7mnBPVpzqj",
         12843658249191613038U},
        {{.n = 40},
         false,
         "BBAAAAAAAAAAARBAAAAAAAAAAAIACgAAAAAAYAAgAIAAgBIAEAAAAIAAIASgC4AKgCIAOgAAAAgAQAAAAAAAOKU9E"
         "voC-K",
         14397399861321964138U},
        {{40, given, 2, blocked, 2},
         false,
         "BBAMNAAAAAAAA_gAAAAAAAAAAAIACAAAAAgAYAAAAYAAgCIAUABwBIACAAMgD4AIgCAAA-L_8bWKojr",
         4853289140012548004U},
        {{.n = 234},
         false,
         "BBAAAAAAAAAAAQAAAAAAAAAAAAAAAA1kXvdS5ZWW",
         12907021175079286894U}, /* It was taken before the first board. */
    };
    for (size_t i = 0; i < LENGTH(stored); i++) {
        boards next = list_boards(&stored[i].problem, stored[i].unique, stored[i].cursor, 100,
                                  workspace_at(0));
        ck_assert_uint_eq(digest_of(next), stored[i].digest_of_next_100);
    }
}

/* A release may give what follows in another order, but no more and no less. */
TEST(stored_cursors_of_a_tight_position_and_of_a_skip_go_on_with_the_rest)
{
    const nq_problem tight = sparse_position(40, 7.6, NULL, &(uint64_t){21});
    const struct {
        nq_problem problem;
        const char *cursor;
        size_t left;
    } stored[] = {
        {tight,
         "BEAAAAAAAAAAARidGAAZAAAAAAAAgCywC6wAIQAEABegDKAFiQACQEkgFEAAAAMwCICUBEAKIBIBDwMYAeBhQRACg"
         "AhwSQE2ACwHYC6AnAemvWAqLP7x",
         51},
        {tight, "BEAAAAAAAAAAACAAAYBWARgKwDIBBgEQD4BmAE4AQBJgHQA2AHwHYCwAlAJjQKcCHKB8", 46},
        {{.n = 13}, "BEmaRAAAAAAAQB4AMqjGavJm-j", 712},
    };
    for (size_t i = 0; i < LENGTH(stored); i++) {
        boards rest =
            list_boards(&stored[i].problem, false, stored[i].cursor, SIZE_MAX, workspace_at(0));
        ck_assert(rest.count == stored[i].left && boards_distinct(&rest));
        free(rest.columns);
    }
}

TEST(a_stored_count_by_search_ends_at_its_parts_total)
{
    const nq_problem tight = sparse_position(40, 7.6, NULL, &(uint64_t){21});
    nq_count *count = start_count(
        &tight, NQ_COUNT_AUTO, (nq_shard){1, 3},
        "BFlAAAAAAAAAgBAAAAAAAAAAAAAAAAAAAAJAAAgEYBEBqAPAFkANgNYGMAdgTIIYCGhPAHwAk-XhNEWLzx");
    ck_assert_uint_eq(nq_count_read(count).boards, 6);
    ck_assert_uint_eq(finish_count(count, workspace_at(0)).boards, 7);
}

TEST(stored_count_cursors_end_at_the_right_total)
{
    const struct {
        nq_problem problem;
        nq_shard shard;
        const char *cursor;
        uint64_t boards, unique;
    } stored[] = {
        {{.n = 14}, {0, 1}, "BCgVAAAAAAAAglZJAAAAAAAIOAAAAAAAAAATDE5_xHS_", 365596, 45752},
        {{.n = 13}, {0, 1}, "BCQLBAAAAAAAAkCCAAAAAAAAAAAAAAAAAAGLn9rtixBi", 73712, 9233},
        {{.n = 14}, {2, 5}, "BC6VAAAAAAAAAJJCAAAAAAAQCAAAAAAAAAdJGvAdUh5i", 83562, 0},
        {{16, given, 2, blocked, 2},
         {0, 1},
         "BCJBAAAAAAAAQGkAAAAAAAAAAAAAAAAAAA9BBDS2yhDs",
         45708,
         0},
        {{16, given, 2, blocked, 2},
         {1, 3},
         "BCJBAAAAAAAAwjJAAAAAAAAAAAAAAAAAAAzPOabiMQeR",
         14225,
         0},
    };
    for (size_t i = 0; i < LENGTH(stored); i++) {
        /* A count that ignored its cursor would end right too, but it would start from 0. */
        nq_count *count;
        ck_assert_int_eq(
            nq_count_start(&stored[i].problem,
                           COUNT_OPTIONS(.method = NQ_COUNT_HALVES, .part = stored[i].shard,
                                         .cursor = stored[i].cursor),
                           &count),
            NQ_OK);
        nq_count_result start = nq_count_read(count);
        ck_assert(!start.complete && start.boards > 0 && start.boards < stored[i].boards);
        nq_count_free(count);
        nq_count_result result =
            count_boards(&stored[i].problem, stored[i].shard, stored[i].cursor, workspace_at(0));
        ck_assert_uint_eq(result.boards, stored[i].boards);
        ck_assert_uint_eq(result.unique, stored[i].unique);
    }
}

TEST(the_tasks_of_the_largest_boards_keep_their_numbers)
{
    const struct {
        nq_problem problem;
        nq_span span;
        uint64_t boards;
    } stored[] = {
        {{.n = 20}, {180, 184}, 4244},
        {{.n = 21}, {168, 172}, 1320},
        {{.n = 22}, {184968, 184972}, 1452},
        {{.n = 24}, {93117660, 93117664}, 3528},
        {{.n = 27}, {1272177160736, 1272177160740}, 2456},
        {{23, given, 2, blocked, 2}, {508676450U, 508676856U}, 2},
        {{27, given, 2, blocked, 2}, {593674454294U, 593674454564U}, 1},
    };
    for (size_t i = 0; i < LENGTH(stored); i++) {
        nq_count *count;
        ck_assert_int_eq(
            nq_count_start(&stored[i].problem, COUNT_OPTIONS(.method = NQ_COUNT_HALVES), &count),
            NQ_OK);
        ck_assert_uint_eq(run_span(count, workspace_at(0), stored[i].span).boards.low,
                          stored[i].boards);
        nq_count_free(count);
    }
}

/* The digest is that of release 1.0.0. It covers which rows a position's prefix fills. */
TEST(the_shards_of_seeded_positions_keep_their_boards)
{
    uint64_t seed = 11, sum = 0;
    for (unsigned round = 0; round < 60; round++) {
        sample s;
        sample_masks(&s, 13 + round % 4, &seed);
        for (uint16_t row = 9, width = 2 + round % 5; row < 13; row += 2, width += 2)
            for (unsigned col = width; col < s.problem.n; col++)
                s.blocked[s.problem.blocked_count++] = (nq_square){row, (uint16_t)col};
        nq_shard shard = {round % 7, 7};
        sum = sum * 1000003 + count_boards(&s.problem, shard, NULL, workspace_at(0)).boards;
    }
    ck_assert_uint_eq(sum, 11257039335195117741U);
}

TEST(a_damaged_or_foreign_cursor_is_refused)
{
    const nq_problem problem = {12, given, 2, blocked, 2};
    char cursor[NQ_CURSOR_SIZE];
    nq_list *list;
    ck_assert_int_eq(nq_list_start(&problem, FROM_THE_START, &list), NQ_OK);
    nq_list_step(list, workspace_at(0), 1, &(nq_page){(uint16_t[12]){0}, 1, 0});
    nq_list_cursor(list, cursor);
    nq_list_free(list);

    for (char *at = cursor; *at; at++) {
        char kept = *at;
        *at = kept == 'A' ? 'B' : 'A';
        ck_assert_int_eq(nq_list_start(&problem, LIST_OPTIONS(.cursor = cursor), &list),
                         NQ_BAD_CURSOR);
        *at = '\0';
        ck_assert_int_eq(nq_list_start(&problem, LIST_OPTIONS(.cursor = cursor), &list),
                         NQ_BAD_CURSOR);
        *at = kept;
    }
    const nq_problem others[] = {{13, given, 2, blocked, 2},
                                 {12, given, 1, blocked, 2},
                                 {12, given, 2, blocked, 1},
                                 {12, blocked, 2, given, 2}};
    for (size_t i = 0; i < LENGTH(others); i++)
        ck_assert_int_eq(nq_list_start(&others[i], LIST_OPTIONS(.cursor = cursor), &list),
                         NQ_BAD_CURSOR);
    nq_count *count;
    ck_assert_int_eq(nq_count_start(&problem,
                                    COUNT_OPTIONS(.method = NQ_COUNT_HALVES, .cursor = cursor),
                                    &count),
                     NQ_BAD_CURSOR);

    const nq_square reordered[] = {given[1], given[0], given[1]};
    ck_assert_int_eq(nq_list_start(&(nq_problem){12, reordered, 3, blocked, 2},
                                   LIST_OPTIONS(.cursor = cursor), &list),
                     NQ_OK);
    nq_list_free(list);
}
