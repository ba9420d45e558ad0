/* These tests run nqueens-count from a shell: its flags, its checkpoints, signals and MPI. */
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "programs/fixture.h"
#include "support/searches.h"

static char output[4096];

/* A test keeps its checkpoint under this name, in a folder of its own. */
#define SAVED "count.json"
#define STORED FIXTURES "/counts/checkpoint-"

/* This runs a shell command, and expects it to succeed and to print just the text. */
#define expect_exactly(text, ...)                                                                  \
    do {                                                                                           \
        expect_run(0, text, __VA_ARGS__);                                                          \
        ck_assert_str_eq(output, text);                                                            \
    } while (0)

TEST(it_prints_the_count_as_json)
{
    expect_exactly("{\"n\":12,\"complete\":true,\"count\":14200,\"unique\":1787}\n",
                   "nqueens-count 12 --threads 3");
    expect_run(2, "use --part i/k --method halves", "nqueens-count --shard 0/1 8");
    static const char *const mistakes[] = {"",
                                           "0",
                                           "31",
                                           "-1",
                                           "8 9",
                                           "8 --part 1/1",
                                           "28 --part 0/2 --method halves",
                                           "8 --queens 8:0",
                                           "8 --part 2-1/4",
                                           "8 --part 1-4/4",
                                           "8 --part -1/4",
                                           "8 --unchecked",
                                           "8 --record r",
                                           "8 --part 0-1/4 --checkpoint c",
                                           "8 --sample 3",
                                           "--verify",
                                           "--merge x --part 0/2",
                                           "--merge"};
    for (size_t i = 0; i < LENGTH(mistakes); i++)
        expect_run(2, "", "nqueens-count %s", mistakes[i]);
}

TEST(it_counts_a_position_by_either_method)
{
    expect_exactly("{\"n\":13,\"method\":\"colours\",\"complete\":true,\"count\":2760}\n",
                   "nqueens-count 13 --queens 0:0 --blocked '[[1,1]]' --method colours");
    expect_exactly("{\"n\":13,\"method\":\"halves\",\"complete\":true,\"count\":2760}\n",
                   "nqueens-count 13 --queens 0:0 --blocked '[[1,1]]' --method Halves");
}

TEST(the_largest_count_says_its_memory_first_and_stops_without_its_tasks)
{
    process p = process_start("exec nqueens-count 30 --threads 1 2>&1");
    ck_assert(fgets(output, sizeof output, p.out));
    ck_assert_msg(strstr(output, "MB a thread"), "%s", output);
    pause_ms(300);
    kill(p.pid, SIGINT);
    /* Its first task with any boards takes a minute. */
    ck_assert(fgets(output, sizeof output, p.out));
    ck_assert_msg(strstr(output, "\"counted\":0,"), "%s", output);
    ck_assert_int_eq(process_wait(&p), 3);
}

#ifndef SANITIZED /* A sanitizer maps far more memory, and writes files of its own. */
TEST(a_count_too_large_for_the_memory_says_how_many_threads_would_fit)
{
    expect_run(1, "2 threads would fit", "ulimit -v 1000000; nqueens-count 25 --threads 3");
}

TEST(a_finished_checkpoint_answers_on_a_full_disk)
{
    const char *answer = "{\"n\":8,\"complete\":true,\"count\":92,\"unique\":12}\n";
    enter_scratch();
    expect_exactly(answer, "nqueens-count 8 --checkpoint " SAVED);
    expect_exactly(answer, "ulimit -f 0; nqueens-count 8 --checkpoint " SAVED);
    leave_scratch();
}
#endif

TEST(a_pipe_can_keep_no_count)
{
    enter_scratch();
    expect_run(1, "not a plain file", "mkfifo pipe; nqueens-count 8 --part 0/2 --checkpoint pipe");
    expect_run(1, "not a plain file", "nqueens-count 8 --part 0/2 --record pipe");
    leave_scratch();
}

/* Makes a cursor of the empty board of size n, whose first span has `excess` boards too many. */
static void forge_cursor(unsigned n, nq_wide excess, char cursor[NQ_CURSOR_SIZE])
{
    nq_count *count = start_count(&(nq_problem){.n = n}, NQ_COUNT_COLOURS, WHOLE, NULL);
    nq_span span;
    nq_wide_tally tally = {0};
    ck_assert(nq_count_take(count, n > 20 ? UINT64_MAX : 1, &span));
    nq_count_run_wide(count, workspace_at(0), span, &tally);
    tally.boards = nq_wide_add(tally.boards, excess);
    nq_count_settle_wide(count, span, &tally);
    nq_count_cursor(count, cursor);
    nq_count_free(count);
}

SERVER_TEST(no_total_is_given_that_fails_burnsides_test, "")
{
    char cursor[NQ_CURSOR_SIZE];
    forge_cursor(12, (nq_wide){2, 0}, cursor);
    expect_run(1, "multiple of 8", "nqueens-count 12 --cursor %s", cursor);
    ck_assert_msg(!strstr(output, "14202"), "%s", output);
    expect_error(c, get(c, "/count?n=12&cursor=%s", cursor), 500, "internal_error");
}

TEST(a_total_above_64_bits_is_printed_whole)
{
    char cursor[NQ_CURSOR_SIZE];
    forge_cursor(30, (nq_wide){8, 16}, cursor);
    expect_exactly("{\"n\":30,\"complete\":true,\"count\":\"295147905179352825864\","
                   "\"unique\":\"36893488147419103233\"}\n",
                   "nqueens-count 30 --cursor %s", cursor);
}

static bool checkpoint_is(const char *text)
{
    char *now = read_file(SAVED);
    bool is_same = now && strcmp(now, text) == 0;
    free(now);
    return is_same;
}

/* Returns once the checkpoint has changed `changes` times, or the count has ended. */
static process run_for_a_while(const char *launcher, unsigned n, unsigned threads, unsigned changes)
{
    char *command =
        text_of("exec %s nqueens-count %u --threads %u --checkpoint " SAVED " --checkpoint-ms 1",
                launcher, n, threads);
    char *before = read_file(SAVED);
    process p = process_start(command);
    for (struct pollfd ended = {fileno(p.out), POLLIN, 0}; changes && poll(&ended, 1, 1) == 0;) {
        char *now = read_file(SAVED);
        if (now && (!before || strcmp(now, before) != 0))
            changes--;
        free(before);
        before = now;
    }
    free(before);
    free(command);
    return p;
}

#define KILLED_N SIZED(16, 18)

static nq_count_result read_checkpoint(unsigned n)
{
    char *text = read_file(SAVED);
    cJSON *saved = cJSON_Parse(text);
    nq_count *count = start_count(&(nq_problem){.n = n}, NQ_COUNT_AUTO, WHOLE,
                                  cJSON_GetStringValue(cJSON_GetObjectItem(saved, "cursor")));
    nq_count_result result = nq_count_read(count);
    nq_count_free(count);
    cJSON_Delete(saved);
    free(text);
    return result;
}

/* A kill that comes too late proves nothing, so the count then starts over. */
static void kill_and_resume(const char *launcher, const char *killer)
{
    uint64_t seed = 9;
    enter_scratch();
    double progress = 0;
    for (unsigned round = 0, landed = 0; landed < 3; round++) {
        process p = run_for_a_while(launcher, KILLED_N, 1 + round % 3, 2 + draw(&seed, 2));
        pause_ms(draw(&seed, 10));
        process_run(output, sizeof output, "%s %d", killer, p.pid);
        process_wait(&p);
        nq_count_result saved = read_checkpoint(KILLED_N);
        /* The file also changes while one slow task holds the cursor back, because it records the
         * time spent. A kill at such a moment does not count. */
        ck_assert(saved.progress >= progress);
        if (saved.progress > progress)
            landed = saved.complete ? 0 : landed + 1;
        progress = saved.complete ? 0 : saved.progress;
        if (saved.complete)
            unlink(SAVED);
    }
    char *expected = text_of("\"count\":%lu,\"unique\":%lu}", published_total[KILLED_N],
                             published_unique[KILLED_N]);
    expect_run(0, expected, "%s nqueens-count %d --checkpoint " SAVED, launcher, KILLED_N);
    free(expected);
    leave_scratch();
}

TEST(killed_and_resumed_on_threads_it_ends_right)
{
    kill_and_resume("", "kill -KILL");
}

#ifdef WITH_MPI
#define MPIRUN "mpirun --allow-run-as-root --oversubscribe"

TEST(killed_and_resumed_on_three_ranks_it_ends_right)
{
    kill_and_resume(MPIRUN " -np 3", "pkill -KILL -P");
}

TEST(ranks_go_on_by_the_method_of_the_checkpoint)
{
    enter_scratch();
    expect_run(0, "", "cp " STORED "1-marked.json " SAVED);
    expect_exactly(
        "{\"n\":14,\"method\":\"halves\",\"complete\":true,\"count\":365604,\"unique\":45753}\n",
        MPIRUN " -np 3 nqueens-count 14 --method colours --checkpoint " SAVED);
    leave_scratch();
}

TEST(ranks_share_a_range_of_parts_and_its_record)
{
    enter_scratch();
    expect_run(0, "", MPIRUN " -np 3 nqueens-count 17 --part 0-499/500 --record r");
    expect_run(0, ":95815104,\"unique\":11977939,\"confirmed\":0}", "nqueens-count --merge r");
    leave_scratch();
}

/* A shell gives rank 2 its other arguments, because Debian 13's mpirun crashes when it is asked to
 * start two commands, as in `mpirun first : second`. */
TEST(ranks_that_disagree_are_refused)
{
    static const char *const others[] = {"14 --part 1/2", "13 --part 0/2", "14",
                                         "14 --part 0/2 --method colours",
                                         "14 --part 0/2 --blocked 0:0"};
    for (size_t i = 0; i < LENGTH(others); i++) { /* The "!" accepts any failure of mpirun. */
        expect_run(0, "rank 2 was given another count",
                   "! " MPIRUN " -np 3 sh -c 'test $OMPI_COMM_WORLD_RANK = 2 &&"
                   " exec nqueens-count %s; exec nqueens-count 14 --part 0/2'",
                   others[i]);
        ck_assert_msg(!strstr(output, "complete"), "%s", output);
    }
}
#endif

TEST(copies_that_cannot_reach_each_other_need_parts_of_their_own)
{
    expect_run(2, "built with MPI", "OMPI_COMM_WORLD_SIZE=2 nqueens count 8");
    expect_run(2, "built with MPI", "PMI_RANK=0 nqueens count 8");
    expect_run(2, "built with MPI", "PMIX_RANK=1 nqueens count 8 --part 0-3/4");
    expect_run(2, "give each copy a --part", "SLURM_STEP_NUM_TASKS=3 nqueens-count 8");
#ifdef WITH_MPI
    expect_run(2, "--mpi=pmix", "SLURM_STEP_NUM_TASKS=3 nqueens-count 8");
#endif
    const char *complete = "\"complete\":true";
    expect_run(0, complete, "PMI_RANK=0 PMI_SIZE=2 nqueens count 8 --part 0/2");
    expect_run(0, complete, "SLURM_STEP_NUM_TASKS=3 nqueens-count 8 --part 0-1/4");
    expect_run(0, complete, "SLURM_STEP_NUM_TASKS=1 PMIX_RANK=0 nqueens count 8");
    expect_run(0, complete, "SLURM_STEP_NUM_TASKS=4 OMPI_COMM_WORLD_SIZE=1 nqueens count 8");
}

/* Starts a count that saves at its start, and then only when a signal asks it to. */
static process start_rarely_saving(const char *launcher)
{
    char *command = text_of(
        "exec %s nqueens-count 22 --checkpoint " SAVED " --checkpoint-ms 86400000", launcher);
    process p = process_start(command);
    while (access(SAVED, F_OK) != 0)
        pause_ms(1);
    free(command);
    return p;
}

static void signal_until_saved(const process *p, int signal)
{
    char *before = read_file(SAVED);
    for (; checkpoint_is(before); pause_ms(5)) {
        bool has_ended = waitpid(p->pid, NULL, WNOHANG) != 0;
        ck_assert_msg(!has_ended, "the count ended before it saved");
        kill(p->pid, signal);
    }
    free(before);
}

TEST(a_warning_saves_and_a_stop_saves_and_ends_with_no_count)
{
    static const int stops[] = {SIGINT, SIGTERM, SIGHUP};
    enter_scratch();
    (void)signal(SIGHUP, SIG_DFL);
    for (size_t i = 0; i < LENGTH(stops); i++) {
        unlink(SAVED);
        process p = start_rarely_saving("");
        signal_until_saved(&p, SIGUSR1);
        signal_until_saved(&p, SIGUSR2);
        kill(p.pid, stops[i]);
        ck_assert(fgets(output, sizeof output, p.out) && strstr(output, "\"complete\":false"));
        ck_assert(!strstr(output, "\"count\""));
        char *saved = read_file(SAVED);
        ck_assert_str_eq(strstr(saved, "\"cursor\""), strstr(output, "\"cursor\""));
        free(saved);
        ck_assert_int_eq(process_wait(&p), 3);
    }
    leave_scratch();
}

TEST(under_nohup_a_hang_up_changes_nothing)
{
    enter_scratch();
    process p = start_rarely_saving("nohup </dev/null");
    kill(p.pid, SIGHUP);
    for (int i = 0; i < 3; i++)
        signal_until_saved(&p, SIGUSR1);
    kill(p.pid, SIGKILL);
    ck_assert_int_eq(process_wait(&p), 128 + SIGKILL);
    leave_scratch();
}

TEST(a_checkpoint_has_one_owner_under_any_name)
{
    enter_scratch();
    process owner = run_for_a_while("", 22, 1, 1);
    expect_run(1, "in use", "nqueens-count 22 --checkpoint " SAVED);
    expect_run(1, "in use", "ln -s " SAVED " link; nqueens-count 22 --checkpoint link");
    kill(owner.pid, SIGTERM);
    ck_assert_int_eq(process_wait(&owner), 3);
    ck_assert(access(SAVED ".lock", F_OK) != 0);
    leave_scratch();
}

TEST(stored_checkpoints_resume)
{
    static const char *const cases[][3] = {
        {"1", "14", "\"count\":365596,\"unique\":45752}"},
        /* This checkpoint's subtotal is 8 too high, which shows that the count used it. */
        {"1-marked", "14", "\"count\":365604,\"unique\":45753}"},
        {"colours", "17", "\"count\":95815104,\"unique\":11977939}"},
        {"colours-part", "17 --part 1/2",
         "\"count\":46465504,\"problem\":\"02dde517ca92ae72\",\"turns\":4668,"},
        {"shard", "17 --part 1/3 --method halves", "\"count\":32433460,"},
        {"search", "14 --queens 0:0 --method auto",
         "\"search\",\"complete\":true,\"count\":11892}"},
    };
    enter_scratch();
    for (size_t i = 0; i < LENGTH(cases); i++)
        expect_run(0, cases[i][2], "cp " STORED "%s.json c; nqueens-count %s --checkpoint c",
                   cases[i][0], cases[i][1]);
    expect_run(0, "", "cp " STORED "wide.json " SAVED);
    ck_assert_uint_eq(read_checkpoint(29).boards, 4745500778376);
    leave_scratch();
}

TEST(a_checkpoint_that_cannot_be_used_or_replaced_is_left_untouched)
{
    static const char *const cases[][3] = {
        {"cat", "nqueens-count 13", "is for n = 14"},
        {"cat", "nqueens-count 14 --part 0/2", "part 0/1"},
        {"head -c 40", "nqueens-count 14", "damaged"},
        {"head -c 0", "nqueens-count 14", "is empty"},
        {"sed s/AAA/AAB/", "nqueens-count 14", "damaged"},
        {"sed s/:14/:13/", "nqueens-count 13", "damaged"},
        {"sed s/:1,/:2,/", "nqueens-count 14", "later release"},
#ifndef SANITIZED /* A sanitizer writes files of its own. */
        {"cat", "ulimit -f 0; nqueens-count 14", "cannot write"}, /* This acts as a full disk. */
#endif
    };
    enter_scratch();
    for (size_t i = 0; i < LENGTH(cases); i++) {
        expect_run(0, "", "%s " STORED "1.json | tee copy >" SAVED, cases[i][0]);
        expect_run(1, cases[i][2], "%s --checkpoint " SAVED, cases[i][1]);
        expect_run(0, "", "cmp copy " SAVED);
    }
    leave_scratch();
}
