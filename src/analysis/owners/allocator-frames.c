#include "analysis/owners/allocator-frames.h"

#include "analysis/owners/rule-patterns.h"
#include "analysis/owners/wrapper.h"

static gboolean
is_allocator (const MoraineJudgedFrame *subject)
{
  return is_inlined (subject, INLINED) ||
         (is (subject, ALLOCATOR) &&
          (!subject->is_own || moraine_wrapper_judge (subject->name) != MORAINE_WRAPPER_NO));
}

MoraineRole
moraine_allocator_frames_judge (const MoraineJudgedFrame *subject, const MoraineRun *run)
{
  gboolean pages = run->has_pages;

  if (is (subject, USERS_ALLOCATOR))
    return MORAINE_ROLE_ALLOCATOR;
  if (!subject->patterns->use_built_in || is (subject, OWNER))
    return MORAINE_ROLE_OWNER;
  if (pages && is (subject, ARENAS))
    return MORAINE_ROLE_THREAD_ARENAS;
  if (!subject->is_own && is (subject, START_UP))
    return MORAINE_ROLE_SHARED_LIBRARIES;
  if (is_allocator (subject))
    return MORAINE_ROLE_ALLOCATOR;
  if (subject->is_own)
    return MORAINE_ROLE_OWNER;
  if (pages && is (subject, LIBRARIES))
    return MORAINE_ROLE_SHARED_LIBRARIES;
  if (is (subject, POOL))
    return MORAINE_ROLE_RUNTIME_POOL;
  return pages && is (subject, STACKS) ? MORAINE_ROLE_THREAD_STACKS : MORAINE_ROLE_OWNER;
}
