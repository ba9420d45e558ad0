/* This file loads OpenCL, lists its devices, and turns its error codes into messages. */
#include "gpu/opencl.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_PLATFORMS = 16, MAX_SOURCES = 2 };

/* These bound the sleep between two looks at a launch, in nanoseconds. */
enum { SHORTEST_SLEEP = 20000, LONGEST_SLEEP = 500000 };

/* Writes a message to `why`, and returns false. */
__attribute__((format(printf, 2, 3))) static bool fail(char *why, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(why, NQ_MESSAGE_SIZE, format, arguments);
    va_end(arguments);
    return false;
}

static bool look_up(void **function, const char *name)
{
    *function = dlsym(RTLD_DEFAULT, name);
    return *function;
}

/* Fills in the table of functions. Names are looked up as the linker would look them up, so that a
 * preloaded emulator or profiler can replace them. OpenCL's loader is never closed, since drivers
 * leave threads behind. */
static bool load(opencl *cl, char *why)
{
    bool is_loaded = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_GLOBAL);
#define LOOK_UP(name) is_loaded = is_loaded && look_up((void **)&cl->name, "cl" #name);
    OPENCL_FUNCTIONS(LOOK_UP)
    return is_loaded ||
           fail(why, "OpenCL's loader cannot be used (%s); on Debian it is ocl-icd-libopencl1",
                dlerror());
}

static nq_device describe(const opencl *cl, cl_device_id id)
{
    nq_device device = {0};
    cl_device_type type = 0;
    char name[1024] = "";
    cl->GetDeviceInfo(id, CL_DEVICE_NAME, sizeof name - 1, name, NULL);
    cl->GetDeviceInfo(id, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof device.memory, &device.memory, NULL);
    cl->GetDeviceInfo(id, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    memcpy(device.name, name, sizeof device.name - 1);
    device.is_gpu = type & CL_DEVICE_TYPE_GPU;
    return device;
}

/* Lists the devices of all drivers, with the GPUs first, and returns how many there are. If there
 * are none, `why` says why. */
static size_t find_devices(opencl *cl, cl_device_id ids[NQ_MAX_DEVICES], char *why)
{
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    if (!load(cl, why))
        return 0;
    if (cl->GetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count) != CL_SUCCESS ||
        !platform_count) {
        fail(why,
             "no OpenCL driver was found; a card's driver names itself in /etc/OpenCL/vendors");
        return 0;
    }
    size_t count = 0;
    for (int pass = 0; pass < 2; pass++) {
        bool wants_gpus = pass == 0;
        for (cl_uint p = 0; p < platform_count && p < MAX_PLATFORMS; p++) {
            cl_device_id own[NQ_MAX_DEVICES];
            cl_uint own_count = 0;
            cl->GetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, NQ_MAX_DEVICES, own, &own_count);
            for (cl_uint i = 0; i < own_count && i < NQ_MAX_DEVICES && count < NQ_MAX_DEVICES; i++)
                if (describe(cl, own[i]).is_gpu == wants_gpus)
                    ids[count++] = own[i];
        }
    }
    if (!count)
        fail(why, "OpenCL's drivers found no device");
    return count;
}

size_t nq_devices(nq_device devices[NQ_MAX_DEVICES], char why[NQ_MESSAGE_SIZE])
{
    opencl cl;
    cl_device_id ids[NQ_MAX_DEVICES];
    size_t count = devices && why ? find_devices(&cl, ids, why) : 0;
    for (size_t i = 0; i < count; i++)
        devices[i] = describe(&cl, ids[i]);
    return count;
}

/* Returns whether an OpenCL call succeeded, and otherwise sets the fault. */
static bool check(cl_session *s, const char *doing, cl_int error)
{
    if (error == CL_MEM_OBJECT_ALLOCATION_FAILURE || error == CL_INVALID_BUFFER_SIZE)
        return fail(s->fault, "it has too little free memory");
    return error == CL_SUCCESS || fail(s->fault, "OpenCL's error %d came in %s", error, doing);
}

/* Sets the fault to the compiler's log, and returns false. */
static bool explain_build(cl_session *s, cl_program program, cl_device_id id, cl_int error)
{
    size_t size = 0;
    s->cl.GetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (log)
        s->cl.GetProgramBuildInfo(program, id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    fail(s->fault, "its driver cannot compile the kernel (OpenCL's error %d): %s", error,
         log ? log : "");
    free(log);
    return false;
}

static bool build(cl_session *s, cl_device_id id, const char *kernel_name)
{
    const char *texts[MAX_SOURCES];
    size_t lengths[MAX_SOURCES];
    for (size_t i = 0; i < MAX_SOURCES; i++) {
        texts[i] = nqi_kernel_sources[i].text;
        lengths[i] = nqi_kernel_sources[i].length;
    }
    cl_int error;
    cl_program program =
        s->cl.CreateProgramWithSource(s->context, MAX_SOURCES, texts, lengths, &error);
    if (!check(s, "loading the kernel", error))
        return false;
    error = s->cl.BuildProgram(program, 1, &id, "-cl-std=CL1.2", NULL, NULL);
    bool is_built = error == CL_SUCCESS || explain_build(s, program, id, error);
    s->kernel = is_built ? s->cl.CreateKernel(program, kernel_name, &error) : NULL;
    s->cl.ReleaseProgram(program);
    return is_built && check(s, "making the kernel", error);
}

static bool read_limits(cl_session *s, cl_device_id id)
{
    cl_uint units = 0;
    cl_ulong local = 0, used = 0;
    s->cl.GetDeviceInfo(id, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
    s->cl.GetDeviceInfo(id, CL_DEVICE_LOCAL_MEM_SIZE, sizeof local, &local, NULL);
    s->cl.GetKernelWorkGroupInfo(s->kernel, id, CL_KERNEL_LOCAL_MEM_SIZE, sizeof used, &used, NULL);
    s->cl.GetKernelWorkGroupInfo(s->kernel, id, CL_KERNEL_WORK_GROUP_SIZE, sizeof s->max_threads,
                                 &s->max_threads, NULL);
    s->units = units;
    s->local_bytes = local - used;
    return (units && local > used && s->max_threads) ||
           fail(s->fault, "it does not say its limits");
}

bool nqi_cl_open(cl_session *s, size_t index, const char *kernel_name, nq_device *device)
{
    cl_device_id ids[NQ_MAX_DEVICES];
    size_t count = find_devices(&s->cl, ids, s->fault);
    if (!count)
        return false;
    if (index >= count)
        return fail(s->fault, "there is no device %zu; the last is %zu", index, count - 1);
    *device = describe(&s->cl, ids[index]);
    cl_int error;
    s->context = s->cl.CreateContext(NULL, 1, &ids[index], NULL, NULL, &error);
    if (!check(s, "opening the device", error))
        return false;
    s->queue = s->cl.CreateCommandQueue(s->context, ids[index], CL_QUEUE_PROFILING_ENABLE, &error);
    return check(s, "making a queue", error) && build(s, ids[index], kernel_name) &&
           read_limits(s, ids[index]);
}

bool nqi_cl_set(cl_session *s, unsigned argument, const void *value, size_t bytes)
{
    return check(s, "setting an argument", s->cl.SetKernelArg(s->kernel, argument, bytes, value));
}

bool nqi_cl_add_buffer(cl_session *s, unsigned argument, size_t bytes)
{
    cl_int error;
    s->buffers[argument] = s->cl.CreateBuffer(s->context, CL_MEM_READ_WRITE, bytes, NULL, &error);
    return check(s, "making a buffer", error) &&
           nqi_cl_set(s, argument, &s->buffers[argument], sizeof(cl_mem));
}

bool nqi_cl_write(cl_session *s, unsigned buffer, const void *from, size_t bytes)
{
    return check(s, "sending work",
                 s->cl.EnqueueWriteBuffer(s->queue, s->buffers[buffer], CL_TRUE, 0, bytes, from, 0,
                                          NULL, NULL));
}

bool nqi_cl_read(cl_session *s, unsigned buffer, void *to, size_t bytes)
{
    return check(s, "fetching results",
                 s->cl.EnqueueReadBuffer(s->queue, s->buffers[buffer], CL_TRUE, 0, bytes, to, 0,
                                         NULL, NULL));
}

/* Polls the event and sleeps, because NVIDIA's driver keeps a core busy in a call that blocks. The
 * status of a launch falls to CL_COMPLETE, which is 0, or to an error, which is negative. */
static bool wait_for(cl_session *s, cl_event event)
{
    cl_int status = CL_QUEUED, error = s->cl.Flush(s->queue);
    struct timespec pause = {.tv_nsec = SHORTEST_SLEEP};
    while (error == CL_SUCCESS && status > CL_COMPLETE) {
        nanosleep(&pause, NULL);
        if (2 * pause.tv_nsec <= LONGEST_SLEEP)
            pause.tv_nsec *= 2;
        error = s->cl.GetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status,
                                   NULL);
    }
    return check(s, "waiting for the kernel", error) && check(s, "running the kernel", status);
}

static bool read_timer(cl_session *s, cl_event event, cl_profiling_info moment, cl_ulong *time)
{
    return check(s, "timing the kernel",
                 s->cl.GetEventProfilingInfo(event, moment, sizeof *time, time, NULL));
}

bool nqi_cl_launch(cl_session *s, size_t groups, size_t threads, uint64_t *nanoseconds)
{
    const size_t all = groups * threads;
    cl_event event;
    cl_int error =
        s->cl.EnqueueNDRangeKernel(s->queue, s->kernel, 1, NULL, &all, &threads, 0, NULL, &event);
    if (!check(s, "launching the kernel", error))
        return false;
    cl_ulong start = 0, end = 0;
    bool has_run = wait_for(s, event) && read_timer(s, event, CL_PROFILING_COMMAND_START, &start) &&
                   read_timer(s, event, CL_PROFILING_COMMAND_END, &end);
    s->cl.ReleaseEvent(event);
    *nanoseconds = end - start;
    return has_run;
}

void nqi_cl_close(cl_session *s)
{
    for (size_t i = 0; i < MAX_BUFFERS; i++)
        if (s->buffers[i])
            s->cl.ReleaseMemObject(s->buffers[i]);
    if (s->kernel)
        s->cl.ReleaseKernel(s->kernel);
    if (s->queue)
        s->cl.ReleaseCommandQueue(s->queue);
    if (s->context)
        s->cl.ReleaseContext(s->context);
}
