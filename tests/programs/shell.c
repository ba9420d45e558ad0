/* The commands, through pipes and on a terminal. */
#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "programs/fixture.h"
#include "runtime/host.h"

static char output[1 << 25];

SERVER_TEST(piped_output_is_the_routes_body_byte_for_byte, PATIENT)
{
    static const struct {
        const char *line, *target;
        int status;
    } cases[] = {
        {"nqueens solve 4", "/solve?n=4", 0},
        {"nqueens solve 3", "/solve?n=3", 0},
        {"nqueens solve 13", "/solve?n=13&limit=all", 0},
        {"nqueens solve 12 --format text", "/solve?n=12&format=text", 0},
        {"nqueens solve 12 --limit 9000 --offset=7 --format columns",
         "/solve?n=12&limit=9000&offset=7&format=columns", 0},
        {"nqueens solve --unique 9 --limit all", "/solve?n=9&unique=true", 0},
        {"nqueens solve 40 --queens 0:2 --limit 300", "/solve?n=40&queens=0:2&limit=300", 0},
        {"echo 7:7 | nqueens solve 8 --blocked @- --format svg",
         "/solve?n=8&blocked=7:7&format=svg", 0},
        {"nqueens count 10", "/count?n=10", 0},
        {"nqueens count 10 --method halves --queens 0:1", "/count?n=10&method=halves&queens=0:1",
         0},
        {"nqueens random 9 --seed today --limit 3 --uniform true",
         "/random?n=9&seed=today&limit=3&uniform=1", 0},
        {"nqueens heatmap 7 --cap 3", "/heatmap?n=7&cap=3", 0},
        {"nqueens puzzle 9 --seed 1 --difficulty hard", "/puzzle?n=9&seed=1&difficulty=hard", 0},
        {"echo 1302 | nqueens validate", "/validate?board=1302", 0},
        {"echo 0123 | nqueens validate 4 /dev/stdin", "/validate?n=4&board=0123", 1},
        {"nqueens validate 8 --queens 0:0", "/validate?n=8&queens=0:0", 1},
        {"echo 1302 2031 | nqueens grade 4", "/grade?n=4&boards=1302+2031", 0},
        {"nqueens grade 4 --boards 1302 --format text", "/grade?n=4&boards=1302&format=text", 1},
        {"nqueens trace 5 --method sets", "/trace?n=5&method=sets", 0},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        expect_ok(c, get(c, "%s" LONG, cases[i].target));
        expect_run(cases[i].status, "", "%s", cases[i].line);
        ck_assert_msg(strcmp(output, c->body) == 0, "%s printed %.200s", cases[i].line, output);
    }
}

TEST(a_mistake_exits_with_2_and_names_what_was_meant)
{
    static const char *const cases[][2] = {
        {"slove 8", "did you mean solve?"},
        {"heat 8", "did you mean heatmap?"},
        {"xyzzy", "see --help"},
        {"solve 8 --limt 2", "did you mean --limit?"},
        {"count 8 --timeout 5", "did you mean --timeout-ms?"},
        {"--prot 1", "did you mean --port?"},
        {"solve", "n is required"},
        {"solve 8 --queens 8:0", "go from 0 to 7"},
        {"validate no-such-file", "cannot read no-such-file"},
        {"grade 4 --boards hello", "is no board"},
        {"grade 4 /dev/zero", "larger than 64 MiB"},
        {"grade 1-14 --run false", "at most 13"},
        {"grade 5-4 --run false", "such as 8 or 1-9"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++)
        expect_run(2, cases[i][1], "nqueens %s", cases[i][0]);
}

TEST(a_list_that_is_stopped_exits_with_3_and_can_go_on)
{
    expect_run(3, "\n--cursor ", "nqueens solve 15 --offset 2279183 --timeout-ms 1");
    char *cursor = strdup(strstr(output, "\n--cursor ") + 1);
    expect_run(0, "[[14,12,10,13,5,3,1,11,2,6,9,0,8,4,7]]\n",
               "nqueens solve 15 --format columns %s", cursor);
    free(cursor);
    expect_run(3, "--cursor ", "nqueens solve 9 --format svg");
    expect_run(3, "\"complete\":false", "nqueens count 21 --timeout-ms 1");
    expect_run(3, "No space left", "nqueens solve 8 >/dev/full");

    process p = process_start("exec nqueens solve 20");
    ck_assert_int_eq(fgetc(p.out), '[');
    kill(p.pid, SIGINT);
    while (fread(output, 1, sizeof output, p.out))
        continue;
    ck_assert(fgets(output, 200, p.err) && strstr(output, "stopped before the end"));
    ck_assert_int_eq(process_wait(&p), 3);
}

/* Counts the threads of a process that have used more than five clock ticks of CPU time. */
static unsigned working_threads(pid_t pid)
{
    process_run(output, sizeof output, "cat /proc/%d/task/*/stat | awk '$14 > 5' | wc -l", pid);
    return (unsigned)strtoul(output, NULL, 10);
}

TEST(a_long_command_works_on_every_cpu)
{
    process p = process_start("exec nqueens heatmap 24");
    while (working_threads(p.pid) < host_cpus(""))
        pause_ms(20); /* If one thread did all the work, the test's own timeout would end this. */
    kill(p.pid, SIGINT);
    while (fread(output, 1, sizeof output, p.out))
        continue;
    ck_assert_int_eq(process_wait(&p), 3);
}

TEST(every_command_ends_alike_when_it_cannot_write)
{
    static const char *const commands[] = {
        "solve 8", "count 8", "heatmap 4", "grade 4 --run true", "--help", "solve --version"};
    for (size_t i = 0; i < LENGTH(commands); i++) {
        expect_run(3, "No space left", "nqueens %s >/dev/full", commands[i]);
        int ends[2];
        ck_assert(pipe(ends) == 0 && close(ends[0]) == 0 && dup2(ends[1], 9) == 9);
        ck_assert_int_eq(process_run(output, sizeof output, "exec nqueens %s >&9", commands[i]),
                         128 + SIGPIPE);
        ck_assert_str_eq(output, "");
    }
}

#ifndef __SANITIZE_THREAD__ /* Which holds signals back during a write. */
/* How many bytes fill a pipe depends on the sizes of the writes. So this opens the pipe's other
 * end, and asks the kernel whether there is room. */
static void await_full_pipe(FILE *reading_end)
{
    char *path = text_of("/proc/self/fd/%d", fileno(reading_end));
    struct pollfd writing_end = {open(path, O_WRONLY), POLLOUT, 0};
    ck_assert_int_ge(writing_end.fd, 0);
    while (poll(&writing_end, 1, 0) > 0)
        pause_ms(1);
    close(writing_end.fd);
    free(path);
}

TEST(a_stalled_reader_holds_up_no_timeout_and_no_signal)
{
    static const char *const commands[] = {"exec nqueens solve 16 --timeout-ms 100",
                                           "exec nqueens solve 16",
                                           "exec nqueens count 12 --part 0-999999/1000000"};
    for (size_t i = 0; i < LENGTH(commands); i++) {
        process p = process_start(commands[i]);
        await_full_pipe(p.out);
        if (i)
            kill(p.pid, SIGTERM);
        ck_assert(fgets(output, 200, p.err) && strstr(output, "stalled"));
        ck_assert_int_eq(process_wait(&p), 3);
    }
}
#endif

TEST(a_closed_pipe_ends_an_endless_list_quietly)
{
    expect_run(0, "", "sh -c \"trap '' PIPE; nqueens solve 27 | head -c 3\"");
    ck_assert_str_eq(output, "[[\"");
}

TEST(each_command_has_help_with_an_example_that_runs)
{
    static const char *const names[] = {"solve",  "random",   "heatmap",
                                        "puzzle", "validate", "trace"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        expect_run(0, names[i], "nqueens --help");
        expect_run(0, "\nExample: nqueens ", "nqueens %s --help", names[i]);
        char *example = strdup(strstr(output, "Example: ") + strlen("Example: "));
        ck_assert_int_le(process_run(output, sizeof output, "%s", example), 1);
        free(example);
    }
    expect_run(0, "--run 'python3", "nqueens help grade");
}

static void expect_on_terminal(const char *arguments, const char *wanted)
{
    int terminal;
    char *line = text_of("exec " BUILD_DIR "/nqueens %s", arguments);
    pid_t pid = forkpty(&terminal, NULL, NULL, NULL);
    ck_assert_int_ge(pid, 0);
    if (pid == 0)
        _exit(execl("/bin/sh", "sh", "-c", line, NULL));
    size_t length = 0;
    for (ssize_t got; (got = read(terminal, output + length, sizeof output - 1 - length)) > 0;)
        length += (size_t)got;
    output[length] = '\0';
    close(terminal);
    waitpid(pid, NULL, 0);
    ck_assert_msg(strstr(output, wanted), "%s showed %.600s", arguments, output);
    free(line);
}

TEST(a_terminal_gets_drawn_boards_sentences_and_progress)
{
    expect_on_terminal("solve 4", "Q...\r\n...Q\r\n.Q..\r\n\r\n2 boards.\r\n");
    expect_on_terminal("solve 4 --format columns", "[[1,3,0,2],[2,0,3,1]]\r\n");
    expect_on_terminal("count 12", "14,200 boards, in 1,787 classes");
    expect_on_terminal("validate 4 --queens 0:1,3:0", " 3 Q . . .\r\nNot solved: ");
    expect_on_terminal("heatmap 4", " 0 . 1 1 .\r\n");
    expect_on_terminal("puzzle 8", "medium puzzle has exactly one board");
    expect_on_terminal("trace 4", "  reject 1:0, attacked by 0:0\r\n");
    expect_on_terminal("grade 4 --boards 1302", "Missing:\r\n  ..Q.");
    expect_on_terminal("heatmap 24 --timeout-ms 1000", "seconds so far");
    expect_on_terminal("count 21 --timeout-ms 1000", "\r[");
}
