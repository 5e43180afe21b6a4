/* One profile in brief, as a list shows it. */
#pragma once

#include "analysis/findings/growth.h"

typedef struct
{
  /* What to open it by; see MoraineReadOptions. `path` is NULL in a listing of text. */
  char *path;
  guint nth;
  GStrv parts;

  char *name; /* of its file; safe to show */
  GPid pid;   /* as that name tells it, or 0 */
  MoraineRun run;
  MoraineSnapshot peak;
  guint n_snapshots;
  float shape[MORAINE_SHAPE_LENGTH]; /* the total at even steps through the run */

  /*< private >*/
  MoraineProfileFile file; /* as it was then; it is not open */
  char *warning;           /* its first; or NULL */
  gboolean has_marked_peak;
} MoraineListed;

MoraineListed moraine_listed_describe (const MoraineProfile *profile, const char *path);
MoraineListed moraine_listed_copy (const MoraineListed *listed);
void moraine_listed_clear (gpointer data);
