#include "analysis/findings/headline.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/owners/name.h"
#include "model/text.h"

#define NAME_ROOM 36
#define OWNER_ROOM 50

static char *
format_number (const MoraineTimeline *timeline, guint index)
{
  return moraine_format_number (timeline->snapshots[index].number);
}

char *
moraine_headline_title (const MoraineProfile *profile)
{
  return moraine_text_one_line (*profile->run.command != '\0' ? profile->run.command
                                                              : profile->name);
}

char *
moraine_headline_files (const MoraineProfile *baseline, const MoraineProfile *profile)
{
  g_autofree char *before = g_path_get_basename (baseline->name);
  g_autofree char *after = g_path_get_basename (profile->name);

  return g_strconcat (before, " → ", after, NULL);
}

char *
moraine_headline_amount (const MoraineProfile *profile, guint64 amount)
{
  g_autofree char *size = moraine_format_amount (profile->timeline->measure, amount);

  /* Translators: a size of address space, which need not all take memory */
  return profile->run.has_pages ? g_strdup_printf (_ ("%s mapped"), size) : g_steal_pointer (&size);
}

char *
moraine_headline_range (MoraineTimeUnit unit, MoraineRange range)
{
  MoraineMultiple multiple = moraine_multiple_for_time (unit, range.to);
  int decimals = (int) CLAMP (ceil (1 - log10 (MAX (range.to - range.from, 1) / multiple.factor)),
                              0, log10 (multiple.factor));
  g_autofree char *from = g_strchomp (
      g_strdup_printf ("%.*f %s", decimals, range.from / multiple.factor, multiple.symbol));
  g_autofree char *to = g_strchomp (
      g_strdup_printf ("%.*f %s", decimals, range.to / multiple.factor, multiple.symbol));

  /* Translators: two times */
  return g_strdup_printf (_ ("From %s to %s"), from, to);
}

char *
moraine_headline_range_figures (const MoraineProfile *profile, MoraineRange range)
{
  const MoraineTimeline *timeline = profile->timeline;
  g_autofree char *highest = moraine_headline_amount (
      profile, timeline->totals[moraine_timeline_find_highest (timeline, range)]);
  g_autofree char *change = NULL;
  g_autofree char *from = NULL;
  g_autofree char *to = NULL;
  guint first;
  guint last;

  if (!moraine_timeline_find_ends (timeline, range, &first, &last))
    return g_strdup (_ ("no snapshot in this range"));
  change = moraine_format_change (timeline->measure,
                                  (gint64) (timeline->totals[last] - timeline->totals[first]));
  if (moraine_measure_accumulates (timeline->measure))
    /* Translators: %s is a change in a size or a count */
    return g_strdup_printf (_ ("%s from start to end"), change);
  if (moraine_timeline_locate (timeline, range.from).way == 0 &&
      moraine_timeline_locate (timeline, range.to).way == 0)
    /* Translators: a size, and a change in size */
    return g_strdup_printf (_ ("highest %s · %s from start to end"), highest, change);

  /* An edge on a slope was not measured, so the figures say where they are from. */
  from = format_number (timeline, first);
  to = format_number (timeline, last);
  if (first == last)
    /* Translators: of a range of time; a snapshot's number, and its size */
    return g_strdup_printf (_ ("only snapshot %s, with %s"), from, highest);
  /* Translators: two snapshots' numbers, a size, and a change in size */
  return g_strdup_printf (_ ("snapshots %s to %s: highest %s, %s"), from, to, highest, change);
}

char *
moraine_headline_part (const MoraineProfile *profile, MoraineRange range)
{
  g_autofree char *plain = moraine_headline_range (profile->timeline->unit, range);
  g_autofree char *times =
      moraine_format_time_name (profile->timeline->unit, (guint64) range.to, plain);
  g_autofree char *figures = moraine_headline_range_figures (profile, range);

  return g_strconcat (times, " · ", figures, NULL);
}

char *
moraine_headline_runtime (guint64 bytes)
{
  g_autofree char *size = moraine_format_size (bytes);

  /* Translators: %s is the size of shared libraries, thread stacks and the like */
  return g_strdup_printf (_ ("Without %s of the runtime’s own"), size);
}

char *
moraine_headline_peak (const MoraineProfile *profile)
{
  const MoraineTimeline *timeline = profile->timeline;
  g_autofree char *size = moraine_headline_amount (profile, timeline->totals[timeline->peak]);
  g_autofree char *number = format_number (timeline, timeline->peak);

  if (moraine_measure_accumulates (timeline->measure))
    /* Translators: %s is a size or a count */
    return g_strdup_printf (_ ("Total %s"), size);
  if (timeline->coverage == MORAINE_TIMELINE_PARTIAL)
    /* Translators: a size, and a snapshot's number */
    return g_strdup_printf (_ ("Largest so far %s at snapshot %s"), size, number);
  if (timeline->is_part)
    /* Translators: a size, and a snapshot's number */
    return g_strdup_printf (_ ("Highest %s at snapshot %s"), size, number);
  /* Translators: a size, and a snapshot's number */
  return g_strdup_printf (_ ("Peak %s at snapshot %s"), size, number);
}

char *
moraine_headline_highest (const MoraineProfile *profile)
{
  const MoraineTimeline *timeline = profile->timeline;
  g_autofree char *size = moraine_headline_amount (profile, timeline->totals[timeline->peak]);

  return g_strdup_printf (moraine_measure_accumulates (timeline->measure)  ? _ ("Total %s")
                          : timeline->coverage == MORAINE_TIMELINE_PARTIAL ? _ ("Largest so far %s")
                                                                           : _ ("Peak %s"),
                          size);
}

char *
moraine_headline_owner (const MoraineAnalysis *analysis)
{
  const MoraineBands *bands = analysis->bands;
  guint64 *row = g_newa (guint64, bands->n_bands + 1);
  guint largest = MORAINE_NONE;
  g_autofree char *name = NULL;
  g_autofree char *size = NULL;

  if (bands->timeline->n_trees == 0)
    return NULL;
  moraine_bands_get_row (bands, bands->timeline->largest_tree, row);
  for (guint i = 0; i < bands->n_bands; i++)
    if (!moraine_name_is_group (bands->bands[i].name) &&
        row[i] > (largest != MORAINE_NONE ? row[largest] : 0))
      largest = i;
  if (largest == MORAINE_NONE)
    return NULL;
  name = moraine_name_display_briefly (bands->bands[largest].name, OWNER_ROOM);
  size = moraine_format_amount (bands->timeline->measure, row[largest]);
  return g_strconcat (name, " ", size, NULL);
}

char *
moraine_headline_peaks_apart (const MoraineTimeline *timeline)
{
  MoraineLargestParts largest = moraine_timeline_measure_parts (timeline);
  g_autofree char *heap = moraine_format_amount_exact (timeline->measure, largest.heap);
  g_autofree char *stacks = moraine_format_amount_exact (timeline->measure, largest.stacks);

  if (largest.stacks == 0)
    return NULL;
  /* Translators: two sizes */
  return g_strdup_printf (_ ("Largest heap %s, largest stacks %s"), heap, stacks);
}

char *
moraine_headline_mark (const MoraineTimeline *timeline)
{
  g_autofree char *size = NULL;
  g_autofree char *number = NULL;

  if (!moraine_timeline_mark_misleads (timeline))
    return NULL;

  size = moraine_format_amount (timeline->measure, timeline->totals[timeline->marked_peak]);
  number = format_number (timeline, timeline->marked_peak);
  return g_strdup_printf (
      /* Translators: what Massif took for the peak; a size, and a snapshot's number */
      _ ("Massif’s own mark, %s at snapshot %s, is too low: it records a peak only "
         "when memory is freed."),
      size, number);
}

char *
moraine_headline_split (const MoraineSplit *split)
{
  g_autofree char *name = moraine_name_display_briefly (split->name, NAME_ROOM);

  if (split->kind == MORAINE_SPLIT_OTHER)
    return g_steal_pointer (&name);
  if (split->kind == MORAINE_SPLIT_LINES)
    /* Translators: %s is a function, whose memory the chart shows divided up */
    return g_strdup_printf (_ ("%s by line"), name);
  /* Translators: %s is a function, whose memory the chart shows divided up */
  return g_strdup_printf (_ ("%s by caller"), name);
}

char *
moraine_headline_scope (const MoraineAnalysis *analysis)
{
  GString *text = g_string_new (_ ("All memory"));

  for (guint level = 0; level < moraine_rules_count_splits (analysis->rules); level++)
    {
      g_autofree char *name =
          moraine_headline_split (moraine_rules_get_split (analysis->rules, level));

      g_string_append_printf (text, " › %s", name);
    }
  return g_string_free (text, FALSE);
}

char *
moraine_headline_contents (const MoraineProfile *profile)
{
  const MoraineTimeline *timeline = profile->timeline;
  g_autofree char *snapshots = moraine_format_count (timeline->n_snapshots);
  g_autofree char *trees = moraine_format_count (timeline->n_trees);
  g_autofree char *counts =
      /* Translators: two counts */
      g_strdup_printf (ngettext ("%s snapshot, %s with a tree", "%s snapshots, %s with a tree",
                                 timeline->n_snapshots),
                       snapshots, trees);

  return g_strconcat (timeline->measure != MORAINE_MEASURE_BYTES
                          ? moraine_measure_get_title (timeline->measure)
                      : profile->run.has_pages ? _ ("page profile")
                                               : _ ("heap profile"),
                      " · ",
                      timeline->coverage == MORAINE_TIMELINE_WHOLE
                          ? counts
                          : _ ("partial: not all of the file has been read"),
                      NULL);
}

char *
moraine_headline_snapshot (const MoraineTimeline *timeline, guint index)
{
  g_autofree char *number = format_number (timeline, index);
  g_autofree char *time = moraine_format_time (timeline->unit, timeline->snapshots[index].time);
  g_autofree char *size = moraine_format_amount (timeline->measure, timeline->totals[index]);

  /* Translators: a snapshot's number, its time and its size */
  return g_strdup_printf (_ ("Snapshot %s · %s · %s"), number, time, size);
}

char *
moraine_headline_parts (const MoraineSnapshot *snapshot,
                        char *(*format) (MoraineMeasure measure, guint64 bytes))
{
  g_autofree char *heap = format (MORAINE_MEASURE_BYTES, snapshot->heap);
  g_autofree char *extra = format (MORAINE_MEASURE_BYTES, snapshot->extra);
  g_autofree char *stacks = format (MORAINE_MEASURE_BYTES, snapshot->stacks);

  /* Translators: three sizes; overhead is the allocator's padding and bookkeeping */
  return g_strdup_printf (_ ("heap %s, overhead %s, stacks %s"), heap, extra, stacks);
}

char *
moraine_headline_details (const MoraineProfile *profile, guint index)
{
  const MoraineSnapshot *snapshot = &profile->timeline->snapshots[index];

  return !profile->run.has_overhead
             ? moraine_format_figure (profile->timeline->measure, snapshot->heap)
             : moraine_headline_parts (snapshot, moraine_format_figure);
}

char *
moraine_headline_counts (const MoraineProfile *profile)
{
  guint64 resident = moraine_timeline_measure_parts (profile->timeline).resident;
  g_autofree char *all =
      moraine_format_count (moraine_profile_get_total (profile, MORAINE_MEASURE_ALLOCATIONS));
  g_autofree char *temporary =
      moraine_format_count (moraine_profile_get_total (profile, MORAINE_MEASURE_TEMPORARY));
  g_autofree char *bytes =
      moraine_format_size (moraine_profile_get_total (profile, MORAINE_MEASURE_ALLOCATED));
  g_autofree char *size = moraine_format_size (resident);
  GString *text = g_string_new (NULL);

  /* Translators: two counts, and a size */
  g_string_printf (text, _ ("Allocations: %s, of which %s temporary, with %s in all"), all,
                   temporary, bytes);
  if (resident > 0)
    /* Translators: %s is a size */
    g_string_append_printf (g_string_append (text, " · "), _ ("largest resident size %s"), size);
  return g_string_free (text, FALSE);
}

static char *
describe_moment (const MoraineMoment *moment, gboolean with_file)
{
  const MoraineTimeline *timeline = moment->profile->timeline;
  g_autofree char *number = format_number (timeline, moment->index);
  g_autofree char *size =
      moraine_format_amount (timeline->measure, timeline->totals[moment->index]);
  g_autofree char *file = g_path_get_basename (moment->profile->name);

  if (with_file)
    /* Translators: a snapshot's number, a file's name and a size; follows "from" or "to" */
    return g_strdup_printf (_ ("snapshot %s of %s (%s)"), number, file, size);
  /* Translators: a snapshot's number and a size; follows "from" or "to" */
  return g_strdup_printf (_ ("snapshot %s (%s)"), number, size);
}

char *
moraine_headline_change (const MoraineMoment *baseline, const MoraineMoment *moment)
{
  guint64 before = moraine_snapshot_total (moraine_moment_get_snapshot (baseline));
  guint64 after = moraine_snapshot_total (moraine_moment_get_snapshot (moment));
  g_autofree char *change =
      moraine_format_change (moment->profile->timeline->measure, (gint64) (after - before));
  g_autofree char *from = describe_moment (baseline, baseline->profile != moment->profile);
  g_autofree char *to = describe_moment (moment, baseline->profile != moment->profile);

  /* Translators: a change in size, and two snapshots */
  return g_strdup_printf (_ ("%s from %s to %s"), change, from, to);
}
