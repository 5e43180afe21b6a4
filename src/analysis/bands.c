#include "analysis/bands.h"

#include "analysis/estimate.h"
#include "analysis/names.h"

/* Other and Below threshold follow the owners in a row of the table. */
#define N_REMAINDERS 2
#define N_FIXED_KINDS 5

/* An owner that is large only in some lesser spike counts for this much of one at the peak. */
#define SPIKE_WEIGHT 0.5

typedef struct
{
  const char *name;
  guint64 at_peak;
  guint64 largest;
  double area;
  double importance;
} Candidate;

static int
compare_importance (gconstpointer a, gconstpointer b)
{
  const Candidate *first = a;
  const Candidate *second = b;

  if (first->importance != second->importance)
    return first->importance > second->importance ? -1 : 1;
  return strcmp (first->name, second->name);
}

static int
compare_at_peak (gconstpointer a, gconstpointer b)
{
  const Candidate *first = a;
  const Candidate *second = b;

  if (first->at_peak != second->at_peak)
    return first->at_peak > second->at_peak ? -1 : 1;
  return compare_importance (a, b);
}

/* How much of the run is nearer to this tree than to any other. */
static double
get_tree_span (const MoraineTimeline *timeline, guint tree)
{
  MoraineRange extent = moraine_timeline_get_extent (timeline);
  double here = timeline->positions[timeline->trees[tree]];
  double from =
      tree > 0 ? (timeline->positions[timeline->trees[tree - 1]] + here) / 2 : extent.from;
  double to = tree + 1 < timeline->n_trees
                  ? (timeline->positions[timeline->trees[tree + 1]] + here) / 2
                  : extent.to;

  return to - from;
}

GStrv
moraine_bands_choose (const MoraineOwnerTable *owner_table, const MoraineTimeline *timeline,
                      guint n)
{
  guint n_owners = moraine_strings_count (owner_table->owners);
  g_autofree Candidate *candidates = g_new0 (Candidate, n_owners + 1);
  double peak = timeline->n_trees > 0 ? (double) timeline->totals[timeline->largest_tree] : 0;
  double whole_area = 1;
  GStrv names;

  for (guint tree = 0; tree < owner_table->n_rows; tree++)
    {
      const MoraineOwnerTableRow *row = &owner_table->rows[tree];
      double span = get_tree_span (timeline, tree);

      whole_area += span * (double) timeline->totals[timeline->trees[tree]];
      for (const MoraineOwnerBytes *entry = row->entries; entry < row->entries + row->n_entries;
           entry++)
        {
          Candidate *candidate = &candidates[entry->owner];

          candidate->area += span * (double) entry->bytes;
          candidate->largest = MAX (candidate->largest, entry->bytes);
          if (timeline->trees[tree] == timeline->largest_tree)
            candidate->at_peak = entry->bytes;
        }
    }

  for (guint i = 0; i < n_owners; i++)
    {
      Candidate *candidate = &candidates[i];

      candidate->name = moraine_strings_get (owner_table->owners, i);
      candidate->importance =
          ((double) candidate->at_peak + SPIKE_WEIGHT * (double) candidate->largest) / peak +
          candidate->area / whole_area;
    }
  n = MIN (n, n_owners);
  qsort (candidates, n_owners, sizeof *candidates, compare_importance);
  qsort (candidates, n, sizeof *candidates, compare_at_peak);

  names = g_new0 (char *, n + 1);
  for (guint i = 0; i < n; i++)
    names[i] = g_strdup (candidates[i].name);
  return names;
}

static void
fill_table (MoraineBands *self, const MoraineOwnerTable *owner_table, const char *const *owners,
            gboolean *exact)
{
  guint stride = self->n_owners + N_REMAINDERS;
  guint32 *ids = g_newa (guint32, stride);

  for (guint i = 0; i < self->n_owners; i++)
    ids[i] = moraine_strings_lookup (owner_table->owners, owners[i]);
  self->table = moraine_owner_table_tabulate (owner_table, ids, self->n_owners, stride, exact);

  for (gsize tree = 0; tree < owner_table->n_rows; tree++)
    {
      guint64 *row = self->table + tree * stride;
      guint64 other = self->timeline->snapshots[self->timeline->trees[tree]].heap -
                      owner_table->rows[tree].below_threshold;

      for (guint i = 0; i < self->n_owners; i++)
        other -= row[i];
      row[self->n_owners] = other;
      row[self->n_owners + 1] = owner_table->rows[tree].below_threshold;
    }
}

/* Writes the owners' bytes, then those of every other kind, in the order of the kinds. */
static void
get_full_row (const MoraineBands *self, guint index, guint64 *bytes)
{
  guint n_parts = self->n_owners + N_REMAINDERS;

  bytes[n_parts] = moraine_estimate (self->timeline, self->table, n_parts, index, bytes);
  bytes[n_parts + 1] = self->timeline->snapshots[index].extra;
  bytes[n_parts + 2] = self->timeline->snapshots[index].stacks;
}

static void
add_fixed_bands (MoraineBands *self)
{
  static const char *const names[N_FIXED_KINDS] = { MORAINE_NAME_OTHER,
                                                    MORAINE_NAME_BELOW_THRESHOLD,
                                                    MORAINE_NAME_NOT_SAMPLED, MORAINE_NAME_OVERHEAD,
                                                    MORAINE_NAME_STACKS };
  guint64 *row = g_newa (guint64, self->n_owners + N_FIXED_KINDS);
  gboolean used[N_FIXED_KINDS] = { FALSE };

  for (guint index = 0; index < self->timeline->n_snapshots; index++)
    {
      get_full_row (self, index, row);
      for (guint i = 0; i < N_FIXED_KINDS; i++)
        used[i] |= row[self->n_owners + i] > 0;
    }
  for (guint i = 0; i < N_FIXED_KINDS; i++)
    if (used[i])
      self->bands[self->n_bands++] = (MoraineBand){ g_strdup (names[i]), MORAINE_BAND_OTHER + i };
}

MoraineBands *
moraine_bands_new (const MoraineOwnerTable *owner_table, const MoraineTimeline *timeline,
                   const char *const *owners, gboolean *exact)
{
  MoraineBands *self = g_new0 (MoraineBands, 1);

  self->timeline = timeline;
  self->n_bands = self->n_owners = g_strv_length ((GStrv) owners);
  self->bands = g_new (MoraineBand, self->n_owners + N_FIXED_KINDS);
  for (guint i = 0; i < self->n_owners; i++)
    self->bands[i] = (MoraineBand){ g_strdup (owners[i]), MORAINE_BAND_OWNER };
  fill_table (self, owner_table, owners, exact);
  add_fixed_bands (self);
  return self;
}

void
moraine_bands_free (MoraineBands *self)
{
  for (guint i = 0; i < self->n_bands; i++)
    g_free (self->bands[i].name);
  g_free (self->bands);
  g_free (self->table);
  g_free (self);
}

void
moraine_bands_get_row (const MoraineBands *self, guint index, guint64 *bytes)
{
  guint64 *row = g_newa (guint64, self->n_owners + N_FIXED_KINDS);

  get_full_row (self, index, row);
  for (guint i = 0; i < self->n_bands; i++)
    bytes[i] =
        row[i < self->n_owners ? i : self->n_owners + self->bands[i].kind - MORAINE_BAND_OTHER];
}

gboolean
moraine_bands_may_hide (const MoraineBands *self, const guint64 *row, guint band)
{
  if (row[band] > 0 || self->bands[band].kind > MORAINE_BAND_OTHER)
    return FALSE;
  for (guint i = self->n_owners; i < self->n_bands; i++)
    if (self->bands[i].kind == MORAINE_BAND_BELOW_THRESHOLD)
      return row[i] > 0;
  return FALSE;
}

guint
moraine_bands_find (const MoraineBands *self, const char *owner)
{
  guint found = MORAINE_NONE;

  for (guint i = 0; owner != NULL && i < self->n_bands; i++)
    {
      const char *name = self->bands[i].name;
      const char *rest = g_str_has_prefix (name, owner) ? name + strlen (owner) : NULL;

      if (rest != NULL && *rest == '\0')
        return i;
      if (found == MORAINE_NONE && (self->bands[i].kind == MORAINE_BAND_OTHER ||
                                    (rest != NULL && g_str_has_prefix (rest, " ("))))
        found = i;
    }
  return found;
}

const char *
moraine_band_kind_name (MoraineBandKind kind)
{
  static const char *const names[] = { "owner",       "other",    "below-threshold",
                                       "not-sampled", "overhead", "stacks" };

  return names[kind];
}

MoraineBandKind
moraine_band_kind_of_owner (const char *owner)
{
  return g_str_equal (owner, MORAINE_NAME_BELOW_THRESHOLD) ? MORAINE_BAND_BELOW_THRESHOLD
                                                           : MORAINE_BAND_OWNER;
}
