/* The single pass over raw Massif text, on every core. It records each snapshot's totals and
 * where its tree lies, and lets a survey look at the trees on the way. */
#pragma once

#include "reader/damage.h"
#include "reader/options.h"
#include "reader/visitor.h"

/* The part of a file that holds its snapshots. */
typedef struct
{
  int fd;
  guint64 offset;
  guint64 line; /* the number of the line at that offset */
  guint64 size; /* of the whole file */
  const MoraineRun *run;
} MoraineBody;

typedef struct
{
  GArray *snapshots;
  gint64 marked;     /* the number of the snapshot that Massif marked as the peak, or -1 */
  MoraineDamage cut; /* if the file ends too soon */
  guint64 cut_line;
  gint64 damaged; /* after a failure, the number of a snapshot that is damaged, or -1 */
} MoraineIndex;

/* Fails with MORAINE_ERROR_DAMAGED if the text is not just as Massif writes it: the importer
 * can then read it, and say what is wrong. @survey may be NULL. */
gboolean moraine_index_build (MoraineIndex *index, const MoraineBody *body, MoraineSurvey *survey,
                              const MoraineReadOptions *options, GError **error);
void moraine_index_clear (MoraineIndex *index);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineIndex, moraine_index_clear)
