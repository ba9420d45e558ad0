/* Writes squares and positions for the routes that answer with them. */
#include "call/squares.h"

#include <string.h>

enum { MAX_PRINTED_N = 40 };

void add_queen(json_builder *b, cJSON *parent, const char *name, nq_queen queen)
{
    cJSON *pair = json_add(b, parent, name, cJSON_CreateArray());
    json_add(b, pair, NULL, json_whole(queen.row));
    json_add(b, pair, NULL, json_whole(queen.col));
}

void add_queens(json_builder *b, cJSON *parent, const char *name, const nq_queen *queens,
                size_t count)
{
    cJSON *list = json_add(b, parent, name, cJSON_CreateArray());
    for (size_t i = 0; i < count; i++)
        add_queen(b, list, NULL, queens[i]);
}

void add_squares(json_builder *b, const char *name, const nq_square *squares, size_t count)
{
    cJSON *list = json_add(b, b->root, name, squares ? cJSON_CreateArray() : cJSON_CreateNull());
    for (size_t i = 0; squares && i < count; i++)
        add_queen(b, list, NULL, (nq_queen){squares[i].row, squares[i].col});
}

void print_squares(FILE *out, const char *before, const nq_square *squares, size_t count)
{
    for (size_t i = 0; i < count; i++)
        fprintf(out, "%s%u:%u", i ? "," : before, squares[i].row, squares[i].col);
}

void print_column_numbers(FILE *out, unsigned n, int width)
{
    fputs("  ", out);
    for (unsigned col = 0; col < n; col++)
        fprintf(out, " %*u", width, col);
    fputc('\n', out);
}

void print_position(FILE *out, const nq_problem *position)
{
    const unsigned n = position->n;
    if (!n || n > MAX_PRINTED_N)
        return;
    char marks[MAX_PRINTED_N][MAX_PRINTED_N];
    memset(marks, '.', sizeof marks);
    for (size_t i = 0; i < position->blocked_count; i++)
        marks[position->blocked[i].row][position->blocked[i].col] = 'x';
    for (size_t i = 0; i < position->queen_count; i++)
        marks[position->queens[i].row][position->queens[i].col] = 'Q';
    const int width = n > 10 ? 2 : 1;
    print_column_numbers(out, n, width);
    for (unsigned row = 0; row < n; row++) {
        fprintf(out, "%2u", row);
        for (unsigned col = 0; col < n; col++)
            fprintf(out, " %*c", width, marks[row][col]);
        fputc('\n', out);
    }
}
