/* Starts to read what the query now calls for, and makes the query follow what has been read. */
#pragma once

#include "app/state/query/choices.h"

/* Returns @changes with those that it has made. @path is the profile's, or NULL. */
MoraineChanges moraine_update_all (MoraineChoices *self, const char *path, MoraineChanges changes);
