#include "tools/marker/sandbox.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include "tools/cli/input.h"

#define MAX_DATA_BYTES ((rlim_t)2 << 30)

void sandbox_enter(void)
{
    /* setrlimit fails where the limit is already lower, and the lower limit is good enough. */
    setrlimit(RLIMIT_DATA, &(struct rlimit){MAX_DATA_BYTES, MAX_DATA_BYTES});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){MAX_INPUT_BYTES, MAX_INPUT_BYTES});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});

    /* This seccomp filter refuses setsid and setpgid, so every process stays in one process group,
     * which a single signal ends. Processes that kept forking, each into a session of its own,
     * would multiply faster than the supervisor could find them. A jump's last two numbers say how
     * many rules to skip if the system call matches, and if it does not. */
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
