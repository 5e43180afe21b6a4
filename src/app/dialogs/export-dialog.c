#include "app/dialogs/export-dialog.h"

#include <glib/gi18n.h>

#include "app/dialogs/clipboard.h"
#include "app/dialogs/file-chooser.h"
#include "app/widgets/accessible.h"
#include "render/image.h"

struct _MoraineExportDialog
{
  AdwWindow parent_instance;
  MoraineWindow *window;

  GtkDrawingArea *preview;
  GtkDropDown *content;
  GtkDropDown *format;
  GtkSpinButton *width;
  GtkSpinButton *height;
  GtkDropDown *style;
};

G_DEFINE_FINAL_TYPE (MoraineExportDialog, moraine_export_dialog, ADW_TYPE_WINDOW)

typedef struct
{
  MoraineSight *sight; /* holds on to what the picture refers to */
  MorainePicture picture;
  char *path;
} Export;

static const MoraineSight *
get_sight (MoraineExportDialog *self)
{
  return &moraine_window_get_state (self->window)->sight;
}

static MorainePicture
get_picture (MoraineExportDialog *self, const MoraineSight *sight)
{
  MorainePicture picture =
      moraine_sight_get_picture (sight, gtk_drop_down_get_selected (self->content) == 1);

  picture.width = gtk_spin_button_get_value_as_int (self->width);
  picture.height = gtk_spin_button_get_value_as_int (self->height);
  picture.dark = gtk_drop_down_get_selected (self->style) == 1;
  return picture;
}

static void
draw_preview (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self)
{
  MorainePicture picture = get_picture (self, get_sight (self));
  double scale = MIN ((double) width / picture.width, (double) height / picture.height);

  cairo_translate (cr, (width - picture.width * scale) / 2, (height - picture.height * scale) / 2);
  cairo_scale (cr, scale, scale);
  moraine_picture_paint (&picture, cr);
}

static void
on_changed (MoraineExportDialog *self)
{
  gtk_widget_queue_draw (GTK_WIDGET (self->preview));
}

static void
export_free (gpointer data)
{
  Export *export = data;

  moraine_sight_free (export->sight);
  g_free (export->path);
  g_free (export);
}

static void
save_in_thread (GTask *task, gpointer window, gpointer data, GCancellable *cancellable)
{
  const Export *export = data;
  GError *error = NULL;

  if (moraine_image_save (&export->picture, export->path, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_saved (GObject *application, GAsyncResult *task, gpointer data)
{
  g_autoptr (MoraineWindow) window = data;
  g_autofree char *name =
      g_filename_display_basename (((Export *) g_task_get_task_data (G_TASK (task)))->path);
  /* Translators: %s is a file's name */
  g_autofree char *text = g_strdup_printf (_ ("Exported to %s"), name);
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (task), &error);
  if (gtk_window_get_application (GTK_WINDOW (window)) != NULL)
    moraine_window_tell (window, error != NULL ? error->message : text);
  g_application_release (G_APPLICATION (application));
}

static const char *
get_extension (MoraineExportDialog *self)
{
  return moraine_image_format_get_extension (gtk_drop_down_get_selected (self->format));
}

static void
save_to (GtkWindow *dialog, GFile *file)
{
  MoraineExportDialog *self = MORAINE_EXPORT_DIALOG (dialog);
  GApplication *application = g_application_get_default ();
  g_autoptr (GTask) task = g_task_new (application, NULL, on_saved, g_object_ref (self->window));
  Export *export = g_new (Export, 1);

  export->sight = moraine_sight_copy (get_sight (self), TRUE);
  export->picture = get_picture (self, export->sight);
  export->path = g_file_peek_path (file) != NULL ? g_file_get_path (file) : g_file_get_uri (file);
  g_task_set_task_data (task, export, export_free);
  g_application_hold (application);
  g_task_run_in_thread (task, save_in_thread);
  gtk_window_close (dialog);
}

static void
on_save (MoraineExportDialog *self)
{
  g_autofree char *name = g_strconcat (moraine_window_get_state (self->window)->loading.name, ".",
                                       get_extension (self), NULL);

  moraine_dialogs_choose_file (GTK_WINDOW (self), _ ("Save Image"),
                               moraine_loader_get_file (moraine_window_get_loader (self->window)),
                               name, save_to);
}

static void
on_copy (MoraineExportDialog *self)
{
  MorainePicture picture = get_picture (self, get_sight (self));

  moraine_clipboard_copy_picture (self->window, &picture);
  gtk_window_close (GTK_WINDOW (self));
}

static void
moraine_export_dialog_class_init (MoraineExportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/moraine/Moraine/export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, MoraineExportDialog, preview);
  gtk_widget_class_bind_template_child (widget_class, MoraineExportDialog, content);
  gtk_widget_class_bind_template_child (widget_class, MoraineExportDialog, format);
  gtk_widget_class_bind_template_child (widget_class, MoraineExportDialog, width);
  gtk_widget_class_bind_template_child (widget_class, MoraineExportDialog, height);
  gtk_widget_class_bind_template_child (widget_class, MoraineExportDialog, style);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_save);
  gtk_widget_class_bind_template_callback (widget_class, on_copy);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

/* It is the button inside a drop-down that takes the focus, and GTK 4.8 leaves it nameless. */
static void
name_button (GtkDropDown *choice)
{
  moraine_accessible_set_name (gtk_widget_get_first_child (GTK_WIDGET (choice)),
                               gtk_widget_get_tooltip_text (GTK_WIDGET (choice)));
}

static void
set_up_side (GtkSpinButton *side, int pixels)
{
  gtk_spin_button_set_range (side, MORAINE_PICTURE_MIN_SIDE, MORAINE_PICTURE_MAX_SIDE);
  gtk_spin_button_set_increments (side, 100, 500);
  gtk_spin_button_set_value (side, pixels);
}

static void
moraine_export_dialog_init (MoraineExportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  name_button (self->content);
  name_button (self->style);
  name_button (self->format);
  set_up_side (self->width, MORAINE_PICTURE_WIDTH);
  set_up_side (self->height, MORAINE_PICTURE_HEIGHT);
  gtk_drawing_area_set_draw_func (self->preview, draw_preview, self, NULL);
}

void
moraine_export_dialog_present (MoraineWindow *window)
{
  MoraineExportDialog *self =
      g_object_new (moraine_export_dialog_get_type (), "transient-for", window, NULL);
  MoraineState *state = moraine_window_get_state (window);

  self->window = window;
  gtk_drop_down_set_selected (self->content,
                              state->sight.page == MORAINE_PAGE_FLAME && state->sight.tree != NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->content), state->sight.tree != NULL);
  gtk_drop_down_set_selected (self->style, state->theme.dark);
  moraine_state_watch (state, MORAINE_PROP_ALL, G_CALLBACK (on_changed), self);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (gtk_window_get_default_widget (GTK_WINDOW (self)));
}
