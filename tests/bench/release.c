/* This build beside an earlier one, whose programs are in the folder that RELEASE names. */
#include "bench/bench.h"

enum { EARLIER, THIS, BUILDS, MAX_ROUNDS = 15 };

typedef struct {
    double seconds, megabytes;
} cost;

typedef struct {
    const char *name;
    cost (*run)(const char *environment, const char *what, const char *with, const char *wanted);
    const char *what, *with, *wanted;
    size_t rounds;
} trial;

static cost ask_server(const char *environment, const char *target, const char *body,
                       const char *wanted)
{
    server s = server_start_with(environment, "");
    client c = client_open(s.port);
    double start = seconds_now();
    require((body ? post(&c, target, body) : get(&c, "%s", target)) == 200 &&
            strstr(c.body, wanted));
    cost spent = {seconds_now() - start, process_megabytes(&s.process, "VmHWM")};
    client_close(&c);
    require(server_stop(&s) == 0);
    return spent;
}

/* Sends small requests in turn. Each has another timeout, so that no cache has its answer. */
static cost ask_many_times(const char *environment, const char *target, const char *unused,
                           const char *wanted)
{
    (void)unused;
    server s = server_start_with(environment, "");
    client c = client_open(s.port);
    double start = seconds_now();
    for (int i = 0; i < 10000; i++)
        require(get(&c, "%s&timeout_ms=%d", target, 10000 + i) == 200 && strstr(c.body, wanted));
    cost spent = {seconds_now() - start, process_megabytes(&s.process, "VmHWM")};
    client_close(&c);
    require(server_stop(&s) == 0);
    return spent;
}

static cost run_command(const char *environment, const char *command, const char *before,
                        const char *wanted)
{
    char output[512];
    require(!before || process_run(output, sizeof output, "%s %s", environment, before) == 0);
    double start = seconds_now();
    require(process_run(output, sizeof output, "%s %s", environment, command) == 0 &&
            strstr(output, wanted));
    return (cost){.seconds = seconds_now() - start};
}

/* Each build merges a million lines of its own, because a release may refuse a later one's. */
#define MILLION_PARTS                                                                              \
    "f=$(realpath $(command -v nqueens-count)).million; [ -e $f ] || "                             \
    "nqueens-count 12 --part 0-999999/1000000 >$f; ln -sf $f $RELEASE/million.own"

/* The class has each sample of homework twice. Eight of its files are wrong, so the command fails.
 * Both builds get the system's own tools, since only the earlier one uses a compiler cache. */
#define MARK_CLASS                                                                                 \
    "grader=$(realpath $(command -v nqueens)); cd " FIXTURES "/homework; env -i "                  \
    "PATH=/usr/bin:/bin $grader grade 1-9 --ignore-status --submissions * * | tail -n 1"

static void compare(const trial *t)
{
    double seconds[BUILDS][MAX_ROUNDS], ratios[MAX_ROUNDS], megabytes[BUILDS] = {0};
    char *earlier = text_of("PATH='%s':$PATH;", getenv("RELEASE"));
    for (size_t round = 0; round < t->rounds; round++) {
        for (int build = EARLIER; build < BUILDS; build++) {
            cost spent = t->run(build == EARLIER ? earlier : "", t->what, t->with, t->wanted);
            seconds[build][round] = spent.seconds, megabytes[build] = spent.megabytes;
        }
        ratios[round] = seconds[THIS][round] / seconds[EARLIER][round];
    }
    printf("| %s | %zu | %.3g | %.3g | %.2f× | ", t->name, t->rounds,
           quantile(seconds[EARLIER], t->rounds, 0.5), quantile(seconds[THIS], t->rounds, 0.5),
           quantile(ratios, t->rounds, 0.5));
    printf(megabytes[THIS] ? "%.2f× |\n" : "|\n", megabytes[THIS] / megabytes[EARLIER]);
    free(earlier);
}

static char *body_of(const char *target)
{
    server s = server_start("");
    client c = client_open(s.port);
    require(get(&c, "%s", target) == 200);
    char *body = strdup(c.body);
    client_close(&c);
    require(server_stop(&s) == 0);
    return body;
}

void bench_release(void)
{
    require(getenv("RELEASE"));
    const char *right = "\"correct\":true";
    char *bodies[] = {body_of("/solve?n=12"), body_of("/solve?n=12&format=columns"),
                      body_of("/random?n=1000000&format=columns&seed=1")};
    const trial trials[] = {
        {"10,000 different requests for n = 8", ask_many_times, "/solve?n=8", NULL, "Q",
         MAX_ROUNDS},
        {"List n = 15", run_command, "nqueens solve 15 >/dev/null", NULL, "", MAX_ROUNDS},
        {"The first 1,000 boards of n = 26", ask_server, "/solve?n=26", NULL, "Q", MAX_ROUNDS},
        {"Grade n = 12", ask_server, "/grade?n=12", bodies[0], right, MAX_ROUNDS},
        {"The same, as columns", ask_server, "/grade?n=12", bodies[1], right, MAX_ROUNDS},
        {"Grade a million queens", ask_server, "/grade?n=1000000&expect=one", bodies[2], right,
         MAX_ROUNDS},
        {"Count n = 20", run_command, "nqueens-count 20", NULL, "39029188884", 7},
        {"Count a 30th of n = 22", run_command, "nqueens-count 22 --part 1/30", NULL, "true", 7},
        {"The heat map of n = 17", ask_server, "/heatmap?n=17&timeout_ms=30000", NULL, "true", 5},
        {"Board 333,000,000 of n = 18", ask_server,
         "/solve?n=18&offset=333000000&limit=1&timeout_ms=30000", NULL, "Q", 5},
        {"Board 166,000,000, the furthest from a short cut", ask_server,
         "/solve?n=18&offset=166000000&limit=1&timeout_ms=30000", NULL, "Q", 5},
        {"A uniform draw of n = 18", ask_server,
         "/random?n=18&uniform=true&seed=1&timeout_ms=30000", NULL, "Q", 3},
        {"Merge a million parts", run_command, "nqueens-count --merge $RELEASE/million.own",
         MILLION_PARTS, "14200", 5},
        {"Mark a class of 30", run_command, MARK_CLASS, NULL, "22 of 30 files passed", 3},
    };
    puts("\n| Work | Rounds | Earlier (s) | Now (s) | Time | Peak memory "
         "|\n|---|--:|--:|--:|--:|--:|");
    for (size_t i = 0; i < LENGTH(trials); i++)
        compare(&trials[i]);
    for (size_t i = 0; i < LENGTH(bodies); i++)
        free(bodies[i]);
}
