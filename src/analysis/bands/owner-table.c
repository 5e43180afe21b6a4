#include "analysis/bands/owner-table.h"

#include <stdlib.h>

#include "analysis/owners/call-path.h"
#include "analysis/owners/name.h"
#include "analysis/owners/patterns.h"
#include "model/maths.h"

#define MAX_ENTRIES 2048

/* Where the reader knows the whole run beforehand, it keeps the same owners in every tree. */
#define MOST_OWNERS 1024

typedef struct
{
  guint first; /* in the collector's entries */
  MoraineOwnerTableRow row;
} TreeRow;

/* One thread's visitor. Pinned owners have the lowest ids in its strings. */
typedef struct
{
  MoraineVisitor visitor;
  MoraineCallPath *call_path;
  guint32 n_pinned;
  guint32 below_threshold;
  guint32 unsure;

  GArray *entries;
  GArray *tree_rows;
} Collector;

/* The tally is by owner. */
static void
add (Collector *self, guint32 owner, guint64 bytes)
{
  if (owner != MORAINE_NONE)
    moraine_tally_add (&self->visitor.tally, owner, bytes);
}

static gboolean
collector_enter (MoraineVisitor *visitor, const MoraineNodeInfo *node)
{
  Collector *self = (Collector *) visitor;
  const MoraineStep *step;

  if (node->depth == 0)
    moraine_tally_reset (&visitor->tally);
  if (node->bytes == 0)
    return FALSE;

  step = moraine_call_path_enter (self->call_path, node);
  if (step->is_settled)
    add (self, step->owner.name, node->bytes);
  if (step->is_settled && step->below_threshold && step->owner.depth < node->depth &&
      step->owner.name != MORAINE_NONE)
    add (self, self->unsure, node->bytes);
  return !step->is_settled;
}

static void
collector_leave (MoraineVisitor *visitor, guint depth, guint64 rest)
{
  Collector *self = (Collector *) visitor;

  if (rest > 0)
    add (self, moraine_call_path_charge (self->call_path, depth).name, rest);
}

static int
compare_entries (gconstpointer a, gconstpointer b, gpointer data)
{
  guint64 first = ((const MoraineOwnerBytes *) a)->bytes;
  guint64 second = ((const MoraineOwnerBytes *) b)->bytes;

  return MORAINE_COMPARE (second, first);
}

static void
truncate_row (Collector *self, TreeRow *tree_row)
{
  MoraineOwnerBytes *entries = &g_array_index (self->entries, MoraineOwnerBytes, tree_row->first);
  guint n_kept = MAX_ENTRIES;

  /* The sort is stable, so ties keep the order of the tree, whichever thread reads it. */
  g_qsort_with_data (entries, (int) tree_row->row.n_entries, sizeof *entries, compare_entries,
                     NULL);
  for (guint i = MAX_ENTRIES; i < tree_row->row.n_entries; i++)
    if (entries[i].owner < self->n_pinned)
      entries[n_kept++] = entries[i];
  tree_row->row.n_entries = n_kept;
  tree_row->row.truncated = TRUE;
  g_array_set_size (self->entries, tree_row->first + n_kept);
}

static void
collector_finish (MoraineVisitor *visitor, guint64 snapshot)
{
  Collector *self = (Collector *) visitor;
  TreeRow tree_row = { .row.snapshot = snapshot, .first = self->entries->len };

  for (guint i = 0; i < visitor->tally.keys->len; i++)
    {
      guint32 owner = g_array_index (visitor->tally.keys, guint32, i);
      MoraineOwnerBytes entry = { moraine_tally_get (&visitor->tally, owner), owner };

      tree_row.row.sum += owner != self->unsure ? entry.bytes : 0;
      if (owner == self->unsure)
        tree_row.row.unsure = entry.bytes;
      else if (owner == self->below_threshold)
        tree_row.row.below_threshold = entry.bytes;
      else if (owner != visitor->rest_key)
        g_array_append_val (self->entries, entry);
    }

  tree_row.row.n_entries = self->entries->len - tree_row.first;
  if (tree_row.row.n_entries > MAX_ENTRIES)
    truncate_row (self, &tree_row);
  g_array_append_val (self->tree_rows, tree_row);
}

static void
collector_free (MoraineVisitor *visitor)
{
  Collector *self = (Collector *) visitor;

  moraine_call_path_free (self->call_path);
  g_array_unref (self->entries);
  g_array_unref (self->tree_rows);
  g_free (self);
}

static MoraineVisitor *
collector_new (gpointer data, const MoraineRun *run)
{
  const MoraineOwnerTableRequest *request = data;
  Collector *self = g_new0 (Collector, 1);
  g_autoptr (MoraineStrings) strings = moraine_strings_new ();

  self->visitor =
      (MoraineVisitor){ collector_enter, collector_leave,          collector_finish,
                        collector_free,  .most_keys = MOST_OWNERS, .skips_unnamed = TRUE };
  self->entries = g_array_sized_new (FALSE, FALSE, sizeof (MoraineOwnerBytes), 1);
  self->tree_rows = g_array_new (FALSE, FALSE, sizeof (TreeRow));

  for (const char *const *name = request->pinned; name != NULL && *name != NULL; name++)
    moraine_strings_intern (strings, *name);
  self->n_pinned = moraine_strings_count (strings);
  self->below_threshold = moraine_strings_intern (strings, MORAINE_NAME_BELOW_THRESHOLD);
  self->unsure = moraine_strings_intern (strings, "\t");
  self->visitor.rest_key = moraine_strings_intern (strings, "\n");
  self->call_path = moraine_call_path_new (&(MoraineSiteOptions){ request->rules, run }, strings);
  return &self->visitor;
}

MoraineSurvey
moraine_owner_table_survey (MoraineOwnerTableRequest *request)
{
  return (MoraineSurvey){ .new_visitor = collector_new, .data = request };
}

static void
take_collector (MoraineOwnerTable *self, Collector *collector, const MoraineTimeline *timeline)
{
  MoraineStrings *strings = collector->call_path->sites.strings;
  g_autofree guint32 *ids =
      g_new0 (guint32, moraine_strings_count (strings)); /* the owner table's, + 1 */
  MoraineOwnerBytes *entries = (MoraineOwnerBytes *) collector->entries->data;

  for (guint i = 0; i < collector->entries->len; i++)
    {
      guint32 *id = &ids[entries[i].owner];

      if (*id == 0)
        *id =
            moraine_strings_intern (self->owners, moraine_strings_get (strings, entries[i].owner)) +
            1;
      entries[i].owner = *id - 1;
    }

  for (guint i = 0; i < collector->tree_rows->len; i++)
    {
      const TreeRow *tree_row = &g_array_index (collector->tree_rows, TreeRow, i);
      guint tree = moraine_timeline_find_tree (timeline, tree_row->row.snapshot);

      if (tree != MORAINE_NONE)
        {
          self->rows[tree] = tree_row->row;
          self->rows[tree].entries = entries + tree_row->first;
        }
    }
  g_ptr_array_add (self->storage, collector->entries);
  collector->entries = g_array_sized_new (FALSE, FALSE, sizeof (MoraineOwnerBytes), 1);
  g_array_set_size (collector->tree_rows, 0);
}

static void
take_earlier (MoraineOwnerTable *self, const MoraineOwnerTable *earlier,
              const MoraineTimeline *timeline)
{
  for (guint i = 0; i < earlier->storage->len; i++)
    g_ptr_array_add (self->storage, g_array_ref (earlier->storage->pdata[i]));
  for (guint i = 0; i < earlier->n_rows; i++)
    {
      guint tree = moraine_timeline_find_tree (timeline, earlier->rows[i].snapshot);

      if (tree != MORAINE_NONE)
        self->rows[tree] = earlier->rows[i];
    }
}

/* Takes @owners, in which those of @earlier keep their ids, so that its entries can be shared. */
static MoraineOwnerTable *
create (MoraineStrings *owners, const MoraineTimeline *timeline, const MoraineOwnerTable *earlier)
{
  MoraineOwnerTable *self = g_new0 (MoraineOwnerTable, 1);

  self->owners = owners;
  self->n_rows = timeline->n_trees;
  self->rows = g_new0 (MoraineOwnerTableRow, self->n_rows);
  self->storage = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  if (earlier != NULL)
    take_earlier (self, earlier, timeline);
  return self;
}

static void
count_from_first_row (MoraineOwnerTable *self)
{
  g_autofree guint64 *start = g_new0 (guint64, moraine_strings_count (self->owners) + 1);
  MoraineOwnerTableRow first = self->rows[0];

  for (guint i = 0; i < first.n_entries; i++)
    start[first.entries[i].owner] = first.entries[i].bytes;
  for (MoraineOwnerTableRow *row = self->rows; row < self->rows + self->n_rows; row++)
    {
      GArray *entries =
          g_array_sized_new (FALSE, FALSE, sizeof (MoraineOwnerBytes), row->n_entries + 1);

      for (const MoraineOwnerBytes *at = row->entries; at < row->entries + row->n_entries; at++)
        if (at->bytes > start[at->owner])
          g_array_append_vals (entries,
                               &(MoraineOwnerBytes){ at->bytes - start[at->owner], at->owner }, 1);
      row->entries = (const MoraineOwnerBytes *) entries->data;
      row->n_entries = entries->len;
      row->sum -= first.sum;
      g_ptr_array_add (self->storage, entries);
    }
}

MoraineOwnerTable *
moraine_owner_table_crop (const MoraineOwnerTable *self, const MoraineTimeline *timeline)
{
  MoraineOwnerTable *part = create (moraine_strings_ref (self->owners), timeline, self);

  if (moraine_measure_accumulates (timeline->measure))
    count_from_first_row (part);
  return part;
}

MoraineOwnerTable *
moraine_owner_table_new (MoraineSurvey *survey, const MoraineTimeline *timeline,
                         const MoraineOwnerTable *earlier)
{
  MoraineOwnerTable *self = create (moraine_strings_new (), timeline, earlier);

  for (guint32 owner = 0; earlier != NULL && owner < moraine_strings_count (earlier->owners);
       owner++)
    moraine_strings_intern (self->owners, moraine_strings_get (earlier->owners, owner));
  for (guint i = 0; i < survey->visitors->len; i++)
    take_collector (self, survey->visitors->pdata[i], timeline);
  return self;
}

void
moraine_owner_table_free (MoraineOwnerTable *self)
{
  moraine_strings_unref (self->owners);
  g_free (self->rows);
  g_ptr_array_unref (self->storage);
  g_free (self);
}

guint64 *
moraine_owner_table_tabulate (const MoraineOwnerTable *self, const guint32 *owners, guint n)
{
  g_autofree guint *columns = g_new0 (guint, moraine_strings_count (self->owners) + 1); /* + 1 */
  guint64 *table = g_new0 (guint64, (gsize) self->n_rows * n + 1);

  for (guint i = 0; i < n; i++)
    columns[owners[i]] = i + 1;
  for (gsize tree = 0; tree < self->n_rows; tree++)
    for (guint i = 0; i < self->rows[tree].n_entries; i++)
      {
        const MoraineOwnerBytes *entry = &self->rows[tree].entries[i];

        if (columns[entry->owner] != 0)
          table[(gsize) (columns[entry->owner] - 1) * self->n_rows + tree] = entry->bytes;
      }
  return table;
}

GStrv
moraine_owner_table_match (const MoraineOwnerTable *self, const char *glob)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autoptr (MorainePatterns) patterns = moraine_patterns_new ();

  moraine_patterns_add (patterns, glob);
  for (guint32 owner = 0; owner < moraine_strings_count (self->owners); owner++)
    {
      const char *name = moraine_strings_get (self->owners, owner);

      if (g_pattern_match_simple (glob, name) || moraine_patterns_match_name (patterns, name))
        g_strv_builder_add (names, name);
    }
  return g_strv_builder_end (names);
}
