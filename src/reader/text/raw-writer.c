#include "reader/text/raw-writer.h"

#include "model/limits.h"
#include "reader/text/spool.h"

/* Room for a child count that is filled in afterwards: enough digits for MORAINE_MAX_NODES. */
#define COUNT_WIDTH 8

#define BYTES_WIDTH 19

#define MAX_DIGITS 20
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

/* Writes backwards from @end, with zeros up to @width digits, and returns the first digit. */
static inline char *
format_number (char *end, guint64 number, guint width)
{
  char *p = end;

  do
    {
      *--p = (char) ('0' + number % 10);
      number /= 10;
    }
  while (number > 0 || p > end - width);
  return p;
}

static void
write_number (MoraineRawWriter *self, guint64 number, guint width)
{
  char digits[MAX_DIGITS];
  const char *first = format_number (digits + MAX_DIGITS, number, width);

  moraine_spool_write (self->spool, first, digits + MAX_DIGITS - first);
}

static void
correct_number (MoraineRawWriter *self, guint64 offset, guint64 number, guint width)
{
  char digits[MAX_DIGITS];

  moraine_spool_overwrite (self->spool, offset, format_number (digits + MAX_DIGITS, number, width),
                           width);
}

static void
close_nodes (MoraineRawWriter *self, guint depth)
{
  for (; self->n_open > depth; self->n_open--)
    {
      const OpenNode *node = &self->open[self->n_open];

      if (node->count_offset > 0 && node->n_children > 0)
        correct_number (self, node->count_offset, node->n_children, COUNT_WIDTH);
      for (guint i = 0; node->bytes_offset > 0 && i <= 1; i++)
        correct_number (self, self->open[i].bytes_offset, G_MAXINT64 - node->bytes_left,
                        BYTES_WIDTH);
    }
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
  write_number (self, number, 1);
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
  gboolean sized = totals->heap != MORAINE_UNKNOWN_BYTES;

  moraine_raw_writer_keep_tree (self);
  self->n_nodes = 0;
  self->open[0] = (OpenNode){ .bytes_left = MIN (totals->heap, G_MAXINT64) };

  write_number_field (self, MORAINE_FIELD_SNAPSHOT, totals->number);
  write_text_field (self, MORAINE_FIELD_TIME, time);
  moraine_spool_print (self->spool, moraine_field_get_key (MORAINE_FIELD_HEAP));
  self->open[0].bytes_offset = sized ? 0 : moraine_spool_tell (self->spool);
  write_number (self, sized ? totals->heap : 0, sized ? 1 : BYTES_WIDTH);
  moraine_spool_print (self->spool, "\n");
  write_number_field (self, MORAINE_FIELD_EXTRA, totals->extra);
  write_number_field (self, MORAINE_FIELD_STACKS, totals->stacks);
  self->tree_field_offset = moraine_spool_tell (self->spool);
  write_tree_field (self, MORAINE_HEAP_TREE_EMPTY);
}

/* All before the label is put together first, backwards: a file can have a billion such lines. */
static void
write_node (MoraineRawWriter *self, const MoraineNodeInfo *node, OpenNode *open)
{
  gboolean counted = node->n_children != MORAINE_UNCOUNTED;
  gboolean sized = node->bytes != MORAINE_UNKNOWN_BYTES;
  char head[2 * MAX_DIGITS + 4];
  char *end = head + sizeof head;
  char *bytes = format_number (end - 1, sized ? node->bytes : 0, sized ? 1 : BYTES_WIDTH);
  char *count =
      format_number (bytes - 2, counted ? node->n_children : 0, counted ? 1 : COUNT_WIDTH);

  count[-1] = 'n';
  bytes[-2] = ':';
  bytes[-1] = end[-1] = ' ';
  moraine_spool_write (self->spool, count - 1, end - count + 1);
  open->bytes_left = MIN (node->bytes, G_MAXINT64);
  open->count_offset = counted ? 0 : moraine_spool_tell (self->spool) - (end - count);
  open->bytes_offset = sized ? 0 : moraine_spool_tell (self->spool) - (end - bytes);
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
