/* These tests check the words in which a count reports on one part. */
#include "programs/classroom.h"

CLASS_TEST(messages_about_one_part_are_in_the_singular)
{
    expect_run(0, "", "nqueens-count 8 --method colours --part 0/2 --record r");
    expect_run(0, "r has this part already", "nqueens-count 8 --part 0/2 --record r");
    expect_run(0, "counting 1 of 1 part again", "nqueens-count --verify r");
    expect_run(0, "the part that was counted again agrees", "nqueens-count --verify r");

    expect_run(0, "", "sed 's/,\"made_by.*/}/; s/count\":/&8/' r >forged");
    expect_run(1, "the part that was counted again differs", "nqueens-count --verify forged");
    expect_run(1, "1 of the 2 parts that were counted again agrees",
               "nqueens-count 8 --method colours --part 1/2 | nqueens-count --verify forged -");
}
