/* Asks for a file or a folder. */
#pragma once

#include <gtk/gtk.h>

typedef struct
{
  const char *title;
  GtkFileChooserAction action;
  GFile *near;      /* in whose folder it starts; may be NULL */
  const char *name; /* to suggest for a file to save; may be NULL */

  /* Not called if the parent is closed first. */
  void (*chosen) (GtkWindow *parent, GFile *file, gpointer data);
  gpointer data;

  /* If set, several files may be chosen, and this is called instead, with a list of GFile. */
  void (*all_chosen) (GtkWindow *parent, const GSList *files, gpointer data);
} MoraineFileRequest;

void moraine_file_chooser_present (GtkWindow *parent, const MoraineFileRequest *request);
