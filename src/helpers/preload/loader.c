#include "helpers/preload/loader.h"

#include <link.h>
#include <stdatomic.h>
#include <stdint.h>
#include <string.h>

#include "helpers/preload/next.h"

/* Each block starts with the address of the next. */
static void *_Atomic deferred;

/* The dynamic loader's code lies before its data. */
static bool
is_loader_at (const void *caller, unsigned state)
{
  return _r_debug.r_state == state && (uintptr_t) caller >= _r_debug.r_ldbase &&
         (uintptr_t) caller < (uintptr_t) &_r_debug;
}

static int
count_loads (struct dl_phdr_info *info, size_t size, void *n_loads)
{
  *(unsigned long long *) n_loads = info->dlpi_adds;
  return 1;
}

/* heaptrack must learn of each new library, or its frames have no names. */
void
moraine_loader_note_allocation (const void *caller)
{
  static atomic_ullong n_known;
  unsigned long long n_loads = 0;

  if (is_loader_at (caller, RT_ADD) && dl_iterate_phdr (count_loads, &n_loads) != 0 &&
      atomic_exchange (&n_known, n_loads) != n_loads)
    moraine_next ()->heaptrack_invalidate_module_cache (NULL);
}

/* While it unloads, the loader holds its list of libraries, and a free would wait for heaptrack's
 * lock. A thread that has that lock may be waiting for the list. */
bool
moraine_loader_defer_free (void *block, const void *caller)
{
  void *first = deferred;

  if (block == NULL || !is_loader_at (caller, RT_DELETE))
    return false;
  do
    *(void **) block = first;
  while (!atomic_compare_exchange_weak (&deferred, &first, block));
  return true;
}

__attribute__ ((destructor)) static void
free_deferred (void)
{
  for (void *block = atomic_exchange (&deferred, NULL), *next; block != NULL; block = next)
    {
      next = *(void **) block;
      moraine_next ()->free (block);
    }
}

/* The search path and $ORIGIN are those of the caller, which must not be heaptrack's wrapper. */
MORAINE_WRAPPER void *
dlopen (const char *name, int flags)
{
  bool needs_caller = name != NULL && (strchr (name, '/') == NULL || strchr (name, '$') != NULL);

  free_deferred ();
  return (needs_caller ? moraine_next ()->libc_dlopen : moraine_next ()->dlopen) (name, flags);
}

MORAINE_WRAPPER int
dlclose (void *handle)
{
  int result = moraine_next ()->dlclose (handle);

  free_deferred ();
  return result;
}
