/* Where one band holds most of the memory and says little, the one step that would say more. */
#pragma once

#include "analysis/bands/analysis.h"

typedef enum
{
  MORAINE_OFFER_NOTHING,
  MORAINE_OFFER_MY_CODE, /* it is a wrapper or a library's, and My Code looks through it */
  MORAINE_OFFER_SPLIT,   /* by its callers */
} MoraineOfferKind;

typedef struct
{
  MoraineOfferKind kind;
  const char *owner; /* belongs to the analysis */
} MoraineOffer;

/* Reads the largest tree. Free it with g_free(). */
MoraineOffer *moraine_offer_find (const MoraineAnalysis *analysis, GCancellable *cancellable,
                                  GError **error);
