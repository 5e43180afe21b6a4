/* Tooltips that hold text from a profile, which stays plain text. */
#pragma once

#include <gtk/gtk.h>

/* A name and, if given, some lines of figures. */
void moraine_tooltip_set (GtkTooltip *tooltip, const char *name, const char *detail);
