/* Keeps a state's theme in step with the desktop's style, contrast and font. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

void moraine_look_follow_desktop (MoraineState *state);

/* The colour of an owner's band, or a neutral one if @owner is NULL or has none. */
MoraineColour moraine_look_get_owner_colour (MoraineState *state, const char *owner);
