/* What a window puts on the clipboard, and opens from it. */
#pragma once

#include "app/window.h"

void moraine_clipboard_copy_row (MoraineWindow *window);
void moraine_clipboard_copy_subtree (MoraineWindow *window);

/* As a Markdown table. */
void moraine_clipboard_copy_comparison (MoraineWindow *window);

void moraine_clipboard_copy_picture (MoraineWindow *window, const MorainePicture *picture);

/* The chart or the flame graph, as it is on screen. */
void moraine_clipboard_copy_view (MoraineWindow *window);

/* Opens the clipboard's files, or its text as a profile. */
void moraine_clipboard_paste (MoraineWindow *window);
