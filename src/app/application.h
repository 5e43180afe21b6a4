/* The program: its command line, its windows, and the actions that belong to none of them. */
#pragma once

#include "app/window.h"

G_DECLARE_FINAL_TYPE (MoraineApplication, moraine_application, MORAINE, APPLICATION, AdwApplication)

MoraineApplication *moraine_application_new (void);

/* An empty window with its actions, not yet presented. The application must have started up. */
MoraineWindow *moraine_application_new_window (MoraineApplication *self);
