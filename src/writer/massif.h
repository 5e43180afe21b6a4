/* A profile as clean raw Massif text, which ms_print and every other tool accepts. */
#pragma once

#include "reader/profile.h"
#include "writer/output.h"

/* Writes the snapshot at @only, or all of them for MORAINE_NONE. */
gboolean moraine_massif_write (MoraineOutput *output, const MoraineProfile *profile, guint only,
                               GError **error);

/* One snapshot under another number, to be added to such a file. */
gboolean moraine_massif_write_snapshot (MoraineOutput *output, const MoraineProfile *profile,
                                        guint index, guint64 number, gboolean is_marked,
                                        GError **error);

/* Massif has no seconds, so they are given as milliseconds. */
MoraineTimeUnit moraine_massif_get_unit (const MoraineTimeline *timeline);
guint64 moraine_massif_get_time (const MoraineTimeline *timeline, guint index);
