/* The lock by which a recorder tells readers that more of a file is to come. */
#pragma once

#include <glib.h>

/* It lasts until @fd is closed. */
void moraine_recording_lock_take (int fd);
gboolean moraine_recording_lock_is_held (const char *path);
