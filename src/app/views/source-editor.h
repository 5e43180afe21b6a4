/* A source file with syntax colours, and each line's bytes in the gutter. A click on those, or
 * Enter, draws the line over time. */
#pragma once

#include <adwaita.h>

#include "analysis/trees/line-table.h"
#include "app/state/state.h"

G_DECLARE_FINAL_TYPE (MoraineSourceEditor, moraine_source_editor, MORAINE, SOURCE_EDITOR, AdwBin)

GtkWidget *moraine_source_editor_new (MoraineState *state);

void moraine_source_editor_set_text (MoraineSourceEditor *self, const char *path, const char *text);

/* @lines is an array of the file's MoraineSourceLines, by number, and is kept. */
void moraine_source_editor_set_lines (MoraineSourceEditor *self, GArray *lines,
                                      gboolean is_comparison);

/* Marks a line in @colour. With @scroll, it is also brought into view. */
void moraine_source_editor_mark (MoraineSourceEditor *self, guint line, MoraineColour colour,
                                 gboolean scroll);
