/* Finds the callers that a split passes over: those that all of the bytes come through, up to where
 * their paths part. A band for such a caller would only be the same band under another name. */
#pragma once

#include "analysis/bands/owner-table.h"

/* Their names, going by the tree in which @owners hold most. None if the paths never part. */
GStrv moraine_passed_callers_find (MoraineProfile *profile, MoraineRules *rules,
                                   const MoraineOwnerTable *owner_table, GStrv owners,
                                   GCancellable *cancellable, GError **error);
