// The kernel is CUDA too, under these names. That shows its registers on a card:
//     nvcc -arch=sm_90 -cubin --resource-usage -Icore -o /dev/null tests/gpu/cuda.cu
#include "gpu/layout.h"

#define __kernel __device__
#define __global
#define __local
#define inline __device__ inline
#define atomic_add atomicAdd
#define atomic_inc(counter) atomicAdd(counter, 1)
#define barrier(fence) __syncthreads()
#define get_group_id(axis) blockIdx.x
#define get_local_id(axis) threadIdx.x
#define get_local_size(axis) blockDim.x
#define popcount __popc
#include "gpu/half_boards.cl"

__global__ void count(const gpu_pair *pairs, const gpu_job *jobs, const uint16_t *places,
                      gpu_queue *queue, uint32_t *saved, gpu_result *results, gpu_launch launch)
{
    extern __shared__ uint32_t memory[];
    count_half_boards(pairs, jobs, places, queue, saved, results, launch, memory);
}
