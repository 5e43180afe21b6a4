/* The chart's bands: the most important owners, then what is left of the total. At every
 * snapshot they add up to heap + extra + stacks, to the byte. */
#pragma once

#include "analysis/owner-table.h"

#define MORAINE_DEFAULT_BANDS 10
#define MORAINE_MAX_BANDS 1000

typedef enum
{
  MORAINE_BAND_OWNER,
  MORAINE_BAND_OTHER,
  MORAINE_BAND_BELOW_THRESHOLD,
  MORAINE_BAND_NOT_SAMPLED,
  MORAINE_BAND_OVERHEAD,
  MORAINE_BAND_STACKS,
} MoraineBandKind;

typedef struct
{
  char *name;
  MoraineBandKind kind;
} MoraineBand;

typedef struct
{
  const MoraineTimeline *timeline;
  MoraineBand *bands; /* from the bottom up: owners by their size at the peak, then by kind */
  guint n_bands;      /* those that are always empty are left out */
  guint n_owners;

  /*< private >*/
  guint64 *table; /* for each tree: the owners, Other, Below threshold */
} MoraineBands;

/* The names of the @n most important owners: large at the peak, or large for long. */
GStrv moraine_bands_choose (const MoraineOwnerTable *owner_table, const MoraineTimeline *timeline,
                            guint n);

/* Sets @exact to FALSE if the owner table must be gathered again with @owners pinned. */
MoraineBands *moraine_bands_new (const MoraineOwnerTable *owner_table,
                                 const MoraineTimeline *timeline, const char *const *owners,
                                 gboolean *exact);
void moraine_bands_free (MoraineBands *self);

/* Writes each band's bytes at a snapshot. They are estimates if it has no tree. */
void moraine_bands_get_row (const MoraineBands *self, guint index, guint64 *bytes);

/* Whether a band's 0 in @row is not known to be one, as its owner may be below the threshold. */
gboolean moraine_bands_may_hide (const MoraineBands *self, const guint64 *row, guint band);

/* The band that holds the bytes of @owner, which may be NULL; or MORAINE_NONE. Two runs are
 * compared by function even where bands are lines, so a function finds the first of its lines. */
guint moraine_bands_find (const MoraineBands *self, const char *owner);

/* "owner", "below-threshold", … as in JSON. */
const char *moraine_band_kind_name (MoraineBandKind kind);

/* The kind of a row of the Owners tree. */
MoraineBandKind moraine_band_kind_of_owner (const char *owner);
