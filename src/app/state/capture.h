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

  /*< private >*/
  MoraineQuery *query;
  char *history_name;
} MoraineCapture;

MoraineCapture *moraine_capture_new (MoraineState *state, MoraineCaptureKind kind);
void moraine_capture_free (MoraineCapture *self);
