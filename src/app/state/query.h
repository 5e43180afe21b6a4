/* What a window shows, as plain data. A copy holds on to all that it refers to, so it can be
 * handed to another thread while the user goes on. */
#pragma once

#include "analysis/analysis.h"
#include "analysis/call-graph.h"
#include "render/picture.h"

typedef enum
{
  MORAINE_PAGE_TREE,
  MORAINE_PAGE_FLAME,
  MORAINE_PAGE_FUNCTIONS,
  MORAINE_PAGE_SNAPSHOTS,
} MorainePage;

typedef struct
{
  /* What the user has chosen. Nothing else counts while there is no analysis. */
  MoraineAnalysis *analysis;
  guint snapshot;
  MoraineRange range;
  MoraineMoment baseline; /* its profile is NULL if nothing is compared */
  MorainePage page;
  MoraineTreeKind view;
  char *search;                /* or NULL */
  char *owner;                 /* the selected owner or band, or NULL */
  GStrv path;                  /* of the selected row, or NULL */
  gboolean path_follows_owner; /* a band was chosen, and the row is just where its owner is */

  /* What has been read for that. Each may be NULL, or a moment behind. */
  MoraineTree *tree;
  MoraineTree *changes; /* the comparison of all owners, if `tree` is not that itself */
  MoraineCallGraph *graph;
  MoraineSeries *matches;
  MoraineSeries *history;

  gboolean tree_is_current;
  guint node;     /* the row at `path` in `tree`, or MORAINE_NONE */
  char *row_name; /* the function of the row at `path`, or NULL */
  guint flame_zoom;
} MoraineSight;

/* Without @with_results, what has been read is left out. */
MoraineSight *moraine_sight_copy (const MoraineSight *self, gboolean with_results);
void moraine_sight_clear (MoraineSight *self);
void moraine_sight_free (MoraineSight *self);

static inline const MoraineTimeline *
moraine_sight_get_timeline (const MoraineSight *self)
{
  return self->analysis->profile->timeline;
}

/* All that the chart can show: the run, and any longer one that it is compared with. */
MoraineRange moraine_sight_get_extent (const MoraineSight *self);
gboolean moraine_sight_is_zoomed (const MoraineSight *self);

/* The snapshot whose tree is shown: the selected one or the nearest. Its index is MORAINE_NONE
 * if the profile has no tree. */
MoraineMoment moraine_sight_get_moment (const MoraineSight *self);

/* NULL unless there are two trees to compare. */
const MoraineMoment *moraine_sight_get_baseline (const MoraineSight *self);

/* Whether the tree asked for is the Owners view, without a search. */
gboolean moraine_sight_shows_all_owners (const MoraineSight *self);

/* The comparison of all owners, or NULL if there is none yet. */
const MoraineTree *moraine_sight_get_changes (const MoraineSight *self);

/* Of the profile, and of the other run if one is compared. */
GStrv moraine_sight_list_warnings (const MoraineSight *self);

MoraineTreeSpec moraine_sight_get_view (const MoraineSight *self);
MoraineChart moraine_sight_get_chart (const MoraineSight *self);
MoraineFlame moraine_sight_get_flame (const MoraineSight *self);
MorainePicture moraine_sight_get_picture (const MoraineSight *self, gboolean as_flame);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineSight, moraine_sight_free)
