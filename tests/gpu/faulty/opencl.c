/* Preloaded, this library stands between a program and OpenCL, and injects what FAULT names:
 *
 *   memory      every launch fails for lack of memory
 *   compile     the first device cannot compile the kernel
 *   flip        the first result of every batch is wrong, also in the trial
 *   cut         the kernel reports a loop that ended with work left
 *   forget      a launch does not resume where the one before it ended
 *   launch=N    the first launch of the Nth batch after the trial fails
 *   miscount=N  from the Nth batch after the trial, one job in 4 has 8 boards too many
 *   gpu         the device says that it is a GPU, with 48 KB of local memory */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "../../../core/gpu/layout.h"

/* MPI loads OpenCL too, but privately, where RTLD_NEXT would not find it. */
#define REAL(name) ((__typeof__(name) *)dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), #name))

static _Thread_local bool is_past_trial, begins_batch;

static bool has_fault(const char *name)
{
    const char *fault = getenv("FAULT");
    return fault && strstr(fault, name);
}

/* Returns the N of a fault such as launch=N. */
static long fault_number(void)
{
    const char *fault = getenv("FAULT");
    return fault ? strtol(fault + strcspn(fault, "0123456789"), NULL, 10) : 0;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                       void *param_value, size_t *param_value_size_ret)
{
    cl_int error = REAL(clGetDeviceInfo)(device, param_name, param_value_size, param_value,
                                         param_value_size_ret);
    if (has_fault("gpu") && param_value && param_name == CL_DEVICE_TYPE)
        *(cl_device_type *)param_value = CL_DEVICE_TYPE_GPU;
    if (has_fault("gpu") && param_value && param_name == CL_DEVICE_LOCAL_MEM_SIZE)
        *(cl_ulong *)param_value = 48 << 10;
    return error;
}

cl_int clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
                      const char *options, void(CL_CALLBACK *pfn_notify)(cl_program, void *),
                      void *user_data)
{
    static atomic_long builds;
    if (has_fault("compile") && ++builds == 1)
        return CL_BUILD_PROGRAM_FAILURE;
    return REAL(clBuildProgram)(program, num_devices, device_list, options, pfn_notify, user_data);
}

/* Outside the trial, a launch's steps are a power of two. */
cl_int clSetKernelArg(cl_kernel kernel, cl_uint arg_index, size_t arg_size, const void *arg_value)
{
    if (!arg_value || arg_size != sizeof(gpu_launch))
        return REAL(clSetKernelArg)(kernel, arg_index, arg_size, arg_value);
    gpu_launch launch = *(const gpu_launch *)arg_value;
    is_past_trial = __builtin_popcount(launch.steps) == 1;
    begins_batch = !launch.resumes;
    if (has_fault("forget"))
        launch.resumes = false;
    return REAL(clSetKernelArg)(kernel, arg_index, arg_size, &launch);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event)
{
    static atomic_long batches;
    if (has_fault("memory")) /* Drivers allocate at the first use. */
        return CL_MEM_OBJECT_ALLOCATION_FAILURE;
    if (has_fault("launch") && is_past_trial && begins_batch && ++batches == fault_number())
        return CL_OUT_OF_RESOURCES;
    return REAL(clEnqueueNDRangeKernel)(command_queue, kernel, work_dim, global_work_offset,
                                        global_work_size, local_work_size, num_events_in_wait_list,
                                        event_wait_list, event);
}

static void spoil_results(gpu_result *results, size_t count)
{
    static atomic_long batches;
    if (has_fault("flip"))
        results->words[0] ^= 8;
    if (has_fault("miscount") && is_past_trial && ++batches >= fault_number())
        for (size_t i = 0; i < count; i += 4)
            results[i].words[0] += 8;
}

cl_int clEnqueueReadBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_read,
                           size_t offset, size_t size, void *ptr, cl_uint num_events_in_wait_list,
                           const cl_event *event_wait_list, cl_event *event)
{
    cl_int error = REAL(clEnqueueReadBuffer)(command_queue, buffer, blocking_read, offset, size,
                                             ptr, num_events_in_wait_list, event_wait_list, event);
    if (size != sizeof(gpu_queue))
        spoil_results(ptr, size / sizeof(gpu_result));
    else if (has_fault("cut"))
        ((gpu_queue *)ptr)->cut_rounds++;
    return error;
}
