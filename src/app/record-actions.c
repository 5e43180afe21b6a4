#include "app/record-actions.h"

#include <glib/gi18n.h>

#include "app/dialogs/file-chooser.h"
#include "app/dialogs/record-dialog.h"
#include "app/state/inputs/recordings.h"
#include "app/widgets/recent-list.h"
#include "app/widgets/toast.h"

#define MUST_CLOSE "moraine-must-close"

static void
present_dialog (MoraineWindow *window, gboolean compares)
{
  moraine_record_dialog_present (GTK_WINDOW (window), moraine_window_get_state (window),
                                 moraine_window_get_settings (window), compares);
}

static void
on_record (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  present_dialog (window, FALSE);
}

/* Only what the user has typed in this window is run without asking. */
static void
on_run_again (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  MoraineState *state = moraine_window_get_state (window);
  const MoraineRecorderThread *recording = state->recorded->recording;

  if (recording != NULL && recording->request.command != NULL)
    moraine_recording_control_start (state->recorded, &recording->request, TRUE);
  else
    present_dialog (window, TRUE);
  moraine_state_commit (state);
}

static void
on_stop (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  moraine_recording_control_stop (moraine_window_get_state (window)->recorded);
  moraine_state_commit (moraine_window_get_state (window));
}

static void
on_take_snapshot (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  moraine_recorder_thread_take_snapshot (moraine_window_get_state (window)->recorded->recording);
}

static GFile *
get_shown_file (gpointer window)
{
  return moraine_window_get_state (window)->inputs->loaders[MORAINE_INPUT_PROFILE].input.file;
}

static void
on_show_recording (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GFile) folder = g_file_get_parent (get_shown_file (window));
  g_autofree char *uri = g_file_get_uri (folder);

  gtk_show_uri (window, uri, GDK_CURRENT_TIME);
}

/* The Runs page has only the largest of each recording. */
static void
on_show_processes (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GFile) folder = g_file_get_parent (get_shown_file (window));

  moraine_inputs_open_all (moraine_window_get_state (window)->inputs,
                           (const char *[]){ g_file_peek_path (folder), NULL });
  moraine_state_commit (moraine_window_get_state (window));
}

static void
on_copied (GObject *file, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkWindow) window = data;
  g_autoptr (GError) error = NULL;

  moraine_toast_show (window, g_file_copy_finish (G_FILE (file), result, &error)
                                  ? _ ("The recording has been saved")
                                  : error->message);
  g_application_release (g_application_get_default ());
}

/* Of the first process. Those of the others are the same with a number at the end. */
static char *
name_recording (GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);
  g_auto (GStrv) parts = g_regex_split_simple ("(?:\\.\\d+)+$", name, G_REGEX_RAW, 0);

  return g_strdup (*parts);
}

/* The user has agreed to replace the first file only. */
static void
save_recording (GtkWindow *window, GFile *target, gpointer data)
{
  g_autoptr (GFile) folder = g_file_get_parent (get_shown_file (window));
  g_autoptr (GDir) files = g_dir_open (g_file_peek_path (folder), 0, NULL);
  g_autofree char *first = name_recording (get_shown_file (window));
  g_autofree char *uri = g_file_get_uri (target);

  for (const char *name; files != NULL && !g_file_has_parent (target, folder) &&
                         (name = g_dir_read_name (files)) != NULL;)
    if (g_str_has_prefix (name, first))
      {
        g_autofree char *numbered = g_strconcat (uri, name + strlen (first), NULL);
        g_autoptr (GFile) from = g_file_get_child (folder, name);
        g_autoptr (GFile) to = g_file_new_for_uri (numbered);

        g_application_hold (g_application_get_default ());
        g_file_copy_async (from, to,
                           g_str_equal (name, first) ? G_FILE_COPY_OVERWRITE : G_FILE_COPY_NONE,
                           G_PRIORITY_DEFAULT, NULL, NULL, NULL, on_copied, g_object_ref (window));
      }
}

static void
on_save_recording (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autofree char *name = name_recording (get_shown_file (window));

  moraine_file_chooser_present (window, &(MoraineFileRequest){ _ ("Save Recording"),
                                                               GTK_FILE_CHOOSER_ACTION_SAVE, NULL,
                                                               name, save_recording });
}

static void
on_trash_recording (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  MoraineState *state = moraine_window_get_state (window);
  g_autoptr (GFile) folder = g_file_get_parent (get_shown_file (window));
  g_autofree char *name = g_filename_display_basename (g_file_peek_path (folder));
  /* Translators: %s is the name of a recording */
  g_autofree char *text = g_strdup_printf (_ ("%s is in the trash"), name);
  g_autoptr (GError) error = NULL;

  if (g_file_trash (folder, NULL, &error))
    {
      moraine_recent_list_remove_in (folder);
      moraine_inputs_drop_run (state->inputs);
    }
  moraine_toast_show (window, error != NULL ? error->message : text);
  moraine_choices_note (state->choices, MORAINE_CHANGED_INPUTS);
  moraine_state_commit (state);
}

static void
stop_and_close (MoraineWindow *window)
{
  g_object_set_data (G_OBJECT (window), MUST_CLOSE, window);
  if (moraine_recording_control_is_running (moraine_window_get_state (window)->recorded))
    moraine_recording_control_stop (moraine_window_get_state (window)->recorded);
  else
    gtk_window_close (GTK_WINDOW (window));
  moraine_state_commit (moraine_window_get_state (window));
}

/* The window stays until the profile is saved. A program that was attached to goes on running. */
static gboolean
on_close_request (MoraineWindow *window)
{
  const MoraineRecorderThread *recording = moraine_window_get_state (window)->recorded->recording;
  AdwMessageDialog *dialog;

  if (recording == NULL || !recording->is_running)
    return GDK_EVENT_PROPAGATE;
  if (recording->request.command == NULL || recording->is_stopping)
    {
      stop_and_close (window);
      return GDK_EVENT_STOP;
    }

  dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
      GTK_WINDOW (window), _ ("Stop the Program?"),
      _ ("Closing the window ends the program that is being recorded. Its profile is kept.")));
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Keep Recording"), "stop",
                                    _ ("_Stop and Close"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "stop", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_signal_connect_object (dialog, "response::stop", G_CALLBACK (stop_and_close), window,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
  return GDK_EVENT_STOP;
}

static gboolean
close_window (gpointer window)
{
  gtk_window_close (window);
  return G_SOURCE_REMOVE;
}

static void
update (MoraineWindow *window)
{
  MoraineState *state = moraine_window_get_state (window);
  const MoraineRecorderThread *recording = state->recorded->recording;
  gboolean is_running = moraine_recording_control_is_running (state->recorded);
  const char *path = moraine_input_get_path (&state->inputs->loaders[MORAINE_INPUT_PROFILE].input);
  gboolean is_kept = moraine_recordings_contain (path) && g_file_test (path, G_FILE_TEST_EXISTS);

  moraine_window_enable_action (window, "record", !is_running);
  moraine_window_enable_action (window, "run-again",
                                !is_running &&
                                    (moraine_state_get_query (state)->analysis != NULL ||
                                     (recording != NULL && recording->request.command != NULL)));
  moraine_window_enable_action (window, "stop-recording", is_running);
  moraine_window_enable_action (window, "take-snapshot",
                                moraine_recorder_thread_takes_snapshots (recording));
  moraine_window_enable_action (window, "show-recording", is_kept);
  moraine_window_enable_action (window, "show-processes",
                                is_kept && !is_running && moraine_inputs_has_runs (state->inputs) &&
                                    moraine_recordings_has_several (path));
  moraine_window_enable_action (window, "save-recording", is_kept && !is_running);
  moraine_window_enable_action (window, "trash-recording", is_kept && !is_running);
  if (!is_running && g_object_steal_data (G_OBJECT (window), MUST_CLOSE) != NULL)
    g_idle_add_full (G_PRIORITY_DEFAULT, close_window, g_object_ref (window), g_object_unref);
}

void
moraine_record_actions_add (MoraineWindow *window)
{
  static const GActionEntry entries[] = {
    { "record", on_record },
    { "run-again", on_run_again },
    { "stop-recording", on_stop },
    { "take-snapshot", on_take_snapshot },
    { "show-recording", on_show_recording },
    { "show-processes", on_show_processes },
    { "save-recording", on_save_recording },
    { "trash-recording", on_trash_recording },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_signal_connect (window, "close-request", G_CALLBACK (on_close_request), NULL);
  moraine_state_watch (moraine_window_get_state (window),
                       MORAINE_CHANGED_INPUTS | MORAINE_CHANGED_RECORDING | MORAINE_CHANGED_LISTING,
                       G_CALLBACK (update), window);
  update (window);
}
