/* Finishing a position, beside the SAT solver CaDiCaL. Both are called as libraries, and each one's
 * time includes setting up the problem. CaDiCaL is given only the squares that are still free. */
#include <ccadical.h>

#include "bench/bench.h"
#include "support/positions.h"

#define TIMEOUT_SECONDS 2.0
#define PEER_TIMEOUT_SECONDS 60.0
enum { MAX_PEER_N = 100, PAIRWISE_UP_TO = 6 };

typedef struct {
    enum { UNDECIDED, YES, NO } verdict;
    double seconds;
} outcome;

static outcome ours(const nq_problem *problem, size_t kernel)
{
    uint16_t columns[NQ_MAX_N];
    nq_page page = {columns, 1, 0};
    nq_workspace *workspace = workspace_at(kernel);
    double start = seconds_now();
    nq_list *list;
    require(nq_list_start(problem, FROM_THE_START, &list) == NQ_OK);
    nq_status status = NQ_PAUSED;
    while (status == NQ_PAUSED && !page.count && seconds_now() - start < TIMEOUT_SECONDS)
        status = nq_list_step(list, workspace, 10000, &page);
    nq_list_free(list);
    outcome result = {page.count ? YES : status == NQ_DONE ? NO : UNDECIDED, seconds_now() - start};
    require(!page.count || board_fits(columns, problem));
    return result;
}

static void add_clause(CCaDiCaL *solver, const int *literals, int count)
{
    for (int i = 0; i < count; i++)
        ccadical_add(solver, literals[i]);
    ccadical_add(solver, 0);
}

/* Pairwise for short lines, and Sinz's sequential counter for long ones. */
static void at_most_one(CCaDiCaL *solver, const int *squares, int count, int *variables)
{
    for (int i = 0; i < count; i++) {
        for (int j = 0; count <= PAIRWISE_UP_TO && j < i; j++)
            add_clause(solver, (int[]){-squares[i], -squares[j]}, 2);
        if (count <= PAIRWISE_UP_TO)
            continue;
        int seen = ++*variables;
        add_clause(solver, (int[]){-squares[i], seen}, 2);
        if (i > 0) {
            add_clause(solver, (int[]){1 - seen, seen}, 2);
            add_clause(solver, (int[]){1 - seen, -squares[i]}, 2);
        }
    }
}

static int is_late(void *deadline)
{
    return seconds_now() > *(double *)deadline;
}

static outcome peers(const nq_problem *problem)
{
    int n = (int)problem->n, variables = 0;
    int lines[6 * MAX_PEER_N][MAX_PEER_N], lengths[6 * MAX_PEER_N] = {0};
    bool filled[2 * MAX_PEER_N] = {0};
    for (size_t i = 0; i < problem->queen_count; i++)
        filled[problem->queens[i].row] = filled[n + problem->queens[i].col] = true;
    bool blocked[MAX_PEER_N][MAX_PEER_N] = {0};
    for (size_t i = 0; i < problem->blocked_count; i++)
        blocked[problem->blocked[i].row][problem->blocked[i].col] = true;
    for (int row = 0; row < n; row++) {
        for (int col = 0; col < n; col++) {
            const int through[] = {row, n + col, 2 * n + row + col, 5 * n + row - col};
            if (blocked[row][col] || is_attacked(problem, row, col))
                continue;
            variables++;
            for (int i = 0; i < 4; i++)
                lines[through[i]][lengths[through[i]]++] = variables;
        }
    }
    double start = seconds_now(), deadline = start + PEER_TIMEOUT_SECONDS;
    CCaDiCaL *solver = ccadical_init();
    ccadical_set_option(solver, "quiet", 1);
    ccadical_set_terminate(solver, &deadline, is_late);
    for (int line = 0; line < 6 * n; line++) {
        if (line < 2 * n && !filled[line])
            add_clause(solver, lines[line], lengths[line]);
        at_most_one(solver, lines[line], lengths[line], &variables);
    }
    int answer = ccadical_solve(solver);
    outcome result = {answer == 10 ? YES : answer == 20 ? NO : UNDECIDED, seconds_now() - start};
    ccadical_release(solver);
    return result;
}

void bench_completion(void)
{
    enum { TRIES = 200, PEER_TRIES = 20, SHARES = 9 };
    static const unsigned sizes[] = {20, 32, 50, 100, 1000};
    uint64_t seed = 1;
    puts("\n| Completion, n | Within 100 ms, worst share kept | Slowest (ms) | Median (ms) | "
         "CaDiCaL (ms) | Speed |\n"
         "|---|--:|--:|--:|--:|--:|");
    static double all_ratios[LENGTH(sizes) * SHARES * PEER_TRIES];
    size_t all_compared = 0;
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        double times[SHARES * TRIES], peer_times[SHARES * PEER_TRIES], ratios[SHARES * PEER_TRIES];
        size_t tried = 0, compared = 0, worst = TRIES, slowest_share = 0;
        double slowest = 0;
        for (unsigned tenths = 1; tenths <= SHARES; tenths++) {
            size_t quick = 0;
            for (int try = 0; try < TRIES; try++) {
                sample s;
                sample_completable(&s, sizes[i], sizes[i] * tenths / 10, &seed);
                outcome mine = ours(&s.problem, 0);
                require(mine.verdict != NO);
                quick += mine.seconds <= 0.1;
                times[tried++] = mine.seconds;
                slowest_share = mine.seconds > slowest ? tenths : slowest_share;
                slowest = mine.seconds > slowest ? mine.seconds : slowest;
                if (try < PEER_TRIES && sizes[i] <= MAX_PEER_N) {
                    outcome theirs = peers(&s.problem);
                    require(theirs.verdict != NO);
                    peer_times[compared] = theirs.seconds;
                    all_ratios[all_compared++] = ratios[compared++] = theirs.seconds / mine.seconds;
                }
            }
            worst = quick < worst ? quick : worst;
        }
        printf("| %u | %.1f%% | %.2g, at %zu0%% kept | %.2g |", sizes[i],
               100.0 * (double)worst / TRIES, 1000 * slowest, slowest_share,
               1000 * quantile(times, tried, 0.5));
        if (compared)
            printf(" %.2g | %.1f× |\n", 1000 * quantile(peer_times, compared, 0.5),
                   quantile(ratios, compared, 0.5));
        else
            puts(" | |");
    }
    printf("| All to 100 | | | | | %.1f× |\n", quantile(all_ratios, all_compared, 0.5));
}

static unsigned queens_where_half_complete(unsigned n, uint64_t *seed)
{
    enum { TRIES = 200 };
    for (unsigned queens = n / 3, before = TRIES;; queens++) {
        unsigned completed = 0;
        for (int try = 0; try < TRIES; try++) {
            sample s;
            place_at_random(&s, n, queens, seed);
            completed += ours(&s.problem, 0).verdict == YES;
        }
        if (completed <= TRIES / 2)
            return queens - (before + completed < TRIES);
        before = completed;
    }
}

void bench_hard(void)
{
    enum { TRIES = 500 };
    uint64_t seed = 2;
    puts("\n| Hard positions, n | Queens | Completable | Decided in 2 s | CaDiCaL | Median (ms) | "
         "CaDiCaL (ms) |\n"
         "|---|--:|--:|--:|--:|--:|--:|");
    for (unsigned n = 30; n <= 50; n += 10) {
        unsigned queens = queens_where_half_complete(n, &seed), completable = 0, decided[2] = {0};
        double times[2][TRIES];
        for (int try = 0; try < TRIES; try++) {
            sample s;
            place_at_random(&s, n, queens, &seed);
            const outcome both[] = {ours(&s.problem, 0), peers(&s.problem)};
            require(!both[0].verdict || !both[1].verdict || both[0].verdict == both[1].verdict);
            completable += both[0].verdict == YES;
            for (int i = 0; i < 2; i++) {
                decided[i] += both[i].verdict && both[i].seconds <= TIMEOUT_SECONDS;
                times[i][try] = both[i].seconds;
            }
        }
        printf("| %u | %u | %.0f%% | %.1f%% | %.1f%% | %.2g | %.2g |\n", n, queens,
               100.0 * completable / TRIES, 100.0 * decided[0] / TRIES, 100.0 * decided[1] / TRIES,
               1000 * quantile(times[0], TRIES, 0.5), 1000 * quantile(times[1], TRIES, 0.5));
    }
}

typedef struct {
    unsigned n, positions, solvable;
    double slowest, totals[4], peer;
} tight_row;

static void print_row(tight_row *row)
{
    if (!row->positions)
        return;
    printf("| %u | %u | %u | %.3g | %.3g | %.3g | %.0f× |", row->n, row->positions, row->solvable,
           row->slowest, row->totals[0], row->peer, row->peer / row->totals[0]);
    for (size_t k = 1; nq_kernel_at(k); k++)
        printf(" `%s` %.0f×", nq_kernel_name(nq_kernel_at(k)), row->peer / row->totals[k]);
    puts(" |");
    *row = (tight_row){0};
}

/* A position that CaDiCaL gives up on adds only the time that it was allowed. */
static bool time_position(tight_row *row, const nq_problem *problem)
{
    if (row->n != problem->n)
        print_row(row);
    outcome theirs = peers(problem), mine = {0};
    for (size_t k = LENGTH(row->totals); k--;) {
        if (!nq_kernel_at(k))
            continue;
        mine = ours(problem, k);
        require(!mine.verdict || !theirs.verdict || mine.verdict == theirs.verdict);
        row->totals[k] += mine.seconds;
    }
    require(mine.verdict);
    row->n = problem->n;
    row->positions++;
    row->solvable += mine.verdict == YES;
    row->slowest = mine.seconds > row->slowest ? mine.seconds : row->slowest;
    row->peer += theirs.seconds;
    return mine.verdict == YES;
}

static const cJSON *free_columns;

static bool is_unlisted(int n, int row, int col)
{
    const cJSON *listed;
    cJSON_ArrayForEach (listed, cJSON_GetArrayItem(free_columns, row))
        if (listed->valueint == col && col < n)
            return false;
    return true;
}

/* POSITIONS may name a file with a JSON object on each line: `n`, each row's `free` columns, and
 * whether it is `solvable`. */
void bench_tight(void)
{
    puts("\n| Tight, n | Positions | With a board | Slowest (s) | All (s) | CaDiCaL (s) | Speed | "
         "Other kernels |\n"
         "|--:|--:|--:|--:|--:|--:|--:|---|");
    tight_row row = {0};
    const char *path = getenv("POSITIONS");
    char *text = path ? read_file(path) : NULL;
    require(text || !path);
    for (char *line = text ? strtok(text, "\n") : NULL; line; line = strtok(NULL, "\n")) {
        cJSON *position = cJSON_Parse(line);
        double n = cJSON_GetNumberValue(cJSON_GetObjectItem(position, "n"));
        require(n >= 1 && n <= MAX_PEER_N);
        free_columns = cJSON_GetObjectItem(position, "free");
        nq_problem problem = blocked_where((unsigned)n, is_unlisted);
        require(time_position(&row, &problem) ==
                cJSON_IsTrue(cJSON_GetObjectItem(position, "solvable")));
        cJSON_Delete(position);
    }
    uint64_t seed = 3;
    for (unsigned i = 0; !text && i < 30; i++) {
        nq_problem problem = sparse_position(40 + i / 10 * 8, 7.15, NULL, &seed);
        time_position(&row, &problem);
    }
    print_row(&row);
    free(text);
}
