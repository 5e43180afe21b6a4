/* Turns the window's command line into inputs. The arguments may have been typed in another
 * process, if Moraine was running already. */
#pragma once

#include "app/state/inputs/loader.h"

/* In the process that was started: rewrites names of its own descriptors, such as those of the
 * shell's <(…), so that they mean the same to another process. */
void moraine_arguments_share_descriptors (char **arguments);

/* In the process that has the windows, while the other still waits. Fills @input with new
 * references. */
void moraine_arguments_resolve (GApplicationCommandLine *command_line, const char *argument,
                                MoraineInput *input);
