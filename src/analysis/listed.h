/* One profile in brief, as a list shows it. */
#pragma once

#include "analysis/findings/delta.h"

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
  gint64 written;                    /* in seconds since 1970 */
  float shape[MORAINE_SHAPE_LENGTH]; /* the total at even steps through the run */
  guint baseline;      /* the position of the run that it is compared with there; or MORAINE_NONE */
  MoraineDelta *delta; /* in a listing whose runs have been compared; or NULL */

  /*< private >*/
  char *stamp;
  char *warning; /* its first; or NULL */
  gboolean has_marked_peak;
  gboolean is_whole;    /* so later runs can be compared with it */
  gboolean shares_path; /* with others, in an archive or a text */
  gboolean shares_name;
  guint position; /* in the order given */
} MoraineListed;

MoraineListed moraine_listed_describe (const MoraineProfile *profile, const char *path);
MoraineListed moraine_listed_copy (const MoraineListed *listed);

/* Its file's name without the folders, after its number if that holds several. */
char *moraine_listed_get_title (const MoraineListed *listed);

/* How it differs from the run before, or that it was not compared; it may be empty. */
const char *moraine_listed_get_words (const MoraineListed *listed);

void moraine_listed_clear (gpointer data);
