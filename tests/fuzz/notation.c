/* Fuzzes the reader and the grader. An input is three bytes that pick the question, and then text.
 *
 * Changing single bytes seldom turns one output into another, so most inputs are built from whole
 * outputs instead: made-up programs print lists of any size in any notation, and those are spliced,
 * repeated and given notes. */
#include "fuzz/fuzz.h"
#include "support/printer.h"

enum { SIZE_BYTE, NOTATION_BYTE, EXPECT_BYTE, HEAD };
enum { LARGEST_N = 13, MOST_BOARDS = 10 };

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned given_seed);

/* ---- Making inputs ---- */

/* Up to ten boards of the size, which below n = 7 are all that there are. */
static const boards *first_boards(unsigned n)
{
    static boards lists[LARGEST_N + 1];
    if (!lists[n].n)
        lists[n] = list_boards(&(nq_problem){.n = n}, false, NULL, SIZE_MAX, workspace_at(0));
    lists[n].count = lists[n].count < MOST_BOARDS ? lists[n].count : MOST_BOARDS;
    return &lists[n];
}

/* The style depends on `program` alone, so that one program can print several sizes. */
static char *print_output(unsigned n, uint64_t program, uint64_t *seed)
{
    boards list = *first_boards(n);
    if (!list.count)
        return text_of("%s", PICK(seed, "[]\n", "No solution\n", "0\n", "None\n", "[[]]"));
    if (n > 6)
        list.count = 1 + draw(seed, 3);
    const style s = make_up(n < 4 ? 4 : n, &program);
    const damage harm = draw(seed, 3) ? NONE : draw(seed, DAMAGES);
    return print_boards(&s, &list, harm, draw(seed, 2), seed);
}

static char *print_note(unsigned n, uint64_t *seed)
{
    const uint64_t numbers[] = {published_total[n], published_unique[n], n, 0, 1,
                                draw(seed, 99999)};
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    put(out,
        PICK(seed, "Total solutions: #\n", "#\n", "共有#种解法\n", "n=%: # in 12:30:45 2025\n",
             "Enter n (1-%): ", "Time (ns): #0342567\n", "Initial board:\n",
             "# unique, 14,200 nodes\n", "me@lab-#:~/cs101$ \n", "exit code #\n",
             "No solution for %x%\n", "... # more items\n", "row # col #\n", "total:-# >= 0.0\n",
             "Solution found\n", "Lab #\n", "1 of # solution(s)/s\n", "assert f(%) == #;\n",
             "Total: NaN\n", "???\n", "% #\n"),
        numbers[draw(seed, LENGTH(numbers))], n);
    (void)fclose(out);
    return text;
}

/* The start of a line in the text, or its end. */
static size_t pick_line(const uint8_t *data, size_t size, uint64_t *seed)
{
    size_t at = draw(seed, 2) ? size : HEAD + draw(seed, (uint32_t)(size - HEAD + 1));
    while (at > HEAD && at < size && data[at - 1] != '\n')
        at--;
    return at;
}

/* Puts the text into the input if there is room, and frees it. Returns the input's size. */
static size_t splice(uint8_t *data, size_t size, size_t max_size, size_t at, char *text)
{
    const size_t length = size + strlen(text) <= max_size ? strlen(text) : 0;
    memmove(data + at + length, data + at, size - at);
    // NOLINTNEXTLINE(bugprone-not-null-terminated-result): an input has a size, and no terminator.
    memcpy(data + at, text, length);
    free(text);
    return size + length;
}

/* One program's output for one size, and perhaps for the next size too. */
static size_t begin_anew(uint8_t *data, size_t max_size, uint64_t *seed)
{
    const unsigned n = 1 + draw(seed, draw(seed, 2) ? 7 : LARGEST_N);
    const uint64_t program = draw(seed, UINT32_MAX);
    data[SIZE_BYTE] = (uint8_t)n;
    data[NOTATION_BYTE] = 0;
    data[EXPECT_BYTE] = (uint8_t)draw(seed, 12);
    size_t size = splice(data, HEAD, max_size, HEAD, print_output(n, program, seed));
    if (n < LARGEST_N && draw(seed, 2))
        size = splice(data, size, max_size, size, print_output(n + 1, program, seed));
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned given_seed)
{
    uint64_t seed = (uint64_t)given_seed << 20;
    const uint32_t change = draw(&seed, 8);
    if (max_size < HEAD || (size >= HEAD && change >= 5))
        return LLVMFuzzerMutate(data, size, max_size);
    if (size < HEAD || change < 2)
        return begin_anew(data, max_size, &seed);
    const unsigned any_n = 1 + draw(&seed, LARGEST_N), asked_n = data[SIZE_BYTE] % (LARGEST_N + 1);
    const unsigned n = asked_n && draw(&seed, 2) ? asked_n : any_n;
    const size_t at = pick_line(data, size, &seed);
    char *text;
    if (change == 2)
        text = print_output(n, draw(&seed, UINT32_MAX), &seed);
    else if (change == 3)
        text = print_note(n, &seed);
    else
        text = strndup((const char *)data + HEAD, at - HEAD);
    return splice(data, size, max_size, at, text);
}

/* ---- What must hold for every input ---- */

static void check_error(nq_error error, const nq_input *input)
{
    assert(!error || ((error == NQ_UNREADABLE || error == NQ_AMBIGUOUS) && *input->message));
}

static void read_board(nq_input input)
{
    nq_reading *reading;
    nq_error error;
    assert(!nq_read_board(&input, &reading));
    while (nq_reading_step(reading, 5000, &error) == NQ_PAUSED)
        continue;
    check_error(error, &input);
    size_t count;
    nq_queen *queens = nq_reading_queens(reading, &count);
    assert(error || !nq_find_clashes(input.n, queens, &count, NULL, 0, &(uint64_t){0}));
    nq_reading_free(reading);
}

static void check_verdict(const nq_grading *grading, unsigned n, nq_grade_options options)
{
    const nq_verdict *v = nq_grading_verdict(grading);
    const uint64_t total = (options.unique ? published_unique : published_total)[n];
    assert(v->correct == (strncmp(v->summary, "Correct", 7) == 0));
    assert(!v->invalid || *nq_grading_example(grading, NQ_INVALID, 0)->reason);
    if (options.expect == NQ_EXPECT_COUNT)
        assert(v->expected == total && (!v->correct || v->given == total));
    if (options.expect == NQ_EXPECT_ONE)
        assert(!v->correct || (!v->invalid && (v->valid > 0) == (total > 0)));
    if (options.expect == NQ_EXPECT_ALL) {
        assert(v->given == v->valid + v->invalid + v->duplicates && v->valid + v->missing == total);
        assert(!v->correct || (v->given == v->valid && !v->missing));
        assert(!v->missing || nq_grading_example(grading, NQ_MISSING, 0));
    }
}

static void grade(nq_input input, nq_grade_options options)
{
    nq_grading *grading;
    nq_error error;
    assert(!nq_grading_new(&input, &options, &grading));
    while (nq_grading_step(grading, workspace_at(0), 50000, &error) == NQ_PAUSED)
        continue;
    check_error(error, &input);
    if (!error)
        check_verdict(grading, input.n, options);
    nq_grading_free(grading);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < HEAD)
        return 0;
    const nq_input input = {(const char *)data + HEAD, size - HEAD,
                            data[NOTATION_BYTE] % (NQ_NOTATION_FEN + 1),
                            .n = data[SIZE_BYTE] % (LARGEST_N + 1)};
    const unsigned question = data[EXPECT_BYTE];
    if (!input.n || question >= 128) {
        read_board(input);
        nq_queen squares[4];
        (void)nq_read_squares(input.text, input.length, squares, LENGTH(squares), &(size_t){0});
    } else {
        grade(input, (nq_grade_options){sizeof(nq_grade_options), question % 3, question / 3 % 2,
                                        question / 6 % 2});
    }
    return 0;
}
