/* All that a recording has not seen, and which budgets that leaves unchecked. */
#pragma once

#include "analysis/owners/rules.h"
#include "reader/profile.h"

typedef struct
{
  MoraineBlindSpots spots;
  const char *allocator; /* why that was not seen, if it is among them */
} MoraineSight;

typedef enum
{
  MORAINE_BUDGET_OF_SIZE, /* a largest size, or a count */
  MORAINE_BUDGET_OF_PATTERN,
  MORAINE_BUDGET_OF_GROWTH,
} MoraineBudgetKind;

/* Among several processes, one that has allocated nothing is no surprise, unless it @is_alone. */
MoraineSight moraine_sight_find (MoraineProfile *profile, MoraineRules *rules, gboolean is_alone);

/* Translated: the cause of one of its blind spots, and what to do. */
const char *moraine_sight_describe (MoraineSight sight, MoraineBlindSpots spot);

/* The same for the first that could hide an excess over such a budget; or NULL. */
const char *moraine_sight_find_doubt (MoraineSight sight, MoraineBudgetKind kind);
