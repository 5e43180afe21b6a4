/* heaptrack's own table of call stacks. It is only ever added to, and nothing in it moves, so other
 * threads may read what it had when they were handed it. */
#pragma once

#include "model/limits.h"
#include "model/references.h"

#define MORAINE_PAGE_LENGTH (1 << 16)

/* A list whose entries stay where they are. */
typedef struct
{
  guint32 n;
  gpointer pages[MORAINE_MAX_ENTRIES / MORAINE_PAGE_LENGTH + 1];
} MorainePages;

/* A frame as Massif would word it. Those of one address follow each other, innermost first. */
typedef struct
{
  const char *text;
  guint32 length;
  guint32 number;
  const char *object;
  guint32 unnamed_in; /* for a frame without a symbol or a line, its module; or else 0 */
  guint16 n_further;  /* the functions that it was inlined into */
} MoraineStackLabel;

typedef struct
{
  guint32 label;  /* the first of its address */
  guint32 caller; /* a node */
} MoraineStackNode;

typedef struct
{
  guint32 label;
  guint32 callers[2]; /* the second is past those that are unnamed in the same module as this */
} MoraineStackEntry;

/* An allocation site: the blocks of one size from one stack. */
typedef struct
{
  guint64 size;
  guint32 stack;
  guint32 n_blocks; /* in use, for the sampler alone; once it is at its largest, it stays there */
} MoraineStackSite;

/* Label 0 and node 0 stand for none. */
typedef struct
{
  GStringChunk *texts;
  MorainePages labels;
  MorainePages nodes;  /* MoraineStackEntry */
  MorainePages stacks; /* guint32: the innermost node of each stack that has allocated */
  MorainePages sites;
} MoraineStackTable;

MoraineStackTable *moraine_stack_table_new (void);

/* Returns the place of the new entry. There may be no more than MORAINE_MAX_ENTRIES. */
guint32 moraine_pages_add (MorainePages *self, gconstpointer entry, gsize size);

#define MORAINE_PAGES_AT(list, Type, i)                                                            \
  ((const Type *) (list)->pages[(i) / MORAINE_PAGE_LENGTH] + (i) % MORAINE_PAGE_LENGTH)

static inline const MoraineStackLabel *
moraine_stack_table_get_label (const MoraineStackTable *self, guint32 label)
{
  return MORAINE_PAGES_AT (&self->labels, MoraineStackLabel, label);
}

static inline MoraineStackNode
moraine_stack_table_get_node (const MoraineStackTable *self, guint32 node, gboolean skips_unnamed)
{
  const MoraineStackEntry *entry = MORAINE_PAGES_AT (&self->nodes, MoraineStackEntry, node);

  return (MoraineStackNode){ entry->label, entry->callers[skips_unnamed] };
}

static inline guint32
moraine_stack_table_get_stack (const MoraineStackTable *self, guint32 stack)
{
  return *MORAINE_PAGES_AT (&self->stacks, guint32, stack);
}

static inline const MoraineStackSite *
moraine_stack_table_get_site (const MoraineStackTable *self, guint32 site)
{
  return MORAINE_PAGES_AT (&self->sites, MoraineStackSite, site);
}

MORAINE_DECLARE_REFERENCES (MoraineStackTable, moraine_stack_table)
