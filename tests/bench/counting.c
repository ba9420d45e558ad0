#include <inttypes.h>
#include <sched.h>

#include "bench/bench.h"
#include "runtime/host.h"

static uint64_t count_plainly(uint32_t all, uint32_t taken, uint32_t left, uint32_t right)
{
    uint64_t total = taken == all;
    for (uint32_t open = all & ~(taken | left | right); open; open &= open - 1) {
        uint32_t queen = open & -open;
        total += count_plainly(all, taken | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    return total;
}

static void run_plain(const contender *self)
{
    require(count_plainly((1U << self->n) - 1, 0, 0, 0) == published_total[self->n]);
}

static void run_textbook(const contender *self)
{
    require(nq_textbook(self->n, *(const nq_method *)self->with, NULL, NULL).solutions ==
            published_total[self->n]);
}

static void run_core(const contender *self)
{
    nq_count_result result =
        finish_count(start_count(&(nq_problem){.n = self->n}, NQ_COUNT_AUTO, WHOLE, NULL),
                     (nq_workspace *)self->with);
    require(result.boards == published_total[self->n] &&
            result.unique == published_unique[self->n]);
}

static size_t add_kernels(contender *list, size_t count, unsigned n)
{
    for (size_t k = 0; workspace_at(k); k++)
        list[count++] = (contender){nq_kernel_name(nq_kernel_at(k)), run_core, n, workspace_at(k)};
    return count;
}

void bench_count(void)
{
    static const nq_method scan = NQ_METHOD_SCAN, sets = NQ_METHOD_SETS;
    contender list[8] = {{"Plain bitmask search", run_plain, 13, NULL},
                         {"Textbook: scan", run_textbook, 13, &scan},
                         {"Textbook: sets", run_textbook, 13, &sets}};
    race("Count on one thread", list, add_kernels(list, 3, 13), 5);
    list[0].n = 16;
    race("Count on one thread", list, add_kernels(list, 1, 16), 5);
}

void bench_totals(void)
{
    contender list[4];
    for (unsigned n = 17; n <= 18; n++)
        race("Total and unique, checked", list, add_kernels(list, 0, n), 1);
}

/* Runs a shell command with n for each {n}. Its output must hold the total. */
static void run_command(const contender *self)
{
    static char output[1 << 20];
    char command[2048], *out = command, total[24];
    for (const char *at = self->with; *at; at++) {
        require(out < command + sizeof command - 8);
        if (strncmp(at, "{n}", 3) == 0) {
            out += sprintf(out, "%u", self->n);
            at += 2;
        } else {
            *out++ = *at;
        }
    }
    *out = '\0';
    sprintf(total, "%" PRIu64, published_total[self->n]);
    require(process_run(output, sizeof output, "%s", command) == 0 && strstr(output, total));
}

static void run_service(const contender *self)
{
    client c = client_open(((const server *)self->with)->port);
    do { /* The first request has an empty cursor. */
        char *target = text_of("/count?n=%u&cursor=%s", self->n, member(&c, "cursor"));
        require(ask_uncached(&c, target) == 200);
        free(target);
    } while (*member(&c, "cursor"));
    require(strtoull(member(&c, "count"), NULL, 10) == published_total[self->n]);
    client_close(&c);
}

void bench_scaling(void)
{
    server one = server_start("--workers 1"), two = server_start("--workers 2");
    const contender on_two[] = {
        {"/count, one worker", run_service, 19, &one},
        {"/count, two workers", run_service, 19, &two},
        {"nqueens-count, two threads", run_command, 19, "nqueens-count {n} --threads 2"},
        {"Two processes, half each", run_command, 19,
         "{ nqueens-count {n} --threads 1 --part 0/2 & nqueens-count {n} --threads 1 --part 1/2; } "
         "| nqueens-count --merge /dev/stdin"},
    };
    race("Count", on_two, LENGTH(on_two), 15);
    require(server_stop(&one) == 0 && server_stop(&two) == 0);
}

void bench_overhead(void)
{
    cpu_set_t one_core; /* Cores that others share differ in speed by more than is measured here. */
    CPU_ZERO(&one_core);
    CPU_SET(sched_getcpu(), &one_core);
    require(sched_setaffinity(0, sizeof one_core, &one_core) == 0);
    server s = server_start("--workers 1");
    for (unsigned n = 17; n <= 19; n += 2) { /* The larger is long enough to need a cursor. */
        const contender list[] = {{"The core, called directly", run_core, n, workspace_at(0)},
                                  {"/count", run_service, n, &s}};
        race("Count on one core", list, LENGTH(list), n == 17 ? 31 : 3);
    }
    require(server_stop(&s) == 0);
}

void bench_peers(char **commands)
{
    contender list[16] = {{"nqueens-count", run_command, 0, "nqueens-count {n}"}};
    size_t count = 1;
    for (; *commands && count < LENGTH(list); commands++)
        list[count++] = (contender){*commands, run_command, 0, *commands};
    char *title = text_of("Count on %u cores", host_cpus(""));
    for (unsigned n = 18; n <= 20; n += 2) {
        for (size_t i = 0; i < count; i++)
            list[i].n = n;
        race(title, list, count, n == 18 ? 5 : 1);
    }
    free(title);
}
