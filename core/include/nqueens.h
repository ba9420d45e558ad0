/* libnqueens lists, counts, draws, reads and checks N-Queens boards.
 *
 * Start with nq_solve, just below, which lists boards in one call. The sections after it run from
 * the most common needs to the rarest.
 *
 * A "board" is a solution: n queens on n by n squares, no two of which attack each other. It is
 * given as an array with the queen's column in each row. Rows and columns count from 0.
 *
 * The library has no global state, starts no thread, reads no clock and never prints, though a
 * GPU's driver may print.
 *
 * Later releases may add values to nq_error, nq_status, nq_count_method, nq_notation, nq_expect and
 * nq_fault, so give a switch on any of them a default. The other enums are complete. Later releases
 * may also add members at the end of any struct whose first member is its `size`. */
#ifndef NQUEENS_H
#define NQUEENS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* ---- Solving ---- */

typedef enum {
    NQ_OK,
    NQ_NO_MEMORY,
    NQ_BAD_ARGUMENT,
    NQ_BAD_CURSOR, /* The cursor is damaged, or was made for another problem. */
    NQ_UNREADABLE, /* A text holds no board that can be read, or earns no verdict. */
    NQ_AMBIGUOUS,  /* A text can be read in more than one way. */
} nq_error;

typedef struct {
    uint16_t row, col;
} nq_square;

/* What to solve. {.n = 8} is the empty board of size 8. A problem that has queens or blocked
 * squares is called a "position". Squares may come in any order, and may be repeated. The library
 * copies what it needs, so a problem need not outlive the call that takes it. */
typedef struct {
    unsigned n;              /* The size of the board, from 1 to NQ_MAX_N. */
    const nq_square *queens; /* These squares must hold a queen. */
    size_t queen_count;
    const nq_square *blocked; /* These squares must stay empty. */
    size_t blocked_count;
} nq_problem;

typedef struct {
    void *context; /* Is passed to both functions. */
    /* Receives one board, which is valid only during the call. Return false to stop. */
    bool (*on_board)(void *context, const uint16_t *columns, unsigned n);
    /* Is asked many times a second, also while no board turns up. Return true to stop. This is how
     * to set a timeout. It may be NULL. */
    bool (*should_stop)(void *context);
} nq_solve_callbacks;

/* Passes the problem's boards to on_board, in the order of nq_list_start, and at most `cap` of
 * them. Use UINT64_MAX for no cap.
 *
 * Sets *is_complete to true only if on_board has accepted every board that there is. To learn that
 * at the cap, the search goes on to look for one more board. If you do not need to know, pass NULL,
 * and the search ends at the cap. */
nq_error nq_solve(const nq_problem *problem, uint64_t cap, const nq_solve_callbacks *callbacks,
                  bool *is_complete);

/* ---- The version, and the limits ---- */

#define NQ_VERSION "2.0.0"
/* Returns the version of the library that was linked, which may be later than this header's. */
const char *nq_version(void);

enum {
    /* The largest size that is listed or completed. */
    NQ_MAX_N = 1000,
    /* The largest size that is listed in ascending order, or counted with NQ_COUNT_HALVES. */
    NQ_MAX_ORDERED_N = 27,
    /* The largest empty board whose count fits in 64 bits. */
    NQ_MAX_COUNTED_N = 28,
    /* The largest empty board that is counted at all. Its count needs an nq_wide, of 128 bits. */
    NQ_MAX_WIDE_N = 30,
    /* The largest size of which a random board is drawn, or a board is read and checked. */
    NQ_MAX_RANDOM_N = 1000000,
    /* The most parts into which a count can be split. */
    NQ_MAX_SHARDS = 1000000,
    /* The most threads that may share a list, a set of draws or a heat map. */
    NQ_MAX_TAKERS = 1 << 16,
    /* The room for the cursor of any list or count, with its NUL. */
    NQ_CURSOR_SIZE = 1701,
    /* The room for a message that says why something failed, with its NUL. */
    NQ_MESSAGE_SIZE = 256,
};

/* ---- Jobs: long work, done in steps ----
 *
 * Most of what follows is a "job". You make it, call its step function for as long as you like,
 * and free it. So you decide when to look at the clock, and on which thread the job runs.
 *
 * - A step does about as much as its `work` argument says. The unit is one queen placed, which
 *   takes about a nanosecond.
 * - A "cursor" is a short, URL-safe text that records how far a job has come. A new job for the
 *   same problem goes on from it, in this release or in any later one.
 * - One thread at a time may use a job, unless a function takes the job as const. "Threads", near
 *   the end of this file, says how several threads can share one.
 * - Each *_memory function returns the most bytes that such a job ever allocates.
 * - Each *_free function accepts NULL.
 * - A function that makes, steps or settles a job checks its arguments, in every build. It refuses
 *   a mistake with NQ_BAD_ARGUMENT, NQ_MISUSED, NQ_REFUSED or NULL, whichever fits its return type.
 *   A function that only reads a job, or fills a buffer, does not check: give it valid pointers. */

typedef enum {
    NQ_DONE,    /* The job is finished. */
    NQ_PAUSED,  /* The step has used up its work. Step again. */
    NQ_FULL,    /* Your buffer is full. For a list, this also means that another board follows. */
    NQ_MISUSED, /* An argument is NULL or out of range. Nothing was done. */
} nq_status;

/* Stands in for a number that cannot be given, as when an argument was bad. */
#define NQ_REFUSED UINT64_MAX

/* A kernel is the set of hot loops for one instruction set. All kernels give the same results. */
typedef struct nq_kernel nq_kernel;

/* "auto" names the fastest kernel. Returns NULL if the name is unknown, or this CPU lacks it. */
const nq_kernel *nq_kernel_named(const char *name);
/* Enumerates the kernels that this CPU can run, fastest first. Index 0 always exists, and an index
 * past the last kernel returns NULL. */
const nq_kernel *nq_kernel_at(size_t index);
const char *nq_kernel_name(const nq_kernel *kernel);

/* A workspace is a kernel with its scratch memory. Steps need one, so make one for each thread. It
 * keeps nothing between steps, so a job may move from one workspace to another. */
typedef struct nq_workspace nq_workspace;

/* Makes a workspace of at most 8 MB. Returns NULL if memory is short, or `kernel` is NULL. */
nq_workspace *nq_workspace_new(const nq_kernel *kernel);
/* Makes a workspace with room to count empty boards of up to size n with NQ_COUNT_COLOURS. The room
 * makes counts faster from n = 21, and is required from n = 24. It is under 1 GB up to n = 28, and
 * under 1.5 GB above. */
nq_workspace *nq_workspace_new_for(const nq_kernel *kernel, unsigned n);
size_t nq_workspace_memory(unsigned n);
void nq_workspace_free(nq_workspace *workspace);

/* ---- Listing boards, a page at a time ---- */

typedef struct nq_list nq_list;

typedef struct {
    uint16_t *columns; /* Your buffer, with room for capacity * n columns. */
    size_t capacity;   /* How many boards fit. */
    size_t count;      /* How many boards it holds. */
} nq_page;

typedef struct {
    size_t size; /* Set this to sizeof(nq_list_options). */
    /* Boards that are rotations or reflections of each other form a "class". This keeps only the
     * first board of each class. It needs an empty board of at most NQ_MAX_ORDERED_N. */
    bool unique;
    const char *cursor; /* Where to go on from, or NULL to start at the first board. */
    uint64_t offset;    /* How many boards to skip. */
    /* How many threads may step this list at once. If it is not 0, a large offset is reached by
     * counting boards rather than listing them. */
    size_t takers;
} nq_list_options;

/* Up to NQ_MAX_ORDERED_N, boards ascend by their column in row 0, then by that in row 1, and so on.
 * For larger sizes the order is arbitrary, but it is the same every time. */
nq_error nq_list_start(const nq_problem *problem, const nq_list_options *options, nq_list **list);

/* Lists the same boards, in whichever order reaches the first board soonest. To go on from such a
 * list's cursor, pass it to nq_list_start. */
nq_error nq_list_any(const nq_problem *problem, nq_list **list);

/* Appends boards to the page. It never allocates. It always makes progress, unless the page is full
 * or other threads have taken all the work. The boards do not depend on the sizes of the steps.
 * A step may read the boards that earlier steps put on the page, so either leave those boards as
 * they are, or set page->count to 0. */
nq_status nq_list_step(nq_list *list, nq_workspace *workspace, uint64_t work, nq_page *page);

/* Makes the next steps skip this many more boards. Returns how many boards are now waiting to be
 * skipped, which the cursor records too. That number can fall by a lot in one step, when the list
 * finds a shorter way to the board that is wanted. */
uint64_t nq_list_skip(nq_list *list, uint64_t boards);

/* Writes a cursor that continues after the boards given so far. */
void nq_list_cursor(const nq_list *list, char cursor[NQ_CURSOR_SIZE]);
void nq_list_free(nq_list *list);
size_t nq_list_memory(const nq_problem *problem);

/* ---- Counting boards ---- */

typedef struct nq_count nq_count;

typedef enum {
    /* Picks the fastest method for the problem. Every machine picks the same one. */
    NQ_COUNT_AUTO,
    /* Places the queens on dark squares and those on light squares apart, and pairs them up. */
    NQ_COUNT_COLOURS,
    /* Fills the top half and the bottom half of the board apart, and pairs them up. For a position,
     * it fills one row after another. */
    NQ_COUNT_HALVES,
    /* Visits each board of a position, for sizes up to NQ_MAX_N. */
    NQ_COUNT_SEARCH,
} nq_count_method;

/* Names one of the parts into which a count is split, so that machines can count them apart. The
 * index counts from 0, so {0, 1} is the whole count. */
typedef struct {
    uint32_t index, parts;
} nq_shard;

typedef struct {
    size_t size; /* Set this to sizeof(nq_count_options). */
    /* Is ignored if there is a cursor, which goes on by the method that made it. */
    nq_count_method method;
    /* Parts add up to the whole only if they use the same method. {0, 0} means the whole. */
    nq_shard part;
    size_t takers;      /* How many threads or processes may count at once. 0 means 1. */
    const char *cursor; /* Where to go on from, or NULL to start afresh. */
} nq_count_options;

/* A number that does not fit in 64 bits is NQ_REFUSED here. nq_count_wide_tally has it in full. */
typedef struct {
    bool complete;
    bool has_unique; /* Is true only for a complete count of the whole of an empty board. */
    double progress; /* An estimate of the share of the time spent. It is 1 only when complete. */
    uint64_t boards; /* Is only a subtotal until the count is complete. */
    uint64_t unique; /* The number of classes under rotation and reflection. */
} nq_count_result;

nq_error nq_count_start(const nq_problem *problem, const nq_count_options *options,
                        nq_count **count);
nq_status nq_count_step(nq_count *count, nq_workspace *workspace, uint64_t work);
nq_count_result nq_count_read(const nq_count *count);
void nq_count_cursor(const nq_count *count, char cursor[NQ_CURSOR_SIZE]);
void nq_count_free(nq_count *count);
size_t nq_count_memory(const nq_problem *problem, size_t takers);

/* ---- Counts of 128 bits, which sizes from 29 need ---- */

typedef struct {
    uint64_t low, high;
} nq_wide;

/* The room for the digits of any nq_wide, with a NUL. */
enum { NQ_WIDE_SIZE = 40 };

nq_wide nq_wide_add(nq_wide a, nq_wide b);
void nq_wide_write(nq_wide number, char digits[NQ_WIDE_SIZE]);
/* Returns false unless the text is decimal digits alone, and the number fits. */
bool nq_wide_read(const char *digits, size_t length, nq_wide *number);

/* What some tasks of a count have found. The tallies of all the parts add up to the whole. */
typedef struct {
    nq_wide boards;
    /* How often a turn by 90, 180 or 270 degrees left one of the boards unchanged. The number of
     * classes follows from this. */
    uint64_t turns;
} nq_wide_tally;

nq_wide_tally nq_count_wide_tally(const nq_count *count);
void nq_wide_tally_add(nq_wide_tally *sum, nq_wide_tally more);

/* Works out the number of classes from the tally of a whole empty board, by Burnside's lemma.
 * Returns false if the lemma shows that the tally cannot be right for size n. */
bool nq_wide_classes(unsigned n, nq_wide_tally whole, nq_wide *classes);

/* ---- Drawing one board at random ---- */

typedef struct nq_random nq_random;

/* Takes linear time, and 4 bytes a row beside your buffer. Every board can come up, though not
 * equally often. A seed gives the same board on every machine. `columns` is your buffer: it needs
 * room for n columns, and must outlive the job. */
nq_error nq_random_new(uint32_t n, uint64_t seed, uint32_t *columns, nq_random **random);

/* Returns NQ_FULL when `columns` holds a board, and NQ_DONE if this size has no board. */
nq_status nq_random_step(nq_random *random, uint64_t work);
void nq_random_free(nq_random *random);
size_t nq_random_memory(uint32_t n);

/* ---- Drawing several boards at random, also of a position ---- */

typedef struct nq_draws nq_draws;

enum { NQ_MAX_DRAWS = 100000 };

typedef struct {
    size_t size;   /* Set this to sizeof(nq_draw_options). */
    size_t count;  /* How many boards to draw, at least 1. The draws are independent. */
    uint64_t seed; /* A seed gives the same boards on every machine. */
    /* Makes every board exactly as likely. This is slower, because it counts the boards first, and
     * then skips through their list to each one that is drawn. */
    bool uniform;
    size_t takers; /* How many threads may step uniform draws at once. 0 means 1. */
} nq_draw_options;

/* The size may be up to NQ_MAX_RANDOM_N for an empty board without `uniform`, and otherwise up to
 * NQ_MAX_N. `columns` is your buffer: it needs room for count * n columns, and must outlive the
 * job. */
nq_error nq_draws_new(const nq_problem *problem, const nq_draw_options *options, uint32_t *columns,
                      nq_draws **draws);

/* Returns NQ_FULL when `columns` holds all the draws, and NQ_DONE if the problem has no board. */
nq_status nq_draws_step(nq_draws *draws, nq_workspace *workspace, uint64_t work);
void nq_draws_free(nq_draws *draws);
size_t nq_draws_memory(const nq_problem *problem, const nq_draw_options *options);

/* ---- Heat maps: for each square, how many boards have a queen there ---- */

typedef struct nq_heatmap nq_heatmap;

enum { NQ_MAX_HEATMAP_N = 100 };
#define NQ_UNDECIDED (UINT64_MAX - 1)

typedef struct {
    size_t size; /* Set this to sizeof(nq_heatmap_options). */
    /* No square is counted beyond this number. So a cap of 1 asks which squares can be used. */
    uint64_t cap;
    const char *cursor; /* Where to go on from, or NULL to start afresh. */
    /* How many threads may step this map at once. More than one helps only for sizes up to
     * NQ_MAX_ORDERED_N, with a cap of at least 100. */
    size_t takers;
} nq_heatmap_options;

nq_error nq_heatmap_start(const nq_problem *problem, const nq_heatmap_options *options,
                          nq_heatmap **heatmap);
nq_status nq_heatmap_step(nq_heatmap *heatmap, nq_workspace *workspace, uint64_t work);
/* Before NQ_DONE, this may return NQ_UNDECIDED. Any other number is final. */
uint64_t nq_heatmap_at(const nq_heatmap *heatmap, nq_square square);
/* Estimates the share of the work that is done, from 0 to 1. */
double nq_heatmap_progress(const nq_heatmap *heatmap);
/* A heat map's cursor holds a number for every square, so it needs more room than other cursors.
 * nq_heatmap_cursor_size says how much. */
void nq_heatmap_cursor(const nq_heatmap *heatmap, char *cursor);
size_t nq_heatmap_cursor_size(unsigned n);
void nq_heatmap_free(nq_heatmap *heatmap);
size_t nq_heatmap_memory(const nq_problem *problem);

/* ---- Getting out of a dead end: a position that has no board ---- */

typedef struct nq_removal nq_removal;

/* The problem's queens may attack each other, and may stand on blocked squares. */
nq_error nq_removal_new(const nq_problem *problem, nq_removal **removal);
nq_status nq_removal_step(nq_removal *removal, nq_workspace *workspace, uint64_t work);
/* Returns the queens to take off so that the position can be completed, sorted by row. The set is
 * minimal: if you put any one back, it is a dead end again. The array lasts as long as the job.
 * Returns NULL before NQ_DONE, and also if the blocked squares alone leave no board. */
const nq_square *nq_removal_queens(const nq_removal *removal, size_t *count);
void nq_removal_free(nq_removal *removal);
size_t nq_removal_memory(const nq_problem *problem);

/* ---- Puzzles: positions with exactly one board ---- */

typedef struct nq_puzzle nq_puzzle;

enum { NQ_MIN_PUZZLE_N = 4 };

/* A difficulty names the reasoning that a player needs. */
typedef enum {
    NQ_EASY,   /* It is enough to see that a row or column has only one free square. */
    NQ_MEDIUM, /* The player must also see that a queen would leave a row or column no square. */
    NQ_HARD,   /* Those two rules are not enough. */
} nq_difficulty;

/* The size may be up to NQ_MAX_ORDERED_N. Within one release, a seed gives the same puzzle on every
 * machine. */
nq_error nq_puzzle_new(unsigned n, uint64_t seed, nq_difficulty difficulty, nq_puzzle **puzzle);
nq_status nq_puzzle_step(nq_puzzle *puzzle, nq_workspace *workspace, uint64_t work);
/* These two return NULL before NQ_DONE. What they point to lasts as long as the job. */
const nq_problem *nq_puzzle_problem(const nq_puzzle *puzzle);
const uint16_t *nq_puzzle_solution(const nq_puzzle *puzzle);
/* May be lower than the difficulty that you asked for, if a small board has no harder puzzle. */
nq_difficulty nq_puzzle_difficulty(const nq_puzzle *puzzle);
void nq_puzzle_free(nq_puzzle *puzzle);
size_t nq_puzzle_memory(unsigned n);

/* ---- Finding queens that attack each other ---- */

/* A square with room for the coordinates of the largest boards, which nq_square lacks. */
typedef struct {
    uint32_t row, col;
} nq_queen;

typedef enum { NQ_ROW, NQ_COLUMN, NQ_DIAGONAL } nq_line;

/* Two queens, and the kind of line that they share. */
typedef struct {
    nq_queen a, b;
    nq_line line;
} nq_clash;

/* First sorts the queens by row and then column, drops repeats, and updates *count. Then sets
 * *pairs to the number of pairs that share a line, and stores the first `capacity` of them, ordered
 * by a and then by b. It cannot pause, but it takes linear time: about 50 ms at the largest size,
 * NQ_MAX_RANDOM_N. */
nq_error nq_find_clashes(unsigned n, nq_queen *queens, size_t *count, nq_clash *clashes,
                         size_t capacity, uint64_t *pairs);
size_t nq_clashes_memory(unsigned n, size_t count);

/* ---- Reading boards as people and programs write them ---- */

/* Reads squares written as 0:2,3:1 or [[0,2],[3,1]]. Sets *count to how many there are, and stores
 * the first `capacity` of them. */
nq_error nq_read_squares(const char *text, size_t length, nq_queen *squares, size_t capacity,
                         size_t *count);

typedef enum {
    NQ_NOTATION_AUTO,      /* The reader works out the notation. */
    NQ_NOTATION_BOARDS,    /* [".Q..", "...Q", ...] */
    NQ_NOTATION_GRID,      /* A drawing, with each row on a line of its own. */
    NQ_NOTATION_MATRIX,    /* [[0, 1, 0, 0], [0, 0, 0, 1], ...] */
    NQ_NOTATION_COLUMNS,   /* [1, 3, 0, 2] */
    NQ_NOTATION_COLUMNS1,  /* [2, 4, 1, 3], counted from 1. */
    NQ_NOTATION_SQUARES,   /* 0:1, 1:3, ... */
    NQ_NOTATION_SQUARES1,  /* 1:2, 2:4, ..., counted from 1. */
    NQ_NOTATION_ALGEBRAIC, /* b4 d3 a2 c1 */
    NQ_NOTATION_FEN,       /* 1Q2/3Q/Q3/2Q1 */
} nq_notation;

enum {
    /* The most queens that are read for one board. A larger board may have one for each row. */
    NQ_MAX_QUEENS = 10000,
    /* The most lines that an nq_skipped holds. */
    NQ_MAX_SKIPPED = 5,
};

/* You own an input and its text. Both must outlive the job that reads them. */
typedef struct {
    const char *text; /* Is UTF-8, and needs no NUL at its end. */
    size_t length;
    nq_notation notation; /* The job replaces NQ_NOTATION_AUTO with the notation that it found. */
    unsigned n;           /* The job replaces 0 with the size of the first board. */
    /* After NQ_UNREADABLE or NQ_AMBIGUOUS, this says why. It may quote the text. */
    char message[NQ_MESSAGE_SIZE];
} nq_input;

typedef struct {
    size_t number;    /* Lines count from 1. */
    const char *text; /* Points into the input. */
    size_t length;
} nq_line_of_text;

/* Lines that have a digit or a queen, but are no part of any board. */
typedef struct {
    size_t count;                          /* How many such lines the text has. */
    nq_line_of_text lines[NQ_MAX_SKIPPED]; /* The first few of them. */
} nq_skipped;

typedef struct nq_reading nq_reading;

/* Makes a job that reads exactly one board, full or partial, of a size up to NQ_MAX_RANDOM_N. */
nq_error nq_read_board(nq_input *input, nq_reading **reading);

/* When this returns NQ_DONE, *error says whether a board was read. Each byte of the text costs some
 * tens of `work`. */
nq_status nq_reading_step(nq_reading *reading, uint64_t work, nq_error *error);

/* Returns the queens in the order in which they were written. You may reorder them. The array lasts
 * as long as the job. */
nq_queen *nq_reading_queens(nq_reading *reading, size_t *count);
const nq_skipped *nq_reading_skipped(const nq_reading *reading);
/* After an error, returns the number of the line that caused it, or 0 if no single line did. */
size_t nq_reading_refused_line(const nq_reading *reading);
void nq_reading_free(nq_reading *reading);
size_t nq_reading_memory(const nq_input *input);

/* ---- Grading a solver's output ---- */

/* What the solver was asked to print. */
typedef enum {
    NQ_EXPECT_ALL,   /* Every board, once each. */
    NQ_EXPECT_ONE,   /* At least one board, if the size has any, and no invalid board. */
    NQ_EXPECT_COUNT, /* The number of boards. */
} nq_expect;

/* Where an output came from. This matters if the answer is a count, or that there is no board,
 * because the text of a crash could then pass for an answer. */
typedef enum {
    NQ_SOURCE_PASTED,     /* Nothing is known of the program, so its words must be harmless. */
    NQ_SOURCE_CLEAN_EXIT, /* The program is known to have ended normally. Its words are ignored. */
} nq_source;

typedef struct {
    size_t size; /* Set this to sizeof(nq_grade_options). */
    nq_expect expect;
    /* The solver was asked for classes in place of boards. Any board stands for its class. */
    bool unique;
    nq_source source;
} nq_grade_options;

typedef struct {
    unsigned n;
    nq_expect expect;
    bool unique;
} nq_question;

/* Only the library makes an nq_verdict or an nq_example. Later releases may add members at their
 * ends. */
typedef struct {
    bool correct;
    const char *summary; /* One sentence for the solver's author. It may quote the text. */
    /* How many boards were expected, and how many were given. With NQ_EXPECT_COUNT, these are the
     * right count and the count that was printed. */
    uint64_t expected, given;
    size_t valid, invalid, duplicates, missing; /* Each is a number of boards. */
    bool in_order;                              /* The valid boards were in ascending order. */
    const nq_skipped *skipped;
    /* The lines that belong to no board, and are not repeated with each board. If there are more
     * than NQ_MAX_SKIPPED, the last place holds the text's last such line. */
    const nq_skipped *remarks;
    /* The line that states the count, or that there is no board. It is 0 if no line does. */
    size_t stated_line;
    /* Another question that this output would answer correctly. Its n is 0 if there is none. */
    nq_question suggestion;
} nq_verdict;

typedef enum { NQ_INVALID, NQ_DUPLICATE, NQ_MISSING } nq_fault;

/* The most examples that are kept of each kind of fault. */
enum { NQ_MAX_EXAMPLES = 20 };

/* One board that shows a fault. */
typedef struct {
    /* The board's place among those given, from 0, and its line. A missing board has neither. */
    size_t index, line;
    size_t same_as, same_as_line; /* For a duplicate, the place and line of the earlier board. */
    const char *reason;           /* For an invalid board, what is wrong with it. */
    const nq_queen *queens;       /* Holds at most 2n queens, and none if n is above 100. */
    size_t queen_count;
} nq_example;

typedef struct nq_grading nq_grading;

/* Returns the largest size that can be graded. */
unsigned nq_grading_max_n(nq_expect expect);

/* input->n must be set. The job's time is linear in the text, plus the time to count the boards. */
nq_error nq_grading_new(nq_input *input, const nq_grade_options *options, nq_grading **grading);

/* When this returns NQ_DONE, *error says whether there is a verdict. */
nq_status nq_grading_step(nq_grading *grading, nq_workspace *workspace, uint64_t work,
                          nq_error *error);

/* These two return NULL while there is no verdict, and for an index past the last example. What
 * they point to lasts as long as the job. */
const nq_verdict *nq_grading_verdict(const nq_grading *grading);
const nq_example *nq_grading_example(const nq_grading *grading, nq_fault fault, size_t index);
/* After an error, returns the number of the line that caused it, or 0 if no single line did. */
size_t nq_grading_refused_line(const nq_grading *grading);
void nq_grading_free(nq_grading *grading);
size_t nq_grading_memory(const nq_input *input, const nq_grade_options *options);

/* ---- Tracing the textbook backtracking search ---- */

/* How the search finds out whether a square is attacked. */
typedef enum {
    NQ_METHOD_SCAN, /* It walks the board along the square's column and diagonals. */
    NQ_METHOD_SETS, /* It looks the square up in sets of the taken columns and diagonals. */
    NQ_METHOD_BITS, /* It keeps bit masks, and so visits only the free squares. */
} nq_method;

typedef enum { NQ_PLACE, NQ_REJECT, NQ_REMOVE, NQ_SOLUTION } nq_op;

typedef struct {
    nq_op op;
    nq_square square;        /* The square that is tried. It is not set for NQ_SOLUTION. */
    nq_square by;            /* For NQ_REJECT, the queen that attacks the square. */
    const uint16_t *columns; /* The queens on the board. This is valid only during the call. */
} nq_trace_step;

typedef void nq_observer(void *context, const nq_trace_step *step);

typedef struct {
    uint64_t solutions;
    uint64_t checks; /* How many cells or set entries were read. */
} nq_trace_totals;

/* Runs the whole search, for n from 1 to NQ_MAX_ORDERED_N, and tells `observer` of each step unless
 * it is NULL. It cannot be paused. It shares no code with the fast searches, so that it can check
 * them. For any other n, or an unknown method, both totals are NQ_REFUSED. */
nq_trace_totals nq_textbook(unsigned n, nq_method method, nq_observer *observer, void *context);

/* ---- Threads ----
 *
 * Several threads can share a count, a list, a set of draws or a heat map. Give the job's options
 * the number of threads as `takers`, and let each thread hold the same lock around its steps. Give
 * each thread's workspace hooks that release and retake that lock. A step then releases the lock
 * during the long stretches that touch nothing shared. If other threads have taken all the work, a
 * step calls neither hook, and returns NQ_PAUSED at once. */

/* Any of the functions may be NULL. */
typedef struct {
    size_t size; /* Set this to sizeof(nq_hooks). */
    void *context;
    void (*unlock)(void *context);
    void (*lock)(void *context);
    /* Is asked many times a second during a task that cannot pause. Return true to drop the task,
     * which a later step will then do again. */
    bool (*is_stopped)(void *context);
} nq_hooks;

/* Pass NULL to take the hooks away. */
nq_error nq_workspace_set_hooks(nq_workspace *workspace, const nq_hooks *hooks);

/* Returns the bytes that a list or a heat map allocates beyond its own *_memory, if it is given
 * `takers`. */
size_t nq_sharing_memory(const nq_problem *problem, size_t takers);

/* ---- Spreading a count over processes ----
 *
 * A count consists of numbered "tasks", each of which counts some of the boards. A "span" is a run
 * of tasks with consecutive numbers. nq_count_step does three things, which you can also do apart:
 * it takes a span, runs it, and "settles" it, which adds the span's tally to the count.
 *
 * Taking and settling are quick, and need your lock. Running is slow, and needs no lock. Any thread
 * may run a span, and so may another process that has started the same count. A count's result and
 * cursor cover only the tasks before the first span that is still unsettled.
 *
 * NQ_COUNT_SEARCH has no spans, so such a count can only be stepped. */

typedef struct {
    uint64_t first, end; /* The task numbered `end` is the first that is not in the span. */
} nq_span;

/* Returns false if no task is left to hand out, or if `takers` spans are already unsettled. */
bool nq_count_take(nq_count *count, uint64_t work, nq_span *span);
/* Returns false if the count has no such span, the workspace is too small, its is_stopped hook
 * returned true, or its device failed. */
bool nq_count_run_wide(const nq_count *count, nq_workspace *workspace, nq_span span,
                       nq_wide_tally *tally);
/* Accepts only a span that has been taken, and not yet settled. If `tally` is NULL, the span will
 * be handed out again. */
nq_error nq_count_settle_wide(nq_count *count, nq_span span, const nq_wide_tally *tally);

/* Two counts may exchange spans, and their parts may be added, only if they agree on both the
 * method and the problem's id. */
nq_count_method nq_count_method_of(const nq_count *count);
uint64_t nq_count_problem_id(const nq_count *count);

/* ---- Counting on GPUs ----
 *
 * This uses OpenCL, which is loaded only when you call nq_devices or nq_workspace_new_on. */

enum { NQ_MAX_DEVICES = 64 };

typedef struct {
    char name[128];
    uint64_t memory; /* The device's memory, in bytes. */
    bool is_gpu;     /* If false, the device is a CPU, or an emulator on a CPU. */
} nq_device;

/* Lists the devices, GPUs first, and returns their number. If that is 0, `why` says why. */
size_t nq_devices(nq_device devices[NQ_MAX_DEVICES], char why[NQ_MESSAGE_SIZE]);

/* Returns whether a device would do such a count. Devices count only empty boards, by colours. */
bool nq_devices_would_count(const nq_problem *problem, nq_count_method method);

/* Makes a workspace that counts on the device with this index, and does all other work on the CPU.
 * It first tests the device on a small board and a slice of a large one. While the device counts,
 * the CPU counts a random sample of its work again. If this returns NULL, `why` says why.
 *
 * At most NQ_MAX_DEVICES such workspaces may step one count. The device is closed when the
 * workspace and the counts that it has stepped have all been freed. */
nq_workspace *nq_workspace_new_on(size_t device, char why[NQ_MESSAGE_SIZE]);
/* Returns the name of the workspace's device, or NULL if it has none. */
const char *nq_workspace_device(const nq_workspace *workspace);
/* Returns NULL while the device works, and a message once it has failed. The tasks that it held are
 * then handed out again, and it refuses further tasks. */
const char *nq_workspace_fault(const nq_workspace *workspace);
/* Returns whether the device failed by giving a wrong result. Its earlier results are then in doubt
 * too: those in finished counts, and those in cursors that you have saved. Any thread may ask. */
bool nq_workspace_has_miscounted(const nq_workspace *workspace);
/* Takes the count back to where nq_count_start left it. Spans that are still running must be
 * settled as usual, and add nothing. Call this if a device that ran spans through nq_count_run_wide
 * has miscounted. It refuses a count by NQ_COUNT_SEARCH. */
nq_error nq_count_rewind(nq_count *count);
/* Rewinds the count if a device that has stepped it has miscounted, in this count or in any other.
 * Returns whether it did. Stepping, taking and settling all do this by themselves, so call it only
 * before you read a count that has lain idle. */
bool nq_count_drop_miscounted(nq_count *count);
/* A device needs longer spans than a CPU to stay busy. Multiply the `work` that you pass to
 * nq_count_take by this factor, which is 1 for a workspace without a device. */
uint64_t nq_workspace_pace(const nq_workspace *workspace);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
