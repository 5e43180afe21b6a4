/* A rounded bar that is filled to some share with a colour. Square and full, it is a swatch. */
#pragma once

#include <gtk/gtk.h>

#include "render/theme.h"

G_DECLARE_FINAL_TYPE (MoraineBar, moraine_bar, MORAINE, BAR, GtkWidget)

GtkWidget *moraine_bar_new (int width, int height);
void moraine_bar_set (MoraineBar *self, MoraineColour colour, double share);
