/* What each engine does for the recorder's loop. */
#pragma once

#include "recorder/recording.h"

typedef struct
{
  gboolean (*check_installed) (GError **error);

  /* Starts the program or attaches to it, and sets its `pid`, its `output` and its watch. */
  gboolean (*start) (MoraineRecording *self, GError **error);

  /* Works on the watches, and takes about MORAINE_RECORD_STEP at most. */
  void (*step) (MoraineRecording *self);

  /* Now and then: looks for more processes, and for what the user should know. */
  void (*search) (MoraineRecording *self);

  /* Before the processes are killed or left. May be NULL. */
  void (*save) (MoraineRecording *self);

  /* Completes the file of a process that has ended, and clears the engine's part of @watch. */
  gboolean (*finish) (MoraineRecording *self, MoraineWatch *watch, GError **error);

  /* Translated: why there is no file. */
  const char *(*explain_lack) (const MoraineRecording *self);
} MoraineEngine;
