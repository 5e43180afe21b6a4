#include "analysis/findings/growth-words.h"

#include <glib/gi18n.h>

#define NAME_ROOM 36
#define MOST_NAMED 3

const char *
moraine_growth_words_for_trend (const MoraineGrowth *growth)
{
  if (growth->trend == MORAINE_TREND_GROWING)
    /* Translators: of memory that grew, and that the program gave back before its exit */
    return growth->is_freed ? _ ("Growing, then freed") : _ ("Growing");
  if (growth->is_slight)
    /* Translators: of memory that grows, but hardly */
    return _ ("Too little to count");
  /* Translators: whether an owner's memory is growing */
  return growth->trend == MORAINE_TREND_LEVEL ? _ ("Not growing") : _ ("Cannot tell");
}

char *
moraine_growth_words_in_brief (const GArray *growths)
{
  guint n = MIN (moraine_growth_count (growths, MORAINE_TREND_GROWING), MOST_NAMED);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < n; i++)
    {
      g_autofree char *name =
          moraine_name_display_briefly (g_array_index (growths, MoraineGrowth, i).name, NAME_ROOM);

      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", name);
    }
  g_string_append (names, n < moraine_growth_count (growths, MORAINE_TREND_GROWING) ? ", …" : "");
  /* Translators: %s is a list of functions */
  return n > 0 ? g_strdup_printf (moraine_growth_is_kept (growths) ? _ ("Growing: %s")
                                                                   : _ ("Grew, then freed: %s"),
                                  names->str)
               : NULL;
}

char *
moraine_growth_words_for_rate (const MoraineGrowth *growth, MoraineTimeUnit unit)
{
  double ticks = moraine_multiple_for_time (unit, growth->duration).factor;
  g_autofree char *time = moraine_format_time (unit, (guint64) ticks);
  g_autofree char *size = NULL;

  if ((growth->trend == MORAINE_TREND_LEVEL && !growth->is_slight) || growth->duration <= 0)
    return g_strdup ("");
  size = moraine_format_size (
      (guint64) (MAX (moraine_growth_get_gain (growth), 0) * ticks / growth->duration + 0.5));
  /* Translators: a size, and a time such as "1 s" */
  return g_strdup_printf (_ ("%s per %s"), size, time);
}

static const char *
explain_missing_name (MoraineGrowthKind kind, const MoraineProfile *profile)
{
  const MoraineTimeline *timeline = profile->timeline;
  const MoraineRun *run = &profile->run;

  if (kind == MORAINE_GROWTH_BELOW_THRESHOLD && run->threshold > 0)
    return _ ("Memory is growing below the threshold. Record with --threshold=0 to see whose it "
              "is.");
  if (kind != MORAINE_GROWTH_OF_TOTAL)
    return _ ("Memory is growing in many small owners. --group-by=file adds them up by file, and "
              "the call tree shows what calls them.");
  if (timeline->n_trees < timeline->n_snapshots / 2)
    return _ ("Memory is growing, but too few snapshots have a tree to say whose it is. Record "
              "with --detailed-freq=1.");
  return _ ("Memory is growing, though no one owner keeps doing so. Compare an earlier snapshot "
            "with the end to see who gained: “moraine-cli diff FILE --new=end”.");
}

void
moraine_growth_words_advise (const MoraineAnalysis *analysis, const GArray *growths,
                             GStrvBuilder *advice)
{
  for (guint i = 0; i < moraine_growth_count (growths, MORAINE_TREND_GROWING); i++)
    if (g_array_index (growths, MoraineGrowth, i).kind != MORAINE_GROWTH_OF_OWNER)
      g_strv_builder_add (
          advice,
          explain_missing_name (g_array_index (growths, MoraineGrowth, i).kind, analysis->profile));
}

const char *
moraine_growth_words_for_doubt (const MoraineProfile *profile)
{
  const MoraineRun *run = &profile->run;

  if (run->is_one_moment || run->is_converted || run->ignores_heap)
    return _ ("This recording cannot show whether every owner is growing. One by “moraine-cli "
              "record” can.");
  if (!run->has_every_tree && profile->timeline->n_trees < profile->timeline->n_snapshots / 2)
    return _ ("This recording cannot show whether every owner is growing. Record with "
              "--detailed-freq=1 and --threshold=0.1, as “moraine-cli record” does.");
  if (run->threshold > MORAINE_RECORDERS_THRESHOLD)
    return _ (
        "This recording cannot show whether every owner is growing. Record with --threshold=0.1.");
  return _ ("This recording cannot show whether every owner is growing. Let the program do more of "
            "its work.");
}
