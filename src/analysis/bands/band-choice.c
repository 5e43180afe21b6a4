#include "analysis/bands/band-choice.h"

#include "analysis/bands/analysis.h"
#include "analysis/bands/ranking.h"
#include "analysis/owners/name.h"
#include "analysis/owners/sites.h"

/* Beyond so many owners, a colour depends on the range. */
#define MOST_COLOURED 200

/* So many are searched for those that two builds call differently, as after another optimisation.
 */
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

/* From each of an owner's two names to the other. The analyses must outlive it. */
static GHashTable *
renamed_find (const MoraineAnalysis *before, const MoraineAnalysis *after)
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

/* What @analysis, which is one of the two, calls an owner. @renamed may be NULL. */
static const char *
renamed_get (GHashTable *renamed, const MoraineAnalysis *analysis, const char *name)
{
  const char *other = renamed != NULL ? g_hash_table_lookup (renamed, name) : NULL;

  return other != NULL && moraine_analysis_has_owner (analysis, other) ? other : name;
}

typedef struct
{
  const MoraineAnalysis *analysis;
  GHashTable *renamed; /* between it and the other run; or NULL */
  MoraineRange range;
  GPtrArray *wanted; /* names, the most important first */
  gboolean *hidden;  /* by id */
} Run;

static gboolean
is_listed (const char *const *names, const char *name)
{
  return names != NULL && g_strv_contains (names, name);
}

static gboolean
is_hidden (const MoraineBandChoice *choice, const char *name)
{
  if (choice->is_for_chart && g_str_equal (name, MORAINE_NAME_BELOW_THRESHOLD) &&
      !is_listed (choice->only, name) && !is_listed (choice->hidden, name))
    name = MORAINE_NAME_OTHER;
  return is_listed (choice->hidden, name) ||
         (choice->only != NULL && !is_listed (choice->only, name));
}

/* By id. */
static gboolean *
mark_owners (const Run *run, const char *const *names)
{
  const MoraineStrings *owners = run->analysis->owner_table->owners;
  guint32 n = moraine_strings_count (owners);
  gboolean *marks = g_new0 (gboolean, n + 1);

  for (; names != NULL && *names != NULL; names++)
    marks[MIN (moraine_strings_lookup (owners, renamed_get (run->renamed, run->analysis, *names)),
               n)] = TRUE;
  return marks;
}

/* An owner that would have no band is hidden or shown with Other, unless it is named itself. */
static void
choose_owners (const MoraineBandChoice *choice, Run *run)
{
  const MoraineAnalysis *analysis = run->analysis;
  const MoraineOwnerTable *table = analysis->owner_table;
  g_autoptr (GArray) ranking =
      moraine_ranking_rank (table, analysis->profile->timeline, run->range, analysis->n_wanted);
  g_autofree gboolean *in_only = mark_owners (run, choice->only);
  gboolean hides_other = is_hidden (choice, MORAINE_NAME_OTHER);

  run->wanted = g_ptr_array_new ();
  run->hidden = mark_owners (run, choice->hidden);
  for (guint32 owner = 0; choice->hides_runtime && owner < moraine_strings_count (table->owners);
       owner++)
    run->hidden[owner] |=
        moraine_analysis_is_runtime (analysis, moraine_strings_get (table->owners, owner));
  for (guint i = 0; i < ranking->len; i++)
    {
      guint32 owner = g_array_index (ranking, guint32, i);

      run->hidden[owner] |= i < analysis->n_wanted && choice->only != NULL && !in_only[owner];
      if (!run->hidden[owner] && (i < analysis->n_wanted || in_only[owner]))
        g_ptr_array_add (run->wanted, (gpointer) moraine_strings_get (table->owners, owner));
    }
  for (guint32 owner = 0; owner < moraine_strings_count (table->owners); owner++)
    run->hidden[owner] |= hides_other && !in_only[owner];
}

static void
run_clear (Run *run)
{
  g_clear_pointer (&run->wanted, g_ptr_array_unref);
  g_free (run->hidden);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Run, run_clear)

/* A name takes the first place that is free, unless it has one. Returns the place. */
static guint
find_place (GPtrArray *names, const char *name)
{
  guint place = names->len;

  if (!g_ptr_array_find_with_equal_func (names, name, g_str_equal, &place))
    {
      if (!g_ptr_array_find_with_equal_func (names, "", g_str_equal, &place))
        g_ptr_array_add (names, NULL);
      names->pdata[place] = (gpointer) name;
    }
  return place;
}

static void
give_colour (GPtrArray *names, const MoraineAnalysis *analysis, const char *name)
{
  if (!moraine_analysis_is_runtime (analysis, name))
    find_place (names, name);
}

/* The owners by their colours. */
static GPtrArray *
give_colours (const MoraineBandChoice *choice, const MoraineAnalysis *analysis, GHashTable *renamed)
{
  const MoraineAnalysis *before = choice->before != NULL ? choice->before : analysis;
  GPtrArray *names = g_ptr_array_new ();

  for (const char *const *kept = choice->coloured; kept != NULL && *kept != NULL; kept++)
    g_ptr_array_add (names, moraine_analysis_has_owner (analysis, *kept) ||
                                    moraine_analysis_has_owner (before, *kept)
                                ? (gpointer) renamed_get (renamed, analysis, *kept)
                                : "");
  for (guint rank = 0; rank < MIN (analysis->ranking->len, analysis->n_wanted); rank++)
    give_colour (names, analysis, moraine_analysis_get_ranked (analysis, rank));
  for (guint rank = 0; rank < MIN (before->ranking->len, analysis->n_wanted); rank++)
    give_colour (names, analysis,
                 renamed_get (renamed, analysis, moraine_analysis_get_ranked (before, rank)));
  return names;
}

GStrv
moraine_band_choice_list_coloured (const MoraineBandChoice *choice, const MoraineAnalysis *analysis)
{
  g_autoptr (GPtrArray) names = give_colours (choice, analysis, NULL);

  g_ptr_array_add (names, NULL);
  return g_strdupv ((GStrv) names->pdata);
}

static MoraineBands *
make_bands (const MoraineBandChoice *choice, const Run *run, const GPtrArray *owners,
            GPtrArray *coloured, MoraineBands *before)
{
  const MoraineAnalysis *analysis = run->analysis;
  const char **names = g_newa (const char *, owners->len + 1);
  MoraineBandsRequest request = { analysis->rules,
                                  names,
                                  owners->len,
                                  run->range,
                                  run->hidden,
                                  .is_split = moraine_rules_count_splits (analysis->rules) > 0,
                                  .is_before = before == NULL && choice->before != NULL,
                                  .before = before };
  MoraineBands *bands;

  for (guint i = 0; i < owners->len; i++)
    names[i] = renamed_get (run->renamed, analysis, owners->pdata[i]);
  for (MoraineBandKind kind = MORAINE_BAND_OTHER; kind < MORAINE_N_BAND_KINDS; kind++)
    request.hidden_kinds[kind] = is_hidden (choice, moraine_band_kind_get_title (kind));

  bands = moraine_bands_new (analysis->owner_table, analysis->profile, &request);
  for (guint i = 0; i < owners->len; i++)
    if (!bands->bands[i].is_runtime)
      bands->bands[i].colour = find_place (coloured, owners->pdata[i]);
  return bands;
}

MoraineBands *
moraine_band_choice_apply (const MoraineBandChoice *choice, const MoraineAnalysis *analysis)
{
  g_autoptr (GHashTable) renamed =
      choice->before != NULL ? renamed_find (choice->before, analysis) : NULL;
  g_autoptr (GPtrArray) coloured = give_colours (choice, analysis, renamed);
  g_autoptr (GPtrArray) owners = g_ptr_array_new ();
  g_auto (Run) now = { analysis, renamed, choice->range };
  g_auto (Run) before = { choice->before, renamed, choice->range_before };
  Run *runs[] = { &now, choice->before != NULL ? &before : &now };
  MoraineBands *bands = NULL;

  choose_owners (choice, &now);
  if (choice->before != NULL)
    choose_owners (choice, &before);

  /* The two runs take turns. */
  for (guint i = 0; i < 2 * analysis->n_wanted && owners->len < analysis->n_wanted; i++)
    if (i / 2 < runs[i % 2]->wanted->len)
      find_place (owners, renamed_get (renamed, analysis, runs[i % 2]->wanted->pdata[i / 2]));
  for (guint rank = analysis->n_wanted; rank < MIN (analysis->ranking->len, MOST_COLOURED); rank++)
    give_colour (coloured, analysis, moraine_analysis_get_ranked (analysis, rank));

  if (choice->before != NULL)
    bands = make_bands (choice, &before, owners, coloured, NULL);
  bands = make_bands (choice, &now, owners, coloured, bands);
  bands->usual = choice->coloured == NULL ? analysis->bands : NULL;
  return bands;
}
