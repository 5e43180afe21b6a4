/* The window's actions on the selected owner: splitting it, hiding it, and saying whose code it is.
 */
#pragma once

#include "app/window.h"

void moraine_owner_actions_add (MoraineWindow *window);
