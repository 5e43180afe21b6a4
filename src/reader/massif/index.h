/* The single pass over raw Massif text, on every core. It records each snapshot's totals and
 * where its tree lies, and lets a survey look at the trees on the way. */
#pragma once

#include "reader/massif/body.h"

typedef struct
{
  GArray *entries;   /* MoraineEntry */
  gint64 marked;     /* the number of the snapshot that Massif marked as the peak, or -1 */
  MoraineDamage cut; /* if the file ends too soon */
  guint64 cut_line;
  gint64 damaged;    /* after a failure, the number of a snapshot that is damaged, or -1 */
  MorainePlace last; /* of the last snapshot, whole or not */
  gboolean has_last; /* that one is among the snapshots */
  MorainePlace next; /* of the first that was not read; at MORAINE_END_OF_FILE if there is none */
} MoraineIndex;

/* Reads the snapshots that begin from @start to before @end. Fails with MORAINE_ERROR_DAMAGED if
 * the text is not just as Massif writes it: the importer can then read it, and say what is wrong.
 * @survey may be NULL. */
gboolean moraine_index_build (MoraineIndex *index, const MoraineProfile *profile,
                              MorainePlace start, guint64 end, MoraineSurvey *survey,
                              const MoraineReadOptions *options, GError **error);

/* Reads up to one tree after each of the @offsets, which rise, and keeps only the totals of a
 * snapshot whose tree is larger than @reach. Only `entries` is set, and their trees' lines are not
 * known. */
gboolean moraine_index_sample (MoraineIndex *index, const MoraineProfile *profile,
                               const GArray *offsets, guint64 reach, MoraineSurvey *survey,
                               const MoraineReadOptions *options, GError **error);

/* Visits just the trees of the profile's timeline, wherever they lie. */
gboolean moraine_index_visit (MoraineIndex *index, const MoraineProfile *profile,
                              MoraineSurvey *survey, const MoraineReadOptions *options,
                              GError **error);

void moraine_index_clear (MoraineIndex *index);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineIndex, moraine_index_clear)
