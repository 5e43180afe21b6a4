/* The stock dialogs: choosing a file, printing, and the list of warnings. */
#pragma once

#include "app/window.h"

typedef void (*MoraineChosenFunc) (GtkWindow *parent, GFile *file);

/* Asks for a file, starting in the folder of @near if that is given. With a @name, it is one to
 * save to. @chosen is not called if @parent is closed first. */
void moraine_dialogs_choose_file (GtkWindow *parent, const char *title, GFile *near,
                                  const char *name, MoraineChosenFunc chosen);

void moraine_dialogs_open (MoraineWindow *window);
void moraine_dialogs_compare (MoraineWindow *window);
void moraine_dialogs_print (MoraineWindow *window);
void moraine_dialogs_show_warnings (MoraineWindow *window);
