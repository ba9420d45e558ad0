/* Questions about a position, through a server with one worker. */
#include "bench/bench.h"
#include "support/positions.h"

enum { TRIES = 600 };

static void print_times(const char *work, double *seconds, size_t count)
{
    printf("| %s | %zu | %.3g | %.3g | %.3g |\n", work, count, 1000 * quantile(seconds, count, 0.5),
           1000 * quantile(seconds, count, 0.99), 1000 * quantile(seconds, count, 1));
}

static double timed_get(client *c, const char *target)
{
    double start = seconds_now();
    require(ask_uncached(c, target) == 200);
    double seconds = seconds_now() - start;
    require(!strstr(c->body, "\"complete\":false") && !strstr(c->body, "null"));
    return seconds;
}

static void time_target(client *c, const char *target)
{
    double seconds[11];
    for (size_t i = 0; i < LENGTH(seconds); i++)
        seconds[i] = timed_get(c, target);
    char *work = text_of("`%s`", target);
    print_times(work, seconds, LENGTH(seconds));
    free(work);
}

/* Games from n = 8 to 27, with up to two thirds of their queens, placed where none attacks. */
static void time_games(client *c, const char *work, const char *route)
{
    double seconds[TRIES];
    uint64_t seed = 4;
    for (unsigned i = 0; i < TRIES; i++) {
        sample s;
        unsigned n = 8 + i % 20;
        place_at_random(&s, n, 1 + draw(&seed, 2 * n / 3), &seed);
        char target[512];
        int length = sprintf(target, "%sn=%u&queens=", route, n);
        for (size_t q = 0; q < s.problem.queen_count; q++)
            length +=
                sprintf(target + length, "%s%u:%u", q ? "," : "", s.queens[q].row, s.queens[q].col);
        seconds[i] = timed_get(c, target);
    }
    print_times(work, seconds, TRIES);
}

static void time_puzzles(client *c, const char *work, unsigned least_n, unsigned sizes)
{
    double seconds[TRIES];
    for (unsigned i = 0; i < TRIES; i++) {
        char *target = text_of("/puzzle?n=%u&seed=%u&difficulty=%s", least_n + i / 3 % sizes, i,
                               (const char *[]){"easy", "medium", "hard"}[i % 3]);
        seconds[i] = timed_get(c, target);
        free(target);
    }
    print_times(work, seconds, TRIES);
}

static void compare_count_with_list(void)
{
    uint64_t seed = 5;
    puts("\n| Sparse positions, n | Listing 20 (ms) | Counting them (ms) | Ratio "
         "|\n|--:|--:|--:|--:|");
    for (unsigned n = 16; n <= 46; n += n < 26 ? 5 : 10) {
        double listing = 0, counting = 0;
        for (int i = 0; i < 20; i++) {
            nq_problem problem = sparse_position(n, 7, NULL, &seed);
            double start = seconds_now();
            boards all = list_boards(&problem, false, NULL, SIZE_MAX, workspace_at(0));
            double middle = seconds_now();
            require(finish_count(start_count(&problem, NQ_COUNT_AUTO, WHOLE, NULL), workspace_at(0))
                        .boards == all.count);
            counting += seconds_now() - middle;
            listing += middle - start;
            free(all.columns);
        }
        printf("| %u | %.3g | %.3g | %.2f |\n", n, 1000 * listing, 1000 * counting,
               counting / listing);
    }
}

void bench_questions(void)
{
    server s = server_start("--workers 1");
    client c = client_open(s.port);
    puts(
        "\n| Question | Requests | Median (ms) | p99 (ms) | Slowest (ms) |\n|---|--:|--:|--:|--:|");
    time_target(&c, "/heatmap?n=15");
    time_games(&c, "`/heatmap` with `cap=1`, of a game", "/heatmap?cap=1&");
    time_games(&c, "`/validate` of a game, with `remove`", "/validate?");
    time_target(&c, "/solve?n=16&offset=10000000&limit=1");
    time_target(&c, "/random?n=14&uniform=true&limit=100");
    time_puzzles(&c, "`/puzzle`, n = 4 to 12", 4, 9);
    time_puzzles(&c, "`/puzzle`, n = 13 to 27", 13, 15);
    client_close(&c);
    require(server_stop(&s) == 0);
    compare_count_with_list();
}
