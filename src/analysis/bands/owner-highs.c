#include "analysis/bands/owner-highs.h"

#include "analysis/owners/call-path.h"
#include "reader/open/highs.h"

typedef struct
{
  MoraineVisitor visitor;
  MoraineCallPath *call_path;
} Charger;

static void
leave (MoraineVisitor *visitor, guint depth, guint64 rest)
{
  guint32 owner = rest > 0 ? moraine_call_path_charge (((Charger *) visitor)->call_path, depth).name
                           : MORAINE_NONE;

  if (owner != MORAINE_NONE)
    moraine_tally_add (&visitor->tally, owner, rest);
}

static gboolean
enter (MoraineVisitor *visitor, const MoraineNodeInfo *node)
{
  gboolean is_settled =
      moraine_call_path_enter (((Charger *) visitor)->call_path, node)->is_settled;

  if (node->depth == 0)
    moraine_tally_reset (&visitor->tally);
  if (is_settled)
    leave (visitor, node->depth, node->bytes);
  return !is_settled;
}

static GHashTable *
find_highs (const MoraineAnalysis *analysis)
{
  g_autoptr (MoraineCallPath) call_path = moraine_call_path_new (
      &(MoraineSiteOptions){ analysis->rules, &analysis->profile->run }, NULL);
  Charger charger = { { enter, leave, .tally = moraine_tally_make (), .skips_unnamed = TRUE },
                      call_path };
  g_autoptr (GArray) highs = moraine_highs_find (analysis->profile, &charger.visitor, NULL);
  GHashTable *by_name =
      highs != NULL ? g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) : NULL;

  for (guint32 owner = 0; highs != NULL && owner < highs->len; owner++)
    if (g_array_index (highs, guint64, owner) > 0)
      g_hash_table_insert (by_name,
                           g_strdup (moraine_strings_get (call_path->sites.strings, owner)),
                           g_memdup2 (&g_array_index (highs, guint64, owner), sizeof (guint64)));
  moraine_tally_clear (&charger.visitor.tally);
  return by_name;
}

GHashTable *
moraine_owner_highs_get (const MoraineAnalysis *analysis)
{
  GHashTable **kept = (GHashTable **) &analysis->highs;
  GHashTable *highs;

  if (g_atomic_pointer_get (kept) == NULL && moraine_highs_can_be_found (analysis->profile) &&
      (highs = find_highs (analysis)) != NULL &&
      !g_atomic_pointer_compare_and_exchange (kept, NULL, highs))
    g_hash_table_unref (highs);
  return g_atomic_pointer_get (kept);
}
