/* This file stands in for the rest of the folder in a build without OpenCL's headers. */
#include <stdio.h>

#include "nqueens.h"

size_t nq_devices(nq_device devices[NQ_MAX_DEVICES], char why[NQ_MESSAGE_SIZE])
{
    (void)devices;
    if (why)
        (void)snprintf(why, NQ_MESSAGE_SIZE,
                       "this build has no GPU support; build it with OpenCL's headers, which on "
                       "Debian are opencl-c-headers, or use the Dockerfile's target gpu");
    return 0;
}

nq_workspace *nq_workspace_new_on(size_t device, char why[NQ_MESSAGE_SIZE])
{
    (void)device;
    nq_devices(NULL, why);
    return NULL;
}
