/* A list model of nothing but a count: an item stands for its position, and is made on demand. */
#pragma once

#include <gio/gio.h>

G_DECLARE_FINAL_TYPE (MorainePositions, moraine_positions, MORAINE, POSITIONS, GObject)

MorainePositions *moraine_positions_new (void);

/* Adds or removes items at the end. */
void moraine_positions_set_count (MorainePositions *self, guint count);
