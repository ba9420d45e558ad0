/* Prints the first board of n = 8, and how many boards there are. */
#include <nqueens.h>
#include <stdio.h>

static bool print_board(void *context, const uint16_t *columns, unsigned n)
{
    FILE *out = context;
    for (unsigned row = 0; row < n; row++)
        (void)fprintf(out, "%d", columns[row]);
    return true;
}

/* Counting is far faster than listing. Like every long job but nq_solve, it runs in steps. */
static bool print_total(const nq_problem *problem)
{
    nq_workspace *workspace = nq_workspace_new(nq_kernel_named("auto"));
    const nq_count_options options = {.size = sizeof options};
    nq_count *count = NULL;
    const bool has_started = workspace && nq_count_start(problem, &options, &count) == NQ_OK;
    if (has_started) {
        while (nq_count_step(count, workspace, 100000) == NQ_PAUSED)
            continue;
        char total[NQ_WIDE_SIZE];
        nq_wide_write(nq_count_wide_tally(count).boards, total);
        printf(" of %s\n", total);
    }
    nq_count_free(count);
    nq_workspace_free(workspace);
    return has_started;
}

int main(void)
{
    const nq_problem problem = {.n = 8};
    const nq_solve_callbacks callbacks = {.context = stdout, .on_board = print_board};
    if (nq_solve(&problem, 1, &callbacks, NULL) != NQ_OK)
        return 1;
    return print_total(&problem) ? 0 : 1;
}
