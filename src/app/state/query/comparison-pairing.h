/* How the two sides of a comparison of runs move together. */
#pragma once

#include "app/state/base/changes.h"
#include "app/state/query/query.h"

/* Moves the other run's snapshot to go with the selected one. */
MoraineChanges moraine_pairing_apply (MoraineQuery *query);
