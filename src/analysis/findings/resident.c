#include "analysis/findings/resident.h"

#include <glib/gi18n.h>

#include "analysis/findings/floor.h"

#define BLOCK_OVERHEAD 16 /* bytes, in glibc */

/* Less than the larger of these is not worth a word. */
#define LEAST_BYTES (16 << 20)
#define LEAST_SHARE 0.25 /* of the heap's peak */

#define SURELY_READ 30 /* milliseconds */
#define LATE 0.8       /* of the run's time; from here on the heap must have been low */

static guint64
get_own (const MoraineSnapshot *snapshot)
{
  return snapshot->resident - MIN ((guint64) snapshot->tables << 10, snapshot->resident);
}

/* What the heap takes, with the allocator's overhead. */
static double
get_heap (const MoraineProfile *profile, guint index)
{
  const guint64 *totals = g_array_index (profile->totals, MoraineTotals, index);

  return (double) totals[MORAINE_MEASURE_BYTES] +
         BLOCK_OVERHEAD * (double) totals[MORAINE_MEASURE_BLOCKS];
}

MoraineResident
moraine_resident_find (const MoraineProfile *profile)
{
  const MoraineTimeline *timeline = profile->timeline;
  MoraineRange run = moraine_timeline_get_extent (timeline);
  guint last = timeline->n_snapshots - 1;
  MoraineResident self = { 0 };
  g_autofree MoraineLevel *beyond = NULL;
  MoraineFloor floor;
  double peak = 0;
  double late_heap = 0;
  double late_resident = G_MAXDOUBLE;
  double least;

  if (timeline->snapshots->resident == 0)
    return self;
  beyond = g_new (MoraineLevel, last + 1);
  for (guint i = 0; i <= last; i++)
    {
      double own = (double) get_own (&timeline->snapshots[i]);
      double time = (timeline->positions[i] - run.from) / (run.to - run.from);

      peak = MAX (peak, get_heap (profile, i));
      beyond[i] = (MoraineLevel){ time, MAX (own - peak, 0), i };
      self.largest = MAX (self.largest, (guint64) own);
      late_heap = time < LATE ? get_heap (profile, i) : MAX (late_heap, get_heap (profile, i));
      late_resident = time < LATE ? own : MIN (late_resident, own);
    }

  least = MAX (LEAST_BYTES, LEAST_SHARE * peak);
  floor = moraine_floor_judge (beyond, last + 1, least, !timeline->is_part);
  if (floor.trend == MORAINE_TREND_GROWING && floor.late.bytes - floor.early.bytes >= least)
    return (MoraineResident){ MORAINE_RESIDENT_CLIMBS, self.largest, self.largest, (guint64) peak };
  if (late_heap < LEAST_SHARE * peak && MIN (late_resident, peak) - late_heap >= 2 * least)
    return (MoraineResident){ MORAINE_RESIDENT_STAYS, self.largest, (guint64) late_resident,
                              (guint64) late_heap };
  return self;
}

gboolean
moraine_resident_may_hide (const MoraineProfile *profile, guint64 limit)
{
  const MoraineTimeline *timeline = profile->timeline;

  for (guint first = 0, end = 0; first < timeline->n_snapshots; first = ++end)
    {
      while (end < timeline->n_snapshots && timeline->totals[end] > limit)
        end++;
      if (end > first && timeline->positions[end - 1] - timeline->positions[first] < SURELY_READ)
        return TRUE;
    }
  return timeline->snapshots->resident == 0;
}

char *
moraine_resident_describe (MoraineResident self)
{
  g_autofree char *size = moraine_format_size (self.resident);

  if (self.trend == MORAINE_RESIDENT_FOLLOWS)
    return NULL;
  return g_strdup_printf (self.trend == MORAINE_RESIDENT_CLIMBS
                              ? _ ("Resident size climbs to %s")
                              : _ ("%s stay resident after the heap has fallen"),
                          size);
}

char *
moraine_resident_explain (MoraineResident self)
{
  g_autofree char *resident = moraine_format_size (self.resident);
  g_autofree char *heap = moraine_format_size (self.heap);

  if (self.trend == MORAINE_RESIDENT_FOLLOWS)
    return NULL;
  return g_strdup_printf (
      self.trend == MORAINE_RESIDENT_CLIMBS
          /* Translators: two sizes */
          ? _ ("The resident size keeps rising, to %s, while the heap stays within %s. That is "
               "usually fragmentation: new blocks do not fit into the holes between old ones. Or "
               "the program maps memory itself, which Massif’s --pages-as-heap shows.")
          /* Translators: two sizes */
          : _ ("%s stay resident after the heap has fallen to %s. Usually a few blocks that live "
               "on keep the allocator from giving its pages back. Allocate those apart from the "
               "others, or call malloc_trim()."),
      resident, heap);
}
