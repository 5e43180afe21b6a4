/* Chooses the frame of a call path that is charged, going outward from the allocator one frame at
 * a time. A frame may hold the claim until a better one turns up. */
#pragma once

#include "analysis/owners/sites.h"

typedef struct
{
  guint depth; /* of the frame that has the best claim so far; 0 if there is none */
  guint32 label;
  MoraineCode code;
  gboolean is_final;
} MoraineClaim;

/* Each updates a claim that is not yet final with the next frame. */
void moraine_claim_any_code (MoraineClaim *self, MoraineSites *sites, guint32 label, guint depth);
void moraine_claim_my_code (MoraineClaim *self, MoraineSites *sites, guint32 label, guint depth);
