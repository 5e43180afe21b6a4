#pragma once

#include <glib.h>
#include <unistd.h>

/* Closes *@fd unless it is -1, and sets it to that. */
static inline void
moraine_descriptor_close (int *fd)
{
  if (*fd >= 0)
    close (g_steal_fd (fd));
}
