#include "support/oracle.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const uint64_t published_total[] = {0,
                                    1,
                                    0,
                                    0,
                                    2,
                                    10,
                                    4,
                                    40,
                                    92,
                                    352,
                                    724,
                                    2680,
                                    14200,
                                    73712,
                                    365596,
                                    2279184,
                                    14772512,
                                    95815104,
                                    666090624,
                                    4968057848,
                                    39029188884,
                                    314666222712,
                                    2691008701644,
                                    24233937684440,
                                    227514171973736,
                                    2207893435808352,
                                    22317699616364044,
                                    234907967154122528};
const uint64_t published_unique[] = {
    0,       1,        0,        0,         1,          2,           1,           6,
    12,      46,       92,       341,       1787,       9233,        45752,       285053,
    1846955, 11977939, 83263591, 621012754, 4878666808, 39333324973, 336376244042};

void boards_add(boards *list, const uint16_t *columns)
{
    size_t bytes = list->n * sizeof *columns;
    if ((list->count & (list->count - 1)) == 0) {
        uint16_t *grown = realloc(list->columns, (2 * list->count + 1) * bytes);
        if (!grown)
            abort();
        list->columns = grown;
    }
    memcpy(&list->columns[list->count++ * list->n], columns, bytes);
}

const uint16_t *board_at(const boards *list, size_t index)
{
    return &list->columns[index * list->n];
}

bool boards_equal(const boards *a, const boards *b)
{
    return a->count == b->count &&
           (!a->count || memcmp(a->columns, b->columns, a->count * a->n * sizeof *a->columns) == 0);
}

static int compare_boards(const void *first, const void *second, void *list)
{
    const uint16_t *a = first, *b = second;
    for (unsigned row = 0; row < ((const boards *)list)->n; row++)
        if (a[row] != b[row])
            return a[row] - b[row];
    return 0;
}

void boards_sort(boards *list)
{
    if (list->count)
        qsort_r(list->columns, list->count, list->n * sizeof *list->columns, compare_boards, list);
}

bool boards_distinct(boards *list)
{
    boards_sort(list);
    for (size_t i = 1; i < list->count; i++)
        if (compare_boards(board_at(list, i - 1), board_at(list, i), list) == 0)
            return false;
    return true;
}

static bool obeys(const uint16_t *columns, const nq_problem *problem)
{
    for (size_t i = 0; i < problem->queen_count; i++)
        if (columns[problem->queens[i].row] != problem->queens[i].col)
            return false;
    for (size_t i = 0; i < problem->blocked_count; i++)
        if (columns[problem->blocked[i].row] == problem->blocked[i].col)
            return false;
    return true;
}

typedef struct {
    const nq_problem *problem;
    boards found;
} filter;

static void keep_if_fitting(void *context, const nq_trace_step *step)
{
    filter *f = context;
    if (step->op == NQ_SOLUTION && obeys(step->columns, f->problem))
        boards_add(&f->found, step->columns);
}

boards oracle_boards(const nq_problem *problem)
{
    filter f = {problem, {.n = problem->n}};
    nq_textbook(problem->n, NQ_METHOD_SETS, keep_if_fitting, &f);
    return f.found;
}

bool is_solution(const uint32_t *columns, size_t n)
{
    bool *taken = calloc(5 * n + 1, sizeof *taken), valid = taken;
    for (size_t row = 0; valid && row < n; row++) {
        const size_t col = columns[row], lines[] = {col, n + row + col, 4 * n + row - col};
        valid = col < n;
        for (int i = 0; valid && i < 3; i++) {
            valid = !taken[lines[i]];
            taken[lines[i]] = true;
        }
    }
    free(taken);
    return valid;
}

bool board_fits(const uint16_t *columns, const nq_problem *problem)
{
    uint32_t copy[NQ_MAX_N] = {0};
    for (unsigned row = 0; row < problem->n; row++)
        copy[row] = columns[row];
    return is_solution(copy, problem->n) && obeys(columns, problem);
}

uint32_t draw(uint64_t *seed, uint32_t bound)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*seed >> 32) * bound >> 32);
}

static nq_square any_square(unsigned n, uint64_t *seed)
{
    uint32_t index = draw(seed, n * n);
    return (nq_square){(uint16_t)(index / n), (uint16_t)(index % n)};
}

void sample_masks(sample *s, unsigned n, uint64_t *seed)
{
    s->problem = (nq_problem){n, s->queens, draw(seed, 3), s->blocked, 0};
    s->problem.blocked_count = draw(seed, n * n / 4 + 1);
    for (size_t i = 0; i < s->problem.queen_count; i++)
        s->queens[i] = any_square(n, seed);
    for (size_t i = 0; i < s->problem.blocked_count; i++)
        s->blocked[i] = any_square(n, seed);
}

uint32_t *random_board(uint32_t n, uint64_t seed)
{
    uint32_t *columns = malloc(n * sizeof *columns);
    nq_random *random;
    if (!columns || nq_random_new(n, seed, columns, &random))
        abort();
    nq_status status = NQ_PAUSED;
    while (status == NQ_PAUSED)
        status = nq_random_step(random, 10000);
    nq_random_free(random);
    if (status == NQ_FULL)
        return columns;
    free(columns);
    return NULL;
}

void sample_completable(sample *s, unsigned n, unsigned kept, uint64_t *seed)
{
    uint32_t *columns = random_board(n, draw(seed, UINT32_MAX));
    s->problem = (nq_problem){n, s->queens, .queen_count = 0};
    for (unsigned row = 0; columns && row < n; row++)
        if (draw(seed, n - row) < kept - s->problem.queen_count)
            s->queens[s->problem.queen_count++] =
                (nq_square){(uint16_t)row, (uint16_t)columns[row]};
    free(columns);
}

char *text_of(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0)
        abort();
    va_end(arguments);
    return text;
}

char *read_file(const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    char *text = NULL;
    size_t size = 0;
    if (getdelim(&text, &size, '\0', file) < 0 && text)
        *text = '\0';
    (void)fclose(file);
    return text;
}
