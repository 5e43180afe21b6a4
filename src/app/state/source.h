/* Opens a window's profile and its baseline off the main thread, analyses the profile again when
 * the rules change, and notices when its file does. It emits "failed" with a message when a
 * failure leaves an earlier profile on screen. */
#pragma once

#include "app/state/state.h"

G_DECLARE_FINAL_TYPE (MoraineLoader, moraine_loader, MORAINE, LOADER, GObject)

MoraineLoader *moraine_loader_new (MoraineState *state, GSettings *settings);

void moraine_loader_open (MoraineLoader *self, GFile *file);
void moraine_loader_open_stream (MoraineLoader *self, GInputStream *stream, const char *name);
void moraine_loader_reload (MoraineLoader *self);
void moraine_loader_compare (MoraineLoader *self, GFile *baseline);
void moraine_loader_cancel (MoraineLoader *self);

/* NULL if the profile came from no file. */
GFile *moraine_loader_get_file (MoraineLoader *self);
