#include "cli/destination.h"

#include <glib-unix.h>
#include <signal.h>

typedef struct
{
  int number;
  guint source;
  gboolean arrived;
  GCancellable *cancellable;
} Signal;

static gboolean
on_signal (gpointer data)
{
  Signal *signal = data;

  signal->arrived = TRUE;
  g_cancellable_cancel (signal->cancellable);
  return G_SOURCE_CONTINUE;
}

/* One that is ignored, as under nohup, stays so. */
static void
catch_signal (Signal *signal, GCancellable *cancellable)
{
  struct sigaction action;

  signal->cancellable = cancellable;
  if (sigaction (signal->number, NULL, &action) == 0 && action.sa_handler != SIG_IGN)
    signal->source = g_unix_signal_add (signal->number, on_signal, signal);
}

static void
write_in_thread (GTask *task, gpointer source, gpointer contents, GCancellable *cancellable)
{
  GError *error = NULL;

  if (moraine_atomic_file_write (contents, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

/* A signal ends the program as it would have, but only once the writer has cleaned up. */
static gboolean
write_until_signal (MoraineFileContents *contents, GError **error)
{
  Signal signals[] = { { SIGINT }, { SIGTERM }, { SIGHUP } };
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, NULL, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    catch_signal (&signals[i], cancellable);
  g_task_set_task_data (task, contents, NULL);
  g_task_run_in_thread (task, write_in_thread);
  while (!g_task_get_completed (task))
    g_main_context_iteration (NULL, TRUE);

  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    {
      g_clear_handle_id (&signals[i].source, g_source_remove);
      if (signals[i].arrived)
        raise (signals[i].number);
    }
  return g_task_propagate_boolean (task, error);
}

gboolean
moraine_destination_is_stream (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return g_str_equal (path, "-") || moraine_atomic_file_is_stream (file);
}

gboolean
moraine_destination_write (const char *path, MoraineOutput *standard_output,
                           MoraineFileContents contents, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  if (g_str_equal (path, "-"))
    return contents.write (standard_output, contents.data, error);

  /* A stream has nothing to clean up, and may block for ever. */
  contents.file = file;
  return moraine_atomic_file_is_stream (file) ? moraine_atomic_file_write (&contents, NULL, error)
                                              : write_until_signal (&contents, error);
}
