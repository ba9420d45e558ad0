/* How it works. Refusing every signal would break right programs: Python's process pool, for one,
 * ends its workers with SIGTERM. A seccomp filter cannot tell whose process a number means, so the
 * filter holds the call, and asks the supervisor through a descriptor called the listener. The
 * supervisor lets the call go on if its target is in the submission's process group, which no
 * process can enter or leave. */
#include "tools/marker/signal_guard.h"

#include <errno.h>
#include <linux/seccomp.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "tools/marker/seccomp.h"

/* A descriptor travels in a message's control data. The message itself is a single NUL. */
typedef struct {
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
    char byte;
    struct iovec data;
    struct msghdr header;
} envelope;

static void envelope_init(envelope *e)
{
    *e = (envelope){.data = {&e->byte, 1},
                    .header = {.msg_iov = &e->data,
                               .msg_iovlen = 1,
                               .msg_control = e->control,
                               .msg_controllen = sizeof e->control}};
}

bool signal_guard_install(int socket)
{
    const int listener = seccomp_ask_before_signals(); /* It closes itself at exec. */
    if (listener < 0)
        return false;
    envelope e;
    envelope_init(&e);
    struct cmsghdr *control = CMSG_FIRSTHDR(&e.header);
    *control = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(sizeof listener), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(control), &listener, sizeof listener);
    return sendmsg(socket, &e.header, 0) == 1;
}

int signal_guard_receive(int socket)
{
    envelope e;
    envelope_init(&e);
    if (recv(socket, &e.byte, 1, MSG_PEEK) != 1 || e.byte != '\0')
        return -1;
    int listener = -1;
    if (recvmsg(socket, &e.header, MSG_CMSG_CLOEXEC) == 1 && CMSG_FIRSTHDR(&e.header))
        memcpy(&listener, CMSG_DATA(CMSG_FIRSTHDR(&e.header)), sizeof listener);
    return listener;
}

/* Returns 0 if the target may be signalled, or else the error that the sender gets. */
static int check_target(pid_t target, pid_t group)
{
    if (target <= 0) /* 0 is the sender's group, -1 is every process, and the rest are groups. */
        return target == 0 || target == -group ? 0 : EPERM;
    const pid_t target_group = getpgid(target);
    if (target_group < 0)
        return ESRCH;
    return target_group == group ? 0 : EPERM;
}

/* This uses syscall, because the codes of these ioctls do not fit in the int that musl's ioctl
 * takes. */
void signal_guard_answer(int listener, pid_t group)
{
    struct seccomp_notif request = {0};
    if (syscall(SYS_ioctl, listener, SECCOMP_IOCTL_NOTIF_RECV, &request) != 0)
        return; /* The sender has ended meanwhile. */
    const int error = check_target((pid_t)request.data.args[0], group);
    struct seccomp_notif_resp response = {.id = request.id, .error = -error};
    if (!error)
        response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
    syscall(SYS_ioctl, listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
}
