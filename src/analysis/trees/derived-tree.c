#include "analysis/trees/derived-tree.h"

#include <glib/gi18n.h>

#include "analysis/trees/builder.h"
#include "model/error.h"
#include "model/limits.h"

/* Of a huge tree, so that it can be shown at once. */
#define LEAST_SHARE_SHOWN 0.0001

/* The sides of a comparison on which something may lie below the threshold. */
enum
{
  HIDES_NOW = 1 << 0,
  HIDES_BEFORE = 1 << 1,
};

typedef struct
{
  MoraineTreeSpec spec;
  MoraineStrings *strings;
  MoraineBuilder *builder;
  guint32 root_label;
  guint8 hides;
} Work;

static void
refuse_size (const MoraineMoment *moment, GError **error)
{
  g_autofree char *count = moraine_format_count (MORAINE_MAX_ADDED_ROWS);

  g_set_error (error, MORAINE_ERROR, MORAINE_ERROR_LIMIT,
               _ ("read from the top down, this tree grows by more than the limit of %s rows; the "
                  "other two views can show it"),
               count);
  moraine_error_locate (error, moment->profile->name, 0);
}

static gboolean
project (Work *work, const MoraineMoment *moment, guint8 side, GCancellable *cancellable,
         GError **error)
{
  g_autoptr (MoraineProjection) projection = NULL;
  g_autofree MoraineNameWeights *weights = NULL;

  work->spec.least_bytes = 0;
  if (moraine_moment_has_huge_tree (moment) && work->spec.kind != MORAINE_TREE_TOP_DOWN &&
      (work->spec.is_for_display || work->spec.least_share > 0 || work->spec.is_rough))
    work->spec.least_bytes =
        (guint64) (LEAST_SHARE_SHOWN * (double) moraine_moment_get_snapshot (moment)->heap);

  /* With a search, shares are of the matches, which are not known yet. */
  if (work->spec.least_share > 0 && work->spec.search == NULL && work->spec.least_bytes == 0 &&
      (weights = moraine_name_weights_new (moment->profile, moment->index, cancellable, error)) ==
          NULL)
    return FALSE;
  projection = moraine_projection_new (&work->spec, &moment->profile->run, work->strings,
                                       moraine_builder_get_sink (work->builder), weights);
  if (!moraine_profile_walk (moment->profile, moment->index,
                             moraine_projection_get_visitor (projection), cancellable, error))
    return FALSE;

  if (moraine_builder_is_full (work->builder))
    {
      refuse_size (moment, error);
      return FALSE;
    }

  if (side == HIDES_NOW)
    work->root_label = moraine_projection_get_root_label (projection);

  /* Any threshold row may hold a match, and is not in the tree to say so. */
  if (work->spec.search != NULL && moraine_projection_met_threshold (projection))
    work->hides |= side;
  return TRUE;
}

/* A row that one side lacks may be hidden in a threshold row beside it or beside an ancestor. */
static void
flag_uncertain_rows (MoraineTree *tree, guint8 hides_anywhere)
{
  g_autofree guint8 *hides = g_new0 (guint8, tree->n_nodes);
  MoraineNode *nodes = tree->nodes;

  hides[0] = hides_anywhere;
  for (guint i = 1; i < tree->n_nodes; i++)
    if (nodes[i].flags & MORAINE_NODE_BELOW_THRESHOLD)
      hides[nodes[i].parent] |=
          (nodes[i].bytes > 0 ? HIDES_NOW : 0) | (nodes[i].before > 0 ? HIDES_BEFORE : 0);

  for (guint i = 1; i < tree->n_nodes; i++)
    {
      guint8 missing =
          (nodes[i].bytes == 0 ? HIDES_NOW : 0) | (nodes[i].before == 0 ? HIDES_BEFORE : 0);

      if ((missing & hides[nodes[i].parent]) && !(nodes[i].flags & MORAINE_NODE_BELOW_THRESHOLD))
        nodes[i].flags |= MORAINE_NODE_UNCERTAIN;
      hides[i] |= hides[nodes[i].parent];
    }
}

MoraineTree *
moraine_derived_tree_new (const MoraineTreeSpec *spec, const MoraineMoment *moment,
                          const MoraineMoment *baseline, GCancellable *cancellable, GError **error)
{
  g_autoptr (MoraineStrings) strings = moraine_strings_new ();
  g_autoptr (MoraineBuilder) builder = NULL;
  Work work = { *spec, strings };
  gboolean verbatim;
  MoraineTree *tree;

  moraine_tree_spec_set_baseline (&work.spec, moment, baseline);
  verbatim = moraine_tree_spec_is_verbatim (&work.spec);
  work.builder = builder =
      moraine_builder_new (strings, verbatim, moraine_moment_get_snapshot (moment)->n_nodes);
  if (!project (&work, moment, HIDES_NOW, cancellable, error))
    return NULL;
  if (baseline != NULL)
    {
      moraine_builder_begin_baseline (builder, moraine_moment_get_snapshot (baseline)->n_nodes);
      if (!project (&work, baseline, HIDES_BEFORE, cancellable, error))
        return NULL;
    }

  tree = moraine_builder_finish (builder, work.root_label,
                                 moraine_tree_spec_keeps_empty_rows (&work.spec));
  tree->measure = moment->profile->timeline->measure;
  tree->folds = spec->is_for_display && spec->kind != MORAINE_TREE_RECORDED;
  tree->total = moraine_snapshot_total (moraine_moment_get_snapshot (moment));
  if (baseline != NULL)
    flag_uncertain_rows (tree, work.hides);
  return tree;
}
