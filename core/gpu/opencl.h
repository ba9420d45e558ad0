/* This is a thin layer over OpenCL. The OpenCL library is loaded at run time, so that our library
 * does not need it until a device is asked for. */
#ifndef NQ_OPENCL_H
#define NQ_OPENCL_H

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "nqueens.h"

/* These are the functions that we use, without their prefix "cl". */
#define OPENCL_FUNCTIONS(X)                                                                        \
    X(BuildProgram)                                                                                \
    X(CreateBuffer)                                                                                \
    X(CreateCommandQueue)                                                                          \
    X(CreateContext)                                                                               \
    X(CreateKernel)                                                                                \
    X(CreateProgramWithSource)                                                                     \
    X(EnqueueNDRangeKernel)                                                                        \
    X(EnqueueReadBuffer)                                                                           \
    X(EnqueueWriteBuffer)                                                                          \
    X(Flush)                                                                                       \
    X(GetDeviceIDs)                                                                                \
    X(GetDeviceInfo)                                                                               \
    X(GetEventInfo)                                                                                \
    X(GetEventProfilingInfo)                                                                       \
    X(GetKernelWorkGroupInfo)                                                                      \
    X(GetPlatformIDs)                                                                              \
    X(GetProgramBuildInfo)                                                                         \
    X(ReleaseCommandQueue)                                                                         \
    X(ReleaseContext)                                                                              \
    X(ReleaseEvent)                                                                                \
    X(ReleaseKernel)                                                                               \
    X(ReleaseMemObject)                                                                            \
    X(ReleaseProgram)                                                                              \
    X(SetKernelArg)

typedef struct {
#define AS_MEMBER(name) __typeof__(cl##name) *(name);
    OPENCL_FUNCTIONS(AS_MEMBER)
#undef AS_MEMBER
} opencl;

enum { MAX_BUFFERS = 8 };

/* A session is one kernel on one device. Buffer i is the kernel's argument i. */
typedef struct {
    opencl cl;
    cl_context context;
    cl_command_queue queue;
    cl_kernel kernel;
    cl_mem buffers[MAX_BUFFERS];
    /* These are the device's compute units, and a work-group's limits on threads and local
     * memory. */
    size_t units, max_threads, local_bytes;
    /* This points to NQ_MESSAGE_SIZE bytes. A function below that fails writes the reason here, and
     * returns false. */
    char *fault;
} cl_session;

typedef struct {
    const char *text;
    size_t length;
} kernel_source;

/* The build makes these from layout.h and half_boards.cl. */
extern const kernel_source nqi_kernel_sources[];
extern const size_t nqi_kernel_source_count;

/* Opens the device with this index in nq_devices, describes it in *device, and compiles the kernel.
 * The session must be all zeros, except for `fault`. Close it even if this fails. */
bool nqi_cl_open(cl_session *s, size_t index, const char *kernel_name, nq_device *device);

/* Makes a buffer on the device, and passes it to the kernel as this argument. */
bool nqi_cl_add_buffer(cl_session *s, unsigned argument, size_t bytes);

/* Sets an argument of the kernel. If `value` is NULL, the argument is `bytes` of local memory. */
bool nqi_cl_set(cl_session *s, unsigned argument, const void *value, size_t bytes);

/* These copy to and from a buffer. Each waits for the copy. */
bool nqi_cl_write(cl_session *s, unsigned buffer, const void *from, size_t bytes);
bool nqi_cl_read(cl_session *s, unsigned buffer, void *to, size_t bytes);

/* Runs the kernel with `groups` work-groups of `threads` threads each, and sleeps until it has
 * ended. Sets *nanoseconds to the time that it took, by the device's own timer. */
bool nqi_cl_launch(cl_session *s, size_t groups, size_t threads, uint64_t *nanoseconds);

void nqi_cl_close(cl_session *s);

#endif
