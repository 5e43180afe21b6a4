/* A picture of what a window shows. It holds on to all that it refers to, so that another thread
 * can paint it while the user goes on. */
#pragma once

#include "app/state/state.h"
#include "render/picture.h"

typedef enum
{
  MORAINE_CAPTURE_CHART,
  MORAINE_CAPTURE_FLAME,
} MoraineCaptureKind;

typedef struct
{
  MorainePicture picture; /* of the default size, and light */

  GStrv source_folders; /* for a report with source lines; or NULL */

  /*< private >*/
  GStrv names;
  MoraineQuery *query;
  char *history_name;
} MoraineCapture;

MoraineCapture *moraine_capture_new (MoraineState *state, MoraineCaptureKind kind);

/* Each may be empty, for the usual words. */
void moraine_capture_name (MoraineCapture *self, const char *title, const char *before,
                           const char *after);

void moraine_capture_free (MoraineCapture *self);
