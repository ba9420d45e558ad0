/* Keeps a submission's signals among its own processes, on kernels before Linux 6.12. */
#ifndef TOOLS_MARKER_SIGNAL_GUARD_H
#define TOOLS_MARKER_SIGNAL_GUARD_H

#include <stdbool.h>
#include <sys/types.h>

/* Makes the calling process ask before it sends a signal, and sends the "listener", a descriptor on
 * which those requests arrive, over the socket. Returns false, with errno set, on failure. */
bool signal_guard_install(int socket);

/* Waits for what signal_guard_install sends, and returns the listener. Returns -1, and leaves the
 * socket's data unread, if anything else comes or the socket is closed. */
int signal_guard_receive(int socket);

/* Answers one waiting request. Only the processes of `group` may be signalled. */
void signal_guard_answer(int listener, pid_t group);

#endif
