#include "analysis/bands/bands.h"

#include <math.h>

#include "analysis/bands/estimate.h"
#include "analysis/owners/name.h"
#include "analysis/owners/sites.h"

/* Of the highest total in the range: about a pixel. */
#define LEAST_VISIBLE 0.002

/* The columns that follow the owners'. The table has the first three. */
enum
{
  OTHER,
  BELOW_THRESHOLD,
  LEFT_OUT,
  NOT_SAMPLED,
  OVERHEAD,
  STACKS,
  N_FIXED_COLUMNS
};

static void
fill_row (MoraineBands *self, const MoraineOwnerTable *owner_table, guint tree,
          const guint *columns, const MoraineBandsRequest *request)
{
  const MoraineOwnerTableRow *row = &owner_table->rows[tree];
  guint64 *bytes = self->table + (gsize) tree * (self->n_owners + NOT_SAMPLED);
  guint64 *fixed = bytes + self->n_owners;
  guint64 heap = self->timeline->snapshots[self->timeline->trees[tree]].heap;
  guint64 unlisted = (request->is_split ? row->sum : heap) - row->below_threshold;
  guint n_found = 0;

  fixed[BELOW_THRESHOLD] = row->below_threshold;
  fixed[LEFT_OUT] = request->is_split ? heap - row->sum : 0;
  for (const MoraineOwnerBytes *entry = row->entries; entry < row->entries + row->n_entries;
       entry++)
    {
      bytes[columns[entry->owner]] += entry->bytes;
      unlisted -= entry->bytes;
      n_found += columns[entry->owner] < self->n_owners;
    }
  fixed[request->hidden_kinds[MORAINE_BAND_OTHER] ? LEFT_OUT : OTHER] += unlisted;
  self->is_exact &= !row->truncated || n_found == self->n_owners;
}

static void
fill_table (MoraineBands *self, const MoraineOwnerTable *owner_table,
            const MoraineBandsRequest *request)
{
  guint n_all = moraine_strings_count (owner_table->owners);
  g_autofree guint *columns = g_new0 (guint, n_all + 1);

  for (guint32 owner = 0; owner < n_all; owner++)
    {
      gboolean is_hidden = request->hidden_owners != NULL && request->hidden_owners[owner];

      columns[owner] = self->n_owners + (is_hidden ? LEFT_OUT : OTHER);
      self->is_partial |= is_hidden;
    }
  for (guint i = 0; i < self->n_owners; i++)
    columns[MIN (moraine_strings_lookup (owner_table->owners, request->owners[i]), n_all)] = i;

  self->table = g_new0 (guint64, (gsize) owner_table->n_rows * (self->n_owners + NOT_SAMPLED) + 1);
  for (guint tree = 0; tree < owner_table->n_rows; tree++)
    fill_row (self, owner_table, tree, columns, request);
}

static void
get_columns (const MoraineBands *self, guint index, guint64 *bytes)
{
  guint64 *fixed = bytes + self->n_owners;

  fixed[NOT_SAMPLED] =
      moraine_estimate (self->timeline, self->table, self->n_owners + NOT_SAMPLED, index, bytes);
  fixed[OVERHEAD] = self->timeline->snapshots[index].extra;
  fixed[STACKS] = self->timeline->snapshots[index].stacks;
}

/* Finds each column's largest value in the whole run, and in the range. */
static void
measure_columns (const MoraineBands *self, MoraineRange range, guint64 *ever, guint64 *in_range)
{
  guint n_columns = self->n_owners + N_FIXED_COLUMNS;
  guint first = moraine_timeline_locate (self->timeline, nextafter (range.from, -1)).from;
  guint last = moraine_timeline_locate (self->timeline, range.to).to;
  guint64 *row = g_newa (guint64, n_columns);

  for (guint index = 0; index < self->timeline->n_snapshots; index++)
    {
      guint64 *largest = index >= first && index <= last ? in_range : ever;

      get_columns (self, index, row);
      for (guint i = 0; i < n_columns; i++)
        largest[i] = MAX (largest[i], row[i]);
    }
  for (guint i = 0; i < n_columns; i++)
    ever[i] = MAX (ever[i], in_range[i]);
}

static void
add_owner_bands (MoraineBands *self, const MoraineBandsRequest *request)
{
  g_auto (MoraineSites) sites = { 0 };
  guint n_colours = 0;

  moraine_sites_init (
      &sites, &(MoraineSiteOptions){ request->rules, &self->profile->run, .across_runs = TRUE },
      self->names);
  for (guint i = 0; i < self->n_owners; i++)
    {
      guint32 name = moraine_strings_intern (self->names, request->owners[i]);
      guint32 lasting = moraine_sites_find_name (&sites, request->owners[i]);
      guint runtime = moraine_name_find_runtime (request->owners[i], self->profile->run.has_pages);

      self->bands[self->n_bands++] =
          (MoraineBand){ moraine_strings_get (self->names, name),
                         MORAINE_BAND_OWNER,
                         .colour = runtime != MORAINE_NONE ? runtime : n_colours++,
                         runtime != MORAINE_NONE,
                         .lasting_name = moraine_strings_get (self->names, lasting),
                         .column = i };
    }
}

/* Of a split, nothing is known beyond what the trees say. */
static void
add_fixed_bands (MoraineBands *self, const MoraineBandsRequest *request, const guint64 *largest)
{
  static const guint columns[] = { 0, OTHER, BELOW_THRESHOLD, NOT_SAMPLED, OVERHEAD, STACKS };

  for (MoraineBandKind kind = MORAINE_BAND_OTHER; kind < MORAINE_N_BAND_KINDS; kind++)
    {
      gboolean is_hidden = (kind != MORAINE_BAND_OTHER && request->hidden_kinds[kind]) ||
                           (request->is_split && kind >= MORAINE_BAND_NOT_SAMPLED);

      self->is_partial |= request->hidden_kinds[kind];
      if (!is_hidden)
        self->bands[self->n_bands++] =
            (MoraineBand){ moraine_band_kind_get_title (kind), kind,
                           .column = self->n_owners + columns[kind],
                           .is_empty = largest[self->n_owners + columns[kind]] == 0 };
    }
}

/* Two runs keep the same bands, and show those that can be seen in either. */
static void
drop_empty_bands (MoraineBands *self)
{
  MoraineBands *other = self->before != NULL ? self->before : self;
  guint n = 0;

  for (guint i = 0; i < self->n_bands; i++)
    {
      self->bands[i].is_visible = other->bands[i].is_visible |= self->bands[i].is_visible;
      self->bands[n] = self->bands[i];
      other->bands[n] = other->bands[i];
      n += !self->bands[i].is_empty || !other->bands[i].is_empty;
    }
  self->n_bands = other->n_bands = n;
}

static void
measure_outline (MoraineBands *self)
{
  MoraineTimeline *outline = &self->outline;
  guint64 *row = g_newa (guint64, self->n_bands + 1);

  outline->totals = g_new0 (guint64, outline->n_snapshots);
  for (guint index = 0; index < outline->n_snapshots; index++)
    {
      moraine_bands_get_row (self, index, row);
      for (guint band = 0; band < self->n_bands; band++)
        outline->totals[index] += row[band];
    }
  moraine_timeline_find_peaks (outline);
  outline->marked_peak = MORAINE_NONE;
}

static void
mark_visible (MoraineBands *self, MoraineRange range, const guint64 *largest)
{
  const MoraineTimeline *outline = &self->outline;
  double top = (double) outline->totals[moraine_timeline_find_highest (outline, range)];

  for (MoraineBand *band = self->bands; band < self->bands + self->n_bands; band++)
    {
      band->largest = largest[band->column];
      band->is_visible = (double) band->largest > LEAST_VISIBLE * top;
    }
}

MoraineBands *
moraine_bands_new (const MoraineOwnerTable *owner_table, MoraineProfile *profile,
                   const MoraineBandsRequest *request)
{
  MoraineBands *self = g_atomic_rc_box_new0 (MoraineBands);
  guint64 *largest = g_newa0 (guint64, request->n_owners + N_FIXED_COLUMNS);
  guint64 *largest_in_range = g_newa0 (guint64, request->n_owners + N_FIXED_COLUMNS);

  self->timeline = profile->timeline;
  self->outline = *profile->timeline;
  self->is_partial = request->is_split;
  self->is_exact = TRUE;
  self->n_owners = request->n_owners;
  self->before = request->before;
  self->profile = moraine_profile_ref (profile);
  self->names = moraine_strings_new ();
  self->bands = g_new (MoraineBand, self->n_owners + MORAINE_N_BAND_KINDS);
  add_owner_bands (self, request);
  fill_table (self, owner_table, request);
  measure_columns (self, request->range, largest, largest_in_range);
  add_fixed_bands (self, request, largest);
  if (self->is_partial)
    measure_outline (self);
  mark_visible (self, request->range, largest_in_range);
  if (!request->is_before)
    drop_empty_bands (self);
  return self;
}

static void
clear (gpointer data)
{
  MoraineBands *self = data;

  g_free (self->bands);
  g_clear_pointer (&self->before, moraine_bands_unref);
  if (self->unstacked != NULL)
    {
      moraine_bands_unref (self->unstacked);
      return;
    }
  if (self->is_partial)
    g_free (self->outline.totals);
  moraine_strings_unref (self->names);
  moraine_profile_unref (self->profile);
  g_free (self->table);
}

MORAINE_DEFINE_REFERENCES (MoraineBands, moraine_bands, clear)

void
moraine_bands_get_row (const MoraineBands *self, guint index, guint64 *bytes)
{
  guint64 *row = g_newa (guint64, self->n_owners + N_FIXED_COLUMNS);

  get_columns (self, index, row);
  if (self->joins_leftovers)
    row[self->n_owners + OTHER] += row[self->n_owners + BELOW_THRESHOLD];
  for (guint i = 0; i < self->n_bands; i++)
    bytes[i] = row[self->bands[i].column];
}

guint64
moraine_bands_get_hidden (const MoraineBands *self, guint index, guint band)
{
  guint64 *row = g_newa (guint64, self->n_owners + N_FIXED_COLUMNS);

  get_columns (self, index, row);
  return self->bands[band].kind == MORAINE_BAND_OWNER && row[self->bands[band].column] == 0
             ? row[self->n_owners + BELOW_THRESHOLD]
             : 0;
}

void
moraine_bands_join_leftovers (MoraineBands *self)
{
  guint other = moraine_bands_find_name (self, MORAINE_NAME_OTHER);

  if (other == MORAINE_NONE ||
      moraine_bands_find_name (self, MORAINE_NAME_BELOW_THRESHOLD) != other + 1)
    return;
  self->joins_leftovers = TRUE;
  self->bands[other].is_visible |= self->bands[other + 1].is_visible;
  memmove (&self->bands[other + 1], &self->bands[other + 2],
           (--self->n_bands - other - 1) * sizeof *self->bands);
}

guint
moraine_bands_find_largest (const MoraineBands *self)
{
  guint found = MORAINE_NONE;

  for (guint i = 0; i < self->n_owners; i++)
    if (!self->bands[i].is_runtime &&
        self->bands[i].largest > (found != MORAINE_NONE ? self->bands[found].largest : 0))
      found = i;
  return found;
}

GStrv
moraine_bands_list_names (const MoraineBands *self)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < self->n_bands; i++)
    g_strv_builder_add (names, self->bands[i].name);
  return g_strv_builder_end (names);
}

GStrv
moraine_bands_display_names (const MoraineBands *self, guint room)
{
  const char **names = g_newa0 (const char *, self->n_bands + 1);

  for (guint i = 0; i < self->n_bands; i++)
    names[i] = self->bands[i].name;
  return moraine_name_display_apart (names, self->n_bands, room);
}

guint
moraine_bands_find_name (const MoraineBands *self, const char *name)
{
  for (guint i = 0; name != NULL && i < self->n_bands; i++)
    if (g_str_equal (self->bands[i].name, name))
      return i;
  return MORAINE_NONE;
}

guint
moraine_bands_find (const MoraineBands *self, const char *owner)
{
  guint found = moraine_bands_find_name (self, owner);

  if (owner == NULL || found != MORAINE_NONE ||
      (moraine_band_kind_of (owner) != MORAINE_BAND_OWNER &&
       !(self->joins_leftovers && g_str_equal (owner, MORAINE_NAME_BELOW_THRESHOLD))))
    return found;
  for (guint i = 0; i < self->n_owners; i++)
    if (g_str_equal (self->bands[i].lasting_name, owner))
      return i;
  return moraine_bands_find_name (self, MORAINE_NAME_OTHER);
}

const char *
moraine_band_get_kind_word (const char *name)
{
  static const char *const names[] = { "owner",       "other",    "below-threshold",
                                       "not-sampled", "overhead", "stacks" };

  return g_str_equal (name, MORAINE_NAME_MISSING) ? "missing" : names[moraine_band_kind_of (name)];
}

const char *
moraine_band_kind_get_title (MoraineBandKind kind)
{
  static const char *const titles[] = { NULL,
                                        MORAINE_NAME_OTHER,
                                        MORAINE_NAME_BELOW_THRESHOLD,
                                        MORAINE_NAME_NOT_SAMPLED,
                                        MORAINE_NAME_OVERHEAD,
                                        MORAINE_NAME_STACKS };

  return titles[kind];
}

MoraineBandKind
moraine_band_kind_of (const char *name)
{
  for (MoraineBandKind kind = MORAINE_BAND_OTHER; kind < MORAINE_N_BAND_KINDS; kind++)
    if (g_str_equal (name, moraine_band_kind_get_title (kind)))
      return kind;
  return MORAINE_BAND_OWNER;
}

gboolean
moraine_bands_are_alike (const MoraineBands *self, const MoraineBands *other)
{
  if (self->is_partial || other->is_partial || self->before != NULL || other->before != NULL ||
      self->n_bands != other->n_bands ||
      (self->usual != NULL ? self->usual : self) != (other->usual != NULL ? other->usual : other))
    return FALSE;
  for (guint i = 0; i < self->n_bands; i++)
    if (!g_str_equal (self->bands[i].name, other->bands[i].name) ||
        self->bands[i].colour != other->bands[i].colour ||
        self->bands[i].is_visible != other->bands[i].is_visible)
      return FALSE;
  return moraine_bands_find_largest (self) == moraine_bands_find_largest (other);
}
