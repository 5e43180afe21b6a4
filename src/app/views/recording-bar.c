#include "app/views/recording-bar.h"

#include <glib/gi18n.h>

struct _MoraineRecordingBar
{
  GtkBox parent_instance;
  MoraineState *state;
  guint shown_hash; /* of the output */
  gboolean was_running;

  GtkWidget *bar;
  GtkImage *icon;
  GtkLabel *status;
  GtkLabel *notes;
  GtkToggleButton *output_button;
  GtkWidget *folder_button;
  GtkWidget *snapshot_button;
  GtkButton *stop_button;
  GtkButton *again_button;
  GtkWidget *scroller;
  GtkTextView *output;
};

G_DEFINE_FINAL_TYPE (MoraineRecordingBar, moraine_recording_bar, GTK_TYPE_BOX)

static void
show_output (MoraineRecordingBar *self)
{
  const MoraineRecorderThread *recording = self->state->recorded->recording;
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->output);
  gboolean is_shown = recording != NULL && recording->output->len > 0 &&
                      gtk_toggle_button_get_active (self->output_button);
  g_autofree char *text = NULL;

  gtk_widget_set_visible (self->scroller, is_shown);
  if (!is_shown || self->shown_hash == g_string_hash (recording->output))
    return;
  self->shown_hash = g_string_hash (recording->output);
  text = g_strchomp (moraine_recorder_thread_get_output (recording));
  gtk_text_buffer_set_text (buffer, text, -1);
}

static void
scroll_to_end (GtkAdjustment *adjustment)
{
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_upper (adjustment));
}

static gboolean
has_failed (const MoraineRecorderThread *recording)
{
  return !recording->is_running &&
         (recording->error != NULL ||
          (recording->status.exit_status != 0 && !recording->is_stopping));
}

static void
update (MoraineRecordingBar *self)
{
  const MoraineRecorderThread *recording = self->state->recorded->recording;
  g_autofree char *text = NULL;
  g_autofree char *notes = NULL;
  gboolean has_files;

  gtk_widget_set_visible (GTK_WIDGET (self), recording != NULL);
  if (recording == NULL)
    return;
  text = moraine_recorder_thread_describe (recording);
  has_files = *recording->status.files != NULL;
  g_object_set (self->status, "label", text, "tooltip-text", recording->is_running ? NULL : text,
                NULL);
  notes = g_strjoinv ("\n", recording->status.notes);
  g_object_set (self->notes, "label", notes, "visible", *notes != '\0', NULL);
  g_object_set (self->icon, "icon-name",
                recording->is_running    ? "media-record-symbolic"
                : has_failed (recording) ? "dialog-warning-symbolic"
                                         : "object-select-symbolic",
                "css-classes", (const char *[]){ recording->is_running ? "error" : NULL, NULL },
                NULL);
  (has_failed (recording) ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (self->bar,
                                                                                     "attention");
  gtk_widget_set_visible (GTK_WIDGET (self->output_button), recording->output->len > 0);
  gtk_widget_set_visible (self->folder_button, has_files && !recording->is_running);
  gtk_widget_set_visible (self->snapshot_button, recording->is_running && !recording->is_stopping);
  g_object_set (self->stop_button, "visible", recording->is_running, "label",
                recording->is_stopping ? _ ("Force Stop") : _ ("Stop"), NULL);
  g_object_set (self->again_button, "visible",
                !recording->is_running && recording->request.command != NULL, "label",
                moraine_state_get_status (self->state) == MORAINE_STATUS_READY
                    ? _ ("Run Again and Compare")
                    : _ ("Run Again"),
                NULL);

  if (self->was_running && has_failed (recording))
    gtk_toggle_button_set_active (self->output_button, TRUE);
  self->was_running = recording->is_running;
  show_output (self);
}

static void
moraine_recording_bar_class_init (MoraineRecordingBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/moraine/Moraine/recording-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordingBar, bar);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordingBar, icon);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordingBar, status);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordingBar, notes);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordingBar, output_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordingBar, folder_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordingBar, snapshot_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordingBar, stop_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordingBar, again_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordingBar, scroller);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordingBar, output);
}

static void
moraine_recording_bar_init (MoraineRecordingBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (self->output_button, "toggled", G_CALLBACK (show_output), self);
  g_signal_connect (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->output)), "changed",
                    G_CALLBACK (scroll_to_end), NULL);
}

GtkWidget *
moraine_recording_bar_new (MoraineState *state)
{
  MoraineRecordingBar *self = g_object_new (moraine_recording_bar_get_type (), NULL);

  self->state = state;
  moraine_state_watch (state, MORAINE_CHANGED_RECORDING | MORAINE_CHANGED_OPENED,
                       G_CALLBACK (update), self);
  return GTK_WIDGET (self);
}
