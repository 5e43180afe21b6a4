/* This library is preloaded before heaptrack's, to keep that out of the program's way. Here are the
 * functions that it wraps, as the next library has them, and those that heaptrack exports. */
#pragma once

#include <dlfcn.h>
#include <fcntl.h>
#include <malloc.h>
#include <sched.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define MORAINE_WRAPPER __attribute__ ((visibility ("default")))

void heaptrack_free (void *block);
void heaptrack_invalidate_module_cache (void (*callback) (void));
void heaptrack_pause (void);
void heaptrack_stop (void);

/* clang-format off */
#define MORAINE_NEXT_FUNCTIONS(X)                                                                  \
  X (heaptrack_free) X (heaptrack_invalidate_module_cache) X (heaptrack_pause) X (heaptrack_stop)  \
  X (aligned_alloc) X (calloc) X (free) X (malloc) X (posix_memalign) X (realloc) X (valloc)       \
  X (close) X (close_range) X (closefrom) X (open) X (open64) X (pipe2) X (syscall) X (write)      \
  X (dlclose) X (dlopen) X (execve) X (execveat) X (execvpe) X (fexecve) X (nanosleep) X (popen)   \
  X (posix_spawn) X (posix_spawnp) X (setns) X (system) X (unshare)
/* clang-format on */

#define MORAINE_NEXT_FIELD(name) __typeof__ (name) *(name);

typedef struct
{
  MORAINE_NEXT_FUNCTIONS (MORAINE_NEXT_FIELD)
  __typeof__ (dlopen) *libc_dlopen;
} MoraineNext;

/* All are looked up at the first call, as that cannot be done in a signal handler or after vfork.
 */
const MoraineNext *moraine_next (void);
