#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/bench.h"
#include "call/writer.h"

enum { MOST_CELLS = 1 << 23, CHUNK_BYTES = 64 << 10, WORK = 100000 };

static uint16_t cells[MOST_CELLS], expected_cells[MOST_CELLS];

static nq_page page_for(unsigned n)
{
    return (nq_page){cells, n == 14 ? MOST_CELLS / n : 1000, 0};
}

static void list_plainly(nq_page *page, uint16_t *board, unsigned n, unsigned row, uint32_t taken,
                         uint32_t left, uint32_t right)
{
    if (row == n)
        memcpy(&page->columns[page->count++ * n], board, n * sizeof *board);
    uint32_t open = ((1U << n) - 1) & ~(taken | left | right);
    for (; open && page->count < page->capacity; open &= open - 1) {
        uint32_t queen = open & -open;
        board[row] = (uint16_t)__builtin_ctz(queen);
        list_plainly(page, board, n, row + 1, taken | queen, (left | queen) << 1,
                     (right | queen) >> 1);
    }
}

static size_t list_into(nq_page page, const nq_problem *problem, nq_workspace *workspace)
{
    nq_list *list;
    require(nq_list_start(problem, FROM_THE_START, &list) == NQ_OK);
    while (nq_list_step(list, workspace, WORK, &page) == NQ_PAUSED && page.count < page.capacity)
        continue;
    nq_list_free(list);
    return page.count;
}

static char chunk[CHUNK_BYTES];

/* In chunks, as the service does. */
static void write_json(unsigned n, size_t count)
{
    board_writer writer = {FORMAT_BOARDS, n, count, .columns = cells};
    size_t total = 0;
    for (size_t length; (length = writer_fill(&writer, chunk, sizeof chunk));)
        total += length;
    require(total == writer_length(&writer) && count == (n == 14 ? published_total[n] : 1000));
}

static void run_plain(const contender *self)
{
    nq_page page = page_for(self->n);
    list_plainly(&page, (uint16_t[32]){0}, self->n, 0, 0, 0, 0);
    write_json(self->n, page.count);
}

static void run_core(const contender *self)
{
    write_json(self->n, list_into(page_for(self->n), &(nq_problem){.n = self->n},
                                  (nq_workspace *)self->with));
}

static void run_writer(const contender *self)
{
    write_json(self->n, published_total[self->n]);
}

static void run_copy(const contender *self)
{
    for (size_t at = 0; at < published_total[self->n] * 240; at += sizeof chunk) {
        memcpy(chunk, (const char *)cells + at % sizeof cells, sizeof chunk);
        __asm__ volatile("" : : "r"(chunk) : "memory");
    }
}

void bench_list(void)
{
    for (unsigned n = 14; n <= 26; n += 12) {
        contender list[8] = {{"Plain bitmask search", run_plain, n, NULL}};
        size_t count = 1, bytes = page_for(n).capacity * n * sizeof *cells;
        run_plain(list);
        memcpy(expected_cells, cells, bytes);
        for (size_t k = 0; workspace_at(k); k++, count++) {
            list[count] =
                (contender){nq_kernel_name(nq_kernel_at(k)), run_core, n, workspace_at(k)};
            memset(cells, 0, bytes);
            run_core(&list[count]);
            require(memcmp(cells, expected_cells, bytes) == 0);
        }
        race(n == 14 ? "All boards as JSON" : "The first 1,000 boards as JSON", list, count, 21);
        if (n == 14)
            race("Writing 88 MB",
                 (contender[]){{"memcpy", run_copy, n, NULL}, {"The writer", run_writer, n, NULL}},
                 2, 21);
    }
}

/* The slowest and the median of one size after another, through the service. */
static void sweep_sizes(const server *s, unsigned first, unsigned last, const char *query)
{
    client c = client_open(s->port);
    double times[NQ_MAX_N], worst = 0;
    unsigned worst_n = 0;
    for (unsigned n = first; n <= last; n++) {
        double start = seconds_now();
        require(get(&c, "/solve?n=%u&%s", n, query) == 200);
        times[n - first] = seconds_now() - start;
        if (times[n - first] > worst) {
            worst = times[n - first];
            worst_n = n;
        }
        boards found = {.n = n};
        add_columns(&c, &found);
        require(found.count == 1000 && boards_distinct(&found));
        for (size_t i = 0; i < found.count; i++)
            require(board_fits(board_at(&found, i), &(nq_problem){.n = n}));
        free(found.columns);
    }
    printf("| %u to %u | %.1f | %.1f | %u |\n", first, last,
           1000 * quantile(times, last - first + 1, 0.5), 1000 * worst, worst_n);
    client_close(&c);
}

void bench_wide(void)
{
    static const unsigned bounds[] = {12, 27, 100, 300, 600, 1000};
    server s = server_start("--workers 1");
    puts("\n| 1,000 boards from /solve, every n | Median (ms) | Slowest (ms) | At n "
         "|\n|---|--:|--:|--:|");
    for (size_t i = 1; i < LENGTH(bounds); i++)
        sweep_sizes(&s, bounds[i - 1] + 1, bounds[i], "limit=1000&format=columns");
    require(server_stop(&s) == 0);
}

void bench_random(void)
{
    puts("\n| /random, n | Median of 11 (ms) | Against the row above | Server's peak (MB) "
         "|\n|---|--:|--:|--:|");
    double before = 0;
    for (unsigned n = 10000; n <= 1000000; n *= 10) {
        server s = server_start("--workers 1");
        client c = client_open(s.port);
        uint32_t *columns = malloc(n * sizeof *columns);
        double times[11];
        for (size_t seed = 0; seed < LENGTH(times); seed++) {
            double start = seconds_now();
            require(get(&c, "/random?n=%u&seed=%zu&format=columns", n, seed) == 200);
            times[seed] = seconds_now() - start;
            char *at = c.body + 1;
            for (unsigned row = 0; row < n; row++)
                columns[row] = (uint32_t)strtoul(at + 1, &at, 10);
            require(is_solution(columns, n));
        }
        double median = quantile(times, LENGTH(times), 0.5);
        printf("| %u | %.1f | %.1f× | %.0f |\n", n, 1000 * median, before ? median / before : 1,
               process_megabytes(&s.process, "VmHWM"));
        before = median;
        free(columns);
        client_close(&c);
        require(server_stop(&s) == 0);
    }
}

/* A page at a time, since they would not all fit. */
static void stream_plainly(const contender *self)
{
    uint64_t total = 0;
    for (uint32_t first = 0; first < self->n * self->n; first++) {
        uint16_t board[32] = {first / self->n, first % self->n};
        uint32_t a = 1U << board[0], b = 1U << board[1];
        nq_page page = {cells, MOST_CELLS / self->n, 0};
        if (!(b & (a | a << 1 | a >> 1)))
            list_plainly(&page, board, self->n, 2, a | b, (a << 1 | b) << 1, (a >> 1 | b) >> 1);
        board_writer writer = {FORMAT_BOARDS, self->n, page.count, .columns = cells};
        while (writer_fill(&writer, chunk, sizeof chunk))
            continue;
        total += page.count;
    }
    require(total == published_total[self->n]);
}

static double command_megabytes;

static void run_solve(const contender *self)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    char *n = text_of("%u", self->n);
    pid_t pid;
    int status;
    struct rusage usage;
    require(!posix_spawn(&pid, BUILD_DIR "/nqueens", &actions, NULL,
                         (char *[]){"nqueens", "solve", n, NULL}, environ));
    require(wait4(pid, &status, 0, &usage) == pid && status == 0);
    command_megabytes = (double)usage.ru_maxrss * 1024 / 1e6;
    posix_spawn_file_actions_destroy(&actions);
    free(n);
}

void bench_shell(void)
{
    const contender small = {"`nqueens solve`", run_solve, 8, NULL},
                    large[] = {{"Plain bitmask search", stream_plainly, 16, NULL},
                               {small.name, run_solve, 16, NULL}};
    race("From start to end", &small, 1, 63);
    run_solve(&large[1]); /* First, since a child's peak starts at its parent's. */
    printf("\nFor n = 16 it took at most %.1f MB.\n", command_megabytes);
    race("All boards as JSON", large, LENGTH(large), 3);
}
