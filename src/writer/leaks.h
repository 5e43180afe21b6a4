/* Of what is left at exit: what piled up, and what the suppressions hid. */
#pragma once

#include "analysis/findings/left.h"
#include "writer/document.h"

/* @left may be NULL. People get the piles only @with_piles. */
void moraine_leaks_write (MoraineDocument *document, const MoraineLeft *left, gboolean with_piles);
