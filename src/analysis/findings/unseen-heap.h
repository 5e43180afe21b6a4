/* Tells when Massif has not seen a program's heap, and why. */
#pragma once

#include "analysis/findings/program-file.h"
#include "analysis/owners/rules.h"
#include "reader/profile.h"

/* Translated: the cause, and what to do. NULL if nothing suggests that the heap was missed; an
 * empty one does only if the process @is_alone. */
const char *moraine_unseen_heap_explain (MoraineProfile *measured, MoraineRules *rules,
                                         gboolean is_alone);

/* The same before a run: by the program's file, and for a command that is Python. */
const char *moraine_unseen_heap_foresee (MoraineProgramKind kind);
const char *moraine_unseen_heap_explain_python (const char *command);
