#include "analysis/bands/passed-callers.h"

#include "analysis/trees/derived-tree.h"

#define NEARLY_ALL 0.99

static guint
find_fullest_tree (const MoraineOwnerTable *table, GStrv owners)
{
  g_autofree gboolean *is_split = g_new0 (gboolean, moraine_strings_count (table->owners) + 1);
  guint fullest = MORAINE_NONE;
  guint64 most = 0;

  for (; *owners != NULL; owners++)
    if (moraine_strings_lookup (table->owners, *owners) != MORAINE_NONE)
      is_split[moraine_strings_lookup (table->owners, *owners)] = TRUE;

  for (guint tree = 0; tree < table->n_rows; tree++)
    {
      const MoraineOwnerTableRow *row = &table->rows[tree];
      guint64 sum = 0;

      for (guint i = 0; i < row->n_entries; i++)
        sum += is_split[row->entries[i].owner] ? row->entries[i].bytes : 0;
      if (sum > most)
        {
          most = sum;
          fullest = tree;
        }
    }
  return fullest;
}

/* The heaviest row comes first, so the way of most bytes is rows 1, 2, 3 and so on. */
static GStrv
list_shared_callers (const MoraineTree *callers)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  const MoraineNode *nodes = callers->nodes;
  guint last = 0;

  while (moraine_tree_has_children (callers, last) &&
         (double) nodes[last + 1].bytes >= NEARLY_ALL * (double) nodes[0].bytes)
    last++;
  for (guint node = 1; node <= last && moraine_tree_has_children (callers, last); node++)
    g_strv_builder_add (names, moraine_tree_get_name (callers, node));
  return g_strv_builder_end (names);
}

GStrv
moraine_passed_callers_find (MoraineProfile *profile, MoraineRules *rules,
                             const MoraineOwnerTable *owner_table, GStrv owners,
                             GCancellable *cancellable, GError **error)
{
  guint tree = find_fullest_tree (owner_table, owners);
  g_autoptr (MoraineRules) direct = moraine_rules_new_split (
      rules, (MoraineSplit){ MORAINE_SPLIT_CALLERS, NULL, g_strdupv (owners) });
  g_autoptr (MoraineTree) callers = NULL;

  if (tree == MORAINE_NONE)
    return g_new0 (char *, 1);
  callers = moraine_derived_tree_new (&(MoraineTreeSpec){ .rules = direct, .is_rough = TRUE },
                                      &(MoraineMoment){ profile, profile->timeline->trees[tree] },
                                      NULL, cancellable, error);
  return callers != NULL ? list_shared_callers (callers) : NULL;
}
