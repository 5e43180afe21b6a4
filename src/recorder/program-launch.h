/* Finds and starts the program that is to be recorded, never through a shell. */
#pragma once

#include "recorder/request.h"
#include "recorder/work-folder.h"

GStrv moraine_program_make_environment (const MoraineRecordRequest *request);

/* Fails with G_SPAWN_ERROR if it is missing or cannot be run. @path may be NULL. */
gboolean moraine_program_find (const MoraineRecordRequest *request, char **path, GError **error);

/* Whether it is Python, and will not have PYTHONMALLOC set. */
gboolean moraine_program_lacks_python_setting (const MoraineRecordRequest *request);

/* Translated: why its heap will not be seen; or NULL. */
const char *moraine_program_foresee (const MoraineRecordRequest *request);

typedef struct
{
  const char *file;
  GStrv arguments;
  GStrv environment;
  const char *folder;

  /* Other than -1, the program gets a session of its own, no input, and this for its output. */
  int output_fd;
  const MoraineWorkFolder *handed_down; /* may be NULL */
} MoraineLaunch;

/* The process must be waited for, and gets SIGTERM if the calling thread ends before it. */
gboolean moraine_program_start (const MoraineLaunch *launch, GPid *pid, GError **error);
