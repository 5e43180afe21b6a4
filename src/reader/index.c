#include "reader/index.h"

#include <glib/gi18n.h>
#include <pthread.h>

#include "model/error.h"
#include "reader/stretch.h"

/* More threads than this only wait for memory. */
#define MAX_THREADS 8

/* Half a tree is read twice at each seam, so there are few stretches, but enough to even out
 * the threads' loads. */
#define STRETCHES_PER_THREAD 4
#define MIN_STRETCH (1 << 20)

typedef struct
{
  MorainePass pass;
  const MoraineBody *body;
  const MoraineReadOptions *options;
  MoraineStretch *stretches;
  guint n_stretches;
  atomic_uint next_stretch;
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

static void *
run_worker (void *data)
{
  Worker *worker = data;
  Work *work = worker->work;
  g_auto (MoraineLines) lines = { 0 };
  g_autoptr (MoraineWalker) walker =
      moraine_walker_new (&lines, worker->visitor, work->options->check_all);

  moraine_lines_init (&lines, work->body->fd, work->options);
  for (guint i; (i = work->next_stretch++) < work->n_stretches;)
    moraine_stretch_read (&work->stretches[i], &work->pass, &lines, walker, worker->visitor);
  worker->error = g_steal_pointer (&lines.error);
  return NULL;
}

static void
divide (Work *work, guint n_threads)
{
  guint64 length = work->body->size - work->body->offset;
  guint64 step = work->options->range_size;

  if (step == 0)
    step = MAX (length / ((guint64) n_threads * STRETCHES_PER_THREAD) + 1, MIN_STRETCH);
  work->n_stretches = length / step + 1;
  work->stretches = g_new0 (MoraineStretch, work->n_stretches);
  for (guint i = 0; i < work->n_stretches; i++)
    {
      MoraineStretch *stretch = &work->stretches[i];

      stretch->snapshots = g_array_new (FALSE, FALSE, sizeof (MoraineSnapshot));
      stretch->is_first = i == 0;
      stretch->from = work->body->offset + i * step;
      stretch->to = i + 1 < work->n_stretches ? stretch->from + step : MORAINE_END_OF_FILE;
    }
}

static void
free_visitor (gpointer data)
{
  ((MoraineVisitor *) data)->free (data);
}

static gboolean
run_workers (Work *work, guint n_workers, MoraineSurvey *survey, GError **error)
{
  g_autofree Worker *workers = g_new0 (Worker, n_workers);
  gboolean failed = FALSE;

  if (survey != NULL)
    {
      moraine_survey_clear (survey);
      survey->visitors = g_ptr_array_new_with_free_func (free_visitor);
    }
  for (guint i = 0; i < n_workers; i++)
    {
      workers[i].work = work;
      if (survey != NULL)
        {
          workers[i].visitor = survey->new_visitor (survey->data, work->body->run);
          g_ptr_array_add (survey->visitors, workers[i].visitor);
        }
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
join_stretches (MoraineIndex *index, const Work *work)
{
  guint64 offset = work->body->offset;
  guint64 line = work->body->line;

  for (guint i = 0; i < work->n_stretches && !work->pass.abandoned; i++)
    {
      const MoraineStretch *stretch = &work->stretches[i];

      if (stretch->first_offset == MORAINE_END_OF_FILE)
        continue;
      if (stretch->first_offset != offset)
        return FALSE;

      for (guint k = 0; k < stretch->snapshots->len; k++)
        g_array_index (stretch->snapshots, MoraineSnapshot, k).tree_line += line;
      g_array_append_vals (index->snapshots, stretch->snapshots->data, stretch->snapshots->len);
      if (stretch->marked >= 0)
        index->marked = stretch->marked;

      offset = stretch->next_offset;
      line += stretch->n_lines;
      index->cut = stretch->damage;
      index->cut_line = line;
    }
  return offset == MORAINE_END_OF_FILE;
}

static gint64
find_damaged_snapshot (const Work *work)
{
  for (const MoraineStretch *stretch = work->stretches;
       stretch < work->stretches + work->n_stretches; stretch++)
    if (stretch->damage > MORAINE_DAMAGE_CUT_TREE && stretch->snapshots->len > 0)
      return (gint64) g_array_index (stretch->snapshots, MoraineSnapshot,
                                     stretch->snapshots->len - 1)
          .number;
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
moraine_index_build (MoraineIndex *index, const MoraineBody *body, MoraineSurvey *survey,
                     const MoraineReadOptions *options, GError **error)
{
  Work work = { .pass = { .unit = body->run->time_unit, .progress = options->progress },
                .body = body,
                .options = options };
  guint n_threads =
      options->n_threads > 0 ? options->n_threads : MIN (g_get_num_processors (), MAX_THREADS);
  gboolean built;

  moraine_index_clear (index);
  *index = (MoraineIndex){ .snapshots = g_array_new (FALSE, FALSE, sizeof (MoraineSnapshot)),
                           .marked = -1,
                           .damaged = -1 };
  if (options->progress != NULL)
    moraine_progress_begin (options->progress, body->size, body->run->time_unit);

  divide (&work, n_threads);
  built = run_workers (&work, MIN (n_threads, work.n_stretches), survey, error);
  if (built && !join_stretches (index, &work))
    {
      index->damaged = find_damaged_snapshot (&work);
      refuse (&work, error);
      built = FALSE;
    }

  for (guint i = 0; i < work.n_stretches; i++)
    g_array_unref (work.stretches[i].snapshots);
  g_free (work.stretches);
  return built;
}

void
moraine_index_clear (MoraineIndex *index)
{
  g_clear_pointer (&index->snapshots, g_array_unref);
}
