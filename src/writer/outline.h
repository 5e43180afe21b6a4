/* A tree, or part of one, as a list of its nodes in pre-order. */
#pragma once

#include "model/tree.h"
#include "writer/document.h"

/* Writes @top and what is under it, but for nodes of under @threshold percent of the root. With
 * @verbatim, each `label` is the file's; otherwise it is the row's name. People get names of
 * about @room characters. */
void moraine_outline_write (MoraineDocument *document, const MoraineTree *tree, guint top,
                            double threshold, gboolean verbatim, guint room);

/* One node on one line, for the clipboard: its size, its whole name and its location. */
char *moraine_outline_describe (const MoraineTree *tree, guint node);
