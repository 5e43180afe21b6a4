/* The profiles of a run's other processes, which lie beside the one that is open. */
#pragma once

#include "reader/profile.h"

/* Their paths, and not @path itself, from which @profile was read. Only their headers are read. */
GStrv moraine_siblings_find (const MoraineProfile *profile, const char *path,
                             GCancellable *cancellable);
