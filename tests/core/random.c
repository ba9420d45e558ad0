/* Tests the local search that draws one board of an empty problem. */
#include <stdlib.h>

#include "support/oracle.h"
#include "support/test.h"

TEST(a_random_board_is_a_solution_wherever_there_is_one)
{
    for (uint32_t n = 1; n <= 1000000; n += n < 200 ? 1 : 15 * n) {
        uint32_t *columns = random_board(n, n);
        ck_assert(n == 2 || n == 3 ? !columns : columns && is_solution(columns, n));
        free(columns);
    }
}

TEST(every_board_comes_up)
{
    for (unsigned n = 4; n <= 8; n++) {
        boards drawn = {.n = n};
        for (uint64_t seed = 0; seed < 3000; seed++) {
            uint32_t *columns = random_board(n, seed);
            uint16_t board[8];
            for (unsigned row = 0; row < n; row++)
                board[row] = (uint16_t)columns[row];
            boards_add(&drawn, board);
            free(columns);
        }
        boards_sort(&drawn);
        size_t distinct = 1;
        for (size_t i = 1; i < drawn.count; i++)
            distinct += !boards_equal(&(boards){n, 1, &drawn.columns[(i - 1) * n]},
                                      &(boards){n, 1, &drawn.columns[i * n]});
        ck_assert_uint_eq(distinct, published_total[n]);
        free(drawn.columns);
    }
}

TEST(a_seed_gives_one_board_on_every_machine)
{
    uint32_t *columns = random_board(1000, 7);
    uint64_t sum = 0;
    for (size_t row = 0; row < 1000; row++)
        sum += row * columns[row];
    ck_assert_uint_eq(sum, 250088705);
    free(columns);
}
