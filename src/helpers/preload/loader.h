/* Keeps heaptrack from changing which library dlopen() finds, and from a deadlock with dlclose().
 */
#pragma once

#include <stdbool.h>

/* Before any allocation, which @caller has asked for. */
void moraine_loader_note_allocation (const void *caller);

/* Returns whether it has taken @block, to free it later. */
bool moraine_loader_defer_free (void *block, const void *caller);
