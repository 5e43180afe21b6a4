/* What the user has chosen to look at, as plain data. A copy holds on to all that it refers to, so
 * it can be handed to another thread while the user goes on. */
#pragma once

#include "analysis/bands/analysis.h"
#include "analysis/findings/comparison.h"
#include "analysis/trees/derived-tree.h"
#include "app/state/base/changes.h"
#include "app/state/query/selection.h"

/* What a page under the chart is made from. */
typedef enum
{
  MORAINE_NEEDS_TREE = 1 << 0,
  MORAINE_NEEDS_GRAPH = 1 << 1,
  MORAINE_NEEDS_GROWTH = 1 << 2,
  MORAINE_NEEDS_SOURCE = 1 << 3,  /* it has the source pane beside it */
  MORAINE_NEEDS_LISTING = 1 << 4, /* it is there only while there are several profiles */
} MorainePageNeeds;

typedef struct
{
  MoraineAnalysis *analysis; /* nothing else counts while this is NULL */
  gboolean is_live; /* the run goes on, so it is too soon to say how it compares with another */
  guint snapshot;
  MoraineRange range;
  MoraineMoment baseline;     /* its profile is NULL if nothing is compared */
  guint baseline_version;     /* tells one baseline's profile or analysis from the next */
  MoraineAnalysis *other_run; /* of the baseline's profile, if that is another; or NULL */
  MorainePairing pairing;

  MoraineBands *bands; /* those on screen, which may be a moment behind the range and these two */
  GStrv only;          /* names of bands; both may be NULL */
  GStrv hidden;
  gboolean wants_runtime; /* even where its memory drowns the rest */
  GStrv coloured; /* the owners of the run that was shown before, by their colours; or NULL */

  MoraineProfile
      *thin_profile; /* in a copy, what a pass is to read instead of all trees; or NULL */

  char *source_name;    /* the file whose source is shown, as labels name it; or NULL */
  GStrv source_folders; /* where source files are looked for */
  GStrv chosen_sources; /* names of files, each followed by the path that the user chose for it */

  gboolean wants_resident;
  const char *page;
  MorainePageNeeds needs;
  MoraineTreeKind tree_kind;
  char *search; /* or NULL */
  MoraineSelection selection;
  guint flame_zoom; /* the node that has the flame graph's full width */
} MoraineQuery;

MoraineQuery *moraine_query_copy (const MoraineQuery *self);
void moraine_query_clear (MoraineQuery *self);
void moraine_query_free (MoraineQuery *self);

static inline const MoraineTimeline *
moraine_query_get_timeline (const MoraineQuery *self)
{
  return self->analysis->profile->timeline;
}

static inline MoraineMeasure
moraine_query_get_measure (const MoraineQuery *self)
{
  return self->analysis != NULL ? moraine_query_get_timeline (self)->measure
                                : MORAINE_MEASURE_BYTES;
}

/* Whether both the profile and any baseline have every measure. */
static inline gboolean
moraine_query_has_counts (const MoraineQuery *self)
{
  return self->analysis != NULL && self->analysis->profile->run.has_counts &&
         (self->baseline.profile == NULL || self->baseline.profile->run.has_counts);
}

/* Whether the chart leaves out bands that the user has hidden. */
static inline gboolean
moraine_query_hides_bands (const MoraineQuery *self)
{
  return self->only != NULL || self->hidden != NULL;
}

static inline gboolean
moraine_query_has_owner (const MoraineQuery *self, const char *name)
{
  return moraine_analysis_has_owner (self->analysis, name);
}

/* The runtime's bytes at the peak, if the chart leaves them out; or 0. */
guint64 moraine_query_get_hidden_runtime (const MoraineQuery *self);

/* The other run; or NULL, also while it is a moment behind new rules, a measure or a split. */
const MoraineAnalysis *moraine_query_get_like_run (const MoraineQuery *self);

/* Whether there is another run, and it is on the same time axis. */
gboolean moraine_query_shares_time (const MoraineQuery *self);

/* NULL if nothing is compared. */
const MoraineTimeline *moraine_query_get_baseline_timeline (const MoraineQuery *self);

/* All that the chart can show: the run, and any longer one that it is compared with. */
MoraineRange moraine_query_get_extent (const MoraineQuery *self);
gboolean moraine_query_is_zoomed (const MoraineQuery *self);

/* The range of the other run that goes with the one on screen. */
MoraineRange moraine_query_get_range_before (const MoraineQuery *self);

/* The snapshot whose tree is shown: the selected one or the nearest. Its index is MORAINE_NONE
 * if the profile has no tree. */
MoraineMoment moraine_query_get_moment (const MoraineQuery *self);

/* NULL unless there are two trees to compare, under one measure. */
const MoraineMoment *moraine_query_get_baseline (const MoraineQuery *self);

/* Whether the tree asked for is the Owners view, without a search. */
gboolean moraine_query_shows_all_owners (const MoraineQuery *self);

MoraineTreeSpec moraine_query_get_tree_spec (const MoraineQuery *self);

guint moraine_query_find_selected_band (const MoraineQuery *self);

/* Those of the range, without the hidden ones, stacked. */
MoraineBands *moraine_query_choose_bands (const MoraineQuery *self);

/* The trees that stand for the start and the end of the range. The profile must have two. */
void moraine_query_find_range_trees (const MoraineQuery *self, guint *first, guint *last);

/* Moves the snapshots of two runs as the pairing says. */
MoraineChanges moraine_query_pair (MoraineQuery *self);
