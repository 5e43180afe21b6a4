#include "analysis/bands/band-choice.h"

#include "analysis/bands/ranking.h"
#include "analysis/owners/names.h"

static gboolean
is_listed (const char *const *names, const char *name)
{
  return names != NULL && g_strv_contains (names, name);
}

static gboolean
is_hidden (const MoraineBandChoice *choice, const char *name)
{
  return is_listed (choice->hidden, name) ||
         (choice->only != NULL && !is_listed (choice->only, name));
}

/* By id. */
static gboolean *
mark_owners (const MoraineStrings *owners, const char *const *names)
{
  gboolean *marks = g_new0 (gboolean, moraine_strings_count (owners) + 1);

  for (; names != NULL && *names != NULL; names++)
    if (moraine_strings_lookup (owners, *names) != MORAINE_NONE)
      marks[moraine_strings_lookup (owners, *names)] = TRUE;
  return marks;
}

/* An owner that would have no band is hidden or shown with Other, unless it is named itself. */
static void
choose_owners (const MoraineBandChoice *choice, const MoraineAnalysis *analysis, GArray *chosen,
               gboolean *hidden)
{
  const MoraineOwnerTable *table = analysis->owner_table;
  g_autoptr (GArray) ranking =
      moraine_ranking_rank (table, analysis->profile->timeline, choice->range, analysis->n_wanted);
  g_autofree gboolean *in_only = mark_owners (table->owners, choice->only);
  g_autofree gboolean *in_hidden = mark_owners (table->owners, choice->hidden);
  gboolean hides_other = is_hidden (choice, MORAINE_NAME_OTHER);

  for (guint32 owner = 0; owner < moraine_strings_count (table->owners); owner++)
    hidden[owner] = in_hidden[owner] || (hides_other && !in_only[owner]);

  for (guint i = 0; i < ranking->len; i++)
    {
      guint32 owner = g_array_index (ranking, guint32, i);

      if (i < analysis->n_wanted)
        hidden[owner] = in_hidden[owner] || (choice->only != NULL && !in_only[owner]);
      if (!hidden[owner] && (i < analysis->n_wanted || in_only[owner]) &&
          chosen->len < analysis->n_wanted)
        g_array_append_val (chosen, owner);
    }
}

static void
give_colours (MoraineBands *bands, const GArray *chosen, const MoraineAnalysis *analysis)
{
  const GArray *ranking = analysis->ranking;
  g_autofree guint *ranks =
      g_new0 (guint, moraine_strings_count (analysis->owner_table->owners) + 1);

  for (guint rank = 0; rank < ranking->len; rank++)
    ranks[g_array_index (ranking, guint32, rank)] = rank;
  for (guint i = 0; i < chosen->len; i++)
    bands->bands[i].colour = ranks[g_array_index (chosen, guint32, i)];
}

MoraineBands *
moraine_band_choice_apply (const MoraineBandChoice *choice, const MoraineAnalysis *analysis)
{
  g_autoptr (GArray) chosen = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree gboolean *hidden =
      g_new0 (gboolean, moraine_strings_count (analysis->owner_table->owners) + 1);
  MoraineBandsRequest request = { analysis->rules, .range = choice->range, .hidden_owners = hidden,
                                  .is_split = moraine_rules_count_splits (analysis->rules) > 0 };
  MoraineBands *bands;

  choose_owners (choice, analysis, chosen, hidden);
  request.owners = (const guint32 *) chosen->data;
  request.n_owners = chosen->len;
  for (MoraineBandKind kind = MORAINE_BAND_OTHER; kind < MORAINE_N_BAND_KINDS; kind++)
    request.hidden_kinds[kind] = is_hidden (choice, moraine_band_kind_get_title (kind));

  bands = moraine_bands_new (analysis->owner_table, analysis->profile, &request);
  bands->usual = analysis->bands;
  give_colours (bands, chosen, analysis);
  return bands;
}
