/* These tests record, merge and verify the parts of a count. */
#include <ctype.h>
#include <signal.h>
#include <unistd.h>

#include "programs/fixture.h"
#include "routes/count/line.h"
#include "routes/count/query.h"
#include "support/searches.h"

static char output[1 << 16];

#define TOTAL_12 "{\"n\":12,\"complete\":true,\"count\":14200,\"unique\":1787,\"confirmed\":"

/* These are shell functions. `c PARTS [FLAG...]` counts parts of n = 12, and `bare` removes
 * `made_by` and `check` from their lines. */
#define TOOLS                                                                                      \
    "c() { p=$1; shift; nqueens-count 12 --method colours --part $p \"$@\"; };"                    \
    "bare() { sed 's/,\"made_by.*/}/'; };"

#define STORED FIXTURES "/counts/"

/* Merges what a shell command prints. A case that expects JSON must succeed. */
static void expect_merges(const char *const cases[][2], size_t count, const char *flags)
{
    for (size_t i = 0; i < count; i++)
        expect_run(strchr(cases[i][1], '}') ? 0 : 1, cases[i][1],
                   TOOLS "{ %s; } | nqueens-count %s --merge /dev/stdin", cases[i][0], flags);
}

TEST(parts_merge_only_if_they_make_one_whole)
{
    static const char *const cases[][2] = {
        {"c 2/3; c 0-1/3", TOTAL_12 "0}"},
        {"echo 'parts:'; c 0-2/3 --method halves | sed 's/[,:{]/&\\r\\n /g'", TOTAL_12 "0}"},
        {"c 0-2/3 | sed 's/{/{\"a\":\"count\",\"b\":\"\\\\\"turns\",/'", TOTAL_12 "0}"},
        {"c 0-2/3 | iconv -t UTF-16", TOTAL_12 "0}"},
        {"c 0-2/8; c 3/16; c 11/16; c 4-7/8", TOTAL_12 "0}"},
        {"c 0-2/3; c 1/3; c 1/3", TOTAL_12 "1}"},
        {"c 0-7/8; c 3/16; c 11/16; c 0/1", TOTAL_12 "2}"},
        {"c 1/3 | sed s/true/false/; c 0/3 | head -c 150; c 0-2/3", TOTAL_12 "0}"},
        {"c 0/3 | sed 's/kernel.*/ker}/'; c 0-2/3", TOTAL_12 "0}"},
        {"nqueens-count 13 --queens 0:0 --part 0-2/3 --method search",
         "\"count\":2760,\"confirmed\":0}"},
        {"c 0-2/3 | sed -E 's/(count|turns)\":([0-9]+)/\\1\":\"\\2\"/g'", TOTAL_12 "0}"},
        {"cat " FIXTURES "/counts/record.out", "2279184,\"unique\":285053,\"confirmed\":0}"},

        {"c 0/1 | sed s/14200/2.3e17/", "damaged"},
        {"c 0/1 | sed 's/14200/\"9 2\"/'", "damaged"},
        {"c 0/1 | sed 's/14200/\"\"/'", "damaged"},
        {"c 0-2/3 | sed '3s/\"//'", "line 3 of /dev/stdin is damaged"},
        {"c 0/3; c 2/3", "part 1/3 is missing"},
        {"c 2-3/20; c 5/20; c 10-18/20; c 19/40",
         "8 parts are missing: 0-1/20 4/20 6-9/20 39/40\n"},
        {"c 0/6; c 1/10; c 2/15", ": 4/6 3/10 5/10 9/10 7-8/30 14/30 20/30 26-27/30\n"},
        {"c 0/999998; c 1/1000000", "are missing"},
        {"c 0-2/3; c 0/2", "part 0/3, in /dev/stdin, overlaps part 0/2"},
        {"c 0-2/3; c 1/6", "too few finer parts"},
        {"c 0/1 | sed s/14200/14208/", "its check does not fit"},
        {"c 0/1 | sed -E 's/(run\":\")[^\"]*/\\10123456789abcdef/'", "its check does not fit"},
        {"c 0/1 | sed 's/,\"check.*/}/'", "--unchecked"},
        {"c 0-1/2 | bare | sed s/13576/13584/", "--unchecked"},
        {"head -1 " STORED "shards.out; cat " STORED "shard-position.out", "--unchecked"},
        {"c 0/3; c 1/3 | sed s/true/false/", "is unfinished"},
        {"c 0/3; nqueens-count 11 --part 1/3 --method colours", "another problem"},
        {"c 0/3 --blocked 0:0; c 1/3 --blocked 0:1", "another problem"},
        {"c 0/3; c 1/3 --method halves", "another numbering"},
        {"for i in 0/2 1/4 3/4; do c $i --queens 0:0 --method search; done", "another numbering"},
        {"c 0-1/3; c 2/3 | head -c 64", "cut short"},
        {"for k in $(seq 65); do c 0/$k --queens 0:0,0:1; done", "64 different"},
        {"cat " FIXTURES "/counts/checkpoint-1.json", "is a checkpoint"},
        {"nqueens-count 8", "not the output of a part"},
        {"true", "holds no output"},
    };
    expect_merges(cases, LENGTH(cases), "");
}

TEST(lines_without_a_check_merge_on_request_and_confirm_nothing)
{
    static const char *const cases[][2] = {
        {"c 0-2/3", TOTAL_12 "0,\"unchecked\":0}"},
        {"c 0-2/3 | bare", TOTAL_12 "0,\"unchecked\":3}"},
        {"c 0-2/3; c 1/3 | sed 's/,\"check.*/}/'", TOTAL_12 "0,\"unchecked\":1}"},
        {"cat " STORED "parts-colours.out", "\"unique\":1846955,\"confirmed\":0,\"unchecked\":3}"},
        {"cat " STORED "parts-halves.out; c 1/3 --method halves", TOTAL_12 "0,\"unchecked\":3}"},
        {"cat " STORED "parts-search.out", ":2760,\"confirmed\":0,\"unchecked\":3}"},
        {"cat " STORED "shards.out", ":14200,\"confirmed\":0,\"unchecked\":3}"},
        {"cat " STORED "shards-half.out; c 1/2 --method halves; c 0/4 --method halves",
         ":14200,\"confirmed\":0,\"unchecked\":2}"},
        {"c 1/2 --method halves; cat " STORED "shards-half.out",
         ":14200,\"confirmed\":0,\"unchecked\":2}"},
        {"sed 's/count\":[0-9]*/count\":18446744073709551615/' " STORED "shards.out",
         ":\"55340232221128654845\",\"confirmed\":0,\"unchecked\":3}"},

        {"cat " STORED "shards-17.out " STORED "shard-stopped.out", "part 1/3 is missing"},
        {"cat " STORED "shards-half.out; c 1/2", "another numbering"},
        {"cat " STORED
         "shards-half.out; c 1/4 --method halves; c 3/4 --method halves --blocked 5:5",
         "another problem"},
        {"c 0-2/3; c 1/3 | bare | sed 's/count\":/&8/'", "disagrees"},
        {"c 0-1/2; c 0/1 | bare | sed s/14200/14208/", "of its finer parts"},
        {"c 0/1 | sed s/14200/14208/", "its check does not fit"},
        {"c 0/1 | bare | sed s/14200/14201/", "multiple of 8"},
    };
    expect_merges(cases, LENGTH(cases), "--unchecked");
}

TEST(a_line_cut_at_any_byte_is_named_and_hides_no_line_after_it)
{
    enter_scratch();
    expect_run(0, "", TOOLS "c 0/2 >first; c 1/2 >second");
    char *line = read_file("first");
    const size_t before_brace = (size_t)(strstr(line, "{\"version") - line);
    for (size_t kept = 1 + (before_brace - 1) % SIZED(11, 1); kept < strlen(line) - 1;
         kept += SIZED(11, 1))
        expect_run(0, "line 2 of - is cut short, and is left out\n" TOTAL_12 "0}",
                   "{ cat first; head -c %zu first; cat second; } | nqueens count --merge -", kept);
    free(line);
    leave_scratch();
}

SERVER_TEST(the_services_parts_have_a_check_but_no_provenance, "")
{
    expect_ok(c, get(c, "/count?n=12&part=0/2&method=colours"));
    ck_assert(strstr(c->body, "\"check\"") && !strstr(c->body, "made_by"));
    expect_run(0, TOTAL_12 "0}", TOOLS "{ echo '%s'; c 1/2; } | nqueens count --merge -", c->body);
}

static void expect_to_read(const char *line, nq_wide boards)
{
    count_result read;
    ck_assert_msg(line_parse(slice_of(line), &read) == LINE_VALID, "%s", line);
    ck_assert(read.tally.boards.low == boards.low && read.tally.boards.high == boards.high);
}

TEST(a_count_that_javascript_would_round_is_a_string_and_both_forms_have_one_check)
{
    static const struct {
        nq_wide boards;
        const char *written, *other_form;
    } cases[] = {{{1000000000000000, 0}, "1000000000000000", "\"1000000000000000\""},
                 {{9007199254740991, 0}, "9007199254740991", "\"9007199254740991\""},
                 {{9007199254740992, 0}, "\"9007199254740992\"", "9007199254740992"},
                 {{1, 1}, "\"18446744073709551617\"", "18446744073709551617"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const count_result part = {29,
                                   true,
                                   {0, 2},
                                   NQ_COUNT_COLOURS,
                                   .shows_method = true,
                                   .complete = true,
                                   .tally.boards = cases[i].boards};
        json_builder b = line_to_json(&part);
        char *line = json_print(&b), *expected = text_of("\"count\":%s,", cases[i].written);
        const char *count = strstr(line, expected);
        ck_assert_msg(count, "%s", line);
        char *other = text_of("%.*s\"count\":%s,%s", (int)(count - line), line, cases[i].other_form,
                              count + strlen(expected));
        expect_to_read(line, cases[i].boards);
        expect_to_read(other, cases[i].boards);
        free(other);
        free(expected);
        free(line);
    }
}

/* ---- Random covers ---- */

enum { MAX_PARTS = 400 };

/* Splits parts by primes, so that the k of two of them need have little in common. */
static size_t random_cover(nq_shard *parts, uint64_t *seed)
{
    static const uint32_t primes[] = {2, 2, 2, 3, 3, 5, 7, 11, 13, 17, 19, 23};
    size_t count = 1;
    parts[0] = WHOLE;
    for (uint32_t splits = 1 + draw(seed, 16); splits > 0; splits--) {
        nq_shard *split = &parts[draw(seed, count)];
        uint32_t ways = primes[draw(seed, LENGTH(primes))];
        if (split->parts * ways > NQ_MAX_SHARDS)
            continue;
        for (uint32_t i = 1; i < ways; i++)
            parts[count++] = (nq_shard){split->index + i * split->parts, split->parts * ways};
        split->parts *= ways;
    }
    return count;
}

static char *line_of(nq_shard part, nq_count_method method)
{
    const count_query query = {
        {.n = 10}, .options.part = part, .is_part = true, .shows_method = true};
    nq_count *count = start_count(&query.problem, method, part, NULL);
    while (nq_count_step(count, workspace_at(0), UINT32_MAX) == NQ_PAUSED)
        continue;
    count_result result = count_query_result(&query, count);
    result.made_by =
        (provenance){{"1.2.3", "avx2", "", "CPU 4"}, 56789 * MILLISECOND, .run = 0x1234567890};
    nq_count_free(count);
    json_builder b = line_to_json(&result);
    return json_print(&b);
}

static int merge_lines(char **lines, size_t count)
{
    FILE *file = fopen("parts", "w");
    for (size_t i = 0; i < count; i++)
        (void)fputs(lines[i], file);
    (void)fclose(file);
    return process_run(output, sizeof output, "nqueens count --merge parts");
}

/* Counts the parts that a refusal named, and merges again. */
static void expect_the_missing_parts_to_complete_it(nq_count_method method)
{
    const char *names = strstr(output, "missing:") ? strstr(output, "missing:") + strlen("missing:")
                                                   : strstr(output, " part ") + strlen(" part ");
    char *list = strndup(names, strspn(names, " 0123456789-/"));
    expect_run(0, "\"count\":724,",
               "for p in %s; do nqueens count 10 --method %s --part $p; done | nqueens count "
               "--merge parts -",
               list, count_method_names[method]);
    free(list);
}

TEST(any_exact_cover_merges_and_no_gap_overlap_or_changed_digit_does)
{
    enter_scratch();
    uint64_t seed = 18;
    for (int round = 0; round < SIZED(4, 40); round++) {
        nq_count_method method = round % 2 ? NQ_COUNT_COLOURS : NQ_COUNT_HALVES;
        nq_shard parts[MAX_PARTS];
        char *lines[MAX_PARTS + 1] = {0};
        size_t count = random_cover(parts, &seed), last = count - 1;
        ck_assert(count > 0);
        for (size_t i = 0; i < count; i++)
            lines[i] = line_of(parts[i], method);
        ck_assert_int_eq(merge_lines(lines, count), 0);
        ck_assert_msg(strstr(output, "\"count\":724,\"unique\":92,\"confirmed\":0}"), "%s", output);

        ck_assert_int_eq(merge_lines(lines, last), 1);
        if (round < SIZED(2, 8))
            expect_the_missing_parts_to_complete_it(method);

        uint32_t k = 29 * (1 + draw(&seed, 30)); /* Every other part's k lacks the factor 29. */
        lines[count] = line_of((nq_shard){draw(&seed, k), k}, method);
        ck_assert_int_eq(merge_lines(lines, count + 1), 1);
        ck_assert_msg(strstr(output, "overlaps"), "%s", output);

        char *line = lines[draw(&seed, count)];
        char *digit = line;
        while (!isdigit(*digit))
            digit = &line[draw(&seed, strlen(line))];
        *digit = (char)('0' + (*digit - '0' + 1 + draw(&seed, 9)) % 10);
        ck_assert_msg(merge_lines(lines, count) == 1, "%s", line);
        for (size_t i = 0; i <= count; i++)
            free(lines[i]);
    }
    leave_scratch();
}

/* The common denominator here has 70 bits, and the gap is under a millionth. */
TEST(shares_are_added_exactly)
{
    static const uint32_t primes[] = {997, 991, 983, 977, 971, 967, 953};
    enter_scratch();
    static char *lines[LENGTH(primes) * 1000];
    size_t count = 0;
    for (uint32_t i = 0; i < LENGTH(primes); i++)
        for (uint32_t j = 0; j < primes[i]; j++)
            lines[count++] = line_of((nq_shard){i + 7 * j, 7 * primes[i]}, NQ_COUNT_HALVES);
    ck_assert_int_eq(merge_lines(lines, count), 0);
    ck_assert_int_eq(merge_lines(lines + 1, count - 1), 1);
    ck_assert_msg(strstr(output, "part 0/6979 is missing"), "%s", output);
    while (count--)
        free(lines[count]);
    leave_scratch();
}

/* ---- Confirming ---- */

static int merged_confirmed(char **lines, size_t count)
{
    ck_assert_int_eq(merge_lines(lines, count), 0);
    ck_assert_msg(strstr(output, TOTAL_12), "%s", output);
    return (int)strtol(strstr(output, TOTAL_12) + strlen(TOTAL_12), NULL, 10);
}

/* Two runs count 1/4 and 2/4. One run counts 3/4 and others its halves. One run counts both 0/4 and
 * its halves, which confirms nothing. So 3 parts are confirmed. */
TEST(no_copying_concatenating_or_reordering_raises_confirmed_or_changes_the_total)
{
    enum { LINES = 10, MOST_COPIES = 30 };
    enter_scratch();
    expect_run(0, "",
               TOOLS "{ c 0-3/4; c 0/8; c 4/8; } | nqueens-count --verify - 2>&- >all;"
                     "{ c 1-2/4; c 3/8; c 7/8; } >>all");
    char *originals[LINES], *lines[LINES + MOST_COPIES], *all = read_file("all"), *rest = all;
    for (size_t i = 0; i < LINES; i++)
        originals[i] = strsep(&rest, "\n");
    uint64_t seed = 28;
    for (int round = 0; round < SIZED(10, 60); round++) {
        const size_t count = LINES + (round ? draw(&seed, MOST_COPIES + 1) : 0);
        for (size_t i = 0; i < count; i++) {
            const size_t place = draw(&seed, i + 1);
            lines[i] = originals[i < LINES ? i : draw(&seed, LINES)];
            char *displaced = lines[place];
            lines[place] = lines[i];
            lines[i] = displaced;
        }
        ck_assert_int_eq(merged_confirmed(lines, count), 3);
    }
    free(all);
    leave_scratch();
}

TEST(work_that_was_counted_once_confirms_nothing_however_it_is_printed_again)
{
    static const char *const cases[][2] = {
        {"c 0/1 --checkpoint a; c 0/1 --checkpoint a", TOTAL_12 "0}"},
        {"c 0/1 --checkpoint b; c 0/1 --cursor $(sed 's/.*cursor\":\"//; s/\".*//' b)",
         TOTAL_12 "0}"},
        {"c 0/1 --checkpoint c; c 0/1 --checkpoint d", TOTAL_12 "1}"},
        {"cat " STORED "record.out " STORED "record.out", "285053,\"confirmed\":0}"},
    };
    enter_scratch();
    expect_merges(cases, LENGTH(cases), "");
    leave_scratch();
}

/* ---- Records ---- */

TEST(a_stored_record_is_completed)
{
    enter_scratch();
    expect_run(0, "has 3 of the 5",
               "cp " STORED "record-1.1.0.out r; nqueens-count 16 --part 0-4/5 --record r");
    expect_run(0, ":14772512,\"unique\":1846955,\"confirmed\":0}", "nqueens-count --merge r r");
    leave_scratch();
}

static size_t lines_in(const char *path)
{
    char *text = read_file(path);
    size_t lines = 0;
    for (const char *at = text; at && *at; at++)
        if (*at == '\n')
            lines++;
    free(text);
    return lines;
}

/* These lines are ten times what a pipe holds. */
TEST(all_parts_are_recorded_while_nobody_reads_the_output)
{
    enter_scratch();
    process p = process_start("exec nqueens-count 13 --part 0-2999/3000 --record r 2>&1");
    while (lines_in("r") < 3000)
        pause_ms(20);
    kill(p.pid, SIGKILL);
    process_wait(&p);
    expect_run(0, ":73712,", "nqueens-count --merge r");
    leave_scratch();
}

TEST(a_run_whose_output_fails_stops_with_its_parts_recorded)
{
    enter_scratch();
    expect_run(3, "cannot write the answer",
               "nqueens-count 22 --part 0-99999/100000 --threads 2 --record r >/dev/full");
    expect_run(0, "", "grep -q '\"complete\":true' r");
    expect_run(3, "cannot write the answer", "nqueens-count 8 --part 0/1 --record closed >&-");
    expect_run(0, "", "test $(wc -l <closed) = 1");
    leave_scratch();
}

TEST(stopped_parts_go_on_from_the_record_to_the_right_total)
{
    static const char *const cases[][2] = {
        {"15 --part 0-1/2", ":2279184,\"unique\":285053,\"confirmed\":0}"},
        {"15 --part 0/1", ":2279184,\"unique\":285053,\"confirmed\":0}"},
        {"14 --queens 0:0 --method search --part 0-1/2", ":11892,\"confirmed\":0}"}};
    enter_scratch();
    for (size_t i = 0; i < LENGTH(cases); i++) {
        unlink("r");
        /* A run that kept no progress would repeat until the test's time is up. */
        expect_run(0, "",
                   "until nqueens-count %s --threads 1 --record r --timeout-ms 1 >/dev/null 2>&1;"
                   "do [ $? = 3 ] || exit; done; grep -q cursor r",
                   cases[i][0]);
        expect_run(0, cases[i][1], "nqueens-count --merge r r");
        ck_assert_msg(!strstr(output, "left out"), "%s", output);
    }
    leave_scratch();
}

TEST(a_stopped_part_binds_the_record_to_its_count_and_survives_a_damaged_cursor)
{
    enter_scratch();
    expect_run(3, "", "nqueens-count 16 --part 0-1/2 --threads 1 --record r --timeout-ms 1");
    expect_run(1, "another problem", "nqueens-count 16 --blocked 0:0 --part 0/2 --record r");
    expect_run(0, "starts again",
               "sed -i s/AAA/AAB/ r; nqueens-count 16 --part 0-1/2 --record r >/dev/null");
    expect_run(0, ":14772512,", "nqueens-count --merge r");
    leave_scratch();
}

TEST(a_record_that_is_replaced_removed_or_emptied_during_a_run_ends_that_run)
{
    static const char *const changes[] = {"sed -i s/x/x/ r", "rm r", ": >r"};
    enter_scratch();
    for (size_t i = 0; i < LENGTH(changes); i++)
        expect_run(1, "was replaced, removed or shortened",
                   "rm -f r; nqueens-count 22 --part 0-99999/100000 --threads 1 --record r >out &"
                   "until [ -s out ]; do sleep 0.01; done; %s; wait $! ; s=$?; rm out; exit $s",
                   changes[i]);
    leave_scratch();
}

TEST(a_checkpoint_by_another_method_is_refused_before_it_spoils_the_record)
{
    enter_scratch();
    expect_run(0, "", TOOLS "c 0/2 --method halves | tee copy >r; c 1/2 --checkpoint c");
    expect_run(1, "is a record by halves", "nqueens-count 12 --part 1/2 --record r --checkpoint c");
    expect_run(0, "", "cmp r copy");
    leave_scratch();
}

TEST(a_note_at_the_end_of_a_record_is_kept)
{
    static const char *const notes[] = {"see {", "{ to do", "{\\n", "like {\"n\":12", "{\"n\":7"};
    enter_scratch();
    for (size_t i = 0; i < LENGTH(notes); i++)
        expect_run(0, TOTAL_12 "0}",
                   TOOLS "{ c 0/2; printf '%s'; } | tee copy >r; c 1/2 --record r &&"
                         "cmp -n $(wc -c <copy) r copy && nqueens-count --merge r",
                   notes[i]);
    leave_scratch();
}

TEST(a_record_cut_at_any_byte_gains_just_the_parts_that_it_lacks)
{
    enter_scratch();
    expect_run(0, "", "nqueens count 9 --part 0-1/2 --threads 1 --record whole");
    char *whole = read_file("whole");
    size_t line_length = strcspn(whole, "\n");
    for (size_t kept = 0; kept <= line_length + 8; kept += SIZED(11, 1)) {
        expect_run(0, "\"count\":352,\"unique\":46,\"confirmed\":0}\n2\n",
                   "head -c %zu whole >cut; nqueens count 9 --part 0-1/2 --record cut; nqueens "
                   "count --merge cut; wc -l <cut",
                   kept);
        ck_assert_msg(!strstr(output, "\"part\":\"0/2\"") == (kept >= line_length) &&
                          !strstr(output, "cut short"),
                      "%zu: %s", kept, output);
    }
    free(whole);
    leave_scratch();
}

TEST(a_killed_or_stopped_range_goes_on_from_its_record)
{
    enter_scratch();
    static const int signals[] = {SIGKILL, SIGTERM, SIGKILL};
    for (size_t i = 0; i < LENGTH(signals); i++) {
        process p = process_start(
            "exec nqueens-count 16 --method halves --part 0-9999/10000 --threads 3 --record r");
        ck_assert(fgets(output, sizeof output,
                        p.out)); /* The count cannot end while this pipe is full. */
        expect_run(1, "in use", "nqueens-count 16 --part 0/2 --record r");
        kill(p.pid, signals[i]);
        while (getc(p.out) != EOF)
            continue;
        if (process_wait(&p) == 0)
            break;
    }
    expect_run(
        0, "14772512,\"unique\":1846955,\"confirmed\":0}",
        "nqueens-count 16 --part 0-9999/10000 --record r >/dev/null; nqueens-count --merge r");
    leave_scratch();
}

TEST(a_file_that_is_not_this_counts_record_is_left_as_it_is)
{
    static const char *const cases[][2] = {
        {"echo 'int main() {'", "is no record"},
        {"printf '{\"name\": 1'", "is no record"},
        {"nqueens-count 11 --part 0/2", "another problem"},
        {"nqueens-count 12 --part 0/2 --method halves", "another numbering"},
        {"c 0/2 | sed s/0.2/1\\\\/2/", "its check does not fit"},
    };
    enter_scratch();
    for (size_t i = 0; i < LENGTH(cases); i++) {
        expect_run(1, cases[i][1], TOOLS "%s | tee copy >r; c 0-1/2 --record r", cases[i][0]);
        expect_run(0, "", "cmp r copy");
    }
    leave_scratch();
}

TEST(verifying_confirms_a_sample_and_names_a_part_that_differs)
{
    enter_scratch();
    expect_run(
        0, TOTAL_12 "10}",
        TOOLS
        "c 0-19/20 >r; nqueens-count --kernel scalar --verify r >v; nqueens-count --merge r v");
    expect_run(0, "10\n", "grep -c scalar v");
    expect_run(0, "",
               "s() { nqueens-count --verify $1 --seed $2 --sample 5 | cut -d, -f2 | sort; }; tac "
               "r >turned;"
               "[ \"$(s r 1)\" = \"$(s turned 1)\" ] && [ \"$(s r 1)\" != \"$(s r 2)\" ]");
    expect_run(1, "part 7/20, in forged, has 8",
               TOOLS "bare <r | sed '/\"7.20/s/count\":/&8/' >forged; nqueens-count --verify "
                     "forged --sample 99");
    expect_run(2, "give the --queens",
               "nqueens-count --queens 0:1 --verify " FIXTURES "/counts/parts-search.out");
    expect_run(0, "3 of the 3",
               "nqueens-count --queens 0:0 --verify " FIXTURES "/counts/parts-search.out");
    expect_run(0, "3 of the 3", "nqueens-count --verify " FIXTURES "/counts/shards.out");
    leave_scratch();
}

TEST(messages_about_one_part_are_in_the_singular)
{
    enter_scratch();
    expect_run(0, "", "nqueens-count 8 --method colours --part 0/2 --record r");
    expect_run(0, "r has this part already", "nqueens-count 8 --part 0/2 --record r");
    expect_run(0, "counting 1 of 1 part again", "nqueens-count --verify r");
    expect_run(0, "the part that was counted again agrees", "nqueens-count --verify r");

    expect_run(0, "", "sed 's/,\"made_by.*/}/; s/count\":/&8/' r >forged");
    expect_run(1, "the part that was counted again differs", "nqueens-count --verify forged");
    expect_run(1, "1 of the 2 parts that were counted again agrees",
               "nqueens-count 8 --method colours --part 1/2 | nqueens-count --verify forged -");
    leave_scratch();
}
