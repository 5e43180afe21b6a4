#include "reader/heaptrack/sampler.h"

#include <string.h>

#include "model/limits.h"
#include "reader/heaptrack/change-sums.h"

/* With so many, the interval is doubled. */
#define MOST_SAMPLES MAX (MORAINE_SCALED (1400), 8)

/* However quick a run is, it has up to so many samples more, evenly spaced along its allocations.
 */
#define MOST_STRIDES MAX (MORAINE_SCALED (128), 2)
#define FIRST_STRIDE 8

/* No interval is long enough to join two strides, so the doubling would not end. */
G_STATIC_ASSERT (MOST_SAMPLES > 2 * MOST_STRIDES);

/* An interval with more events than this is ended early. */
#define MOST_EVENTS MORAINE_SCALED (1 << 20)

typedef struct
{
  guint32 site;
  gint8 counts[MORAINE_N_SAMPLED];
} Event;

struct _MoraineSampler
{
  MoraineStackTable *table;
  GArray *samples;
  MoraineChangeSums sums;
  guint64 interval;
  guint64 stride; /* in allocations */

  MoraineSample now;

  void (*watch) (gpointer data, guint32 stack, gint64 change, guint64 time);
  gpointer watcher;

  /* Since the last sample. */
  Event *events;
  guint n_events;

  /* The highest moment of the interval at hand, with the largest resident size in that. */
  MoraineSample high;
  guint n_to_high; /* events */

  /* The first moment with the most blocks so far. */
  MoraineSample most;
  guint n_to_most; /* events, if it has no sample yet; or 0 */
  guint n_extras;
};

static void
clear_sample (gpointer data)
{
  for (MoraineSampled what = 0; what < MORAINE_N_SAMPLED; what++)
    g_bytes_unref (((MoraineSample *) data)->changes[what]);
}

static GArray *
samples_new (void)
{
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (MoraineSample));

  g_array_set_clear_func (samples, clear_sample);
  return samples;
}

static MoraineSample *
get_last (GArray *samples)
{
  return &g_array_index (samples, MoraineSample, samples->len - 1);
}

/* Adds to @samples one that follows the last by the events from @first to before @end. */
static void
add_one_sample (MoraineSampler *self, GArray *samples, guint first, guint end, MoraineSample sample)
{
  moraine_change_sums_reserve (&self->sums, self->table->sites.n);
  for (MoraineSampled what = 0; what < MORAINE_N_SAMPLED; what++)
    {
      MoraineChangeSums sums = self->sums;

      for (guint i = first; i < end; i++)
        if (self->events[i].counts[what] != 0)
          moraine_change_sums_add (&sums, self->events[i].site, self->events[i].counts[what]);
      sample.changes[what] = moraine_change_sums_pack (&sums);
    }
  sample.n_nodes = self->table->nodes.n;
  g_array_append_val (samples, sample);
}

/* The same, after an extra one if the most blocks lie among those events. */
static void
add_sample (MoraineSampler *self, GArray *samples, guint first, guint end, MoraineSample sample)
{
  if (first < self->n_to_most && self->n_to_most < end)
    {
      self->most.resident = sample.resident;
      self->most.is_extra = TRUE;
      add_one_sample (self, samples, first, self->n_to_most, self->most);
      first = self->n_to_most;
    }
  add_one_sample (self, samples, first, end, sample);
}

MoraineSampler *
moraine_sampler_new (MoraineStackTable *table)
{
  MoraineSampler *self = g_new0 (MoraineSampler, 1);

  self->table = table;
  self->samples = samples_new ();
  self->interval = 1;
  self->stride = FIRST_STRIDE;
  self->events = g_new (Event, MOST_EVENTS);
  add_sample (self, self->samples, 0, 0, (MoraineSample){ 0 });
  return self;
}

void
moraine_sampler_watch (MoraineSampler *self,
                       void (*watch) (gpointer data, guint32 stack, gint64 change, guint64 time),
                       gpointer data)
{
  self->watch = watch;
  self->watcher = data;
}

void
moraine_sampler_free (MoraineSampler *self)
{
  g_array_unref (self->samples);
  moraine_change_sums_clear (&self->sums);
  g_free (self->events);
  g_free (self);
}

/* Adds to @kept the last of @n samples, with the changes of all. */
static void
keep (MoraineSampler *self, GArray *kept, const MoraineSample *samples, guint n)
{
  MoraineSample sample = samples[n - 1];

  for (MoraineSampled what = 0; what < MORAINE_N_SAMPLED; what++)
    {
      for (guint i = 0; n > 1 && i < n; i++)
        moraine_change_sums_add_packed (&self->sums, samples[i].changes[what]);
      sample.changes[what] =
          n > 1 ? moraine_change_sums_pack (&self->sums) : g_bytes_ref (sample.changes[what]);
    }
  g_array_append_val (kept, sample);
}

static gboolean
is_outdone (const MoraineSampler *self, const MoraineSample *sample)
{
  return sample->is_extra &&
         sample->totals[MORAINE_MEASURE_BLOCKS] < self->most.totals[MORAINE_MEASURE_BLOCKS];
}

/* Takes @earlier, whose last is no extra one. */
static GArray *
drop_extras (MoraineSampler *self, GArray *earlier)
{
  const MoraineSample *all = (const MoraineSample *) earlier->data;
  GArray *samples = samples_new ();

  for (guint i = 0, next = 0; i < earlier->len; i++)
    if (!is_outdone (self, &all[i]))
      {
        keep (self, samples, all + next, i + 1 - next);
        next = i + 1;
      }
  g_array_unref (earlier);
  return samples;
}

static gboolean
are_in_one_interval (const MoraineSampler *self, const MoraineSample *first,
                     const MoraineSample *second)
{
  return first->time / self->interval == second->time / self->interval &&
         (first->totals[MORAINE_MEASURE_ALLOCATIONS] - 1) / self->stride ==
             (second->totals[MORAINE_MEASURE_ALLOCATIONS] - 1) / self->stride;
}

/* Keeps the highest of each interval, and that with the most blocks; and the last, as no later one
 * can take its changes yet. */
static void
thin_out (MoraineSampler *self)
{
  g_autoptr (GArray) earlier = drop_extras (self, self->samples);
  guint most = 0;
  const MoraineSample *all = (const MoraineSample *) earlier->data;
  guint next = 1;

  self->samples = samples_new ();
  self->n_extras = 0;
  keep (self, self->samples, all, 1);
  while (most < earlier->len &&
         all[most].totals[MORAINE_MEASURE_BLOCKS] < self->most.totals[MORAINE_MEASURE_BLOCKS])
    most++;
  for (guint first = 1, end = 1; first < earlier->len; first = end)
    {
      guint highest = first;
      guint64 resident = 0;

      for (; end < earlier->len && are_in_one_interval (self, &all[first], &all[end]); end++)
        {
          if (all[end].totals[MORAINE_MEASURE_BYTES] > all[highest].totals[MORAINE_MEASURE_BYTES])
            highest = end;
          resident = MAX (resident, all[end].resident);
        }
      for (guint i = first; i < end; i++)
        if (i == highest || i == most)
          {
            keep (self, self->samples, all + next, i + 1 - next);
            get_last (self->samples)->resident = resident;
            get_last (self->samples)->is_extra = i != highest && i + 1 < earlier->len;
            next = i + 1;
          }
    }
  if (next < earlier->len)
    keep (self, self->samples, all + next, earlier->len - next);
}

static void
end_interval (MoraineSampler *self)
{
  add_sample (self, self->samples, 0, self->n_to_high, self->high);
  self->n_extras += self->n_to_most > 0 && self->n_to_most < self->n_to_high;
  self->n_to_most -= MIN (self->n_to_most, self->n_to_high);
  self->n_events -= self->n_to_high;
  memmove (self->events, self->events + self->n_to_high, self->n_events * sizeof (Event));
  self->high = self->now;
  self->high.resident = 0;
  self->n_to_high = self->n_events;

  while (self->samples->len - self->n_extras >= MOST_SAMPLES)
    {
      self->interval <<= self->interval <= self->now.time;
      thin_out (self);
    }
}

static void
end_stride (MoraineSampler *self)
{
  end_interval (self);
  if (self->now.totals[MORAINE_MEASURE_ALLOCATIONS] == MOST_STRIDES * self->stride)
    {
      self->stride *= 2;
      thin_out (self);
    }
}

static inline void
add_event (MoraineSampler *self, MoraineStackSite *site, Event event)
{
  guint64 *totals = self->now.totals;
  gint64 change = (gint64) site->size * event.counts[MORAINE_SAMPLED_BLOCKS];

  site->n_blocks += site->n_blocks < G_MAXUINT32 ? event.counts[MORAINE_SAMPLED_BLOCKS] : 0;
  self->events[self->n_events++] = event;
  totals[MORAINE_MEASURE_BYTES] += change;
  totals[MORAINE_MEASURE_BLOCKS] += event.counts[MORAINE_SAMPLED_BLOCKS];
  totals[MORAINE_MEASURE_ALLOCATED] += MAX (change, 0);
  totals[MORAINE_MEASURE_ALLOCATIONS] += event.counts[MORAINE_SAMPLED_ALLOCATIONS];
  totals[MORAINE_MEASURE_TEMPORARY] += event.counts[MORAINE_SAMPLED_TEMPORARY];
  if (G_UNLIKELY (self->watch != NULL))
    self->watch (self->watcher, site->stack, change, self->now.time);
  if (totals[MORAINE_MEASURE_BYTES] > self->high.totals[MORAINE_MEASURE_BYTES])
    {
      memcpy (self->high.totals, totals, sizeof self->high.totals);
      self->high.time = self->now.time;
      self->n_to_high = self->n_events;
    }
  if (totals[MORAINE_MEASURE_BLOCKS] > self->most.totals[MORAINE_MEASURE_BLOCKS])
    {
      self->most = self->now;
      self->n_to_most = self->n_events;
    }
  while (G_UNLIKELY (self->n_events == MOST_EVENTS))
    end_interval (self);
}

gboolean
moraine_sampler_allocate (MoraineSampler *self, guint32 number)
{
  MoraineStackSite *site = (MoraineStackSite *) moraine_stack_table_get_site (self->table, number);
  guint64 n_allocations = self->now.totals[MORAINE_MEASURE_ALLOCATIONS];

  if (site->size > G_MAXINT64 - self->now.totals[MORAINE_MEASURE_ALLOCATED])
    return FALSE;
  if ((n_allocations & (self->stride - 1)) == 0 && n_allocations > 0)
    end_stride (self);
  add_event (self, site, (Event){ number, { 1, 1, 0 } });
  return TRUE;
}

gboolean
moraine_sampler_release (MoraineSampler *self, guint32 number, gboolean is_temporary)
{
  MoraineStackSite *site = (MoraineStackSite *) moraine_stack_table_get_site (self->table, number);

  if (site->n_blocks == 0)
    return FALSE;
  add_event (self, site, (Event){ number, { -1, 0, (gint8) is_temporary } });
  return TRUE;
}

void
moraine_sampler_set_time (MoraineSampler *self, guint64 time)
{
  self->now.time = MAX (self->now.time, time);
  if (self->now.time / self->interval > self->high.time / self->interval)
    end_interval (self);
}

void
moraine_sampler_set_resident (MoraineSampler *self, guint64 bytes)
{
  self->now.resident = bytes;
  self->high.resident = MAX (self->high.resident, bytes);
}

/* Between two readings of the resident size, the higher stands. */
static void
fill_in_resident (MoraineSample *samples, guint n)
{
  for (guint first = 0, next = 0; first < n; first = ++next)
    {
      guint64 before = first > 0 ? samples[first - 1].resident : 0;

      while (next < n && samples[next].resident == 0)
        next++;
      for (guint i = first; i < next; i++)
        samples[i].resident = MAX (before, next < n ? samples[next].resident : 0);
    }
}

GArray *
moraine_sampler_list (MoraineSampler *self)
{
  GArray *samples = samples_new ();

  for (guint i = 0; i < self->samples->len; i++)
    keep (self, samples, &g_array_index (self->samples, MoraineSample, i), 1);
  add_sample (self, samples, 0, self->n_to_high, self->high);
  if (self->n_to_high < self->n_events || self->high.time < self->now.time)
    add_sample (self, samples, self->n_to_high, self->n_events, self->now);
  samples = drop_extras (self, samples);

  fill_in_resident ((MoraineSample *) samples->data, samples->len);
  return samples;
}
