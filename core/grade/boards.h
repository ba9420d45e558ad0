/* Tallies the boards of an output as the reader finds them, and keeps examples of each fault.
 *
 * A *class* is a board together with its rotations and reflections. */
#ifndef NQ_BOARDS_H
#define NQ_BOARDS_H

#include "read/written.h"

/* A list of all boards is graded up to MAX_LISTED_N. Examples have queens up to MAX_SHOWN_N. */
enum { MAX_LISTED_N = 13, MAX_SHOWN_N = 100, FAULT_KINDS = NQ_MISSING + 1 };

/* An entry of the hash table of valid boards. */
typedef struct {
    uint64_t key;         /* This packs a board, or a symmetry class. It is 0 in a free slot. */
    uint32_t index, line; /* These tell where the key was first seen. */
    uint32_t times;       /* The key has been seen this often. */
} seen_board;

typedef struct {
    nq_question asked;

    /* `given` counts all boards. Here a board is invalid unless it is a solution at the size that
     * was asked for. `missing` counts only as far as the search for examples went. */
    size_t given, invalid, duplicates, missing;
    bool in_order;     /* The valid boards ascend, if their repeats are left out. */
    bool is_in_rounds; /* Any repeats come as the whole list again: A B C A C B, but not A B A C. */
    size_t headers;    /* This many invalid boards may be the header of a table. */
    size_t first_line;
    /* Here an empty board is a grid of the right size without any queen. */
    bool first_is_invalid, first_is_empty, last_is_valid, last_is_empty;
    bool has_square_board; /* Some board has n rows of n squares, or is a solution of any size. */

    /* The boards were read at this size, which need not be n. At this size, `solutions` boards are
     * valid. They are `distinct` different boards, which belong to `classes` classes. */
    unsigned size;
    size_t solutions, distinct, classes;

    nq_example examples[FAULT_KINDS][NQ_MAX_EXAMPLES];
    char reasons[NQ_MAX_EXAMPLES][NQ_MESSAGE_SIZE / 2];
    uint64_t last_key; /* This is the key of the last board that was no repeat. */
    size_t slots;      /* This is a power of 2, or 0 where boards need not be told apart. */
    seen_board seen[]; /* The queens of the examples follow this table in memory. */
} board_tally;

/* Returns how many bytes a tally of this input needs. */
size_t nqi_tally_bytes(const nq_input *input, nq_expect expect);

/* Makes a tally in the caller's memory, which is zeroed and has room for nqi_tally_bytes. */
board_tally *nqi_tally_at(void *room, const nq_input *input, nq_question asked);

/* The reader calls these two, with the tally as their context, to add a board or to start again. */
void nqi_tally_board(void *context, const written_board *board);
void nqi_reset_tally(void *context);

/* Keeps this true solution as an example if the output lacks it. With `unique` it must be the first
 * of its class, and any member of the class will do in the output. */
void nqi_tally_if_missing(board_tally *tally, const uint16_t *columns);

#endif
