/* The most that some part of a heap has held at any one event, which no snapshot need have caught.
 */
#pragma once

#include "reader/profile.h"

static inline gboolean
moraine_highs_can_be_found (const MoraineProfile *profile)
{
  return profile->run.has_every_stack && profile->path != NULL &&
         profile->timeline->measure == MORAINE_MEASURE_BYTES;
}

/* Reads the file again. Returns for each key, as a guint64, the largest sum that the @visitor of a
 * survey would tally under it. */
GArray *moraine_highs_find (const MoraineProfile *profile, MoraineVisitor *visitor, GError **error);
