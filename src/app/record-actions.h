/* The window's actions for recording, and its question before closing ends a program. */
#pragma once

#include "app/window.h"

void moraine_record_actions_add (MoraineWindow *window);
