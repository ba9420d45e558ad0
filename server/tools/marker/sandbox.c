/* How it works. A process confines itself between fork and exec. That needs no rights, cannot be
 * undone, and is inherited by every child. Each step closes what the others leave open:
 *
 *     close_range       closes files that the user's shell had left open for the grader
 *     capset            gives up root's privileges, if the user is root
 *     landlock.c        says which files may be read and written, and shields other processes
 *     signal_guard.c    keeps signals in the sandbox, where Landlock is too old to do so
 *     seccomp.c         allows only the system calls that ordinary programs need
 *     resource limits   bound the memory of a process, and the size of a file
 *
 * Two more parts lie elsewhere. submission.c replaces the environment. The supervisor watches what
 * no resource limit can bound: the totals of processes, memory and disk space. */
#include "tools/marker/sandbox.h"

#include <errno.h>
#include <limits.h>
#include <linux/capability.h>
#include <linux/close_range.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/cli/input.h"
#include "tools/cli/quit.h"
#include "tools/marker/seccomp.h"
#include "tools/marker/signal_guard.h"

void sandbox_hide(sandbox *box, const char *folder)
{
    char resolved[PATH_MAX];
    if (realpath(folder, resolved) && !string_list_has(&box->files.hidden, resolved))
        string_list_add(&box->files.hidden, resolved);
}

/* setrlimit fails where the limit is already lower, and the lower limit is good enough. */
static void set_limits(void)
{
    setrlimit(RLIMIT_DATA, &(struct rlimit){MAX_MEMORY_BYTES, MAX_MEMORY_BYTES});
    /* A file may be as large as the largest output that can be graded. */
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){MAX_INPUT_BYTES, MAX_INPUT_BYTES});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

static bool close_on_exec_from(unsigned first)
{
    return syscall(SYS_close_range, first, ~0U, CLOSE_RANGE_CLOEXEC) == 0;
}

/* Root would get its capabilities back at exec, but PR_SET_NO_NEW_PRIVS prevents that. */
static bool drop_capabilities(void)
{
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    return syscall(SYS_capset, &header, none) == 0;
}

static bool confine(const sandbox *box, int supervisor)
{
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); /* Landlock and seccomp both fail without this. */
    if (!box->is_confined) {
        (void)seccomp_keep_in_group(); /* --unconfined must work on a kernel without seccomp. */
        return true;
    }
    const bool needs_guard = box->landlock_version < LANDLOCK_VERSION_WITH_SIGNALS;
    return close_on_exec_from(ANSWER_FILENO + 1) && drop_capabilities() &&
           landlock_restrict(&box->files, box->landlock_version) &&
           (!needs_guard || signal_guard_install(supervisor)) && seccomp_restrict();
}

bool sandbox_enter(const sandbox *box, int supervisor)
{
    if (!confine(box, supervisor))
        return false;
    set_limits(); /* This comes last, because the grader's own memory may be above the limit. */
    return true;
}

/* Enters the sandbox in a child process. Returns 0 if that works, or else the error number. */
static int try_sandbox(const sandbox *box)
{
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
        return errno;
    (void)signal(SIGCHLD, SIG_DFL); /* If it stayed ignored, waitpid would get no exit status. */
    const pid_t pid = fork();
    if (pid == 0)
        _exit(confine(box, sockets[1]) ? 0 : errno);
    int status = 0;
    if (pid < 0 || waitpid(pid, &status, 0) < 0)
        return errno;
    close(sockets[0]);
    close(sockets[1]);
    return WIFEXITED(status) ? WEXITSTATUS(status) : ENOTSUP;
}

void sandbox_require(sandbox *box)
{
    static const char advice[] = "--unconfined runs them with all your rights";
    box->landlock_version = landlock_version();
    if (box->landlock_version < 1)
        quit(EXIT_USAGE,
             "cannot confine submissions: that needs Linux 5.13 or later, with Landlock turned on "
             "(%s); %s",
             strerror(errno), advice);
    const int error = try_sandbox(box);
    if (error)
        quit(EXIT_USAGE, "cannot confine submissions: the kernel refuses the sandbox (%s); %s",
             strerror(error), advice);
}
