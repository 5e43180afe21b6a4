/* The source file that a label names, as far as it could be found. */
#pragma once

#include "app/state/query/query.h"

typedef struct
{
  char *name;        /* as the label has it */
  GStrv candidates;  /* the paths that fit it equally well; none, one or several */
  char *text;        /* of the one file; or NULL */
  char *problem;     /* why that could not be read; or NULL */
  gboolean is_exact; /* the label, or the user, gave its whole path */
  gboolean is_newer; /* than the profile */
} MoraineSourceText;

/* The label whose source goes with the query, or NULL: the selection's, or with nothing selected,
 * that of the largest owner in @tree, which may be NULL, if that is the user's own. */
const char *moraine_source_text_choose_label (const MoraineQuery *query, const MoraineTree *tree);

MoraineSourceText *moraine_source_text_read (const MoraineQuery *query, const char *name,
                                             GCancellable *cancellable);
void moraine_source_text_free (MoraineSourceText *self);
