/* Keeps a state's theme in step with the desktop's style, contrast and font. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

void moraine_desktop_theme_follow (MoraineState *state);
