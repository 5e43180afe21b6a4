#include "analysis/findings/offer.h"

#include "analysis/bands/passed-callers.h"
#include "analysis/owners/name.h"
#include "analysis/trees/derived-tree.h"

#define MOST 0.5 /* of the total */

/* A split helps if its largest band has less than this share. */
#define CLEARLY_LESS 0.9

static const char *
find_dominant_owner (const MoraineAnalysis *analysis, guint64 *bytes)
{
  const MoraineBands *bands = analysis->bands;
  guint64 *row = g_newa (guint64, bands->n_bands + 1);

  if (analysis->unsplit != NULL || analysis->ranking->len == 0)
    return NULL;
  moraine_bands_get_row (bands, bands->timeline->largest_tree, row);
  for (guint band = 0; band < bands->n_bands; band++)
    if (!moraine_name_is_group (bands->bands[band].name) &&
        (double) row[band] > MOST * (double) bands->timeline->totals[bands->timeline->largest_tree])
      {
        *bytes = row[band];
        return bands->bands[band].name;
      }
  return NULL;
}

static MoraineTree *
read_owners (const MoraineAnalysis *analysis, MoraineRules *rules, GCancellable *cancellable,
             GError **error)
{
  return moraine_derived_tree_new (
      &(MoraineTreeSpec){ .rules = rules, .owners_only = TRUE },
      &(MoraineMoment){ analysis->profile, analysis->profile->timeline->largest_tree }, NULL,
      cancellable, error);
}

static guint64
get_bytes (const MoraineTree *owners, const char *name)
{
  guint node = moraine_tree_find_path (owners, (const char *[]){ name, NULL });

  return node != MORAINE_NONE ? owners->nodes[node].bytes : 0;
}

static gboolean
is_the_users_own (const MoraineAnalysis *analysis, const MoraineTree *owners, const char *name)
{
  guint node = moraine_tree_find_path (owners, (const char *[]){ name, NULL });
  g_auto (MoraineFrame) frame = { 0 };
  MoraineCode code;

  moraine_frame_parse (&frame, moraine_tree_get_label (owners, node));
  moraine_rules_judge (analysis->rules, &frame, &analysis->profile->run, &code);
  return code == MORAINE_CODE_MINE || code == MORAINE_CODE_MAIN;
}

/* Sets @helps to whether its callers divide @owner. */
static gboolean
try_split (const MoraineAnalysis *analysis, const char *owner, gboolean *helps,
           GCancellable *cancellable, GError **error)
{
  MoraineSplit split = { MORAINE_SPLIT_CALLERS, NULL,
                         g_strdupv ((char *[]){ (char *) owner, NULL }) };
  g_autoptr (MoraineRules) rules = NULL;
  g_autoptr (MoraineTree) callers = NULL;

  split.passed = moraine_passed_callers_find (
      analysis->profile, analysis->rules, analysis->owner_table, split.owners, cancellable, error);
  rules = moraine_rules_new_split (analysis->rules, split);
  if (split.passed == NULL || (callers = read_owners (analysis, rules, cancellable, error)) == NULL)
    return FALSE;
  *helps = callers->n_nodes > 1 &&
           (double) callers->nodes[1].bytes < CLEARLY_LESS * (double) callers->nodes[0].bytes;
  return TRUE;
}

MoraineOffer *
moraine_offer_find (const MoraineAnalysis *analysis, GCancellable *cancellable, GError **error)
{
  guint64 bytes = 0;
  MoraineOffer offer = { MORAINE_OFFER_NOTHING, find_dominant_owner (analysis, &bytes) };
  g_autoptr (MoraineRules) rules =
      moraine_rules_new_charging (analysis->rules, MORAINE_CHARGE_MY_CODE);
  g_autoptr (MoraineTree) mine = NULL;
  gboolean helps = FALSE;

  if (offer.owner == NULL)
    return g_memdup2 (&offer, sizeof offer);
  if ((mine = read_owners (analysis, rules, cancellable, error)) == NULL)
    return NULL;

  if ((double) get_bytes (mine, offer.owner) < MOST * (double) bytes)
    offer.kind = MORAINE_OFFER_MY_CODE;
  else if (!is_the_users_own (analysis, mine, offer.owner) &&
           !try_split (analysis, offer.owner, &helps, cancellable, error))
    return NULL;
  if (helps)
    offer.kind = MORAINE_OFFER_SPLIT;
  return g_memdup2 (&offer, sizeof offer);
}
