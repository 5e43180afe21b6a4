/* A window's commands. The stateful ones always tell what is on screen, over D-Bus too. */
#pragma once

#include "app/window.h"

void moraine_actions_add (MoraineWindow *window);
