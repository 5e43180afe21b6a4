#include "helpers/preload/next.h"

#define LOOK_UP(name) next.name = dlsym (RTLD_NEXT, #name);

const MoraineNext *
moraine_next (void)
{
  static MoraineNext next;

  if (next.unshare == NULL)
    {
      next.libc_dlopen = dlvsym (RTLD_NEXT, "dlopen", "GLIBC_2.34");
      MORAINE_NEXT_FUNCTIONS (LOOK_UP)
    }
  return &next;
}
