#include "app/views/recording-buttons.h"

#include <glib/gi18n.h>

#include "app/widgets/accessible.h"

struct _MoraineRecordingButtons
{
  GtkBox parent_instance;
  MoraineState *state;
  guint shown_hash; /* of the output */
  gboolean was_running;

  GtkWidget *record_button;
  GtkWidget *again_button;
  GtkWidget *stop_button;
  GtkWidget *snapshot_button;
  GtkMenuButton *output_button;
  GtkLabel *status;
  GtkWidget *scroller;
  GtkTextView *output;
};

G_DEFINE_FINAL_TYPE (MoraineRecordingButtons, moraine_recording_buttons, GTK_TYPE_BOX)

static void
show_output (MoraineRecordingButtons *self)
{
  const MoraineRecorderThread *recording = self->state->recorded->recording;
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->output);
  gboolean is_shown = recording != NULL && recording->output->len > 0;
  g_autofree char *text = NULL;

  gtk_widget_set_visible (self->scroller, is_shown);
  if (!is_shown ||
      !gtk_widget_get_visible (GTK_WIDGET (gtk_menu_button_get_popover (self->output_button))) ||
      self->shown_hash == g_string_hash (recording->output))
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

static void
update (MoraineRecordingButtons *self)
{
  const MoraineRecorderThread *recording = self->state->recorded->recording;
  gboolean is_running = moraine_recording_control_is_running (self->state->recorded);
  g_autofree char *text = NULL;

  gtk_widget_set_visible (self->record_button, !is_running);
  gtk_widget_set_visible (self->again_button,
                          recording != NULL && !is_running && recording->request.command != NULL);
  gtk_widget_set_visible (self->stop_button, is_running);
  gtk_widget_set_visible (self->snapshot_button,
                          moraine_recorder_thread_takes_snapshots (recording) &&
                              !recording->is_stopping);
  gtk_widget_set_visible (GTK_WIDGET (self->output_button), recording != NULL);
  if (recording == NULL)
    return;

  text = moraine_recorder_thread_describe (recording);
  gtk_label_set_text (self->status, text);
  moraine_accessible_set_name (GTK_WIDGET (self->output_button), text);
  gtk_menu_button_set_icon_name (self->output_button, moraine_recorder_thread_has_failed (recording)
                                                          ? "dialog-warning-symbolic"
                                                          : "utilities-terminal-symbolic");
  gtk_button_set_label (GTK_BUTTON (self->stop_button),
                        recording->is_stopping ? _ ("Force Stop") : _ ("Stop"));

  /* Without a profile there is nothing else to see. */
  if (self->was_running && !is_running && *recording->status.files == NULL &&
      moraine_recorder_thread_has_failed (recording))
    gtk_menu_button_popup (self->output_button);
  self->was_running = is_running;
  show_output (self);
}

static void
moraine_recording_buttons_class_init (MoraineRecordingButtonsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/moraine/Moraine/recording-buttons.ui");
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordingButtons, status);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordingButtons, output_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordingButtons, record_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordingButtons, snapshot_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordingButtons, stop_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordingButtons, again_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordingButtons, scroller);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordingButtons, output);
}

static void
moraine_recording_buttons_init (MoraineRecordingButtons *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (gtk_menu_button_get_popover (self->output_button), "map",
                            G_CALLBACK (show_output), self);
  g_signal_connect (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->output)), "changed",
                    G_CALLBACK (scroll_to_end), NULL);
}

GtkWidget *
moraine_recording_buttons_new (MoraineState *state)
{
  MoraineRecordingButtons *self = g_object_new (moraine_recording_buttons_get_type (), NULL);

  self->state = state;
  moraine_state_watch (state, MORAINE_CHANGED_RECORDING | MORAINE_CHANGED_OPENED,
                       G_CALLBACK (update), self);
  update (self);
  return GTK_WIDGET (self);
}
