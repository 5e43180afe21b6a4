#include "analysis/view.h"

#include "analysis/builder.h"

void
moraine_view_set_baseline (MoraineView *view, const MoraineMoment *moment,
                           const MoraineMoment *baseline)
{
  view->comparing = baseline != NULL;
  view->across_runs = baseline != NULL && baseline->profile != moment->profile;
}

/* Returns the root's label, or MORAINE_NONE on failure. */
static guint32
project (const MoraineView *view, const MoraineMoment *moment, MoraineStrings *strings,
         MoraineBuilder *builder, GCancellable *cancellable, GError **error)
{
  g_autoptr (MoraineProjection) projection = moraine_projection_new (
      view, &moment->profile->run, strings, moraine_builder_get_sink (builder));

  if (!moraine_profile_walk (moment->profile, moment->index,
                             moraine_projection_get_visitor (projection), cancellable, error))
    return MORAINE_NONE;
  return moraine_projection_get_root_label (projection);
}

/* A row that one side lacks may be hidden in a threshold row beside it or beside an ancestor. */
static void
flag_uncertain_rows (MoraineTree *tree)
{
  enum
  {
    HIDES_NOW = 1,
    HIDES_BEFORE = 2
  };
  g_autofree guint8 *hides = g_new0 (guint8, tree->n_nodes);
  MoraineNode *nodes = tree->nodes;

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
moraine_view_build (const MoraineView *view, const MoraineMoment *moment,
                    const MoraineMoment *baseline, GCancellable *cancellable, GError **error)
{
  MoraineView settled = *view;
  g_autoptr (MoraineStrings) strings = moraine_strings_new ();
  g_autoptr (MoraineBuilder) builder = NULL;
  guint32 root_label;
  MoraineTree *tree;

  moraine_view_set_baseline (&settled, moment, baseline);
  builder = moraine_builder_new (strings, moraine_view_is_verbatim (&settled),
                                 moraine_moment_get_snapshot (moment)->n_nodes);
  root_label = project (&settled, moment, strings, builder, cancellable, error);
  if (root_label == MORAINE_NONE)
    return NULL;
  if (baseline == NULL)
    return moraine_builder_finish (builder, root_label,
                                   moraine_view_is_verbatim (&settled) && view->search == NULL);

  moraine_builder_begin_baseline (builder);
  if (project (&settled, baseline, strings, builder, cancellable, error) == MORAINE_NONE)
    return NULL;
  tree = moraine_builder_finish (builder, root_label, FALSE);
  flag_uncertain_rows (tree);
  return tree;
}
