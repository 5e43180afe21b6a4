#include "cli/progress-ticker.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

#define INTERVAL (200 * G_TIME_SPAN_MILLISECOND)
#define CLEAR_LINE "\r\033[K"

struct _MoraineTicker
{
  MoraineProgress progress;
  GAsyncQueue *stop;
  GThread *thread;
};

static gpointer
tick (gpointer data)
{
  MoraineTicker *self = data;
  gboolean shown = FALSE;

  for (; g_async_queue_timeout_pop (self->stop, INTERVAL) == NULL; shown = TRUE)
    {
      double fraction = moraine_progress_get_fraction (&self->progress);

      fprintf (stderr, CLEAR_LINE "%s", _ ("Reading…"));
      if (fraction >= 0)
        fprintf (stderr, " %.0f%%", 100 * fraction);
    }
  if (shown)
    fputs (CLEAR_LINE, stderr);
  return NULL;
}

MoraineTicker *
moraine_ticker_start (MoraineReadOptions *options)
{
  MoraineTicker *self = g_new0 (MoraineTicker, 1);

  if (isatty (STDERR_FILENO))
    {
      options->progress = &self->progress;
      self->stop = g_async_queue_new ();
      self->thread = g_thread_new ("ticker", tick, self);
    }
  return self;
}

void
moraine_ticker_stop (MoraineTicker *self)
{
  if (self->thread != NULL)
    {
      g_async_queue_push (self->stop, self);
      g_thread_join (self->thread);
      g_async_queue_unref (self->stop);
    }
  g_free (self);
}
