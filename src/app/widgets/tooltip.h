/* Tooltips that hold text from a profile, which stays plain text. */
#pragma once

#include <gtk/gtk.h>

#include "model/tree.h"

/* A name and, if given, some lines of figures. */
void moraine_tooltip_set (GtkTooltip *tooltip, const char *name, const char *detail);

/* A node's whole name; sets @detail to its location and exact figures. */
char *moraine_tooltip_describe_node (const MoraineTree *tree, guint index, char **detail);
