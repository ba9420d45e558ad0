#include "tools/marker/child.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/cli/input.h"
#include "tools/cli/quit.h"

enum { SIGNALS, OUTPUT, ERRORS, SOURCES };
enum { APART = 3, CENSUS_MS = 10 };

static struct {
    int signals;
    char *room;
    bool is_called_off;
} keeper;

/* In a session of its own, so that a signal to its parent's whole group leaves it to clear up. */
pid_t keeper_fork(void)
{
    pid_t parent = getpid(), pid = fork();
    if (pid != 0)
        return pid;
    sigset_t heeded;
    sigemptyset(&heeded);
    for (const int *number = (const int[]){SIGCHLD, SIGTERM, SIGTSTP, SIGCONT, SIGPIPE, 0}; *number;
         number++)
        sigaddset(&heeded, *number);
    sigprocmask(SIG_SETMASK, &heeded, NULL);
    keeper.signals = signalfd(-1, &heeded, SFD_CLOEXEC | SFD_NONBLOCK);
    keeper.room = input_room();
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    keeper.is_called_off = getppid() != parent;
    return 0;
}

/* Sends the signal, which may be 0, to each descendant. Returns how many there are, up to `most`.
 */
static size_t signal_descendants(pid_t pid, int number, size_t most)
{
    char pattern[64] = "";
    append(pattern, sizeof pattern, "/proc/%d/task/*/children", pid);
    glob_t threads = {0};
    glob(pattern, GLOB_NOSORT, NULL, &threads);
    size_t count = 0;
    for (size_t i = 0; i < threads.gl_pathc; i++) {
        FILE *children = fopen(threads.gl_pathv[i], "re");
        for (char digits[16]; children && count < most && fscanf(children, "%15s", digits) == 1;) {
            pid_t child = (pid_t)strtol(digits, NULL, 10);
            if (kill(child, number) == 0)
                count += 1 + signal_descendants(child, number, most - count - 1);
        }
        if (children)
            (void)fclose(children);
    }
    globfree(&threads);
    return count;
}

/* The group comes first, since that is at once. `group` may be 0. */
static size_t signal_all(pid_t group, int number)
{
    if (group)
        kill(-group, number);
    return signal_descendants(getpid(), number, (size_t)MAX_PROCESSES * 4);
}

/* Returns how long it was stopped. */
static nanos heed_signals(pid_t group)
{
    nanos stopped_at = 0, stopped_for = 0;
    for (struct signalfd_siginfo got; !keeper.is_called_off;) {
        if (read(keeper.signals, &got, sizeof got) < 0) {
            if (!stopped_at)
                break;
            poll(&(struct pollfd){keeper.signals, POLLIN, 0}, 1, -1);
        } else if (got.ssi_signo == SIGTSTP && !stopped_at) {
            signal_all(group, SIGSTOP);
            stopped_at = clock_now();
        } else if (got.ssi_signo == SIGCONT && stopped_at) {
            stopped_for += clock_now() - stopped_at, stopped_at = 0;
            signal_all(group, SIGCONT);
        } else {
            keeper.is_called_off = got.ssi_signo == SIGTERM || got.ssi_signo == SIGPIPE;
        }
    }
    return stopped_for;
}

bool keeper_is_called_off(void)
{
    heed_signals(0);
    return keeper.is_called_off;
}

/* Processes that multiply, each in a session of its own, would starve the keeper and outrun it. */
static void hold_in_group(void)
{
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_setsid, 2, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_setpgid, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
    };
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){COUNT_OF(rules), rules});
}

static void limit(__rlimit_resource_t resource, rlim_t bytes)
{
    setrlimit(resource, &(struct rlimit){bytes, bytes}); /* It fails where the limit is lower. */
}

/* In a session of its own, so that one signal reaches its children, and it has no terminal. */
static _Noreturn void become(child_task task, int input, int output, int errors)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setsid();
    dup2(input, STDIN_FILENO);
    dup2(errors, STDERR_FILENO);
    dup2(task.answers_apart ? open("/dev/null", O_WRONLY | O_CLOEXEC) : output, STDOUT_FILENO);
    if (task.answers_apart)
        fcntl(dup2(output, APART), F_SETFD, 0);
    if (task.is_confined) {
        limit(RLIMIT_DATA, (rlim_t)MAX_DATA_MIB << 20);
        limit(RLIMIT_FSIZE, MAX_INPUT_BYTES);
        limit(RLIMIT_CORE, 0);
        hold_in_group();
    }
    execl("/bin/sh", "sh", "-c", task.shell_command, (char *)NULL);
    _exit(127);
}

static pid_t spawn(child_task task, struct pollfd from[SOURCES])
{
    int input[2], output[2], errors[2];
    if (pipe2(input, O_CLOEXEC) || pipe2(output, O_CLOEXEC) || pipe2(errors, O_CLOEXEC))
        quit(EXIT_UNFINISHED, "cannot make a pipe: %s", strerror(errno));
    dprintf(input[1], "%s", task.input);
    close(input[1]);
    pid_t pid = fork();
    if (pid < 0)
        quit(EXIT_UNFINISHED, "cannot start a shell: %s", strerror(errno));
    if (pid == 0)
        become(task, input[0], output[1], errors[1]);
    close(input[0]), close(output[1]), close(errors[1]);
    from[OUTPUT] = (struct pollfd){output[0], POLLIN, 0};
    from[ERRORS] = (struct pollfd){errors[0], POLLIN, 0};
    for (int i = OUTPUT; i <= ERRORS; i++)
        fcntl(from[i].fd, F_SETFL, O_NONBLOCK);
    return pid;
}

/* Returns how much it read. At the end of the pipe, closes it. */
static size_t read_some(struct pollfd *from, char *to, size_t room)
{
    ssize_t length = from->fd >= 0 && room ? read(from->fd, to, room) : -1;
    if (length == 0) {
        close(from->fd);
        from->fd = -1;
    }
    return length > 0 ? (size_t)length : 0;
}

/* Returns whether there was anything to read. */
static bool collect(struct pollfd from[SOURCES], child_result *result)
{
    size_t output = read_some(&from[OUTPUT], keeper.room + result->output.length,
                              MAX_INPUT_BYTES + 1 - result->output.length);
    result->output.length += output;
    result->fate = result->output.length > MAX_INPUT_BYTES ? CHILD_TOO_WORDY : result->fate;
    char errors[4096];
    size_t kept = strlen(result->last_errors);
    memcpy(errors, result->last_errors, kept);
    size_t length = kept + read_some(&from[ERRORS], errors + kept, sizeof errors - kept),
           tail = smaller(length, sizeof result->last_errors - 1);
    append(result->first_errors, sizeof result->first_errors, "%.*s", (int)(length - kept),
           errors + kept);
    *(char *)mempcpy(result->last_errors, errors + length - tail, tail) = '\0';
    return output || length > kept;
}

/* Orphans come to the keeper too, and are reaped as they end. */
static bool has_ended(pid_t pid, int *status)
{
    pid_t ended = 0;
    for (int reaped = 0; reaped < MAX_PROCESSES && ended != pid; reaped++)
        if ((ended = waitpid(-1, status, WNOHANG)) <= 0)
            break;
    return ended == pid;
}

child_result keeper_run(child_task task)
{
    child_result result = {CHILD_ENDED, .output.start = keeper.room};
    struct pollfd from[SOURCES] = {{keeper.signals, POLLIN, 0}};
    nanos start = clock_now(), counted = start;
    pid_t pid = spawn(task, from);
    while (!result.fate && !has_ended(pid, &result.status)) {
        poll(from, SOURCES, CENSUS_MS);
        collect(from, &result);
        start += heed_signals(pid);
        bool counts = task.is_confined && clock_now() > counted + CENSUS_MS * MILLISECOND;
        if (keeper.is_called_off)
            result.fate = CHILD_CALLED_OFF;
        else if (clock_now() - start > task.patience)
            result.fate = CHILD_TOO_SLOW;
        else if (counts && signal_descendants(getpid(), 0, MAX_PROCESSES + 1) > MAX_PROCESSES)
            result.fate = CHILD_TOO_MANY;
        counted = counts ? clock_now() : counted;
    }
    result.time = clock_now() - start;
    for (pid_t group = pid; signal_all(group, SIGKILL); group = 0)
        for (int options = 0; waitpid(-1, NULL, options) > 0;)
            options = WNOHANG;
    while (!result.fate && collect(from, &result))
        continue;
    for (int i = OUTPUT; i <= ERRORS; i++)
        if (from[i].fd >= 0)
            close(from[i].fd);
    return result;
}
