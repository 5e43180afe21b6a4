/* Finds and starts the program that is to be recorded, as a shell would but never through one. It
 * gets the ignored and blocked signals, and the limit on descriptors, with which this process was
 * started. */
#pragma once

#include "recorder/record-request.h"

#define MORAINE_LAUNCH_N_HANDED_DOWN 2

typedef struct
{
  const char *file;
  GStrv arguments;
  GStrv environment;
  const char *folder;

  /* Other than -1, the program gets a session of its own, no input, and this for its output. */
  int output_fd;

  /* The program gets the first as `top_number`, and the next as one less; -1 for none. */
  int handed_down[MORAINE_LAUNCH_N_HANDED_DOWN];
  int top_number;
} MoraineLaunch;

GStrv moraine_launch_make_environment (const MoraineRecordRequest *request);

/* Its path from the request's folder. Fails with G_SPAWN_ERROR if it is missing or cannot be run.
 */
char *moraine_launch_find_program (const MoraineRecordRequest *request, GError **error);

/* The recorder's own name for a @path that starts in the request's folder. */
char *moraine_launch_resolve (const MoraineRecordRequest *request, const char *path);

/* Whether it is Python, and will not have PYTHONMALLOC set. */
gboolean moraine_launch_lacks_python_setting (const MoraineRecordRequest *request);

/* Translated: why the heap of the @program that was found will not be seen; or NULL. */
const char *moraine_launch_foresee (const MoraineRecordRequest *request, const char *program);

gboolean moraine_launch_ignores_signal (int number);

/* A descriptor well above the program's limit, or else the last within it. */
int moraine_launch_get_top_number (void);

/* The process must be waited for, and gets SIGTERM if the calling thread ends before it. */
gboolean moraine_launch_start (const MoraineLaunch *self, GPid *pid, GError **error);
