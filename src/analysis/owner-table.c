#include "analysis/owner-table.h"

#include <stdlib.h>

#include "analysis/call-path.h"
#include "analysis/names.h"
#include "model/maths.h"

#define MAX_ENTRIES 2048

typedef struct
{
  guint64 tree_offset;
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

  GArray *sums;    /* guint64 by owner, for the tree at hand */
  GArray *touched; /* the owners whose sums are not 0 */
  GArray *entries;
  GArray *tree_rows;
} Collector;

static void
add (Collector *self, guint32 owner, guint64 bytes)
{
  guint64 *sum;

  if (G_UNLIKELY (owner >= self->sums->len))
    g_array_set_size (self->sums, owner + 1);
  sum = &g_array_index (self->sums, guint64, owner);
  if (*sum == 0)
    g_array_append_val (self->touched, owner);
  *sum += bytes;
}

static gboolean
collector_enter (MoraineVisitor *visitor, const MoraineNodeLine *node)
{
  Collector *self = (Collector *) visitor;
  const MoraineStep *step;

  if (node->depth == 0)
    {
      for (guint i = 0; i < self->touched->len; i++)
        g_array_index (self->sums, guint64, g_array_index (self->touched, guint32, i)) = 0;
      g_array_set_size (self->touched, 0);
    }
  if (node->bytes == 0)
    return FALSE;

  step = moraine_call_path_enter (self->call_path, node);
  if (step->is_owner)
    add (self, step->owner, node->bytes);
  return !step->is_owner;
}

static void
collector_leave (MoraineVisitor *visitor, guint depth, guint64 rest)
{
  Collector *self = (Collector *) visitor;

  if (rest > 0)
    add (self, moraine_call_path_charge (self->call_path, depth), rest);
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
collector_finish (MoraineVisitor *visitor, guint64 tree_offset)
{
  Collector *self = (Collector *) visitor;
  TreeRow tree_row = { .tree_offset = tree_offset, .first = self->entries->len };

  for (guint i = 0; i < self->touched->len; i++)
    {
      guint32 owner = g_array_index (self->touched, guint32, i);
      MoraineOwnerBytes entry = { g_array_index (self->sums, guint64, owner), owner };

      if (owner == self->below_threshold)
        tree_row.row.below_threshold = entry.bytes;
      else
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
  g_array_unref (self->sums);
  g_array_unref (self->touched);
  g_array_unref (self->entries);
  g_array_unref (self->tree_rows);
  g_free (self);
}

static MoraineVisitor *
collector_new (gpointer data, gboolean pages_as_heap)
{
  const MoraineOwnerTableRequest *request = data;
  Collector *self = g_new0 (Collector, 1);
  MoraineStrings *strings;

  self->visitor =
      (MoraineVisitor){ collector_enter, collector_leave, collector_finish, collector_free };
  self->call_path = moraine_call_path_new (
      &(MoraineCallPathOptions){ request->rules, pages_as_heap, NULL, FALSE }, NULL);
  self->sums = g_array_new (FALSE, TRUE, sizeof (guint64));
  self->touched = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->entries = g_array_sized_new (FALSE, FALSE, sizeof (MoraineOwnerBytes), 1);
  self->tree_rows = g_array_new (FALSE, FALSE, sizeof (TreeRow));

  strings = moraine_call_path_get_strings (self->call_path);
  for (const char *const *name = request->pinned; name != NULL && *name != NULL; name++)
    moraine_strings_intern (strings, *name);
  self->n_pinned = moraine_strings_count (strings);
  self->below_threshold = moraine_strings_intern (strings, MORAINE_NAME_BELOW_THRESHOLD);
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
  MoraineStrings *strings = moraine_call_path_get_strings (collector->call_path);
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
      guint tree = moraine_timeline_find_tree_at (timeline, tree_row->tree_offset);

      if (tree != MORAINE_NONE)
        {
          self->rows[tree] = tree_row->row;
          self->rows[tree].entries = entries + tree_row->first;
        }
    }
  g_ptr_array_add (self->storage, g_array_ref (collector->entries));
}

MoraineOwnerTable *
moraine_owner_table_new (MoraineSurvey *survey, const MoraineTimeline *timeline)
{
  MoraineOwnerTable *self = g_new0 (MoraineOwnerTable, 1);

  self->owners = moraine_strings_new ();
  self->n_rows = timeline->n_trees;
  self->rows = g_new0 (MoraineOwnerTableRow, self->n_rows);
  self->storage = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (guint i = 0; i < survey->visitors->len; i++)
    take_collector (self, survey->visitors->pdata[i], timeline);
  moraine_survey_clear (survey);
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
moraine_owner_table_tabulate (const MoraineOwnerTable *self, const guint32 *owners, guint n,
                              guint stride, gboolean *exact)
{
  g_autofree guint *columns = g_new0 (guint, moraine_strings_count (self->owners) + 1); /* + 1 */
  guint64 *table = g_new0 (guint64, (gsize) self->n_rows * stride + 1);
  gboolean all_found = TRUE;

  for (guint i = 0; i < n; i++)
    columns[owners[i]] = i + 1;

  for (gsize tree = 0; tree < self->n_rows; tree++)
    {
      const MoraineOwnerTableRow *row = &self->rows[tree];
      guint n_found = 0;

      for (const MoraineOwnerBytes *entry = row->entries; entry < row->entries + row->n_entries;
           entry++)
        if (columns[entry->owner] != 0)
          {
            table[tree * stride + columns[entry->owner] - 1] = entry->bytes;
            n_found++;
          }
      all_found &= !row->truncated || n_found == n;
    }

  if (exact != NULL)
    *exact = all_found;
  return table;
}
