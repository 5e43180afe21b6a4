#include "analysis/comparison.h"

#include <glib/gi18n.h>

static gboolean
measures_stacks (const MoraineTimeline *timeline)
{
  for (guint i = 0; i < timeline->n_snapshots; i++)
    if (timeline->snapshots[i].stacks > 0)
      return TRUE;
  return FALSE;
}

static gboolean
is_clock_time (MoraineTimeUnit unit)
{
  return unit == MORAINE_TIME_SECONDS || unit == MORAINE_TIME_MILLISECONDS;
}

static gboolean
units_agree (const MoraineTimeline *baseline, const MoraineTimeline *timeline)
{
  return baseline->unit == timeline->unit ||
         (is_clock_time (baseline->unit) && is_clock_time (timeline->unit));
}

GStrv
moraine_comparison_find_caveats (const MoraineProfile *baseline, const MoraineProfile *profile)
{
  g_autoptr (GStrvBuilder) caveats = g_strv_builder_new ();
  double thresholds[] = { moraine_run_get_threshold (&baseline->run),
                          moraine_run_get_threshold (&profile->run) };

  if (moraine_run_is_pages_as_heap (&baseline->run) != moraine_run_is_pages_as_heap (&profile->run))
    g_strv_builder_add (caveats, _ ("One run measures pages (--pages-as-heap) and the other the "
                                    "heap, so their sizes cannot fairly be compared."));
  if (measures_stacks (baseline->timeline) != measures_stacks (profile->timeline))
    g_strv_builder_add (caveats, _ ("Only one run measures stacks (--stacks=yes), so their totals "
                                    "cannot fairly be compared."));
  if (thresholds[0] != thresholds[1])
    {
      g_autofree char *text =
          g_strdup_printf (_ ("The runs have different thresholds (%g%% and %g%%), so small owners "
                              "may only seem to come and go."),
                           thresholds[0], thresholds[1]);

      g_strv_builder_add (caveats, text);
    }
  if (!units_agree (baseline->timeline, profile->timeline))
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
moraine_comparison_list_warnings (const MoraineProfile *baseline, const MoraineProfile *profile)
{
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();

  if (baseline != NULL)
    {
      g_auto (GStrv) caveats = moraine_comparison_find_caveats (baseline, profile);

      g_strv_builder_addv (texts, (const char **) caveats);
      add_warnings (texts, baseline, TRUE);
    }
  add_warnings (texts, profile, baseline != NULL);
  return g_strv_builder_end (texts);
}

double
moraine_comparison_align (const MoraineTimeline *baseline, const MoraineTimeline *timeline,
                          double position)
{
  const double nanoseconds_per_millisecond = 1e6;
  MoraineRange from = moraine_timeline_get_extent (baseline);
  MoraineRange to = moraine_timeline_get_extent (timeline);

  if (baseline->unit == timeline->unit)
    return position;
  if (units_agree (baseline, timeline))
    return baseline->unit == MORAINE_TIME_SECONDS ? position / nanoseconds_per_millisecond
                                                  : position * nanoseconds_per_millisecond;
  return to.from + (position - from.from) / (from.to - from.from) * (to.to - to.from);
}
