/* The profiles that were opened last, as a list of rows that open them. */
#pragma once

#include <adwaita.h>

G_DECLARE_FINAL_TYPE (MoraineRecentList, moraine_recent_list, MORAINE, RECENT_LIST, AdwBin)

/* Notes that @file was opened. */
void moraine_recent_list_add (GFile *file);

/* Forgets the files of a folder that has gone. */
void moraine_recent_list_remove_in (GFile *folder);
