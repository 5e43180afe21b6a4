#include "app/dialogs/file-chooser.h"

static void
on_response (GtkNativeDialog *chooser, int response, const MoraineFileRequest *request)
{
  GtkWindow *parent = gtk_native_dialog_get_transient_for (chooser);
  g_autoptr (GListModel) model = gtk_file_chooser_get_files (GTK_FILE_CHOOSER (chooser));
  g_autoslist (GFile) files = NULL;

  for (guint i = g_list_model_get_n_items (model);
       response == GTK_RESPONSE_ACCEPT && parent != NULL && i > 0; i--)
    files = g_slist_prepend (files, g_list_model_get_item (model, i - 1));
  if (files != NULL && request->all_chosen != NULL)
    request->all_chosen (parent, files, request->data);
  else if (files != NULL)
    request->chosen (parent, files->data, request->data);
  g_object_unref (chooser);
}

void
moraine_file_chooser_present (GtkWindow *parent, const MoraineFileRequest *request)
{
  /* No filter: profiles have all kinds of names. */
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new (request->title, parent, request->action, NULL, NULL);
  g_autoptr (GFile) folder = request->near != NULL ? g_file_get_parent (request->near) : NULL;
  gpointer copy = g_memdup2 (request, sizeof *request);

  if (folder != NULL)
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (chooser), folder, NULL);
  gtk_file_chooser_set_select_multiple (GTK_FILE_CHOOSER (chooser), request->all_chosen != NULL);
  if (request->name != NULL)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (chooser), request->name);
  g_object_set_data_full (G_OBJECT (chooser), "request", copy, g_free);
  g_signal_connect (chooser, "response", G_CALLBACK (on_response), copy);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}
