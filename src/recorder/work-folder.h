/* The temporary folder of one recording: for Valgrind's pipes, and for what Massif writes. */
#pragma once

#include <glib.h>

typedef struct
{
  char *path; /* absolute, and without a space or a percent sign, which Massif would misread */

  /*< private >*/
  int lock;
} MoraineWorkFolder;

/* Also removes the folders that killed recorders have left. */
gboolean moraine_work_folder_create (MoraineWorkFolder *self, GError **error);

/* Removes it, with all that it holds. */
void moraine_work_folder_remove (MoraineWorkFolder *self);
