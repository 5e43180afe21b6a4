#include "reader/heaptrack/sampler.h"

#include <string.h>

#include "model/limits.h"
#include "reader/heaptrack/change-sums.h"

/* With so many, the interval is doubled. */
#define MOST_SAMPLES MORAINE_SCALED (1400)

/* However quick a run is, it has up to so many samples more, evenly spaced along its allocations.
 */
#define MOST_STRIDES 128
#define FIRST_STRIDE 8

/* An interval with more events than this is ended early. */
#define MOST_EVENTS MORAINE_SCALED (1 << 20)

typedef struct
{
  guint64 size;
  guint32 stack;
  guint32 n_blocks; /* in use; once it is at its largest, it stays there */
} Sort;

typedef struct
{
  gint64 change; /* of the bytes in use */
  guint32 stack;
  guint8 is_allocation;
  guint8 is_temporary;
} Event;

struct _MoraineSampler
{
  GArray *sorts;
  guint32 n_stacks;
  GArray *samples;
  MoraineChangeSums sums;
  guint64 interval;
  guint64 stride; /* in allocations */

  guint64 time;
  guint64 resident;
  guint64 in_use;
  guint64 allocated;
  guint64 n_allocations;

  void (*watch) (gpointer data, guint32 stack, gint64 change, guint64 time);
  gpointer watcher;

  /* Since the last sample. */
  Event *events;
  guint n_events;

  /* The highest moment of the interval at hand. */
  guint64 high;
  guint64 high_time;
  guint n_to_high; /* events */
  guint64 high_resident;
};

static void
clear_sample (gpointer data)
{
  for (MoraineMeasure measure = 0; measure < MORAINE_N_MEASURES; measure++)
    g_bytes_unref (((MoraineSample *) data)->changes[measure]);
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

static inline gint64
weigh (const Event *event, MoraineMeasure measure)
{
  if (measure == MORAINE_MEASURE_BYTES)
    return event->change;
  if (measure == MORAINE_MEASURE_ALLOCATED)
    return MAX (event->change, 0);
  return measure == MORAINE_MEASURE_ALLOCATIONS ? event->is_allocation : event->is_temporary;
}

/* Adds to @samples one that follows the last by the events from @first to before @end. */
static void
add_sample (MoraineSampler *self, GArray *samples, guint first, guint end, MoraineSample sample)
{
  moraine_change_sums_reserve (&self->sums, self->n_stacks);
  for (MoraineMeasure measure = 0; measure < MORAINE_N_MEASURES; measure++)
    {
      MoraineChangeSums sums = self->sums;

      for (guint i = first; i < end; i++)
        moraine_change_sums_add (&sums, self->events[i].stack, weigh (&self->events[i], measure));
      sample.totals[measure] = samples->len > 0 ? get_last (samples)->totals[measure] : 0;
      sample.changes[measure] = moraine_change_sums_pack (&sums, &sample.totals[measure]);
    }
  g_array_append_val (samples, sample);
}

MoraineSampler *
moraine_sampler_new (void)
{
  MoraineSampler *self = g_new0 (MoraineSampler, 1);

  self->sorts = g_array_new (FALSE, FALSE, sizeof (Sort));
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
  g_array_unref (self->sorts);
  g_array_unref (self->samples);
  moraine_change_sums_clear (&self->sums);
  g_free (self->events);
  g_free (self);
}

void
moraine_sampler_add_sort (MoraineSampler *self, guint64 size, guint32 stack)
{
  self->n_stacks = MAX (self->n_stacks, stack + 1);
  g_array_append_vals (self->sorts, &(Sort){ size, stack }, 1);
}

/* Adds to @kept the last of @n samples, with the changes of all. */
static void
keep (MoraineSampler *self, GArray *kept, const MoraineSample *samples, guint n)
{
  MoraineSample sample = samples[n - 1];

  for (MoraineMeasure measure = 0; measure < MORAINE_N_MEASURES; measure++)
    {
      for (guint i = 0; n > 1 && i < n; i++)
        moraine_change_sums_add_packed (&self->sums, samples[i].changes[measure]);
      sample.changes[measure] = n > 1 ? moraine_change_sums_pack (&self->sums, &(guint64){ 0 })
                                      : g_bytes_ref (sample.changes[measure]);
    }
  g_array_append_val (kept, sample);
}

static gboolean
are_in_one_interval (const MoraineSampler *self, const MoraineSample *first,
                     const MoraineSample *second)
{
  return first->time / self->interval == second->time / self->interval &&
         (first->totals[MORAINE_MEASURE_ALLOCATIONS] - 1) / self->stride ==
             (second->totals[MORAINE_MEASURE_ALLOCATIONS] - 1) / self->stride;
}

/* Keeps the highest of each interval; and the last, as no later one can take its changes yet. */
static void
thin_out (MoraineSampler *self)
{
  g_autoptr (GArray) earlier = self->samples;
  const MoraineSample *all = (const MoraineSample *) earlier->data;
  guint next = 1;

  self->samples = samples_new ();
  keep (self, self->samples, all, 1);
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
      keep (self, self->samples, all + next, highest + 1 - next);
      get_last (self->samples)->resident = resident;
      next = highest + 1;
    }
  if (next < earlier->len)
    keep (self, self->samples, all + next, earlier->len - next);
}

static void
end_interval (MoraineSampler *self)
{
  add_sample (self, self->samples, 0, self->n_to_high,
              (MoraineSample){ self->high_time, self->high_resident });
  self->n_events -= self->n_to_high;
  memmove (self->events, self->events + self->n_to_high, self->n_events * sizeof (Event));
  self->high = self->in_use;
  self->high_time = self->time;
  self->n_to_high = self->n_events;
  self->high_resident = 0;

  while (self->samples->len >= MOST_SAMPLES)
    {
      self->interval <<= self->interval <= self->time;
      thin_out (self);
    }
}

static void
end_stride (MoraineSampler *self)
{
  end_interval (self);
  if (self->n_allocations == MOST_STRIDES * self->stride)
    {
      self->stride *= 2;
      thin_out (self);
    }
}

static inline void
add_event (MoraineSampler *self, Event event)
{
  self->events[self->n_events++] = event;
  self->in_use += event.change;
  if (G_UNLIKELY (self->watch != NULL))
    self->watch (self->watcher, event.stack, event.change, self->time);
  if (self->in_use > self->high)
    {
      self->high = self->in_use;
      self->high_time = self->time;
      self->n_to_high = self->n_events;
    }
  while (G_UNLIKELY (self->n_events == MOST_EVENTS))
    end_interval (self);
}

gboolean
moraine_sampler_allocate (MoraineSampler *self, guint32 number)
{
  Sort *sort = &g_array_index (self->sorts, Sort, number);

  if (sort->size > G_MAXINT64 - self->allocated)
    return FALSE;
  if ((self->n_allocations & (self->stride - 1)) == 0 && self->n_allocations > 0)
    end_stride (self);
  self->n_allocations++;
  self->allocated += sort->size;
  sort->n_blocks += sort->n_blocks < G_MAXUINT32;
  add_event (self, (Event){ (gint64) sort->size, sort->stack, .is_allocation = TRUE });
  return TRUE;
}

gboolean
moraine_sampler_release (MoraineSampler *self, guint32 number, gboolean is_temporary)
{
  Sort *sort = &g_array_index (self->sorts, Sort, number);

  if (sort->n_blocks == 0)
    return FALSE;
  sort->n_blocks -= sort->n_blocks < G_MAXUINT32;
  add_event (self, (Event){ -(gint64) sort->size, sort->stack, .is_temporary = is_temporary });
  return TRUE;
}

void
moraine_sampler_set_time (MoraineSampler *self, guint64 time)
{
  self->time = MAX (self->time, time);
  if (self->time / self->interval > self->high_time / self->interval)
    end_interval (self);
}

void
moraine_sampler_set_resident (MoraineSampler *self, guint64 bytes)
{
  self->resident = bytes;
  self->high_resident = MAX (self->high_resident, bytes);
}

GArray *
moraine_sampler_list (MoraineSampler *self)
{
  GArray *samples = samples_new ();
  guint64 resident = self->resident;

  for (guint i = 0; i < self->samples->len; i++)
    keep (self, samples, &g_array_index (self->samples, MoraineSample, i), 1);
  add_sample (self, samples, 0, self->n_to_high,
              (MoraineSample){ self->high_time, self->high_resident });
  if (self->n_to_high < self->n_events || self->high_time < self->time)
    add_sample (self, samples, self->n_to_high, self->n_events,
                (MoraineSample){ self->time, self->resident });

  /* The resident size is first read only some time after the start. */
  for (guint i = samples->len; i > 0; i--)
    {
      MoraineSample *sample = &g_array_index (samples, MoraineSample, i - 1);

      resident = sample->resident = sample->resident > 0 ? sample->resident : resident;
    }
  return samples;
}
