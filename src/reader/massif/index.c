#include "reader/massif/index.h"

#include <glib/gi18n.h>
#include <pthread.h>

#include "model/error.h"
#include "reader/massif/stretch.h"

/* More threads than this only wait for memory. */
#define MAX_THREADS 8

/* Half a tree is read twice at each seam, so there are few stretches, but enough to even out
 * the threads' loads. */
#define STRETCHES_PER_THREAD 4
#define MIN_STRETCH (1 << 20)

/* A part of a large file, whose trees may be large too, is not cut finer than this. */
#define MIN_STRETCH_OF_PART (64 << 20)

typedef struct
{
  MorainePass pass;
  const MoraineProfile *profile;
  const MoraineReadOptions *options;
  guint n_threads;
  MoraineStretch *stretches;
  guint n_stretches;
  guint64 reach;                   /* for a sample: how far each stretch may read; else 0 */
  const MoraineTimeline *timeline; /* or whose trees are visited, instead of stretches */
  atomic_uint next_task;
  _Atomic gint64 damaged;
} Work;

/* Threads are POSIX ones, and share only atomics, so that ThreadSanitizer can follow them. */
typedef struct
{
  Work *work;
  MoraineVisitor *visitor;
  GError *error;
  pthread_t thread;
  gboolean has_thread;
} Worker;

static void
visit_trees (Work *work, MoraineLineBuffer *lines, MoraineWalker *walker, MoraineVisitor *visitor)
{
  for (guint tree; !work->pass.abandoned && (tree = work->next_task++) < work->timeline->n_trees;)
    {
      guint index = work->timeline->trees[tree];
      const MoraineSnapshot *snapshot = &work->timeline->snapshots[index];

      moraine_line_buffer_seek (lines, moraine_body_get (work->profile)->trees[index].offset, TRUE);
      if (moraine_walker_walk (walker, snapshot->heap) != MORAINE_DAMAGE_NONE)
        {
          work->damaged = (gint64) snapshot->number;
          work->pass.abandoned = TRUE;
        }
      else if (visitor != NULL && visitor->finish != NULL)
        {
          visitor->finish (visitor, snapshot->number);
        }
    }
}

static void *
run_worker (void *data)
{
  Worker *worker = data;
  Work *work = worker->work;
  g_auto (MoraineLineBuffer) lines = { 0 };
  g_autoptr (MoraineWalker) walker =
      moraine_walker_new (&lines, worker->visitor, work->options->check_all);

  moraine_line_buffer_init (&lines, work->profile->file.fd, work->profile->file.size,
                            work->options);
  if (work->timeline != NULL)
    visit_trees (work, &lines, walker, worker->visitor);
  for (guint i; (i = work->next_task++) < work->n_stretches;)
    {
      if (work->reach > 0)
        lines.end = MIN (work->stretches[i].from + work->reach, work->profile->file.size);
      moraine_stretch_read (&work->stretches[i], &work->pass, &lines, walker, worker->visitor);
    }
  worker->error = g_steal_pointer (&lines.error);
  return NULL;
}

static void
begin (Work *work, MoraineIndex *index, const MoraineProfile *profile,
       const MoraineReadOptions *options)
{
  work->pass.unit = profile->run.time_unit;
  work->profile = profile;
  work->options = options;
  work->n_threads =
      options->n_threads > 0 ? options->n_threads : MIN (g_get_num_processors (), MAX_THREADS);
  moraine_index_clear (index);
  *index = (MoraineIndex){ .entries = g_array_new (FALSE, FALSE, sizeof (MoraineEntry)),
                           .marked = -1,
                           .damaged = -1 };
}

static void
add_stretches (Work *work, guint n)
{
  work->n_stretches = n;
  work->stretches = g_new0 (MoraineStretch, n);
  for (guint i = 0; i < n; i++)
    work->stretches[i].entries = g_array_new (FALSE, FALSE, sizeof (MoraineEntry));
}

static void
work_clear (Work *work)
{
  for (guint i = 0; i < work->n_stretches; i++)
    g_array_unref (work->stretches[i].entries);
  g_free (work->stretches);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Work, work_clear)

static void
divide (Work *work, guint64 start, guint64 end)
{
  guint64 length = MIN (end, work->profile->file.size) - start;
  guint64 n = (guint64) work->n_threads * STRETCHES_PER_THREAD;
  guint64 step = work->options->range_size;

  if (step == 0)
    step = MAX (length / n + 1,
                CLAMP (work->profile->file.size / n, MIN_STRETCH, MIN_STRETCH_OF_PART));
  add_stretches (work, length / step + 1);
  for (guint i = 0; i < work->n_stretches; i++)
    {
      MoraineStretch *stretch = &work->stretches[i];

      stretch->is_first = i == 0;
      stretch->from = start + i * step;
      stretch->to = i + 1 < work->n_stretches ? stretch->from + step : end;
    }
}

static gboolean
run_workers (Work *work, guint n_tasks, MoraineSurvey *survey, GError **error)
{
  guint n_workers = CLAMP (n_tasks, 1, work->n_threads);
  g_autofree Worker *workers = g_new0 (Worker, n_workers);
  gboolean failed = FALSE;

  for (guint i = 0; i < n_workers; i++)
    {
      workers[i].work = work;
      workers[i].visitor =
          survey != NULL ? moraine_survey_get_visitor (survey, i, &work->profile->run) : NULL;
    }

  /* The calling thread is the first worker. If another cannot be started, the rest do its share. */
  for (guint i = 1; i < n_workers; i++)
    workers[i].has_thread = pthread_create (&workers[i].thread, NULL, run_worker, &workers[i]) == 0;
  run_worker (&workers[0]);

  for (guint i = 0; i < n_workers; i++)
    {
      if (workers[i].has_thread)
        pthread_join (workers[i].thread, NULL);
      if (workers[i].error != NULL)
        {
          g_propagate_error (failed ? NULL : error, workers[i].error);
          failed = TRUE;
        }
    }
  return !failed;
}

/* Returns FALSE unless each stretch is regular and begins where the one before it ended. */
static gboolean
join_stretches (MoraineIndex *index, const Work *work, MorainePlace start)
{
  guint64 offset = start.offset;
  guint64 line = start.line;

  index->last = start;
  for (guint i = 0; i < work->n_stretches && !work->pass.abandoned; i++)
    {
      const MoraineStretch *stretch = &work->stretches[i];

      if (stretch->first_offset == MORAINE_END_OF_FILE)
        continue;
      if (stretch->first_offset != offset)
        return FALSE;

      for (guint k = 0; k < stretch->entries->len; k++)
        g_array_index (stretch->entries, MoraineEntry, k).tree.line += line;
      g_array_append_vals (index->entries, stretch->entries->data, stretch->entries->len);
      if (stretch->marked >= 0)
        index->marked = stretch->marked;

      if (stretch->last_offset > 0)
        {
          index->last = (MorainePlace){ stretch->last_offset, line + stretch->last_line };
          index->has_last = stretch->has_last;
        }
      offset = stretch->next_offset;
      line += stretch->n_lines;
      index->cut = stretch->damage;
      index->cut_line = line;
    }
  index->next = (MorainePlace){ offset, line };
  return !work->pass.abandoned && offset >= work->stretches[work->n_stretches - 1].to;
}

static gint64
find_damaged_snapshot (const Work *work)
{
  for (const MoraineStretch *stretch = work->stretches;
       stretch < work->stretches + work->n_stretches; stretch++)
    if (stretch->damage > MORAINE_DAMAGE_CUT_TREE && stretch->entries->len > 0)
      return (gint64) g_array_index (stretch->entries, MoraineEntry, stretch->entries->len - 1)
          .snapshot.number;
  return -1;
}

static void
refuse (const Work *work, GError **error)
{
  for (guint i = 0; i < work->n_stretches; i++)
    if (work->stretches[i].damage == MORAINE_DAMAGE_TOO_MANY_SNAPSHOTS)
      {
        moraine_damage_set_error (MORAINE_DAMAGE_TOO_MANY_SNAPSHOTS, 0, error);
        return;
      }
  g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_DAMAGED,
                       _ ("a tree in the file is damaged"));
}

gboolean
moraine_index_build (MoraineIndex *index, const MoraineProfile *profile, MorainePlace start,
                     guint64 end, MoraineSurvey *survey, const MoraineReadOptions *options,
                     GError **error)
{
  g_auto (Work) work = { 0 };

  begin (&work, index, profile, options);
  if (options->progress != NULL)
    {
      options->progress->size = profile->file.size;
      options->progress->done = start.offset;
    }
  divide (&work, start.offset, end < profile->file.size ? end : MORAINE_END_OF_FILE);
  if (!run_workers (&work, work.n_stretches, survey, error))
    return FALSE;
  if (join_stretches (index, &work, start))
    return TRUE;
  index->damaged = find_damaged_snapshot (&work);
  refuse (&work, error);
  return FALSE;
}

gboolean
moraine_index_sample (MoraineIndex *index, const MoraineProfile *profile, const GArray *offsets,
                      guint64 reach, MoraineSurvey *survey, const MoraineReadOptions *options,
                      GError **error)
{
  g_auto (Work) work = { .reach = reach };

  begin (&work, index, profile, options);
  add_stretches (&work, offsets->len);
  for (guint i = 0; i < offsets->len; i++)
    {
      MoraineStretch *stretch = &work.stretches[i];

      stretch->from = g_array_index (offsets, guint64, i);
      stretch->to =
          i + 1 < offsets->len ? g_array_index (offsets, guint64, i + 1) : MORAINE_END_OF_FILE;
      stretch->is_first = stretch->from == moraine_body_get (profile)->start.offset;
      stretch->is_one_tree = i + 1 < offsets->len;
    }
  if (!run_workers (&work, work.n_stretches, survey, error))
    return FALSE;
  for (guint i = 0; i < work.n_stretches; i++)
    g_array_append_vals (index->entries, work.stretches[i].entries->data,
                         work.stretches[i].entries->len);
  for (guint i = 0; i < index->entries->len; i++)
    g_array_index (index->entries, MoraineEntry, i).tree.line = 0;
  return TRUE;
}

gboolean
moraine_index_visit (MoraineIndex *index, const MoraineProfile *profile, MoraineSurvey *survey,
                     const MoraineReadOptions *options, GError **error)
{
  g_auto (Work) work = { .timeline = profile->timeline };

  begin (&work, index, profile, options);
  if (!run_workers (&work, work.timeline->n_trees, survey, error))
    return FALSE;
  if (!work.pass.abandoned)
    return TRUE;
  index->damaged = work.damaged;
  refuse (&work, error);
  return FALSE;
}

void
moraine_index_clear (MoraineIndex *index)
{
  g_clear_pointer (&index->entries, g_array_unref);
}
