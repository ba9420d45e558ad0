/* Tells how much of the machine this process may use, within the limits of its container. */
#ifndef RUNTIME_HOST_H
#define RUNTIME_HOST_H

#include <stddef.h>
#include <stdint.h>

/* In the next three, `root` is put before /proc and /sys. It is "" except in tests. */
unsigned host_cpus(const char *root);
/* Returns the cgroup's limit in bytes, or UINT64_MAX if there is none. */
uint64_t host_memory_limit(const char *root);
/* Returns the bytes that are free on the machine, but no more than that limit. */
uint64_t host_memory_available(const char *root);

/* Returns the bytes that one process may map, as set by `ulimit`. */
uint64_t host_address_space(void);

/* Writes the name of the CPU's model. */
void host_processor(char *name, size_t size);

/* Raises the limit on open files as far as it goes, and returns it. */
uint64_t host_raise_file_limit(void);

#endif
