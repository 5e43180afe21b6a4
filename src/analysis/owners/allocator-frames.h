/* Which frames are allocators, and which stand for the loader's or the threads' own memory. */
#pragma once

#include "model/run.h"

typedef enum
{
  MORAINE_ROLE_OWNER,
  MORAINE_ROLE_ALLOCATOR,
  MORAINE_ROLE_SHARED_LIBRARIES,
  MORAINE_ROLE_RUNTIME_POOL, /* counted among the shared libraries */
  MORAINE_ROLE_THREAD_STACKS,
  MORAINE_ROLE_THREAD_ARENAS,
} MoraineRole;

struct _MoraineJudgedFrame;

MoraineRole moraine_allocator_frames_judge (const struct _MoraineJudgedFrame *subject,
                                            const MoraineRun *run);
