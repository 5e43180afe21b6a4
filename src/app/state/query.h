/* What the user has chosen to look at, as plain data. A copy holds on to all that it refers to, so
 * it can be handed to another thread while the user goes on. */
#pragma once

#include "analysis/analysis.h"
#include "analysis/tree-spec.h"
#include "app/state/selection.h"

/* What a page under the chart is made from. */
typedef enum
{
  MORAINE_NEEDS_TREE = 1 << 0,
  MORAINE_NEEDS_GRAPH = 1 << 1,
} MorainePageNeeds;

typedef struct
{
  MoraineAnalysis *analysis; /* nothing else counts while this is NULL */
  guint snapshot;
  MoraineRange range;
  MoraineMoment baseline; /* its profile is NULL if nothing is compared */
  guint baseline_version; /* tells one baseline's profile from the next */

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

/* NULL if nothing is compared. */
const MoraineTimeline *moraine_query_get_baseline_timeline (const MoraineQuery *self);

/* All that the chart can show: the run, and any longer one that it is compared with. */
MoraineRange moraine_query_get_extent (const MoraineQuery *self);
gboolean moraine_query_is_zoomed (const MoraineQuery *self);

/* The snapshot whose tree is shown: the selected one or the nearest. Its index is MORAINE_NONE
 * if the profile has no tree. */
MoraineMoment moraine_query_get_moment (const MoraineQuery *self);

/* NULL unless there are two trees to compare. */
const MoraineMoment *moraine_query_get_baseline (const MoraineQuery *self);

/* Whether the tree asked for is the Owners view, without a search. */
gboolean moraine_query_shows_all_owners (const MoraineQuery *self);

MoraineTreeSpec moraine_query_get_tree_spec (const MoraineQuery *self);
