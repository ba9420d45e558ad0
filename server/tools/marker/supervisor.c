/* How it works. The command runs in a session of its own, so it has no terminal, and one signal
 * reaches its whole process group. A command that is not confined may leave that group, so the
 * supervisor also walks the tree of its descendants in /proc. The supervisor is a "subreaper": when
 * a process dies, the kernel makes its orphans the supervisor's children, so none leaves the tree.
 *
 * While the command runs, the supervisor reads its pipes, and checks the limits every 10 ms. */
#include "tools/marker/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/cli/input.h"
#include "tools/cli/quit.h"
#include "tools/cli/signals.h"
#include "tools/marker/folder.h"
#include "tools/marker/processes.h"
#include "tools/marker/signal_guard.h"

/* The supervisor polls these descriptors. GUARD is the listener of signal_guard.h, or -1. */
enum { SIGNALS, OUTPUT, ERRORS, GUARD, POLLED_COUNT };
enum { CHECK_INTERVAL_MS = 10 };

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

/* Signals the process group, unless it is 0, and then every descendant. The group comes first
 * because the kernel signals all of it at once. Returns how many descendants it reached. */
static size_t signal_all(pid_t group, int number)
{
    if (group)
        kill(-group, number);
    const process_list descendants = processes_list();
    size_t reached = 0;
    for (size_t i = 0; i < descendants.count; i++)
        if (kill(descendants.ids[i], number) == 0)
            reached++;
    return reached;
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

/* Turns a newly forked process into the command. If that fails, the reason is written to the socket
 * `supervisor`, which the command itself never gets. */
static _Noreturn void exec_command(run_spec spec, int input, int output, int errors, int supervisor)
{
    signals_unblock_all();
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(input, STDIN_FILENO);
    dup2(errors, STDERR_FILENO);
    dup2(output, STDOUT_FILENO);
    /* In the sandbox, descriptor 3 is /dev/null. For a driver, it swaps with standard output. */
    if (spec.sandbox)
        dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), ANSWER_FILENO);
    if (spec.uses_driver) {
        dup2(ANSWER_FILENO, STDOUT_FILENO);
        dup2(output, ANSWER_FILENO);
    }
    if (!spec.sandbox || sandbox_enter(spec.sandbox, supervisor))
        execv("/bin/sh", spec.shell_arguments);
    dprintf(supervisor, "cannot start a shell: %s", strerror(errno));
    _exit(EXIT_FAILURE);
}

/* Keeps the end of a pipe that the supervisor reads, and closes the command's end. */
static struct pollfd keep_read_end(const int ends[2])
{
    close(ends[1]);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    return (struct pollfd){ends[0], POLLIN, 0};
}

/* Starts the command, puts its pipes in `polled`, and returns its process id. */
static pid_t spawn(run_spec spec, struct pollfd polled[POLLED_COUNT], run_result *result)
{
    /* Before exec, the child sends the signal guard's listener, or why it has failed, over
     * `start`. */
    int input[2], output[2], errors[2], start[2];
    if (pipe2(input, O_CLOEXEC) || pipe2(output, O_CLOEXEC) || pipe2(errors, O_CLOEXEC) ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, start))
        quit(EXIT_UNFINISHED, "cannot make a pipe: %s", strerror(errno));
    dprintf(input[1], "%s", spec.input);
    close(input[1]);
    pid_t pid = fork();
    if (pid < 0)
        quit(EXIT_UNFINISHED, "cannot start a shell: %s", strerror(errno));
    if (pid == 0)
        exec_command(spec, input[0], output[1], errors[1], start[1]);
    close(input[0]);
    close(start[1]);
    polled[OUTPUT] = keep_read_end(output);
    polled[ERRORS] = keep_read_end(errors);
    polled[GUARD] = (struct pollfd){signal_guard_receive(start[0]), POLLIN, 0};
    /* A successful exec closes the socket, so anything that this reads is the reason for a
     * failure. */
    if (read(start[0], result->last_errors, sizeof result->last_errors - 1) > 0)
        result->killed = NOT_STARTED;
    close(start[0]);
    return pid;
}

/* Reads what the pipe holds, without waiting, and returns how many bytes that was. A pipe that has
 * ended is closed, because poll would report it again and again. */
static size_t read_some(struct pollfd *pipe_end, char *buffer, size_t size)
{
    ssize_t length = read(pipe_end->fd, buffer, size);
    if (length == 0) {
        close(pipe_end->fd);
        pipe_end->fd = -1;
    }
    return length > 0 ? (size_t)length : 0;
}

/* Adds what both pipes hold to the result. Returns whether there was anything to read. */
static bool collect(struct pollfd polled[POLLED_COUNT], run_result *result)
{
    size_t new_output = read_some(&polled[OUTPUT], output_buffer + result->output.length,
                                  MAX_INPUT_BYTES + 1 - result->output.length);
    result->output.length += new_output;
    if (result->output.length > MAX_INPUT_BYTES)
        result->killed = TOO_MUCH_OUTPUT;

    /* `last_errors` keeps the end of standard error. The new text is read in after a copy of that
     * old end, and the end of the two together is kept. */
    char errors[4096];
    char *fresh = stpcpy(errors, result->last_errors);
    size_t new_errors = read_some(&polled[ERRORS], fresh, sizeof errors - strlen(errors));
    append(result->first_errors, sizeof result->first_errors, "%.*s", (int)new_errors, fresh);
    const char *end = fresh + new_errors;
    size_t tail = smaller((size_t)(end - errors), sizeof result->last_errors - 1);
    (void)snprintf(result->last_errors, sizeof result->last_errors, "%.*s", (int)tail, end - tail);
    return new_output || new_errors;
}

/* Reaps the children that have ended, orphans included. Returns whether `pid` was among them. The
 * bound keeps a stream of dying orphans from holding off the checks of the limits. */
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

/* Returns the limit that the command's processes together exceed, or NOT_KILLED. */
static kill_reason check_totals(const sandbox *box)
{
    const process_list processes = processes_list();
    if (processes.count > MAX_PROCESSES || processes.thread_count > MAX_THREADS)
        return TOO_MANY_PROCESSES;
    if (processes_exceed_memory(&processes, MAX_MEMORY_BYTES))
        return TOO_MUCH_MEMORY;
    const uint64_t deleted = processes_deleted_bytes(&processes);
    if (deleted > box->max_folder_bytes ||
        folder_is_too_large(box->files.writable, box->max_folder_bytes - deleted))
        return TOO_MUCH_ON_DISK;
    return NOT_KILLED;
}

run_result supervisor_run(run_spec spec)
{
    run_result result = {.output.start = output_buffer};
    struct pollfd polled[POLLED_COUNT] = {[SIGNALS] = {signals_fd, POLLIN, 0}};
    const pid_t pid = spawn(spec, polled, &result);
    nanos start = clock_now();
    nanos last_check = start; /* Checking the totals is slow, so it does not follow every read. */
    while (!result.killed && !has_ended(pid, &result.status)) {
        poll(polled, POLLED_COUNT, CHECK_INTERVAL_MS);
        collect(polled, &result);
        if (polled[GUARD].revents & POLLIN)
            signal_guard_answer(polled[GUARD].fd, pid);
        start += pause_if_asked(pid); /* A pause does not count towards the timeout. */
        const bool is_check_due = clock_now() > last_check + CHECK_INTERVAL_MS * MILLISECOND;
        if (signals_ask_to_stop()) {
            result.killed = CANCELLED;
        } else if (clock_now() - start > spec.timeout) {
            result.killed = TOO_SLOW;
        } else if (spec.sandbox && is_check_due && !result.killed) {
            result.killed = check_totals(spec.sandbox);
            last_check = clock_now();
        }
    }
    result.time = clock_now() - start;
    kill_all(pid);
    /* Read what the pipes still hold. */
    while (!result.killed && collect(polled, &result))
        continue;
    if (spec.sandbox && !result.killed) /* A quick run must not slip through between two checks. */
        result.killed = check_totals(spec.sandbox);
    for (size_t i = OUTPUT; i < POLLED_COUNT; i++)
        close(polled[i].fd); /* A pipe that has ended is -1, which close refuses harmlessly. */
    return result;
}

bool run_met_full_disk(const run_result *run)
{
    const char *message = "No space left on device";
    return strstr(run->first_errors, message) || strstr(run->last_errors, message);
}
