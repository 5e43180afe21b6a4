/* Keys that activate an action only while the focus is in a certain widget. */
#pragma once

#include <gtk/gtk.h>

typedef struct
{
  const char *trigger; /* as for gtk_shortcut_trigger_parse_string() */
  const char *action;
} MoraineKey;

/* The names of the actions must outlive @widget. */
void moraine_keys_add (GtkWidget *widget, const MoraineKey *keys, gsize n_keys);
