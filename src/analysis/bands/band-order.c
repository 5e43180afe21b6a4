#include "analysis/bands/band-order.h"

#include <math.h>

#include "model/maths.h"

/* Shares of the run at its start and its end, in which every owner comes or goes. */
#define START_UP 0.05
#define CLEAN_UP 0.05

/* An owner that has moved by more than this many times its mean size is restless. */
#define RESTLESS 3

/* Calm owners that differ by less than this keep their order by size. */
#define LIKE_UNREST 0.1

#define RESTACKING 2

/* With so few trees, the estimates between them are needed to see an owner move. */
#define FEW_TREES 4
#define MOST_ESTIMATES 1000

/* Calm owners are in the order of how far they move for their size. Restless ones shake all that
 * lies on them, so they follow in the order of how far they move at all. */
static void
measure_unrest (const MoraineBands *self, double *unrest)
{
  const MoraineTimeline *timeline = self->timeline;
  MoraineRange run = moraine_timeline_get_extent (timeline);
  gboolean needs_estimates =
      timeline->n_trees < FEW_TREES && timeline->n_snapshots <= MOST_ESTIMATES;
  guint n = needs_estimates ? timeline->n_snapshots : timeline->n_trees;
  guint64 *row = g_newa (guint64, self->n_bands + 1);
  double *last = g_newa0 (double, self->n_owners + 1);
  double *moved = g_newa0 (double, self->n_owners + 1);
  double *mean = g_newa0 (double, self->n_owners + 1);
  double last_share = 0;

  for (guint i = 0; i < n; i++)
    {
      guint index = needs_estimates ? i : timeline->trees[i];
      double share = (timeline->positions[index] - run.from) / (run.to - run.from);

      moraine_bands_get_row (self, index, row);
      for (guint band = 0; band < self->n_owners; band++)
        {
          double step = i > 0 ? (double) row[band] - last[band] : 0;

          mean[band] += last[band] * (share - last_share);
          last[band] = (double) row[band];
          if (!(step > 0 && share < START_UP) && !(step < 0 && share > 1 - CLEAN_UP))
            moved[band] += ABS (step);
        }
      last_share = share;
    }
  for (guint band = 0; band < self->n_owners; band++)
    {
      double share = moved[band] / (1 + mean[band] + last[band] * (1 - last_share));

      unrest[band] =
          fmax (unrest[band], share > RESTLESS ? RESTLESS + moved[band]
                                               : round (share / LIKE_UNREST) * LIKE_UNREST);
    }
}

static int
compare_unrest (const void *a, const void *b)
{
  const MoraineBand *first = a;
  const MoraineBand *second = b;
  int order = first->is_runtime || second->is_runtime
                  ? second->is_runtime - first->is_runtime
                  : MORAINE_COMPARE (first->unrest, second->unrest);

  return order != 0 ? order : MORAINE_COMPARE (first->colour, second->colour);
}

static MoraineBands *
copy (MoraineBands *self)
{
  MoraineBands *same = g_atomic_rc_box_dup (sizeof *self, self);

  same->unstacked = moraine_bands_ref (self);
  same->bands =
      g_memdup2 (self->bands, (self->n_owners + MORAINE_N_BAND_KINDS) * sizeof *self->bands);
  moraine_bands_join_leftovers (same);
  return same;
}

MoraineBands *
moraine_band_order_stack (MoraineBands *self, const MoraineBands *earlier)
{
  MoraineBands *stacked = copy (self);
  MoraineBands *before = stacked->before = self->before != NULL ? copy (self->before) : NULL;
  double *unrest = g_newa0 (double, self->n_owners + 1);

  if (earlier != NULL && self->timeline->n_trees >= RESTACKING * earlier->n_trees_stacked &&
      self->timeline->coverage == MORAINE_TIMELINE_WHOLE)
    earlier = NULL;
  stacked->n_trees_stacked = earlier != NULL ? earlier->n_trees_stacked : self->timeline->n_trees;
  measure_unrest (self, unrest);
  if (before != NULL)
    measure_unrest (before, unrest);
  for (guint i = 0; i < self->n_owners; i++)
    {
      MoraineBand *band = &stacked->bands[i];
      guint same = earlier != NULL && before == NULL ? moraine_bands_find_name (earlier, band->name)
                                                     : MORAINE_NONE;

      band->unrest = same != MORAINE_NONE ? earlier->bands[same].unrest : unrest[i];
      if (before != NULL)
        before->bands[i].unrest = band->unrest;
    }
  qsort (stacked->bands, self->n_owners, sizeof *self->bands, compare_unrest);
  if (before != NULL)
    qsort (before->bands, self->n_owners, sizeof *self->bands, compare_unrest);
  return stacked;
}
