#include "analysis/findings/comparison-caveats.h"

#include <glib/gi18n.h>
#include <math.h>

/* Runs share a time axis while one is at most this many times as long as the other. */
#define MOST_LENGTH_RATIO 4

static gboolean
measures_stacks (const MoraineTimeline *timeline)
{
  for (guint i = 0; i < timeline->n_snapshots; i++)
    if (timeline->snapshots[i].stacks > 0)
      return TRUE;
  return FALSE;
}

static double
get_millisecond (const MoraineTimeline *timeline)
{
  return (double) moraine_time_ticks_per_millisecond (timeline->unit);
}

static gboolean
units_agree (const MoraineTimeline *baseline, const MoraineTimeline *timeline)
{
  return baseline->unit == timeline->unit ||
         (get_millisecond (baseline) > 0 && get_millisecond (timeline) > 0);
}

GStrv
moraine_comparison_find_caveats (const MoraineProfile *baseline, const MoraineProfile *profile)
{
  g_autoptr (GStrvBuilder) caveats = g_strv_builder_new ();

  if (baseline->run.has_pages != profile->run.has_pages)
    g_strv_builder_add (caveats, _ ("One run measures pages (--pages-as-heap) and the other the "
                                    "heap, so their sizes cannot fairly be compared."));
  if (measures_stacks (baseline->timeline) != measures_stacks (profile->timeline))
    g_strv_builder_add (caveats, _ ("Only one run measures stacks (--stacks=yes), so their totals "
                                    "cannot fairly be compared."));
  if (baseline->run.has_counts != profile->run.has_counts)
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

/* How many ticks of @timeline one of @baseline is. Their units must agree. */
static double
get_scale (const MoraineTimeline *baseline, const MoraineTimeline *timeline)
{
  return baseline->unit == timeline->unit ? 1
                                          : get_millisecond (timeline) / get_millisecond (baseline);
}

static double
keep_share (const MoraineTimeline *timeline, double position, const MoraineTimeline *other)
{
  MoraineRange from = moraine_timeline_get_extent (timeline);
  MoraineRange to = moraine_timeline_get_extent (other);

  return to.from + (position - from.from) / (from.to - from.from) * (to.to - to.from);
}

gboolean
moraine_comparison_shares_time (const MoraineTimeline *baseline, const MoraineTimeline *timeline,
                                gboolean is_live)
{
  double ratio = moraine_comparison_get_length_ratio (baseline, timeline);

  return units_agree (baseline, timeline) && ratio <= MOST_LENGTH_RATIO &&
         (is_live || ratio * MOST_LENGTH_RATIO >= 1);
}

MoraineRange
moraine_comparison_align (const MoraineTimeline *baseline, const MoraineTimeline *timeline,
                          gboolean shares_time, MoraineRange range)
{
  if (shares_time)
    return (MoraineRange){ range.from / get_scale (baseline, timeline),
                           range.to / get_scale (baseline, timeline) };
  return (MoraineRange){ keep_share (timeline, range.from, baseline),
                         keep_share (timeline, range.to, baseline) };
}

MoraineRange
moraine_comparison_get_extent (const MoraineTimeline *baseline, const MoraineTimeline *timeline,
                               gboolean shares_time)
{
  MoraineRange extent = moraine_timeline_get_extent (timeline);
  MoraineRange other;

  if (!shares_time)
    return extent;
  other = moraine_timeline_get_extent (baseline);
  return (MoraineRange){ fmin (extent.from, other.from * get_scale (baseline, timeline)),
                         fmax (extent.to, other.to * get_scale (baseline, timeline)) };
}

guint
moraine_comparison_find_same_point (const MoraineTimeline *timeline, guint index,
                                    const MoraineTimeline *other)
{
  double position = keep_share (timeline, timeline->positions[index], other);
  guint after = MIN (moraine_timeline_count_before (other, position), other->n_snapshots - 1);

  if (index + 1 == timeline->n_snapshots)
    after = other->n_snapshots - 1;
  else if (after > 0 && position - other->positions[after - 1] < other->positions[after] - position)
    after--;
  return other->n_trees > 0 ? moraine_timeline_nearest_tree (other, after) : after;
}

double
moraine_comparison_get_length_ratio (const MoraineTimeline *baseline,
                                     const MoraineTimeline *timeline)
{
  MoraineRange before = moraine_timeline_get_extent (baseline);
  MoraineRange after = moraine_timeline_get_extent (timeline);

  return units_agree (baseline, timeline)
             ? (after.to - after.from) / (before.to - before.from) / get_scale (baseline, timeline)
             : 1;
}
