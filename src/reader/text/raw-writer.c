#include "reader/text/raw-writer.h"

#include "model/limits.h"
#include "reader/text/spool.h"

/* Room for a child count that is filled in afterwards: enough digits for MORAINE_MAX_NODES. */
#define COUNT_WIDTH 8

#define BYTES_WIDTH 19

#define NOTICEABLE 256 /* one part in so many */

typedef struct
{
  guint64 bytes_left;
  guint64 count_offset; /* 0 if the count is already written */
  guint64 bytes_offset; /* 0 if the size is already written */
  guint32 n_children;
} OpenNode;

struct _MoraineRawWriter
{
  MoraineSpool *spool;
  guint64 tree_field_offset;
  guint64 shared_size;
  guint n_nodes;
  guint n_open;
  OpenNode open[MORAINE_MAX_DEPTH + 2]; /* the snapshot itself, then one for each depth */
};

MoraineRawWriter *
moraine_raw_writer_new (void)
{
  MoraineRawWriter *self = g_new0 (MoraineRawWriter, 1);

  self->spool = moraine_spool_new ();
  return self;
}

void
moraine_raw_writer_free (MoraineRawWriter *self)
{
  moraine_spool_free (self->spool);
  g_free (self);
}

static void
close_nodes (MoraineRawWriter *self, guint depth)
{
  for (; self->n_open > depth; self->n_open--)
    {
      const OpenNode *node = &self->open[self->n_open];

      if (node->count_offset > 0 && node->n_children > 0)
        moraine_spool_correct_number (self->spool, node->count_offset, node->n_children,
                                      COUNT_WIDTH);
      for (guint i = 0; node->bytes_offset > 0 && i <= 1; i++)
        moraine_spool_correct_number (self->spool, self->open[i].bytes_offset,
                                      G_MAXINT64 - node->bytes_left, BYTES_WIDTH);
    }
}

static void
write_bytes (MoraineRawWriter *self, guint64 bytes, OpenNode *open)
{
  gboolean is_known = bytes != MORAINE_UNKNOWN_BYTES;

  open->bytes_left = MIN (bytes, G_MAXINT64);
  open->bytes_offset = is_known ? 0 : moraine_spool_tell (self->spool);
  moraine_spool_print_number (self->spool, is_known ? bytes : 0, is_known ? 1 : BYTES_WIDTH);
}

static void
write_text_field (MoraineRawWriter *self, MoraineField field, const char *text)
{
  moraine_spool_print (self->spool, moraine_field_get_key (field));
  moraine_spool_print (self->spool, text);
  moraine_spool_print (self->spool, "\n");
}

static void
write_number_field (MoraineRawWriter *self, MoraineField field, guint64 number)
{
  moraine_spool_print (self->spool, moraine_field_get_key (field));
  moraine_spool_print_number (self->spool, number, 1);
  moraine_spool_print (self->spool, "\n");
}

/* Takes back all that follows the field, too. */
static void
write_tree_field (MoraineRawWriter *self, MoraineHeapTree kind)
{
  moraine_spool_rewind (self->spool, self->tree_field_offset);
  write_text_field (self, MORAINE_FIELD_TREE, moraine_heap_tree_get_word (kind));
}

void
moraine_raw_writer_add_snapshot (MoraineRawWriter *self, const MoraineSnapshot *totals,
                                 const char *time)
{
  moraine_raw_writer_keep_tree (self);
  self->n_nodes = 0;
  self->open[0] = (OpenNode){ 0 };

  write_number_field (self, MORAINE_FIELD_SNAPSHOT, totals->number);
  write_text_field (self, MORAINE_FIELD_TIME, time);
  moraine_spool_print (self->spool, moraine_field_get_key (MORAINE_FIELD_HEAP));
  write_bytes (self, totals->heap, &self->open[0]);
  moraine_spool_print (self->spool, "\n");
  write_number_field (self, MORAINE_FIELD_EXTRA, totals->extra);
  write_number_field (self, MORAINE_FIELD_STACKS, totals->stacks);
  self->tree_field_offset = moraine_spool_tell (self->spool);
  write_tree_field (self, MORAINE_HEAP_TREE_EMPTY);
}

static void
write_node (MoraineRawWriter *self, const MoraineNodeInfo *node, OpenNode *open)
{
  gboolean counted = node->n_children != MORAINE_UNCOUNTED;

  moraine_spool_write (self->spool, "n", 1);
  open->count_offset = counted ? 0 : moraine_spool_tell (self->spool);
  moraine_spool_print_number (self->spool, counted ? node->n_children : 0,
                              counted ? 1 : COUNT_WIDTH);
  moraine_spool_write (self->spool, ": ", 2);
  write_bytes (self, node->bytes, open);
  moraine_spool_write (self->spool, " ", 1);
  moraine_spool_write (self->spool, node->label, node->length);
  moraine_spool_write (self->spool, "\n", 1);
}

MoraineDamage
moraine_raw_writer_add_node (MoraineRawWriter *self, const MoraineNodeInfo *node)
{
  OpenNode *parent;

  if (node->depth > MORAINE_MAX_DEPTH)
    return MORAINE_DAMAGE_TOO_DEEP;
  if (self->n_nodes == MORAINE_MAX_NODES)
    return MORAINE_DAMAGE_TOO_MANY_NODES;

  close_nodes (self, node->depth);
  parent = &self->open[node->depth];
  if (MIN (node->bytes, G_MAXINT64) > parent->bytes_left)
    return MORAINE_DAMAGE_OVERFULL;
  parent->bytes_left -= MIN (node->bytes, G_MAXINT64);
  parent->n_children++;

  if (self->n_nodes++ == 0)
    write_tree_field (self, MORAINE_HEAP_TREE_DETAILED);
  self->open[++self->n_open] = (OpenNode){ 0 };
  write_node (self, node, &self->open[self->n_open]);
  return MORAINE_DAMAGE_NONE;
}

void
moraine_raw_writer_keep_tree (MoraineRawWriter *self)
{
  close_nodes (self, 0);
}

void
moraine_raw_writer_drop_tree (MoraineRawWriter *self)
{
  self->n_open = 0;
  write_tree_field (self, MORAINE_HEAP_TREE_EMPTY);
}

gboolean
moraine_raw_writer_has_failed (const MoraineRawWriter *self)
{
  return moraine_spool_has_failed (self->spool);
}

int
moraine_raw_writer_share (MoraineRawWriter *self, guint64 *size)
{
  *size = moraine_spool_tell (self->spool);
  if (*size <= self->shared_size + self->shared_size / NOTICEABLE)
    return -1;
  self->shared_size = *size;
  return moraine_spool_share (self->spool);
}

int
moraine_raw_writer_finish (MoraineRawWriter *self, GError **error)
{
  moraine_raw_writer_keep_tree (self);
  return moraine_spool_finish (self->spool, error);
}
