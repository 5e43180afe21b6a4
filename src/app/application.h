/* The program: its command line, its windows, and the actions that belong to none of them. */
#pragma once

#include <adwaita.h>

G_DECLARE_FINAL_TYPE (MoraineApplication, moraine_application, MORAINE, APPLICATION, AdwApplication)

MoraineApplication *moraine_application_new (void);
