/* Sorts the lines that the boards left of a text into captions and notes.
 *
 * A caption is part of the template from which a program prints each board: "Solution 7:", a
 * dividing line between two boards, or the numbers along the edge of a drawing. Every other line is
 * a note, and is handed to the caller. A first pass over the text counts the shapes of lines, and a
 * second one drops the lines whose shape repeats with the boards. */
#ifndef NQ_LEFTOVERS_H
#define NQ_LEFTOVERS_H

#include "read/line.h"

enum { SHAPE_SLOTS = 32 };

/* Where the lines of one shape stand. A line's shape is its words and signs, whatever its numbers
 * are. A gap is the text between two boards, or before or after all boards. */
typedef struct {
    uint32_t shape;
    size_t lines, lines_in_first_gap;
    size_t latest_gap;
    size_t gaps;         /* This many gaps after the first board have such a line. */
    size_t seen_outside; /* The second pass has met this many before or after all boards. */
    int64_t total;       /* This is the 92 of "Solution 2 of 92" on the first such line. */
    bool keeps_total;    /* Every such line has the same number in that place. */
} shape_record;

typedef struct {
    /* nqi_begin_leftovers in reader.h sets these members, and zeroes the rest. */
    scanner start, in; /* Both skip the boards. The second pass begins again from `start`. */
    unsigned n;
    size_t boards;
    bool skips_lists; /* The user named a notation, so lists in another one are no concern. */
    bool is_second_pass;

    size_t last_gap; /* This is the number of the gap after the last board. */
    text_line line;
    shape_record shapes[SHAPE_SLOTS]; /* Only the commonest shapes are kept. */

    bool has_worded_captions;     /* Some caption has a word, and not only signs and numbers. */
    bool first_board_has_caption; /* Its caption is like those of the other boards. */

    /* These are numbers of lines, or 0. A *stray* line looks like a board, but could not be read as
     * one. An example is a "[]" among the boards. */
    size_t stray_board_line; /* This is the first stray line. */
    size_t empty_list_line;  /* This is the last line so far with a []. */
    size_t empty_board_line; /* Without other boards, this is the first line with a [[]. */
} leftovers;

/* Takes one token, and adds its bytes to `*bytes`. Returns NQ_FULL when `rest->line` holds the next
 * note or a caption that states a total, NQ_DONE at the end of the text, or else NQ_PAUSED. */
nq_status nqi_leftovers_step(leftovers *rest, uint64_t *bytes);

#endif
