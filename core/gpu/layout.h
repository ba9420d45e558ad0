/* These are the structs that the host and half_boards.cl both read. This file is valid as C and as
 * OpenCL C, and the driver compiles it in front of the kernel. */
#ifndef NQ_GPU_LAYOUT_H
#define NQ_GPU_LAYOUT_H

#ifdef __OPENCL_VERSION__
typedef ushort uint16_t;
typedef uint uint32_t;
typedef ulong uint64_t;
#else
#include <stdint.h>
#endif

/* This is one quarter of an empty board (see kernel/sift.h), with the rows to fill. Each row has a
 * hexadecimal digit s in `rows`, the first row lowest. A queen in column k of that row is on her
 * colour's diagonals k + s in one direction, and k + (mirror - s) in the other. */
typedef struct {
    uint64_t rows;
    uint32_t row_count, mirror;
    uint32_t columns; /* This is the set of all the quarter's columns. */
    uint32_t flip;    /* An XOR with this turns the queens' columns into dark columns, and back. */
} gpu_quarter;

/* This is a row_pair (see count/colours/plan.h), as the device needs it. */
typedef struct {
    gpu_quarter quarters[2][2]; /* The first index is the colour, the second the columns' parity. */
    uint32_t sets, sets_below;  /* These are the `count` and `below` of the sets of odd columns. */
} gpu_pair;

/* A job is one pair of sets of rows, with one set of even dark columns. */
typedef struct {
    uint32_t pair;
    uint16_t set;
    /* A board counts `weight_below` times if its odd set is among the first `sets_below`. */
    uint16_t weight, weight_below;
    uint16_t set_index; /* This is the place of `set` in the pair's range of even sets. */
} gpu_job;

/* A job's result is its number of boards, multiplied by their weights, with the lowest word first.
 * The even columns have at most 15! orders, and so have the odd ones, and 16 * 15! * 15! < 2^96. */
enum { RESULT_WORDS = 3 };
typedef struct {
    uint32_t words[RESULT_WORDS];
} gpu_result;

/* This is how far a work-group has come. It is saved between launches, with the histogram. */
typedef struct {
    uint32_t job, has_job;
    uint32_t colour;       /* This is 0 for the colour with fewer queens, and then 1. */
    uint32_t is_fresh;     /* The colour has had no round, so the histogram is not ready for it. */
    uint32_t first, width; /* This round tries `width` permutations, from number `first` on. */
    uint32_t tried;        /* The threads have tried this many of those permutations. */
    uint32_t listed;       /* This round has found this many placements, whether or not they fit. */
    uint32_t taken;        /* The threads have taken this many stripes of those placements. */
    uint32_t has_round;    /* The group runs another round in this launch. */
    gpu_result result;     /* The job has found this many boards so far. */
} gpu_progress;

/* The host launches the kernel until every job is taken, and no group ends within a job. Before
 * each launch, it sets all members but the first to 0. */
typedef struct {
    uint32_t next_job;
    uint32_t busy_groups;  /* This many groups have ended within a job. */
    uint32_t ended_groups; /* This many groups have decided to run no more rounds. */
    uint32_t cut_rounds;   /* In this many rounds, a loop ended with work left. */
} gpu_queue;

typedef struct {
    uint32_t jobs;
    /* A group's histogram has `max_sets` entries, and its list holds `list_room` placements. */
    uint32_t max_sets, list_room;
    uint32_t steps;   /* A group begins no more rounds once its first thread has taken this many. */
    uint32_t resumes; /* An earlier launch began these jobs, so the groups load their state. */
} gpu_launch;

enum {
    PROGRESS_WORDS = sizeof(gpu_progress) / 4,
    LISTED_WORDS = 2,  /* A listed placement is its diagonals in each direction. */
    FRAME_WORDS = 3,   /* A frame of a stack has those two words, and one for its columns. */
    MAX_GPU_ROWS = 12, /* A quarter may have this many rows, since 12! permutations fit 32 bits. */
};

#endif
