#include "analysis/trees/builder.h"

#include <string.h>

#include "model/limits.h"
#include "model/maths.h"

#define NO_BYTES_YET (MORAINE_NONE - 1)
#define FIRST_SLOTS 1024
#define MOST_RESERVED 1000000

struct _MoraineBuilder
{
  MoraineSink sink;
  MoraineStrings *strings;
  gboolean verbatim;
  gboolean in_baseline;
  guint most_rows;

  /* In the order in which they were met, so that a parent comes before its children. Until the
   * layout, `end` holds the size of the frame that gave the label, in KiB. */
  GArray *rows;
  guint32 *slots; /* rows by parent and name; 0 if free */
  guint32 mask;
};

static inline MoraineNode *
get_row (const MoraineBuilder *self, guint32 row)
{
  return &g_array_index (self->rows, MoraineNode, row);
}

static guint32 *
find_slot (const MoraineBuilder *self, guint32 parent, guint32 name)
{
  guint64 hash = moraine_maths_scatter ((guint64) parent << 32 | name);

  for (guint32 i = (hash >> 32) & self->mask;; i = (i + 1) & self->mask)
    if (self->slots[i] == 0 || (get_row (self, self->slots[i])->parent == parent &&
                                get_row (self, self->slots[i])->name == name))
      return &self->slots[i];
}

static void
resize (MoraineBuilder *self, guint32 n_slots)
{
  g_free (self->slots);
  self->slots = g_new0 (guint32, n_slots);
  self->mask = n_slots - 1;
  for (guint32 row = 1; row < self->rows->len; row++)
    *find_slot (self, get_row (self, row)->parent, get_row (self, row)->name) = row;
}

static guint32
coarse_size (guint64 bytes)
{
  return MIN (bytes >> 10, G_MAXUINT32);
}

static const char *
get_location (const MoraineBuilder *self, guint32 label)
{
  return strrchr (moraine_strings_get (self->strings, label), '(');
}

static void
merge (MoraineBuilder *self, MoraineNode *row, const MoraineRowKey *key)
{
  row->flags |= key->flags;
  if (self->in_baseline)
    return;
  if (row->label != key->label && !(row->flags & MORAINE_NODE_SEVERAL_LINES) &&
      g_strcmp0 (get_location (self, row->label), get_location (self, key->label)) != 0)
    row->flags |= MORAINE_NODE_SEVERAL_LINES;
  if (coarse_size (key->bytes) > row->end)
    {
      row->end = coarse_size (key->bytes);
      row->label = key->label;
    }
}

static guint32
find_child (MoraineSink *sink, guint32 parent, const MoraineRowKey *key)
{
  MoraineBuilder *self = (MoraineBuilder *) sink;
  guint32 *slot = self->verbatim ? NULL : find_slot (self, parent, key->name);
  guint32 row = self->rows->len;

  if (slot != NULL && *slot != 0)
    {
      merge (self, get_row (self, *slot), key);
      return *slot;
    }

  if (moraine_builder_is_full (self))
    return MORAINE_NONE;

  g_array_set_size (self->rows, row + 1);
  *get_row (self, row) = (MoraineNode){
    .name = key->name,
    .label = key->label,
    .owner = NO_BYTES_YET,
    .parent = parent,
    .end = coarse_size (key->bytes),
    .depth = get_row (self, parent)->depth + 1,
    .flags = key->flags,
  };
  if (slot != NULL)
    {
      *slot = row;
      if (row > self->mask / 2)
        resize (self, (self->mask + 1) * 4);
    }
  return row;
}

static void
add_owner (MoraineNode *row, guint32 owner)
{
  if (owner != NO_BYTES_YET)
    row->owner = row->owner == NO_BYTES_YET || row->owner == owner ? owner : MORAINE_NONE;
}

static void
add_bytes (MoraineSink *sink, guint32 index, guint64 bytes, guint32 owner)
{
  MoraineBuilder *self = (MoraineBuilder *) sink;
  MoraineNode *row = get_row (self, index);

  *(self->in_baseline ? &row->before : &row->bytes) += bytes;
  add_owner (row, owner);
}

static void
mark_owner (MoraineSink *sink, guint32 row)
{
  if (row != MORAINE_NONE)
    get_row ((MoraineBuilder *) sink, row)->flags |= MORAINE_NODE_OWNER;
}

MoraineBuilder *
moraine_builder_new (MoraineStrings *strings, gboolean verbatim, guint n_nodes)
{
  MoraineBuilder *self = g_new0 (MoraineBuilder, 1);
  MoraineNode root = { .owner = NO_BYTES_YET, .parent = MORAINE_NONE };

  self->sink = (MoraineSink){ find_child, add_bytes, mark_owner };
  self->strings = strings;
  self->verbatim = verbatim;
  self->most_rows = n_nodes + MORAINE_MAX_ADDED_ROWS;
  self->rows = g_array_sized_new (FALSE, FALSE, sizeof (MoraineNode), MIN (n_nodes, MOST_RESERVED));
  g_array_append_val (self->rows, root);
  resize (self, FIRST_SLOTS);
  return self;
}

void
moraine_builder_free (MoraineBuilder *self)
{
  g_clear_pointer (&self->rows, g_array_unref);
  g_free (self->slots);
  g_free (self);
}

MoraineSink *
moraine_builder_get_sink (MoraineBuilder *self)
{
  return &self->sink;
}

void
moraine_builder_begin_baseline (MoraineBuilder *self, guint n_nodes)
{
  self->in_baseline = TRUE;
  self->most_rows += n_nodes;
}

gboolean
moraine_builder_is_full (const MoraineBuilder *self)
{
  return self->rows->len > self->most_rows;
}

/* Adds each row to its parent, and leaves in `end` the size of its subtree; 0 if it is dropped. */
static void
sum_up (MoraineBuilder *self, gboolean keep_empty_rows)
{
  for (guint32 i = 0; i < self->rows->len; i++)
    get_row (self, i)->end = 1;

  for (guint32 i = self->rows->len - 1; i > 0; i--)
    {
      MoraineNode *row = get_row (self, i);
      MoraineNode *parent = get_row (self, row->parent);

      if (row->bytes == 0 && row->before == 0 && !keep_empty_rows)
        row->end = 0;
      parent->bytes += row->bytes;
      parent->before += row->before;
      parent->end += row->end;
      add_owner (parent, row->owner);
    }
}

static int
compare_rows (const void *a, const void *b, void *data)
{
  const MoraineBuilder *self = data;
  const MoraineNode *first = get_row (self, *(const guint32 *) a);
  const MoraineNode *second = get_row (self, *(const guint32 *) b);

  if (moraine_node_weight (first) != moraine_node_weight (second))
    return moraine_node_weight (first) > moraine_node_weight (second) ? -1 : 1;
  if (first->bytes != second->bytes)
    return first->bytes > second->bytes ? -1 : 1;
  return first < second ? -1 : 1;
}

/* All rows but the root, with each parent's children together and in their final order. */
static guint32 *
order_rows (MoraineBuilder *self)
{
  guint32 n = self->rows->len;
  g_autofree guint32 *next = g_new0 (guint32, n + 1);
  guint32 *order = g_new0 (guint32, n);

  for (guint32 i = 1; i < n; i++)
    next[get_row (self, i)->parent + 1]++;
  for (guint32 i = 1; i < n; i++)
    next[i] += next[i - 1];
  for (guint32 i = 1; i < n; i++)
    order[next[get_row (self, i)->parent]++] = i;

  for (guint32 i = 0, first = 0; i < n && !self->verbatim; first = next[i++])
    if (next[i] - first > 1)
      g_qsort_with_data (order + first, (int) (next[i] - first), sizeof *order, compare_rows, self);
  return order;
}

/* Gives each row its place in pre-order, and its final `parent` and `end`. */
static guint32 *
place_rows (MoraineBuilder *self)
{
  g_autofree guint32 *order = order_rows (self);
  guint32 *places = g_new0 (guint32, self->rows->len);
  guint32 parent = MORAINE_NONE;
  guint32 place = 0;

  for (guint32 i = 0; i + 1 < self->rows->len; i++)
    {
      MoraineNode *row = get_row (self, order[i]);

      if (row->parent != parent)
        {
          parent = row->parent;
          place = places[parent] + 1;
        }
      places[order[i]] = row->end > 0 ? place : MORAINE_NONE;
      place += row->end;
      row->parent = places[parent];
      row->end = place;
    }
  return places;
}

MoraineTree *
moraine_builder_finish (MoraineBuilder *self, guint32 root_label, gboolean keep_empty_rows)
{
  g_autofree guint32 *places = NULL;
  MoraineNode *nodes;
  guint n_nodes;

  g_clear_pointer (&self->slots, g_free);
  get_row (self, 0)->name = get_row (self, 0)->label = root_label;
  sum_up (self, keep_empty_rows);
  places = place_rows (self);

  n_nodes = get_row (self, 0)->end;
  nodes = g_new (MoraineNode, n_nodes);
  for (guint32 i = 0; i < self->rows->len; i++)
    if (places[i] != MORAINE_NONE)
      {
        nodes[places[i]] = *get_row (self, i);
        if (nodes[places[i]].owner == NO_BYTES_YET)
          nodes[places[i]].owner = MORAINE_NONE;
      }
  return moraine_tree_new (nodes, n_nodes, self->strings, self->in_baseline);
}
