/* The window's recording, and which of its processes is shown: the one that the user has picked, or
 * else the one that has the command of the run before, or else the largest. */
#pragma once

#include "app/state/inputs/inputs.h"
#include "app/state/recording/recorder-thread.h"

typedef struct
{
  MoraineRecorderThread *recording; /* the last, until something else is opened; or NULL */

  /*< private >*/
  MoraineInputs *inputs;
  GStrv files;              /* as they were last seen */
  char *shown;              /* the one of those that was last opened for the user */
  MoraineInput earlier_run; /* to compare with, once there is a file */
  char *earlier_command;
  GStrv earlier_paths; /* of the runs that this one follows; or NULL */
  gboolean is_settled; /* it has ended, and its runs have been asked for */
} MoraineRecordingControl;

/* Shows the program as it runs; with @compares, against the pinned run or the one before. Does
 * nothing while another recording runs. */
void moraine_recording_control_start (MoraineRecordingControl *self,
                                      const MoraineRecordRequest *request, gboolean compares);
void moraine_recording_control_stop (MoraineRecordingControl *self);
void moraine_recording_control_forget (MoraineRecordingControl *self);

/* Opens the file that is to be shown now, after a change of the files or their listing. */
void moraine_recording_control_follow (MoraineRecordingControl *self);

static inline gboolean
moraine_recording_control_is_running (const MoraineRecordingControl *self)
{
  return self->recording != NULL && self->recording->is_running;
}
