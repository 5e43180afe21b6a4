/* The patterns with which the user can say what the selected code is. Each is NULL if nothing that
 * could be said would apply. */
#pragma once

#include "app/state/state.h"

/* For its function. */
char *moraine_treatment_suggest_function (MoraineState *state);

/* For its whole source file, library or program. */
char *moraine_treatment_suggest_file (MoraineState *state);
