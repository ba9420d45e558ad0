/* Calls the function of the file that SUBMISSION names, and writes its result to descriptor 3.
 * PARAMETERS is how many parameters the function has: 1 for totalNQueens, 2 or 3 for solveNQueens.
 * The size is the last argument. */
#ifndef NOTHING_SUPPLIED /* LeetCode includes these headers for its users. */
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#endif
#include <stdio.h>

/* The submission may define a macro with any name. So as much as possible comes before it, the rest
 * uses names that start with nq_, and "signed" stands for int, which some define as long long. */
static FILE *nq_open_answer(void)
{
    return fdopen(3, "w");
}

static signed nq_write_count(long long count)
{
    return fprintf(nq_open_answer(), "%lld", count) < 0;
}

/* Writes the boards as JSON. `rows` has each board's number of rows, or is NULL if all have n. One
 * character more than n is read from a row, so that a row which is too long is seen to be wrong. */
static signed nq_write_boards(char ***boards, int count, const int *rows, int n)
{
    FILE *out = nq_open_answer();
    fputc('[', out);
    for (int i = 0; i < count; i++) {
        fputs(i ? ",[" : "[", out);
        for (int row = 0; row < (rows ? rows[i] : n); row++)
            fprintf(out, "%s\"%.*s\"", row ? "," : "", n + 1, boards[i][row]);
        fputc(']', out);
    }
    return fputc(']', out) < 0;
}

#define main nq_unused_main
#include SUBMISSION
#undef main

signed main(signed nq_argc, char **nq_argv)
{
    signed nq_n = 0, nq_count = 0, *nq_rows = 0;
    for (const char *nq_digit = nq_argv[nq_argc - 1]; *nq_digit; nq_digit++)
        nq_n = nq_n * 10 + (*nq_digit - '0');
#if PARAMETERS == 1
    return nq_write_count(totalNQueens(nq_n));
#elif PARAMETERS == 2
    char ***nq_boards = solveNQueens(nq_n, &nq_count);
    return nq_write_boards(nq_boards, nq_count, nq_rows, nq_n);
#else
    char ***nq_boards = solveNQueens(nq_n, &nq_count, &nq_rows);
    return nq_write_boards(nq_boards, nq_count, nq_rows, nq_n);
#endif
}
