/* Every allocation passes here on its way to heaptrack, also those that heaptrack would miss. Each
 * wrapper ends in a call that becomes a jump. */
#include "helpers/preload/loader.h"
#include "helpers/preload/next.h"
#include "helpers/preload/trace.h"

#define NEXT enter (__builtin_return_address (0))

static const MoraineNext *
enter (const void *caller)
{
  moraine_trace_check_for_fork ();
  moraine_loader_note_allocation (caller);
  return moraine_next ();
}

MORAINE_WRAPPER void *
malloc (size_t size)
{
  void *piece = moraine_trace_lend_piece (size);

  return piece != NULL ? piece : NEXT->malloc (size);
}

MORAINE_WRAPPER void *
calloc (size_t count, size_t size)
{
  return NEXT->calloc (count, size);
}

MORAINE_WRAPPER void *
realloc (void *block, size_t size)
{
  if (size == 0)
    NEXT->heaptrack_free (block);
  return NEXT->realloc (block, size);
}

MORAINE_WRAPPER void
free (void *block)
{
  if (block != moraine_trace_get_mailbox ()->piece &&
      !moraine_loader_defer_free (block, __builtin_return_address (0)))
    NEXT->free (block);
}

MORAINE_WRAPPER int
posix_memalign (void **block, size_t alignment, size_t size)
{
  return NEXT->posix_memalign (block, alignment, size);
}

MORAINE_WRAPPER void *
aligned_alloc (size_t alignment, size_t size)
{
  return NEXT->aligned_alloc (alignment, size);
}

MORAINE_WRAPPER void *
memalign (size_t alignment, size_t size)
{
  size_t power = 1;

  while (power != 0 && power < alignment)
    power *= 2;
  return NEXT->aligned_alloc (power != 0 ? power : alignment, size);
}

MORAINE_WRAPPER void *
valloc (size_t size)
{
  return NEXT->valloc (size);
}

MORAINE_WRAPPER void *
pvalloc (size_t size)
{
  size_t rounded = size + -size % getpagesize ();

  return NEXT->valloc (rounded >= size ? rounded : size);
}
