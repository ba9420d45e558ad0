/* How it works. The command runs in a session of its own, so it has no terminal, and one signal
 * reaches its whole process group. A command that is not confined may leave that group, so the
 * supervisor also walks the tree of its descendants in /proc. The supervisor is a "subreaper": when
 * a process dies, the kernel makes its orphans the supervisor's children, so none leaves the tree.
 *
 * While the command runs, the supervisor reads its pipes, and checks the limits every 10 ms. */
#include "tools/marker/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <poll.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/cli/input.h"
#include "tools/cli/quit.h"
#include "tools/cli/signals.h"
#include "tools/marker/sandbox.h"

enum { SIGNALS, OUTPUT, ERRORS, SOURCE_COUNT }; /* The supervisor polls these descriptors. */
enum { ANSWER_FILENO = 3, CHECK_INTERVAL_MS = 10, EXIT_CANNOT_EXEC = 127 };
enum { MAX_WALKED = 4 * MAX_PROCESSES }; /* A walk must end even if processes keep forking. */

static int signals_fd;
static char *output_buffer;

pid_t supervisor_fork(void)
{
    pid_t grader = getpid();
    pid_t pid = fork();
    if (pid != 0)
        return pid;
    signals_fd = signals_open(FOR_SUPERVISOR);
    output_buffer = input_new_buffer();
    setsid(); /* A signal to the grader's whole group must leave the supervisor to clean up. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != grader) /* The grader ended before the line above took effect. */
        (void)raise(SIGTERM);
    return 0;
}

/* Sends a signal to the descendants of a process, at most `max` of them, and returns how many it
 * reached. The signal 0 only counts them. /proc lists children by the thread that forked them. */
static size_t signal_descendants(pid_t pid, int number, size_t max)
{
    char pattern[64] = "";
    append(pattern, sizeof pattern, "/proc/%d/task/*/children", pid);
    glob_t lists = {0};
    glob(pattern, GLOB_NOSORT, NULL, &lists);
    size_t count = 0;
    for (size_t i = 0; i < lists.gl_pathc; i++) {
        FILE *children = fopen(lists.gl_pathv[i], "re");
        if (!children)
            continue;
        for (char digits[16]; count < max && fscanf(children, "%15s", digits) == 1;) {
            pid_t child = (pid_t)strtol(digits, NULL, 10);
            if (kill(child, number) == 0)
                count += 1 + signal_descendants(child, number, max - count - 1);
        }
        (void)fclose(children);
    }
    globfree(&lists);
    return count;
}

/* Signals the process group, unless it is 0, and then every descendant. The group comes first
 * because the kernel signals all of it at once. Returns how many descendants there are. */
static size_t signal_all(pid_t group, int number)
{
    if (group)
        kill(-group, number);
    return signal_descendants(getpid(), number, MAX_WALKED);
}

/* Takes a waiting signal. If that is Ctrl-Z, the command is stopped until the grader goes on.
 * Returns how long the pause lasted. */
static nanos pause_if_asked(pid_t group)
{
    if (signals_wait(0) != ASKED_TO_PAUSE)
        return 0;
    signal_all(group, SIGSTOP);
    nanos paused_at = clock_now();
    while (!signals_ask_to_stop() && signals_wait(SECOND) != ASKED_TO_RESUME)
        continue;
    signal_all(group, SIGCONT);
    return clock_now() - paused_at;
}

bool supervisor_is_cancelled(void)
{
    pause_if_asked(0);
    return signals_ask_to_stop();
}

/* Turns a newly forked process into the command. */
static _Noreturn void exec_command(run_spec spec, int input, int output, int errors)
{
    signals_unblock_all();
    setsid();
    dup2(input, STDIN_FILENO);
    dup2(errors, STDERR_FILENO);
    dup2(output, STDOUT_FILENO);
    if (spec.uses_driver) {
        dup2(STDOUT_FILENO, ANSWER_FILENO);
        dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
    }
    if (spec.is_confined)
        sandbox_enter();
    execl("/bin/sh", "sh", "-c", spec.shell_command, (char *)NULL);
    _exit(EXIT_CANNOT_EXEC);
}

/* Keeps the end of a pipe that the supervisor reads, and closes the command's end. */
static struct pollfd keep_read_end(const int ends[2])
{
    close(ends[1]);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    return (struct pollfd){ends[0], POLLIN, 0};
}

/* Starts the command, puts its pipes in `sources`, and returns its process id. */
static pid_t spawn(run_spec spec, struct pollfd sources[SOURCE_COUNT])
{
    int input[2], output[2], errors[2];
    if (pipe2(input, O_CLOEXEC) || pipe2(output, O_CLOEXEC) || pipe2(errors, O_CLOEXEC))
        quit(EXIT_UNFINISHED, "cannot make a pipe: %s", strerror(errno));
    dprintf(input[1], "%s", spec.input);
    close(input[1]);
    pid_t pid = fork();
    if (pid < 0)
        quit(EXIT_UNFINISHED, "cannot start a shell: %s", strerror(errno));
    if (pid == 0)
        exec_command(spec, input[0], output[1], errors[1]);
    close(input[0]);
    sources[OUTPUT] = keep_read_end(output);
    sources[ERRORS] = keep_read_end(errors);
    return pid;
}

/* Reads what the pipe holds, without waiting, and returns how many bytes that was. A pipe that has
 * ended is closed, because poll would report it again and again. */
static size_t read_some(struct pollfd *source, char *buffer, size_t size)
{
    ssize_t length = read(source->fd, buffer, size);
    if (length == 0) {
        close(source->fd);
        source->fd = -1;
    }
    return length > 0 ? (size_t)length : 0;
}

/* Adds what both pipes hold to the result. Returns whether there was anything to read. */
static bool collect(struct pollfd sources[SOURCE_COUNT], run_result *result)
{
    size_t new_output = read_some(&sources[OUTPUT], output_buffer + result->output.length,
                                  MAX_INPUT_BYTES + 1 - result->output.length);
    result->output.length += new_output;
    if (result->output.length > MAX_INPUT_BYTES)
        result->killed = TOO_MUCH_OUTPUT;

    /* New errors are read in after the last ones, and the end of the two together is kept. */
    char errors[4096];
    char *fresh = stpcpy(errors, result->last_errors);
    size_t new_errors = read_some(&sources[ERRORS], fresh, sizeof errors - strlen(errors));
    append(result->first_errors, sizeof result->first_errors, "%.*s", (int)new_errors, fresh);
    const char *end = fresh + new_errors;
    size_t tail = smaller((size_t)(end - errors), sizeof result->last_errors - 1);
    (void)snprintf(result->last_errors, sizeof result->last_errors, "%.*s", (int)tail, end - tail);
    return new_output || new_errors;
}

/* Reaps the children that have ended, orphans included. Returns whether `pid` was among them. */
static bool has_ended(pid_t pid, int *status)
{
    for (int i = 0; i < MAX_PROCESSES; i++) {
        pid_t ended = waitpid(-1, status, WNOHANG);
        if (ended <= 0 || ended == pid)
            return ended == pid;
    }
    return false;
}

/* Kills and reaps in rounds, since a process may fork while the tree is being walked. Only the
 * first round signals the group, because its number may be reused once it is empty. */
static void kill_all(pid_t group)
{
    for (; signal_all(group, SIGKILL) > 0; group = 0) {
        waitpid(-1, NULL, 0);
        while (waitpid(-1, NULL, WNOHANG) > 0)
            continue;
    }
}

run_result supervisor_run(run_spec spec)
{
    run_result result = {.output.start = output_buffer};
    struct pollfd sources[SOURCE_COUNT] = {[SIGNALS] = {signals_fd, POLLIN, 0}};
    nanos start = clock_now();
    nanos last_count = start; /* Counting processes is slow, so not every read is followed by it. */
    pid_t pid = spawn(spec, sources);
    while (!result.killed && !has_ended(pid, &result.status)) {
        poll(sources, SOURCE_COUNT, CHECK_INTERVAL_MS);
        collect(sources, &result);
        start += pause_if_asked(pid);
        if (signals_ask_to_stop()) {
            result.killed = CANCELLED;
        } else if (clock_now() - start > spec.timeout) {
            result.killed = TOO_SLOW;
        } else if (spec.is_confined && clock_now() > last_count + CHECK_INTERVAL_MS * MILLISECOND) {
            if (signal_descendants(getpid(), 0, MAX_PROCESSES + 1) > MAX_PROCESSES)
                result.killed = TOO_MANY_PROCESSES;
            last_count = clock_now();
        }
    }
    result.time = clock_now() - start;
    kill_all(pid);
    while (!result.killed && collect(sources, &result))
        continue;
    close(sources[OUTPUT].fd); /* A pipe that has ended is -1, which close refuses harmlessly. */
    close(sources[ERRORS].fd);
    return result;
}
