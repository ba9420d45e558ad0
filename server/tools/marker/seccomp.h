/* Limits the system calls of a process, with the kernel's seccomp filters. Filters add up: a call
 * must pass them all. Each function sets errno if it fails. */
#ifndef TOOLS_MARKER_SECCOMP_H
#define TOOLS_MARKER_SECCOMP_H

#include <stdbool.h>

/* Allows only the calls that compilers, interpreters and ordinary programs need. */
bool seccomp_restrict(void);

/* Refuses only the calls that leave the process group, as seccomp_restrict does too. A single
 * signal to the group can then end all of a submission's processes. Otherwise they could keep
 * forking, each into a group of its own, faster than the supervisor could find them. */
bool seccomp_keep_in_group(void);

/* Makes each call that sends a signal wait for permission. Returns the descriptor on which that
 * permission is asked, or -1. */
int seccomp_ask_before_signals(void);

#endif
