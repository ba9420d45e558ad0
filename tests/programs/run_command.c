/* Tests `nqueens grade --run`, which runs a shell command at each size and grades its output. */
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "programs/fixture.h"

static char output[4096];

TEST(a_run_tells_apart_right_wrong_crashing_hanging_and_endless_programs)
{
    static const char *const cases[][2] = {
        {"'nqueens solve {n} --limit 1'", "Not correct: 1 of the 2 boards is missing"},
        {"'nqueens solve {n}; echo oops >&2; exit 7'",
         "with --ignore-status. Its last error: oops"},
        {"'kill -SEGV $$'", "Crashed: Segmentation fault"},
        {"'sh -c \"kill -ABRT \\$\\$\"; exit $?'", "Crashed: Aborted"},
        {"'sleep 600' --timeout-ms 50", "Timed out"},
        {"'yes >&2' --timeout-ms 50", "Timed out"},
        {"yes --timeout-ms 600000", "Too much output"},
        {"true", "it printed nothing"},
        {"'echo Segmentation fault'", "Unreadable"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        ck_assert_int_eq(
            process_run(output, sizeof output, "nqueens grade 4 --run %s", cases[i][0]), 1);
        ck_assert_msg(strstr(output, "n = 4   FAIL ") && strstr(output, cases[i][1]), "%s", output);
    }
    ck_assert_int_eq(
        process_run(output, sizeof output, "nqueens grade 1-3,10 --run 'read n; nqueens solve $n'"),
        0);
    ck_assert(strstr(output, "n = 2   pass ") && strstr(output, "all 724 boards") &&
              !strstr(output, "n = 4"));
    ck_assert_int_eq(
        process_run(output, sizeof output, "nqueens grade 4-5 --expect count --run 'echo 10'"), 1);
    ck_assert(strstr(output, "n = 4   FAIL ") && strstr(output, "n = 5   pass "));
}

TEST(a_run_leaves_no_child_behind_even_in_another_session)
{
    ck_assert_int_eq(process_run(output, sizeof output,
                                 "nqueens grade 4 --run 'setsid sleep 600 & a=$!; sleep 600 & echo "
                                 "$a $! >&2; wait' --timeout-ms 2000"),
                     1);
    char *at = strstr(output, "Its last error: ");
    ck_assert_msg(at, "%s", output);
    at += strlen("Its last error: ");
    for (int child = 0; child < 2; child++) {
        pid_t pid = (pid_t)strtol(at, &at, 10);
        ck_assert_int_gt(pid, 0);
        ck_assert_int_eq(kill(pid, 0), -1);
    }
}

TEST(a_run_spares_a_child_that_it_inherited)
{
    ck_assert_int_eq(
        process_run(output, sizeof output,
                    "bash -c \"nqueens grade 4-5 --run 'nqueens solve {n}' > >(cat)\""),
        0);
    ck_assert_msg(strstr(output, "n = 5   pass"), "%s", output);
}

/* Returns a process's state: R if it runs, S if it sleeps, T if it is stopped, or 0 if it is gone.
 */
static char state_of(pid_t pid)
{
    char *path = text_of("/proc/%d/stat", pid), *stat = read_file(path);
    const char *name_end = stat ? strrchr(stat, ')') : NULL;
    char state = (char)(name_end && name_end[2] != 'Z' ? name_end[2] : 0);
    free(path);
    free(stat);
    return state;
}

static void await_state(pid_t pid, char wanted)
{
    for (int tries = 0; state_of(pid) != wanted; tries++) {
        ck_assert_msg(tries < 3000, "%d is in state %c, not %c", pid, state_of(pid), wanted);
        pause_ms(10);
    }
}

/* Starts a grader whose program waits for a line on the pipe `go`, and then answers. */
static process start_waiting_run(const char *prefix, const char *flags, pid_t *program)
{
    char folder[] = "/tmp/nqueens-XXXXXX", digits[16];
    ck_assert(mkdtemp(folder) && chdir(folder) == 0 && mkfifo("pid", 0600) == 0 &&
              mkfifo("go", 0600) == 0);
    char *line = text_of(
        "%s exec nqueens grade 4 %s --run 'echo $$ >pid; read x <go; rm -r %s; echo 1302 2031'",
        prefix, flags, folder);
    process grader = process_start(line);
    FILE *pid = fopen("pid", "r");
    ck_assert(fgets(digits, sizeof digits, pid));
    *program = (pid_t)strtol(digits, NULL, 10);
    (void)fclose(pid);
    free(line);
    return grader;
}

static void let_it_answer(void)
{
    ck_assert_int_eq(process_run(output, sizeof output, "echo >go"), 0);
}

TEST(the_program_ends_however_the_grader_ends)
{
    /* Each case has a signal, and the exit status that it gives the grader. */
    static const int cases[][2] = {
        {SIGKILL, 128 + SIGKILL}, {SIGQUIT, 128 + SIGQUIT}, {SIGTERM, 3}};
    (void)signal(SIGQUIT, SIG_DFL);
    for (size_t i = 0; i < LENGTH(cases); i++) {
        pid_t program;
        process grader = start_waiting_run("ulimit -c 0;", "--timeout-ms 600000", &program);
        kill(grader.pid, cases[i][0]);
        ck_assert_int_eq(process_wait(&grader), cases[i][1]);
        await_state(program, 0);
        ck_assert_int_eq(process_run(output, sizeof output, "rm pid go && rmdir \"$PWD\""), 0);
    }
}

TEST(an_ignored_signal_stays_ignored)
{
    pid_t program;
    process grader = start_waiting_run("trap '' HUP;", "--timeout-ms 600000", &program);
    kill(grader.pid, SIGHUP);
    pause_ms(100);
    ck_assert(state_of(program));
    let_it_answer();
    ck_assert_int_eq(process_wait(&grader), 0);
}

TEST(stopping_the_grader_stops_its_program_and_its_clock)
{
    pid_t program;
    (void)signal(SIGTSTP, SIG_DFL);
    process grader = start_waiting_run("", "--timeout-ms 2000", &program);
    kill(grader.pid, SIGTSTP);
    await_state(program, 'T');
    await_state(grader.pid, 'T');
    pause_ms(2100);
    kill(grader.pid, SIGCONT);
    await_state(program, 'S');
    let_it_answer();
    ck_assert_int_eq(process_wait(&grader), 0);
}

TEST(a_right_output_passes_a_bad_status_only_when_asked_and_never_a_signal)
{
    static const char *const cases[][2] = {
        {"4 --run 'echo 1302 2031; exit 5'", "fail,"},
        {"4 --run 'echo 1302 2031; exit 5'",
         "Its output was right, and passes with --ignore-status"},
        {"4 --ignore-status --run 'echo 1302 2031; exit 5'", "pass,"},
        {"4 --ignore-status --run 'echo 1302; exit 5'", "crash,"},
        {"4 --ignore-status --run 'echo 1302 2031; kill -ABRT $$'", "crash,"},
        {"3 --ignore-status --run 'echo No solution; echo EOFError >&2; exit 1'", "pass,"},
        {"3 --ignore-status --run 'echo IndexError >&2; exit 1'", "unclear,"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        int status = process_run(output, sizeof output,
                                 "ulimit -c 0; nqueens grade --format csv %s", cases[i][0]);
        ck_assert_msg(strstr(output, cases[i][1]) && status == (*cases[i][1] != 'p'), "%s", output);
    }
}

TEST(a_run_gives_records_as_json)
{
    ck_assert_int_eq(
        process_run(output, sizeof output, "nqueens grade 3-4 --run 'echo 0' --format json"), 1);
    cJSON *records = cJSON_Parse(output), *second = cJSON_GetArrayItem(records, 1);
    ck_assert_int_eq(cJSON_GetArraySize(records), 2);
    ck_assert_str_eq(cJSON_GetObjectItem(second, "file")->valuestring, "echo 0");
    ck_assert_int_eq(cJSON_GetObjectItem(second, "n")->valueint, 4);
    ck_assert_str_eq(cJSON_GetObjectItem(second, "result")->valuestring, "fail");
    ck_assert(cJSON_GetObjectItem(second, "seconds")->valuedouble >= 0);
    cJSON_Delete(records);
}
