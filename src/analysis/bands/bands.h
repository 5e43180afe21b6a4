/* A chart's bands: the most important owners, then what is left of the total. Unless some bytes are
 * hidden or split off, they add up to heap + extra + stacks at every snapshot, to the byte. Bands
 * never change, and may be shared between threads. */
#pragma once

#include "analysis/bands/owner-table.h"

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
  MORAINE_N_BAND_KINDS
} MoraineBandKind;

typedef struct
{
  const char *name;
  MoraineBandKind kind;
  guint colour;        /* for an owner, its place in the palette */
  gboolean is_runtime; /* an owner that has a palette of its own */
  gboolean is_visible; /* thick enough to be seen somewhere in the range that was asked for */

  /*< private >*/
  const char *lasting_name; /* what a comparison of two runs calls the owner */
  guint column;
  gboolean is_empty;
  guint64 largest;
  double unrest;
} MoraineBand;

typedef struct _MoraineBands MoraineBands;

struct _MoraineBands
{
  const MoraineTimeline *timeline;
  MoraineTimeline outline; /* the same, but with the totals and the peak of just these bands */
  gboolean is_partial;     /* so the two may differ */
  MoraineBand *bands;      /* from the bottom up; those that are always empty are left out */
  guint n_bands;
  gboolean is_exact; /* if not, the owner table must be gathered again with the owners pinned */

  const MoraineBands *usual; /* the whole run's, if these were chosen in its colours; or NULL */
  MoraineBands *before;      /* the same bands, in the same order, in an earlier run; or NULL */

  /*< private >*/
  MoraineBands *unstacked; /* whose table and totals these share; or NULL */
  guint n_trees_stacked;   /* how many there were when the order was last worked out */
  guint n_owners;
  gboolean joins_leftovers; /* Other has what is below the threshold too */
  MoraineProfile *profile;
  MoraineStrings *names;
  guint64 *table; /* for each tree: the owners, Other, Below threshold, and what is left out */
};

typedef struct
{
  MoraineRules *rules;       /* that named the owners */
  const char *const *owners; /* in the order of their bands; the run need not have them all */
  guint n_owners;
  MoraineRange range;
  const gboolean *hidden_owners; /* by id: in no band, not even Other. May be NULL. */
  gboolean hidden_kinds[MORAINE_N_BAND_KINDS];
  gboolean is_split; /* the owner table has only some of the heap */

  /* Of two runs, the earlier is made first, with `is_before`. The later takes it as `before`. */
  gboolean is_before;
  MoraineBands *before;
} MoraineBandsRequest;

MoraineBands *moraine_bands_new (const MoraineOwnerTable *owner_table, MoraineProfile *profile,
                                 const MoraineBandsRequest *request);

/* Writes each band's bytes at a snapshot. They are estimates if it has no tree. */
void moraine_bands_get_row (const MoraineBands *self, guint index, guint64 *bytes);

/* If a band has nothing at a snapshot, the most that it may have below the threshold; or else 0. */
guint64 moraine_bands_get_hidden (const MoraineBands *self, guint index, guint band);

/* Makes one band of Other and Below threshold, where there are both. Only for bands being made. */
void moraine_bands_join_leftovers (MoraineBands *self);

/* The owner that reaches the most in the range, the runtime apart; or MORAINE_NONE. */
guint moraine_bands_find_largest (const MoraineBands *self);

/* Whether two choices from the bands of one analysis have come to the same. */
gboolean moraine_bands_are_alike (const MoraineBands *self, const MoraineBands *other);

GStrv moraine_bands_list_names (const MoraineBands *self);

/* The bands' names for display, in about @room characters, and no two alike. */
GStrv moraine_bands_display_names (const MoraineBands *self, guint room);

/* The band that has this name, which may be NULL; or MORAINE_NONE. */
guint moraine_bands_find_name (const MoraineBands *self, const char *name);

/* The band that holds the bytes of @owner, which may be NULL; or MORAINE_NONE. The owner may
 * be named as in a comparison of two runs, and then finds the first band that it stands for. */
guint moraine_bands_find (const MoraineBands *self, const char *owner);

/* "owner", "below-threshold", … as in JSON. */
const char *moraine_band_get_kind_word (const char *name);

/* The name of the band of any kind but an owner's; and the kind of a band or a row by its name. */
const char *moraine_band_kind_get_title (MoraineBandKind kind);
MoraineBandKind moraine_band_kind_of (const char *name);

MORAINE_DECLARE_REFERENCES (MoraineBands, moraine_bands)
