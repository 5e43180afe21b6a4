#include "reader/heaptrack/stack-table.h"

#include <string.h>

#define CHUNK_SIZE 16384

guint32
moraine_pages_add (MorainePages *self, gconstpointer entry, gsize size)
{
  gpointer *page = &self->pages[self->n / MORAINE_PAGE_LENGTH];

  if (*page == NULL)
    *page = g_malloc (size * MORAINE_PAGE_LENGTH);
  memcpy ((char *) *page + size * (self->n % MORAINE_PAGE_LENGTH), entry, size);
  return self->n++;
}

MoraineStackTable *
moraine_stack_table_new (void)
{
  MoraineStackTable *self = g_atomic_rc_box_new0 (MoraineStackTable);

  self->texts = g_string_chunk_new (CHUNK_SIZE);
  moraine_pages_add (&self->labels, &(MoraineStackLabel){ "" }, sizeof (MoraineStackLabel));
  moraine_pages_add (&self->nodes, &(MoraineStackEntry){ 0 }, sizeof (MoraineStackEntry));
  return self;
}

static void
clear (gpointer data)
{
  MoraineStackTable *self = data;

  for (gsize i = 0; i < G_N_ELEMENTS (self->nodes.pages); i++)
    {
      g_free (self->labels.pages[i]);
      g_free (self->nodes.pages[i]);
      g_free (self->stacks.pages[i]);
      g_free (self->sites.pages[i]);
    }
  g_string_chunk_free (self->texts);
}

MORAINE_DEFINE_REFERENCES (MoraineStackTable, moraine_stack_table, clear)
