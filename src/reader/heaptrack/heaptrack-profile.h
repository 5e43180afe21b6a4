/* The kind of profile whose trees are made from a table of stacks and their changes. */
#pragma once

#include "reader/heaptrack/replay.h"
#include "reader/heaptrack/stack-keys.h"
#include "reader/profile.h"

/* Gives @self, which has no snapshots, those that @replay has so far. */
void moraine_heaptrack_profile_fill (MoraineProfile *self, MoraineReplay *replay);

/* For the stacks of a profile of this kind. */
void moraine_heaptrack_profile_init_keys (const MoraineProfile *self, MoraineStackKeys *keys,
                                          MoraineVisitor *visitor);
