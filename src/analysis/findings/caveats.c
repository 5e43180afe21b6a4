#include "analysis/findings/caveats.h"

#include <glib/gi18n.h>

#include "analysis/findings/comparison.h"

static gboolean
measures_stacks (const MoraineTimeline *timeline)
{
  for (guint i = 0; i < timeline->n_snapshots; i++)
    if (timeline->snapshots[i].stacks > 0)
      return TRUE;
  return FALSE;
}

GStrv
moraine_caveats_find (const MoraineProfile *baseline, const MoraineProfile *profile)
{
  g_autoptr (GStrvBuilder) caveats = g_strv_builder_new ();

  if (baseline->run.has_pages != profile->run.has_pages)
    g_strv_builder_add (caveats, _ ("One run measures pages (--pages-as-heap) and the other the "
                                    "heap, so their sizes cannot fairly be compared."));
  if (measures_stacks (baseline->timeline) != measures_stacks (profile->timeline))
    g_strv_builder_add (caveats, _ ("Only one run measures stacks (--stacks=yes), so their totals "
                                    "cannot fairly be compared."));
  if (baseline->run.has_overhead != profile->run.has_overhead)
    g_strv_builder_add (caveats, _ ("Massif recorded one run and heaptrack the other. Only Massif "
                                    "counts the allocator’s overhead and leaves small owners "
                                    "unnamed, and the two may name a function differently."));
  else if (baseline->run.threshold != profile->run.threshold)
    {
      g_autofree char *text =
          /* Translators: Massif's --threshold, in percent, of the earlier run and of the later */
          g_strdup_printf (_ ("The runs have different thresholds (%g%% and %g%%), so small owners "
                              "may only seem to come and go."),
                           baseline->run.threshold, profile->run.threshold);

      g_strv_builder_add (caveats, text);
    }
  if (!g_str_equal (baseline->run.ignored, profile->run.ignored))
    g_strv_builder_add (caveats, _ ("The runs leave out different functions (--ignore-fn), so an "
                                    "owner may only seem to come or go."));
  if (!moraine_comparison_units_agree (baseline->timeline, profile->timeline))
    g_strv_builder_add (caveats, _ ("The runs have different time units, so a chart aligns them by "
                                    "their share of the whole run."));
  return g_strv_builder_end (caveats);
}

static void
add_warnings (GStrvBuilder *texts, const MoraineProfile *profile, gboolean named)
{
  for (guint i = 0; i < profile->warnings->len; i++)
    {
      g_autofree char *text =
          moraine_warning_format (&g_array_index (profile->warnings, MoraineWarning, i));
      g_autofree char *whole = g_strconcat (profile->name, ": ", text, NULL);

      g_strv_builder_add (texts, named ? whole : text);
    }
}

GStrv
moraine_caveats_list_warnings (const MoraineProfile *baseline, const MoraineProfile *profile)
{
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();

  if (baseline != NULL)
    {
      g_auto (GStrv) caveats = moraine_caveats_find (baseline, profile);

      g_strv_builder_addv (texts, (const char **) caveats);
      add_warnings (texts, baseline, TRUE);
    }
  add_warnings (texts, profile, baseline != NULL);
  return g_strv_builder_end (texts);
}
