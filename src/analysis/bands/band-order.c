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

/* Calm owners are in the order of how far they move for their size. Restless ones shake all that
 * lies on them, so they follow in the order of how far they move at all. */
static double
measure_unrest (const MoraineBands *self, guint column)
{
  const MoraineTimeline *timeline = self->timeline;
  MoraineRange run = moraine_timeline_get_extent (timeline);
  double moved = 0;
  double mean = 1;

  for (gsize tree = 0; tree < timeline->n_trees; tree++)
    {
      double bytes = (double) moraine_bands_get_cell (self, tree, column);
      double share = (timeline->positions[timeline->trees[tree]] - run.from) / (run.to - run.from);
      double step = tree > 0 ? bytes - (double) moraine_bands_get_cell (self, tree - 1, column) : 0;

      mean += bytes / timeline->n_trees;
      if (!(step > 0 && share < START_UP) && !(step < 0 && share > 1 - CLEAN_UP))
        moved += ABS (step);
    }
  return moved > RESTLESS * mean ? RESTLESS + moved
                                 : round (moved / mean / LIKE_UNREST) * LIKE_UNREST;
}

static int
compare_unrest (const void *a, const void *b)
{
  const MoraineBand *first = a;
  const MoraineBand *second = b;
  int order = MORAINE_COMPARE (first->unrest, second->unrest);

  return order != 0 ? order : MORAINE_COMPARE (first->colour, second->colour);
}

static MoraineBands *
copy (MoraineBands *self)
{
  MoraineBands *same = g_atomic_rc_box_dup (sizeof *self, self);

  same->unstacked = moraine_bands_ref (self);
  same->bands =
      g_memdup2 (self->bands, (self->n_owners + MORAINE_N_BAND_KINDS) * sizeof *self->bands);
  return same;
}

MoraineBands *
moraine_band_order_stack (MoraineBands *self, const MoraineBands *earlier)
{
  MoraineBands *stacked = copy (self);
  MoraineBands *before = stacked->before = self->before != NULL ? copy (self->before) : NULL;

  if (earlier != NULL && self->timeline->n_trees >= RESTACKING * earlier->n_trees_stacked &&
      self->timeline->coverage == MORAINE_TIMELINE_WHOLE)
    earlier = NULL;
  stacked->n_trees_stacked = earlier != NULL ? earlier->n_trees_stacked : self->timeline->n_trees;
  for (guint i = 0; i < self->n_owners; i++)
    {
      MoraineBand *band = &stacked->bands[i];
      guint same = earlier != NULL ? moraine_bands_find_name (earlier, band->name) : MORAINE_NONE;

      band->unrest =
          same != MORAINE_NONE ? earlier->bands[same].unrest : measure_unrest (self, band->column);
      if (before != NULL)
        before->bands[i].unrest = band->unrest =
            fmax (band->unrest, measure_unrest (before, band->column));
    }
  qsort (stacked->bands, self->n_owners, sizeof *self->bands, compare_unrest);
  if (before != NULL)
    qsort (before->bands, self->n_owners, sizeof *self->bands, compare_unrest);
  return stacked;
}
