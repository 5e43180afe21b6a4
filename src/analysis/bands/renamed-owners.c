#include "analysis/bands/renamed-owners.h"

#include "analysis/owners/frame-naming.h"

#define MOST_OWNERS 512

/* The largest owners that only @own has, by the id of what lasts of their names. An id that fits
 * several leads to NULL. */
static GHashTable *
list_unmatched (MoraineSites *across_runs, const MoraineAnalysis *own, const MoraineAnalysis *other)
{
  GHashTable *owners = g_hash_table_new (NULL, NULL);

  for (guint rank = 0; rank < MIN (own->ranking->len, MOST_OWNERS); rank++)
    {
      const char *name = moraine_analysis_get_ranked (own, rank);
      gpointer lasting;

      if (moraine_analysis_has_owner (other, name))
        continue;
      lasting = GUINT_TO_POINTER (moraine_sites_find_name (across_runs, name));
      g_hash_table_insert (owners, lasting,
                           g_hash_table_contains (owners, lasting) ? NULL : (gpointer) name);
    }
  return owners;
}

GHashTable *
moraine_renamed_find (const MoraineAnalysis *before, const MoraineAnalysis *after)
{
  GHashTable *renamed = g_hash_table_new (g_str_hash, g_str_equal);
  g_auto (MoraineSites) sites = { 0 };
  g_autoptr (GHashTable) gone = NULL;
  g_autoptr (GHashTable) come = NULL;
  GHashTableIter iter;
  gpointer lasting;
  gpointer name;

  moraine_sites_init (
      &sites, &(MoraineSiteOptions){ after->rules, &after->profile->run, .across_runs = TRUE },
      NULL);
  gone = list_unmatched (&sites, before, after);
  come = list_unmatched (&sites, after, before);
  for (g_hash_table_iter_init (&iter, gone); g_hash_table_iter_next (&iter, &lasting, &name);)
    if (name != NULL && g_hash_table_lookup (come, lasting) != NULL)
      {
        g_hash_table_insert (renamed, name, g_hash_table_lookup (come, lasting));
        g_hash_table_insert (renamed, g_hash_table_lookup (come, lasting), name);
      }
  return renamed;
}

const char *
moraine_renamed_get (GHashTable *renamed, const MoraineAnalysis *analysis, const char *name)
{
  const char *other = renamed != NULL ? g_hash_table_lookup (renamed, name) : NULL;

  return other != NULL && moraine_analysis_has_owner (analysis, other) ? other : name;
}
