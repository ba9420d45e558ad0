/* How it works. A filter is a small program that the kernel runs at each system call. It sees the
 * call's number and arguments, but not the memory that they point to. Here a filter is made from a
 * table of rules, and the first rule that matches a call decides. For example,
 *
 *     {SYS_prlimit64, ALLOW, {{ARGUMENT(0), ALL_BITS, 0}}}
 *
 * allows prlimit64 if its first argument is 0, which stands for the calling process.
 *
 * The sandbox's filter lists what is allowed, so a call that a later kernel adds is refused too.
 * Among the calls left out are those that Landlock does not cover: they change a file's mode,
 * owner, times or attributes, truncate it by name, or use System V IPC, keyrings or io_uring. */
#include "tools/marker/seccomp.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "text/slice.h"

#if defined __x86_64__ && defined __LP64__
#define ARCHITECTURE AUDIT_ARCH_X86_64
#elif defined __AARCH64EL__
#define ARCHITECTURE AUDIT_ARCH_AARCH64
#endif

#ifdef ARCHITECTURE

#define ALLOW SECCOMP_RET_ALLOW
#define REFUSE(error) (SECCOMP_RET_ERRNO | (error))
#define ALL_BITS UINT32_MAX

/* A filter reads 32 bits at a time. Both architectures store an argument's low half first. */
#define ARGUMENT(i) offsetof(struct seccomp_data, args[i])
#define HIGH_HALF(i) (ARGUMENT(i) + sizeof(uint32_t))

enum { MAX_CONDITIONS = 2, MAX_INSTRUCTIONS = 1024 };
/* These masks pick the access mode out of open's flags, and the type out of socket's. */
enum { ACCESS_MODE = O_WRONLY | O_RDWR, SOCKET_TYPE = 0xF };
enum { GIB = 1 << 30 };

/* A condition holds if the bits of `mask`, in the word at `offset`, are equal to `value`. */
typedef struct {
    uint32_t offset, mask, value;
} condition;

typedef struct {
    uint32_t call, action;
    condition conditions[MAX_CONDITIONS]; /* All must hold. An unused one has the mask 0. */
} rule;

/* clang-format off */
static const uint32_t harmless_calls[] = {
    /* These use descriptors that are already open. */
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_fstat, SYS_fstatfs,
    SYS_getdents64, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_sendfile, SYS_sendto, SYS_recvfrom,
    SYS_recvmsg, SYS_shutdown, SYS_getsockname, SYS_getpeername, SYS_getsockopt, SYS_setsockopt,
    /* Landlock checks the paths of these. */
    SYS_openat, SYS_mkdirat, SYS_unlinkat, SYS_renameat, SYS_renameat2, SYS_execve,
    /* These look a path up, without opening it. */
    SYS_newfstatat, SYS_statx, SYS_statfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
    SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask,
    /* These manage the process's own memory. */
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore,
    SYS_membarrier,
    /* These start, end and wait for threads and processes. */
    SYS_clone, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_set_tid_address,
    SYS_set_robust_list, SYS_rseq, SYS_sched_yield,
    /* Landlock or the signal guard checks where signals are sent. */
    SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn,
    SYS_rt_sigpending, SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall,
    /* These tell the time, or wait. */
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_nanosleep,
    SYS_clock_nanosleep, SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime,
    SYS_timer_delete, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait,
    SYS_eventfd2, SYS_timerfd_create, SYS_timerfd_settime,
    /* These ask about the process or the machine. */
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid,
    SYS_getgid, SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_capget, SYS_getrusage,
    SYS_getpriority, SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler,
    SYS_sched_get_priority_min, SYS_sched_get_priority_max, SYS_getcpu, SYS_uname, SYS_sysinfo,
    SYS_getrandom,
#ifdef __x86_64__ /* Only this architecture has these calls. Most are older forms of those above. */
    SYS_open, SYS_creat, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_stat, SYS_lstat,
    SYS_access, SYS_readlink, SYS_getdents, SYS_dup2, SYS_pipe, SYS_fork, SYS_vfork, SYS_poll,
    SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_pause, SYS_alarm, SYS_time, SYS_getpgrp,
    SYS_getrlimit, SYS_setrlimit, SYS_arch_prctl,
#endif
};
/* clang-format on */

/* These rules come before the list above, so they can make exceptions to it. */
static const rule sandbox_rules[] = {
    /* Before Linux 6.2, Landlock overlooks a file that is truncated without being opened for
     * writing. It also overlooks one that is opened for neither reading nor writing. */
    {SYS_openat, REFUSE(EACCES), {{ARGUMENT(2), ACCESS_MODE | O_TRUNC, O_RDONLY | O_TRUNC}}},
    {SYS_openat, REFUSE(EACCES), {{ARGUMENT(2), ACCESS_MODE, ACCESS_MODE}}},
#ifdef __x86_64__
    {SYS_open, REFUSE(EACCES), {{ARGUMENT(1), ACCESS_MODE | O_TRUNC, O_RDONLY | O_TRUNC}}},
    {SYS_open, REFUSE(EACCES), {{ARGUMENT(1), ACCESS_MODE, ACCESS_MODE}}},
#endif
    /* Runtimes use a pair of stream sockets as a pipe. Such a pair can reach nothing else. */
    {SYS_socketpair,
     ALLOW,
     {{ARGUMENT(0), ALL_BITS, AF_UNIX}, {ARGUMENT(1), SOCKET_TYPE, SOCK_STREAM}}},
    {SYS_socket, REFUSE(EACCES), {{0}}},
    /* RLIMIT_DATA does not count shared memory, so the first rule allows any mapping under 1 GiB,
     * and the second refuses a larger one if it is shared and anonymous. */
    {SYS_mmap, ALLOW, {{HIGH_HALF(1), ALL_BITS, 0}, {ARGUMENT(1), ~(GIB - 1U), 0}}},
    {SYS_mmap,
     REFUSE(ENOMEM),
     {{ARGUMENT(3), MAP_SHARED | MAP_ANONYMOUS, MAP_SHARED | MAP_ANONYMOUS}}},
    /* A new user namespace would give capabilities back. */
    {SYS_clone, REFUSE(EPERM), {{ARGUMENT(0), CLONE_NEWUSER, CLONE_NEWUSER}}},
    /* A process may change its own limits, CPUs and name, but not those of another process. */
    {SYS_prlimit64, ALLOW, {{ARGUMENT(0), ALL_BITS, 0}}},
    {SYS_sched_setaffinity, ALLOW, {{ARGUMENT(0), ALL_BITS, 0}}},
    {SYS_prctl, ALLOW, {{ARGUMENT(0), ALL_BITS, PR_SET_NAME}}},
    /* Other uses of fcntl could lock the system's files, or have signals sent to any process. */
    {SYS_fcntl, ALLOW, {{ARGUMENT(1), ALL_BITS, F_DUPFD}}},
    {SYS_fcntl, ALLOW, {{ARGUMENT(1), ALL_BITS, F_DUPFD_CLOEXEC}}},
    {SYS_fcntl, ALLOW, {{ARGUMENT(1), ALL_BITS, F_GETFD}}},
    {SYS_fcntl, ALLOW, {{ARGUMENT(1), ALL_BITS, F_SETFD}}},
    {SYS_fcntl, ALLOW, {{ARGUMENT(1), ALL_BITS, F_GETFL}}},
    {SYS_fcntl, ALLOW, {{ARGUMENT(1), ALL_BITS, F_SETFL}}},
    /* Other uses of ioctl get the answer that a program expects when it has no terminal. */
    {SYS_ioctl, ALLOW, {{ARGUMENT(1), ALL_BITS, FIONREAD}}},
    {SYS_ioctl, ALLOW, {{ARGUMENT(1), ALL_BITS, FIONBIO}}},
    {SYS_ioctl, ALLOW, {{ARGUMENT(1), ALL_BITS, FIOCLEX}}},
    {SYS_ioctl, ALLOW, {{ARGUMENT(1), ALL_BITS, FIONCLEX}}},
    {SYS_ioctl, REFUSE(ENOTTY), {{0}}},
};

typedef struct {
    struct sock_filter code[MAX_INSTRUCTIONS];
    unsigned short length;
} filter;

/* Appends an instruction. If it is a comparison and the values differ, the next `skip` instructions
 * are skipped. */
static void emit(filter *f, uint16_t operation, uint32_t operand, uint8_t skip)
{
    assert(f->length < MAX_INSTRUCTIONS);
    f->code[f->length++] = (struct sock_filter){operation, 0, skip, operand};
}

static void add_rule(filter *f, rule r)
{
    enum { PER_CONDITION = 3 }; /* A condition takes three instructions: load, mask and compare. */
    uint8_t count = 0;
    while (count < MAX_CONDITIONS && r.conditions[count].mask)
        count++;
    /* Each comparison that fails skips the conditions that are left, and the action. */
    emit(f, BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr), 0);
    emit(f, BPF_JMP | BPF_JEQ | BPF_K, r.call, (uint8_t)(count * PER_CONDITION + 1));
    for (uint8_t i = 0; i < count; i++) {
        const condition c = r.conditions[i];
        emit(f, BPF_LD | BPF_W | BPF_ABS, c.offset, 0);
        emit(f, BPF_ALU | BPF_AND | BPF_K, c.mask, 0);
        emit(f, BPF_JMP | BPF_JEQ | BPF_K, c.value, (uint8_t)((count - i - 1) * PER_CONDITION + 1));
    }
    emit(f, BPF_RET | BPF_K, r.action, 0);
}

/* Installs a filter, with `otherwise` as the action for calls that no rule matches. The filter ends
 * a process that makes another architecture's call, since the numbers mean other calls there. */
static int install(const filter *rules, uint32_t otherwise, unsigned flags)
{
    filter whole = {{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, arch)),
                     BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, ARCHITECTURE, 1, 0),
                     BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS)},
                    .length = 3};
    for (size_t i = 0; i < rules->length; i++)
        emit(&whole, rules->code[i].code, rules->code[i].k, rules->code[i].jf);
    emit(&whole, BPF_RET | BPF_K, otherwise, 0);
    const struct sock_fprog program = {whole.length, whole.code};
    return (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
}

bool seccomp_restrict(void)
{
    filter f = {0};
    for (size_t i = 0; i < COUNT_OF(sandbox_rules); i++)
        add_rule(&f, sandbox_rules[i]);
    for (size_t i = 0; i < COUNT_OF(harmless_calls); i++)
        add_rule(&f, (rule){harmless_calls[i], .action = ALLOW});
    /* ENOSYS makes a C library fall back to an older call, as from clone3 to clone. */
    return install(&f, REFUSE(ENOSYS), 0) == 0;
}

bool seccomp_keep_in_group(void)
{
    filter f = {0};
    add_rule(&f, (rule){SYS_setsid, .action = REFUSE(EPERM)});
    add_rule(&f, (rule){SYS_setpgid, .action = REFUSE(EPERM)});
    return install(&f, ALLOW, 0) == 0;
}

int seccomp_ask_before_signals(void)
{
    filter f = {0};
    add_rule(&f, (rule){SYS_kill, .action = SECCOMP_RET_USER_NOTIF});
    add_rule(&f, (rule){SYS_tkill, .action = SECCOMP_RET_USER_NOTIF});
    add_rule(&f, (rule){SYS_tgkill, .action = SECCOMP_RET_USER_NOTIF});
    return install(&f, ALLOW, SECCOMP_FILTER_FLAG_NEW_LISTENER);
}

#else /* Other architectures have other calls, and no filter has been written for them. */

bool seccomp_restrict(void)
{
    errno = ENOTSUP;
    return false;
}

bool seccomp_keep_in_group(void)
{
    return seccomp_restrict();
}

int seccomp_ask_before_signals(void)
{
    errno = ENOTSUP;
    return -1;
}

#endif
