/* A rounded bar that is filled to some share with a colour. Square and full, it is a swatch. */
#pragma once

#include <gtk/gtk.h>

#include "render/theme.h"

G_DECLARE_FINAL_TYPE (MoraineShareBar, moraine_share_bar, MORAINE, SHARE_BAR, GtkWidget)

GtkWidget *moraine_share_bar_new (int width, int height);
void moraine_share_bar_set (MoraineShareBar *self, MoraineColour colour, double share);
