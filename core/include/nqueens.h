/* libnqueens: lists, counts, draws, reads and checks N-Queens boards.
 *
 * The library has no global state, starts no thread, reads no clock and never prints, though a
 * GPU's driver may. Long work is a value that the caller advances in steps; `work` is measured in
 * queens placed, each about a nanosecond. An object serves one thread at a time, unless it is
 * passed as const. Every *_free accepts NULL. Rows and columns count from 0.
 *
 * Each *_memory function bounds the bytes that its job ever holds, beside what you give it.
 *
 * A function that makes, steps or settles a job refuses a caller's mistake in every build: with
 * NQ_BAD_ARGUMENT, or where it returns something else, with NULL, NQ_MISUSED or NQ_REFUSED. One
 * that only reads a job, or fills a buffer, needs a real one.
 *
 * Later releases may add values to nq_error, nq_status, nq_count_method, nq_notation, nq_expect and
 * nq_fault, so give a switch on those a default. The other enums are complete. They may also add
 * members at the end of a struct that starts with its `size`. */
#ifndef NQUEENS_H
#define NQUEENS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define NQ_VERSION "1.1.0"
const char *nq_version(void); /* Of the library that was linked. */

enum {
    NQ_MAX_N = 1000,
    NQ_MAX_ORDERED_N =
        27, /* The largest board that is listed in ascending order, or counted by halves. */
    NQ_MAX_COUNTED_N = 28, /* The largest empty board whose count fits 64 bits. */
    NQ_MAX_WIDE_N = 30,    /* The largest that is counted. */
    NQ_MAX_RANDOM_N = 1000000,
    NQ_MAX_SHARDS = 1000000,
    NQ_MAX_TAKERS = 1 << 16, /* Threads that share a list, draws or a heat map. */
    NQ_CURSOR_SIZE = 1701,   /* Holds the cursor of any list or count, and its NUL. */
};

typedef enum {
    NQ_OK,
    NQ_NO_MEMORY,
    NQ_BAD_ARGUMENT,
    NQ_BAD_CURSOR, /* Damaged, or made for another problem. */
    NQ_UNREADABLE,
    NQ_AMBIGUOUS,
} nq_error;

typedef enum {
    NQ_DONE,    /* Nothing follows. */
    NQ_PAUSED,  /* The work is spent. Step again. */
    NQ_FULL,    /* The page is full, and another board follows. */
    NQ_MISUSED, /* An argument is NULL or out of range. Nothing was done. */
} nq_status;

#define NQ_REFUSED UINT64_MAX /* In place of a number that bad arguments leave undefined. */

typedef struct {
    uint16_t row, col;
} nq_square;

/* The library copies what it needs. Neither the order of squares nor repeats matter. */
typedef struct {
    unsigned n;
    const nq_square *queens; /* Must hold a queen. */
    size_t queen_count;
    const nq_square *blocked; /* Must stay empty. */
    size_t blocked_count;
} nq_problem;

/* ---- Kernels: the hot loops, once for each instruction set. All give the same results. ---- */

typedef struct nq_kernel nq_kernel;

/* The kernels that this CPU can run, fastest first; NULL past the last. Index 0 always exists. */
const nq_kernel *nq_kernel_at(size_t index);
/* "auto" names the fastest. Returns NULL for a kernel that is unknown, or that this CPU lacks. */
const nq_kernel *nq_kernel_named(const char *name);
const char *nq_kernel_name(const nq_kernel *kernel);

/* A kernel and its scratch memory, at most 8 MB. Make one for each thread. It keeps nothing
 * between calls, so a search may move from one workspace to another. */
typedef struct nq_workspace nq_workspace;

nq_workspace *nq_workspace_new(const nq_kernel *kernel); /* NULL without memory, or a kernel. */
/* The same, with room to count by colours up to size n. That matters from n = 21, for speed, and is
 * needed from 24. It takes under 1 GB up to n = 28, and under 1.5 GB above. */
nq_workspace *nq_workspace_new_for(const nq_kernel *kernel, unsigned n);
size_t nq_workspace_memory(unsigned n);
void nq_workspace_free(nq_workspace *workspace);

/* How a step asks the thread that runs it. Any of the functions may be NULL. */
typedef struct {
    size_t size; /* sizeof(nq_hooks) */
    void *context;
    /* Several threads may step one job if each holds the same lock around its steps. A step calls
     * `unlock` before long work that touches nothing shared, and `lock` after it. One that finds
     * all the work taken calls neither, and returns NQ_PAUSED at once. */
    void (*unlock)(void *context), (*lock)(void *context);
    /* Asked many times a second during a task that cannot pause. If true, the task is dropped, to
     * be done by a later step. */
    bool (*is_stopped)(void *context);
} nq_hooks;

nq_error nq_workspace_set_hooks(nq_workspace *workspace,
                                const nq_hooks *hooks); /* NULL for none. */

/* What a list, draws or a heat map hold beside their own bound, if they are given `takers`. */
size_t nq_sharing_memory(const nq_problem *problem, size_t takers);

/* ---- GPUs, through OpenCL, which only nq_devices and nq_workspace_new_on load ---- */

enum { NQ_MESSAGE_SIZE = 256, NQ_MAX_DEVICES = 64 };

typedef struct {
    char name[128];
    uint64_t memory; /* In bytes. */
    bool is_gpu;     /* Else it is a CPU, or an emulator on one. */
} nq_device;

/* Returns how many there are, GPUs first. With none, `why` names the cause. */
size_t nq_devices(nq_device devices[NQ_MAX_DEVICES], char why[NQ_MESSAGE_SIZE]);

/* A workspace that counts an empty board by colours on the device with that index, and does all
 * else on the CPU. The device must first count a small board right. On NULL, `why` has the cause.
 */
nq_workspace *nq_workspace_new_on(size_t device, char why[NQ_MESSAGE_SIZE]);
const char *nq_workspace_device(const nq_workspace *workspace); /* Its name, or NULL. */
/* NULL until the device fails. Its tasks are then handed out again, and it refuses further ones. */
const char *nq_workspace_fault(const nq_workspace *workspace);
/* How many times the work a span should have, to keep the device busy; 1 without one. */
uint64_t nq_workspace_pace(const nq_workspace *workspace);

/* ---- Listing ---- */

typedef struct nq_list nq_list;

typedef struct {
    uint16_t *columns;      /* Yours: room for capacity * n. A board is its column in each row. */
    size_t capacity, count; /* In boards. */
} nq_page;

/* Up to NQ_MAX_ORDERED_N, boards ascend by their column in row 0, then row 1, and so on. Above,
 * the order is fixed but arbitrary. `unique` keeps only the first board of each class under
 * rotation and reflection, and needs an ordered size with no queens or blocked squares.
 * `cursor` is NULL to start from the beginning. */
nq_error nq_list_new(const nq_problem *problem, bool unique, const char *cursor, nq_list **list);

typedef struct {
    size_t size; /* sizeof(nq_list_options) */
    bool unique;
    const char *cursor;
    uint64_t offset; /* Boards to skip. */
    size_t takers;   /* From 1, long skips take short cuts, and so many threads may share them. */
} nq_list_options;

nq_error nq_list_start(const nq_problem *problem, const nq_list_options *options, nq_list **list);

/* The same boards, in whichever order reaches the first one soonest. nq_list_new takes its cursors.
 */
nq_error nq_list_any(const nq_problem *problem, nq_list **list);

/* Makes the next steps pass over so many more boards, by counting them where that is possible.
 * Returns how many are still to be passed over, which a cursor keeps too; a short cut lowers that.
 */
uint64_t nq_list_skip(nq_list *list, uint64_t boards);

/* Appends boards to the page. Never allocates, and always advances unless the page is full, or
 * other threads have all the work. How
 * the work is sliced does not change the boards. A step may read the boards that earlier steps left
 * on the page: leave them as they are, or set page->count to 0. */
nq_status nq_list_step(nq_list *list, nq_workspace *workspace, uint64_t work, nq_page *page);

/* URL-safe text from which any later release continues after the boards given so far. */
void nq_list_cursor(const nq_list *list, char cursor[NQ_CURSOR_SIZE]);
void nq_list_free(nq_list *list);
size_t nq_list_memory(const nq_problem *problem);

/* ---- Numbers of 128 bits, which counts need from n = 29 ---- */

typedef struct {
    uint64_t low, high;
} nq_wide;

enum { NQ_WIDE_SIZE = 40 }; /* Holds the digits of any, and a NUL. */

nq_wide nq_wide_add(nq_wide a, nq_wide b);
void nq_wide_write(nq_wide number, char digits[NQ_WIDE_SIZE]);
/* Takes decimal digits alone, of a number that fits. */
bool nq_wide_read(const char *digits, size_t length, nq_wide *number);

/* ---- Counting ----
 *
 * A count is a row of numbered tasks. Take a span of them, run it, and settle its tally. Taking
 * and settling are quick and need the caller's lock; any number of threads, or of processes that
 * made the same count, may run spans meanwhile. */

typedef struct nq_count nq_count;

typedef struct {
    uint32_t index, parts; /* The whole is {0, 1}. */
} nq_shard;

typedef struct {
    uint64_t first, end;
} nq_span;

typedef struct {
    nq_wide boards;
    uint64_t turns; /* For `unique`: how often a turn left one of those boards unchanged. */
} nq_wide_tally;

void nq_wide_tally_add(nq_wide_tally *sum, nq_wide_tally more);

/* A number here that does not fit is NQ_REFUSED; nq_count_wide_tally has it. */
typedef struct {
    bool complete;
    bool has_unique; /* Only when complete, for the whole of an empty board. */
    double progress; /* The share of the tasks that is settled: 1 only when complete. */
    uint64_t boards; /* A subtotal until complete. */
    uint64_t unique;
} nq_count_result;

typedef enum {
    NQ_COUNT_AUTO,    /* The faster one for the problem. Every machine picks the same. */
    NQ_COUNT_COLOURS, /* Pairs the queens on dark squares with those on light ones. */
    NQ_COUNT_HALVES,  /* Pairs the top half with the bottom; on a position, fills row after row. */
    /* Visits the boards of a position, up to NQ_MAX_N. It has no spans to take: step it. */
    NQ_COUNT_SEARCH,
} nq_count_method;

typedef struct {
    size_t size;            /* sizeof(nq_count_options), so that later releases can add members. */
    nq_count_method method; /* A cursor goes on by the method that made it, whatever this says. */
    nq_shard part;          /* The parts of one method sum to the whole. {0, 0} is the whole too. */
    size_t takers;          /* The most spans that will be unsettled at once; 0 is 1. */
    const char *cursor;     /* May be NULL. */
} nq_count_options;

nq_error nq_count_start(const nq_problem *problem, const nq_count_options *options,
                        nq_count **count);

/* Counts may pass spans between them, and their parts be added, only if both of these agree. */
nq_count_method nq_count_method_of(const nq_count *count);
uint64_t nq_count_problem_id(const nq_count *count);

/* Whether a device would run the spans of such a count. */
bool nq_devices_would_count(const nq_problem *problem, nq_count_method method);

/* Returns false when no task is left to hand out, or `takers` spans are unsettled. */
bool nq_count_take(nq_count *count, uint64_t work, nq_span *span);
/* Returns false for a span that the count does not have, a workspace too small, a stop or a fault.
 */
bool nq_count_run_wide(const nq_count *count, nq_workspace *workspace, nq_span span,
                       nq_wide_tally *tally);
/* Refuses any span but one that is taken and unsettled. With no tally, it is handed out again. */
nq_error nq_count_settle_wide(nq_count *count, nq_span span, const nq_wide_tally *tally);

/* Take, run and settle in one: for a single thread, or for up to `takers` with nq_hooks. */
nq_status nq_count_step(nq_count *count, nq_workspace *workspace, uint64_t work);

/* These cover the tasks before the first unsettled span. */
nq_count_result nq_count_read(const nq_count *count);
nq_wide_tally nq_count_wide_tally(const nq_count *count);
void nq_count_cursor(const nq_count *count, char cursor[NQ_CURSOR_SIZE]);
void nq_count_free(nq_count *count);
size_t nq_count_memory(const nq_problem *problem, size_t takers);

/* The classes of boards, from the sum of the tallies of all parts of an empty board. Returns false
 * if by Burnside's lemma no board of size n can have that sum. */
bool nq_wide_classes(unsigned n, nq_wide_tally whole, nq_wide *classes);

/* ---- One board at random, in linear time and 4 bytes a row beside the board ---- */

typedef struct nq_random nq_random;

/* Every board can come up, though not equally often. A seed gives the same board on every
 * machine. `columns` is yours, has room for n, and must outlive the search. */
nq_error nq_random_new(uint32_t n, uint64_t seed, uint32_t *columns, nq_random **random);

/* NQ_FULL: `columns` holds a board. NQ_DONE: this size has none. */
nq_status nq_random_step(nq_random *random, uint64_t work);
void nq_random_free(nq_random *random);
size_t nq_random_memory(uint32_t n);

/* ---- Boards of a position at random ---- */

typedef struct nq_draws nq_draws;

enum { NQ_MAX_DRAWS = 100000 };

typedef struct {
    size_t size;   /* sizeof(nq_draw_options), so that later releases can add members. */
    size_t count;  /* Of independent draws, from 1. */
    uint64_t seed; /* Gives the same boards on every machine. */
    bool uniform;  /* Every board is exactly as likely. That counts them, and skips to each draw. */
    size_t takers; /* The threads that may share that; 0 is 1. */
} nq_draw_options;

/* n goes up to NQ_MAX_RANDOM_N on an empty board that is not uniform, and else up to NQ_MAX_N.
 * `columns` is yours, has room for count * n, and must outlive the draws. */
nq_error nq_draws_new(const nq_problem *problem, const nq_draw_options *options, uint32_t *columns,
                      nq_draws **draws);

/* NQ_FULL: `columns` holds all the draws. NQ_DONE: the problem has no board. */
nq_status nq_draws_step(nq_draws *draws, nq_workspace *workspace, uint64_t work);
void nq_draws_free(nq_draws *draws);
size_t nq_draws_memory(const nq_problem *problem, const nq_draw_options *options);

/* ---- For each square, how many boards have a queen there ---- */

typedef struct nq_heatmap nq_heatmap;

enum { NQ_MAX_HEATMAP_N = 100 };
#define NQ_UNDECIDED (UINT64_MAX - 1)

typedef struct {
    size_t size;        /* sizeof(nq_heatmap_options) */
    uint64_t cap;       /* Each number stops here, so 1 asks which squares can still be used. */
    const char *cursor; /* May be NULL. */
    size_t
        takers; /* The threads that may share a map up to NQ_MAX_ORDERED_N, with a cap from 100. */
} nq_heatmap_options;

nq_error nq_heatmap_start(const nq_problem *problem, const nq_heatmap_options *options,
                          nq_heatmap **heatmap);
nq_error nq_heatmap_new(const nq_problem *problem, uint64_t cap, nq_heatmap **heatmap);
nq_status nq_heatmap_step(nq_heatmap *heatmap, nq_workspace *workspace, uint64_t work);
double nq_heatmap_progress(const nq_heatmap *heatmap); /* A guess at the share that is done. */
/* The cursor holds every square so far, and needs the room that nq_heatmap_cursor_size gives. */
void nq_heatmap_cursor(const nq_heatmap *heatmap, char *cursor);
size_t nq_heatmap_cursor_size(unsigned n);
/* Before NQ_DONE, a square may be NQ_UNDECIDED. Any other number is final. */
uint64_t nq_heatmap_at(const nq_heatmap *heatmap, nq_square square);
void nq_heatmap_free(nq_heatmap *heatmap);
size_t nq_heatmap_memory(const nq_problem *problem);

/* ---- The queens to lift from a dead end ---- */

typedef struct nq_removal nq_removal;

/* The problem's queens may attack each other, and stand on blocked squares. */
nq_error nq_removal_new(const nq_problem *problem, nq_removal **removal);
nq_status nq_removal_step(nq_removal *removal, nq_workspace *workspace, uint64_t work);
/* Queens without which the rest can be completed, and of which none could stay; by row. They last
 * as long as the removal. NULL before NQ_DONE, and if the blocked squares alone leave no board. */
const nq_square *nq_removal_queens(const nq_removal *removal, size_t *count);
void nq_removal_free(nq_removal *removal);
size_t nq_removal_memory(const nq_problem *problem);

/* ---- Puzzles: positions with exactly one board ---- */

typedef struct nq_puzzle nq_puzzle;

enum { NQ_MIN_PUZZLE_N = 4 };

typedef enum {
    NQ_EASY,   /* Needs only "this row or column has one free square". */
    NQ_MEDIUM, /* Also needs "a queen here would leave some row or column none". */
    NQ_HARD,   /* Needs more than both. */
} nq_difficulty;

/* Up to NQ_MAX_ORDERED_N. Within a release, a seed gives the same puzzle on every machine. */
nq_error nq_puzzle_new(unsigned n, uint64_t seed, nq_difficulty difficulty, nq_puzzle **puzzle);
nq_status nq_puzzle_step(nq_puzzle *puzzle, nq_workspace *workspace, uint64_t work);
/* Both are NULL before NQ_DONE, and last as long as the puzzle. */
const nq_problem *nq_puzzle_problem(const nq_puzzle *puzzle);
const uint16_t *nq_puzzle_solution(const nq_puzzle *puzzle);
/* Lower than was asked, where a small board has no harder puzzle. */
nq_difficulty nq_puzzle_difficulty(const nq_puzzle *puzzle);
void nq_puzzle_free(nq_puzzle *puzzle);
size_t nq_puzzle_memory(unsigned n);

/* ---- Queens that attack each other ---- */

typedef struct {
    uint32_t row, col;
} nq_queen;

typedef enum { NQ_ROW, NQ_COLUMN, NQ_DIAGONAL } nq_line;

typedef struct {
    nq_queen a, b;
    nq_line line;
} nq_clash;

/* Sorts the queens by row and then column, and drops repeats. Then counts the pairs that share a
 * line, and stores the first `capacity`, ordered by a and then by b. It cannot pause, but takes
 * only linear time: some 50 ms for n = NQ_MAX_RANDOM_N, the most. */
nq_error nq_find_clashes(unsigned n, nq_queen *queens, size_t *count, nq_clash *clashes,
                         size_t capacity, uint64_t *pairs);
size_t nq_clashes_memory(unsigned n, size_t count);

/* ---- Reading boards as people and programs write them ---- */

/* Reads squares written as 0:2,3:1 or [[0,2],[3,1]]. Counts all, and stores the first `capacity`.
 */
nq_error nq_read_squares(const char *text, size_t length, nq_queen *squares, size_t capacity,
                         size_t *count);

typedef enum {
    NQ_NOTATION_AUTO,
    NQ_NOTATION_BOARDS,    /* [".Q..", "...Q", ...] */
    NQ_NOTATION_GRID,      /* A row a line. */
    NQ_NOTATION_MATRIX,    /* Nested lists of cells. */
    NQ_NOTATION_COLUMNS,   /* [1, 3, 0, 2] */
    NQ_NOTATION_COLUMNS1,  /* [2, 4, 1, 3] */
    NQ_NOTATION_SQUARES,   /* 0:1, 1:3, ... */
    NQ_NOTATION_SQUARES1,  /* 1:2, 2:4, ... */
    NQ_NOTATION_ALGEBRAIC, /* b4 d3 a2 c1 */
    NQ_NOTATION_FEN,       /* 1Q2/3Q/Q3/2Q1 */
} nq_notation;

enum {
    NQ_MAX_QUEENS = 10000, /* On one board, unless it has more rows than that. */
    NQ_MAX_SKIPPED = 5,
};

/* An input and its text are yours, and must outlive the job that reads them. */
typedef struct {
    const char *text; /* UTF-8. Needs no NUL. */
    size_t length;
    nq_notation notation;          /* Reading replaces AUTO with the notation it chose. */
    unsigned n;                    /* Reading replaces 0 with the size of the first board. */
    char message[NQ_MESSAGE_SIZE]; /* Set with NQ_UNREADABLE and NQ_AMBIGUOUS. May quote text. */
} nq_input;

typedef struct {
    size_t number;    /* From 1. */
    const char *text; /* In the input. */
    size_t length;
} nq_line_of_text;

/* The lines with a digit or a queen that gave no part of a board, and the first of them. */
typedef struct {
    size_t count;
    nq_line_of_text lines[NQ_MAX_SKIPPED];
} nq_skipped;

typedef struct nq_reading nq_reading;

/* Starts to read exactly one board, full or partial, of a size up to NQ_MAX_RANDOM_N. */
nq_error nq_read_board(nq_input *input, nq_reading **reading);

/* With NQ_DONE, *error says whether there is a result. A byte is some tens of `work`. */
nq_status nq_reading_step(nq_reading *reading, uint64_t work, nq_error *error);

/* What nq_read_board found; it lasts as long as the reading. The queens are as they were written,
 * and yours to reorder. */
nq_queen *nq_reading_queens(nq_reading *reading, size_t *count);
const nq_skipped *nq_reading_skipped(const nq_reading *reading);
size_t nq_reading_refused_line(const nq_reading *reading); /* After an error; 0 for none. */
void nq_reading_free(nq_reading *reading);
size_t nq_reading_memory(const nq_input *input);

/* ---- Grading a solver's output ---- */

typedef enum {
    NQ_EXPECT_ALL,   /* Every board, once. */
    NQ_EXPECT_ONE,   /* At least one board, if there is any, and no invalid one. */
    NQ_EXPECT_COUNT, /* The number of boards. */
} nq_expect;

/* Where an output came from. Where the answer is a count, or that there is no board, the text of a
 * crash could pass for an answer. So the words of pasted text must be known as harmless, while
 * those of a program that is known to have ended normally are not read. */
typedef enum { NQ_SOURCE_PASTED, NQ_SOURCE_CLEAN_EXIT } nq_source;

enum { NQ_MAX_EXAMPLES = 20 };

typedef struct {
    size_t size; /* sizeof(nq_grade_options), so that later releases can add members. */
    nq_expect expect;
    bool unique; /* Classes in place of boards. Any member stands for its class. */
    nq_source source;
} nq_grade_options;

typedef struct {
    unsigned n;
    nq_expect expect;
    bool unique;
} nq_question;

/* Later releases may add members at the end of these two, which only the library makes. */
typedef struct {
    bool correct;
    const char *summary;      /* One sentence, for a student. May quote text. */
    uint64_t expected, given; /* Boards; or the right count, and the one that was printed. */
    size_t valid, invalid, duplicates, missing;
    bool in_order; /* The valid boards ascend. */
    const nq_skipped *skipped;
    /* The lines that belong to no board, and are not repeated with the boards. Where there are more
     * than it holds, the last one takes the last place. */
    const nq_skipped *remarks;
    size_t stated_line;     /* Where a count, or that there is no board, is stated; else 0. */
    nq_question suggestion; /* Another that the output gets right. Its n is 0 if there is none. */
} nq_verdict;

typedef struct {
    size_t index, line;           /* Among the boards given, from 0; in the text. Not if missing. */
    size_t same_as, same_as_line; /* If a duplicate. */
    const char *reason;           /* If invalid. */
    const nq_queen *queens;       /* At most 2n; none above n = 100. */
    size_t queen_count;
} nq_example;

typedef enum { NQ_INVALID, NQ_DUPLICATE, NQ_MISSING } nq_fault;

typedef struct nq_grading nq_grading;

unsigned nq_grading_max_n(nq_expect expect);

/* Needs input->n. Takes time in line with the text, beside that of counting the boards. */
nq_error nq_grading_new(nq_input *input, const nq_grade_options *options, nq_grading **grading);

/* With NQ_DONE, *error says whether there is a verdict. */
nq_status nq_grading_step(nq_grading *grading, nq_workspace *workspace, uint64_t work,
                          nq_error *error);

/* Both last as long as the grading. NULL while there is no verdict, and past the last example. */
const nq_verdict *nq_grading_verdict(const nq_grading *grading);
const nq_example *nq_grading_example(const nq_grading *grading, nq_fault fault, size_t index);
size_t nq_grading_refused_line(const nq_grading *grading); /* After an error; 0 for none. */
void nq_grading_free(nq_grading *grading);
size_t nq_grading_memory(const nq_input *input, const nq_grade_options *options);

/* ---- The textbook search, step by step ---- */

typedef enum {
    NQ_METHOD_SCAN, /* Walks the board along a square's column and diagonals. */
    NQ_METHOD_SETS, /* Looks a square up among the taken columns and diagonals. */
    NQ_METHOD_BITS, /* Visits free squares only. */
} nq_method;

typedef enum { NQ_PLACE, NQ_REJECT, NQ_REMOVE, NQ_SOLUTION } nq_op;

typedef struct {
    nq_op op;
    nq_square square;        /* Not for NQ_SOLUTION. */
    nq_square by;            /* For NQ_REJECT: the attacker. */
    const uint16_t *columns; /* The queens on the board, valid during the call. */
} nq_trace_step;

typedef void nq_observer(void *context, const nq_trace_step *step);

typedef struct {
    uint64_t solutions;
    uint64_t checks; /* Cells or set entries read. */
} nq_trace_totals;

/* Runs the whole search, for n from 1 to NQ_MAX_ORDERED_N. It cannot be paused, and shares no code
 * with the fast searches, so that it can check them. `observer` may be NULL. For another n or an
 * unknown method, both totals are NQ_REFUSED. */
nq_trace_totals nq_textbook(unsigned n, nq_method method, nq_observer *observer, void *context);

/* ---- From release 1.0.0. These keep working, but the functions above do more. ---- */

/* A wide tally in 64 bits. Its boards are NQ_REFUSED where they do not fit, or the run failed. */
typedef struct {
    uint64_t boards, turns;
} nq_tally;

nq_tally nq_count_run(const nq_count *count, nq_workspace *workspace, nq_span span);
nq_error nq_count_settle(nq_count *count, nq_span span, nq_tally tally);
nq_tally nq_count_tally(const nq_count *count);
uint64_t nq_tally_classes(nq_tally whole);

/* As nq_count_start, always by halves. */
nq_error nq_count_new(const nq_problem *problem, nq_shard shard, size_t takers, const char *cursor,
                      nq_count **count);

typedef struct {
    nq_square a, b;
    nq_line line;
} nq_conflict;

/* Returns how many pairs of queens share a line, and stores the first `capacity`, ordered by the
 * index of a and then of b. Returns NQ_REFUSED unless the queens are distinct squares below
 * NQ_MAX_N, or when out of memory. */
uint64_t nq_conflicts(const nq_square *queens, size_t count, nq_conflict *conflicts,
                      size_t capacity);

typedef struct {
    nq_square queens[NQ_MAX_QUEENS]; /* Distinct, by row and then column. */
    size_t count;
} nq_position;

/* As nq_read_board, up to NQ_MAX_N. The position is yours, and must outlive the reading. */
nq_error nq_read_position(nq_input *input, nq_position *position, nq_reading **reading);

enum { NQ_MAX_GRADE_N = 12 };

typedef struct {
    size_t expected, given, valid, invalid, duplicates, missing;
    bool in_order; /* The valid boards ascend. */
    struct {
        size_t index;
        char reason[NQ_MESSAGE_SIZE];
        nq_square queens[2 * NQ_MAX_GRADE_N]; /* The first of those on the board. */
        size_t queen_count;
    } invalid_examples[NQ_MAX_EXAMPLES];
    struct {
        size_t index, same_as;
    } duplicate_examples[NQ_MAX_EXAMPLES];
    uint16_t missing_examples[NQ_MAX_EXAMPLES][NQ_MAX_GRADE_N];
} nq_grade;

/* A grading that expects all boards, as a reading, with a workspace of its own. */
nq_error nq_read_and_grade(nq_input *input, bool unique, nq_workspace *workspace, nq_grade *grade,
                           nq_reading **reading);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
