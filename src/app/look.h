/* Keeps a state's theme in step with the desktop's style, contrast and font. */
#pragma once

#include <adwaita.h>

#include "app/state.h"

void moraine_look_follow_desktop (MoraineState *state);

/* The colour of an owner's band, or a neutral one if @owner is NULL or has none. */
MoraineColour moraine_look_get_owner_colour (MoraineState *state, const char *owner);

/* Makes a drawing area tell assistive technologies what is selected in it. */
void moraine_look_announce (GtkWidget *widget, const char *title, const char *selection);

/* Gives a widget that paints a picture its role and its style. */
void moraine_look_set_up_picture (GtkWidgetClass *klass);

/* A tooltip of a name and, if given, a line of figures. Both stay plain text. */
void moraine_look_set_tooltip (GtkTooltip *tooltip, const char *name, const char *detail);

/* A node's whole name; sets @detail to its location and exact figures. */
char *moraine_look_describe_node (const MoraineTree *tree, guint index, char **detail);

/* Shows one page of a stack, and hides the others from screen readers too. */
void moraine_look_show_only (GtkStack *stack, GtkWidget *page);
