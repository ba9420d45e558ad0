/* Weighs an output's boards and notes against a question, by rules 2 to 4 of docs/notations.md.
 * Where the evidence does not decide, there is no verdict, and the ruling names the line. */
#ifndef NQ_JUDGE_H
#define NQ_JUDGE_H

#include "grade/boards.h"
#include "grade/notes.h"

enum { MAX_COUNTED_N = 20 };

typedef struct {
    board_tally *boards;
    notes notes;
    bool exited_cleanly;
    const char *no_board_cause;

    /* The judge does not count. When it needs totals that it lacks, it sets `lacking` to their
     * size. Its ruling is then void: the caller counts that size, and asks again. */
    nq_count_result totals[MAX_COUNTED_N + 1];
    unsigned lacking;
} evidence;

typedef enum {
    RIGHT,
    FAULTY_BOARDS, /* Some are invalid, repeated or missing. */
    WRONG_NUMBER,  /* It stands in place of the boards, or as the count. */
    WRONG_TOTAL,   /* It stands beside right boards. */
    NO_NUMBER,     /* There are boards in place of their count. */
    UNREADABLE,    /* This and the next are no verdict. */
    AMBIGUOUS,
} outcome;

typedef struct {
    outcome outcome;
    size_t line;
    int64_t stated;    /* The claim that the ruling went by. */
    const char *cause; /* Why there is no verdict. It completes "line 3 ...". */
} ruling;

ruling nqi_judge(evidence *e, nq_question q);

/* The true count, or how many boards a right answer has at least. */
uint64_t nqi_right_count(evidence *e, nq_question q);

/* The nearest other question that the output gets right, or one with an n of 0. */
nq_question nqi_suggest(evidence *e, nq_question asked);

/* Puts a verdict into one sentence; see summary.c. */
void nqi_summarize(const nq_verdict *v, nq_question asked, ruling r, const evidence *e, char *text);

#endif
