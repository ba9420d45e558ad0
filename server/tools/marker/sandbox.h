/* Confines a submission's build or run, so that it cannot use up the machine or outlive its
 * supervisor. It does not keep a submission from the user's files or from the network. */
#ifndef TOOLS_MARKER_SANDBOX_H
#define TOOLS_MARKER_SANDBOX_H

/* Confines the calling process and all that it starts, for good. Call it just before exec. */
void sandbox_enter(void);

#endif
