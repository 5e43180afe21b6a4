/* The words above a picture or a report. */
#pragma once

#include "render/picture.h"

/* Each may be empty. */
typedef struct
{
  char *title;   /* the user's, or else the headline */
  char *subject; /* the command and the files; under the user's title, the headline comes first */
  char *totals;  /* of two runs */
  char *scope;   /* what narrows the picture */
  char *change;  /* between two moments */

  MoraineAnalysis *part; /* of the range shown */
  GArray *growth;        /* in that */
} MoraineHeading;

void moraine_heading_init (MoraineHeading *self, const MorainePicture *picture);
void moraine_heading_clear (MoraineHeading *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineHeading, moraine_heading_clear)
