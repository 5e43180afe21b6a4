/* A row of widgets that stays one row in any width. Each child gets its least width, and what is
 * left goes, in this order, to those with the style class "whole", if their natural width fits; to
 * those that are "optional", which vanish unless theirs does; to the others; and to those that
 * expand. A child that is "spare" is optional, and comes after the others. */
#pragma once

#include <gtk/gtk.h>

/* Gives @box, which must have no spacing, this layout. */
void moraine_row_set_up (GtkWidget *box, int spacing);
