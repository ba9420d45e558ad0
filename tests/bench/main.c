#include <time.h>

#include "bench/bench.h"

enum { MAX_CONTENDERS = 16, MAX_ROUNDS = 64 };

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double quantile(double *values, size_t count, double share)
{
    require(count > 0);
    qsort(values, count, sizeof *values, compare);
    return values[share < 1 ? (size_t)(share * (double)count) : count - 1];
}

void fail_at(const char *file, int line, const char *what)
{
    fprintf(stderr, "%s:%d: not true: %s\n", file, line, what);
    exit(1);
}

void race(const char *title, const contender *contenders, size_t count, size_t rounds)
{
    double times[MAX_CONTENDERS][MAX_ROUNDS], ratios[MAX_CONTENDERS][MAX_ROUNDS];
    require(count <= MAX_CONTENDERS && rounds <= MAX_ROUNDS);
    for (size_t round = 0; round < rounds; round++) {
        for (size_t i = 0; i < count; i++) {
            double start = seconds_now();
            contenders[i].run(&contenders[i]);
            times[i][round] = seconds_now() - start;
            ratios[i][round] = times[0][round] / times[i][round];
        }
    }
    printf("\n| %s, n = %u | Median of %zu (s) | Range (s) | Speed |\n|---|--:|--:|--:|\n", title,
           contenders[0].n, rounds);
    for (size_t i = 0; i < count; i++)
        printf("| %s | %.3g | %.3g–%.3g | %.3g× |\n", contenders[i].name,
               quantile(times[i], rounds, 0.5), quantile(times[i], rounds, 0),
               quantile(times[i], rounds, 1), quantile(ratios[i], rounds, 0.5));
}

double process_megabytes(const process *p, const char *field)
{
    char *path = text_of("/proc/%d/status", p->pid), *status = read_file(path);
    require(status && strstr(status, field));
    double kibibytes = strtod(strstr(status, field) + strlen(field) + 1, NULL);
    free(path);
    free(status);
    return kibibytes * 1024 / 1e6;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } sections[] = {
        {"count", bench_count},     {"totals", bench_totals},
        {"colours", bench_colours}, {"large", bench_large},
        {"scaling", bench_scaling}, {"overhead", bench_overhead},
        {"list", bench_list},       {"wide", bench_wide},
        {"random", bench_random},   {"completion", bench_completion},
        {"hard", bench_hard},       {"service", bench_service},
        {"grade", bench_grade},     {"crowd", bench_crowd},
        {"memory", bench_memory},   {"soak", bench_soak},
        {"sharing", bench_sharing}, {"bodies", bench_bodies},
        {"tight", bench_tight},     {"questions", bench_questions},
        {"shell", bench_shell},     {"release", bench_release},
        {"gpu", bench_gpu},         {"gzip", bench_gzip},
    };
    setvbuf(stdout, NULL, _IOLBF, 0);
    require(argc >= 2);
    if (strcmp(argv[1], "peers") == 0) {
        bench_peers(argv + 2);
        return 0;
    }
    for (size_t i = 0; i < LENGTH(sections); i++) {
        if (strcmp(argv[1], sections[i].name) == 0) {
            sections[i].run();
            return 0;
        }
    }
    fprintf(stderr, "no section is named %s\n", argv[1]);
    return 2;
}
