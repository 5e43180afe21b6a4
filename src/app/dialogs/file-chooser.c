#include "app/dialogs/file-chooser.h"

#include <glib/gi18n.h>

#define WARNINGS_HEIGHT 300

static void
on_response (GtkNativeDialog *chooser, int response, gpointer data)
{
  GtkWindow *parent = gtk_native_dialog_get_transient_for (chooser);
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT
                               ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser))
                               : NULL;

  if (file != NULL && parent != NULL)
    (*(MoraineChosenFunc *) data) (parent, file);
  g_object_unref (chooser);
}

void
moraine_dialogs_choose_file (GtkWindow *parent, const char *title, GFile *near, const char *name,
                             MoraineChosenFunc chosen)
{
  /* No filter: profiles have all kinds of names. */
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      title, parent, name != NULL ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN,
      NULL, NULL);
  g_autoptr (GFile) folder = near != NULL ? g_file_get_parent (near) : NULL;
  gpointer data = g_memdup2 (&chosen, sizeof chosen);

  if (folder != NULL)
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (chooser), folder, NULL);
  if (name != NULL)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), name);
  g_object_set_data_full (G_OBJECT (chooser), "chosen", data, g_free);
  g_signal_connect (chooser, "response", G_CALLBACK (on_response), data);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

static GFile *
get_file (MoraineWindow *window)
{
  return moraine_loader_get_file (moraine_window_get_loader (window));
}

static void
open_file (GtkWindow *window, GFile *file)
{
  moraine_window_open_files (MORAINE_WINDOW (window), &(GSList){ file, NULL });
}

void
moraine_dialogs_open (MoraineWindow *window)
{
  moraine_dialogs_choose_file (GTK_WINDOW (window), _ ("Open a Profile"), get_file (window), NULL,
                               open_file);
}

static void
compare_with (GtkWindow *window, GFile *file)
{
  moraine_loader_compare (moraine_window_get_loader (MORAINE_WINDOW (window)), file);
}

void
moraine_dialogs_compare (MoraineWindow *window)
{
  moraine_dialogs_choose_file (GTK_WINDOW (window), _ ("Compare with an Earlier Run"),
                               get_file (window), NULL, compare_with);
}

static void
draw_page (GtkPrintOperation *operation, GtkPrintContext *context, int page,
           const MoraineSight *sight)
{
  MorainePicture picture = moraine_sight_get_picture (sight, sight->page == MORAINE_PAGE_FLAME);
  cairo_t *cr = gtk_print_context_get_cairo_context (context);
  double scale = MIN (gtk_print_context_get_width (context) / picture.width,
                      gtk_print_context_get_height (context) / picture.height);

  cairo_scale (cr, scale, scale);
  moraine_picture_paint (&picture, cr);
}

void
moraine_dialogs_print (MoraineWindow *window)
{
  g_autoptr (GtkPrintOperation) operation = gtk_print_operation_new ();
  g_autoptr (GtkPageSetup) setup = gtk_page_setup_new ();
  g_autoptr (GError) error = NULL;
  MoraineSight *sight = moraine_sight_copy (&moraine_window_get_state (window)->sight, TRUE);

  gtk_page_setup_set_orientation (setup, GTK_PAGE_ORIENTATION_LANDSCAPE);
  g_object_set (operation, "n-pages", 1, "default-page-setup", setup, "embed-page-setup", TRUE,
                "allow-async", TRUE, NULL);
  g_object_set_data_full (G_OBJECT (operation), "sight", sight,
                          (GDestroyNotify) moraine_sight_free);
  g_signal_connect (operation, "draw-page", G_CALLBACK (draw_page), sight);
  if (gtk_print_operation_run (operation, GTK_PRINT_OPERATION_ACTION_PRINT_DIALOG,
                               GTK_WINDOW (window), &error) == GTK_PRINT_OPERATION_RESULT_ERROR)
    moraine_window_tell (window, error->message);
}

void
moraine_dialogs_show_warnings (MoraineWindow *window)
{
  const MoraineSight *sight = &moraine_window_get_state (window)->sight;
  g_auto (GStrv) warnings = moraine_sight_list_warnings (sight);
  g_autofree char *text = g_strjoinv ("\n\n", warnings);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode",
                                   PANGO_WRAP_WORD_CHAR, "selectable", TRUE, "xalign", 0.0,
                                   "width-chars", 44, "max-width-chars", 44, NULL);
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (window), _ ("Warnings"), NULL));

  adw_message_dialog_set_extra_child (
      dialog,
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", label, "hscrollbar-policy", GTK_POLICY_NEVER,
                    "propagate-natural-height", TRUE, "max-content-height", WARNINGS_HEIGHT, NULL));
  adw_message_dialog_add_response (dialog, "close", _ ("_Close"));
  adw_message_dialog_set_default_response (dialog, "close");
  gtk_window_present (GTK_WINDOW (dialog));
}
