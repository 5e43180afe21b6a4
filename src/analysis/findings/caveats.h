/* What stands in the way of comparing two runs. */
#pragma once

#include "reader/profile.h"

/* Sentences on why the two runs cannot fairly be compared; none if they can. */
GStrv moraine_caveats_find (const MoraineProfile *baseline, const MoraineProfile *profile);

/* The caveats, then both profiles' warnings under their names. Without a @baseline, just the
 * warnings of @profile. */
GStrv moraine_caveats_list_warnings (const MoraineProfile *baseline, const MoraineProfile *profile);
