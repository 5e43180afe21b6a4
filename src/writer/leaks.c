#include "writer/leaks.h"

#include "model/frame.h"
#include "writer/tables.h"

#define MOST_PILES 10 /* for people */

static void
write_table (MoraineDocument *document, const char *key, const GArray *leaks, guint n)
{
  const MoraineColumn columns[] = {
    { "bytes", _ ("Bytes"), MORAINE_CELL_BYTES, MORAINE_BYTES_WIDTH },
    { "count", _ ("Blocks"), MORAINE_CELL_NUMBER, 11 },
    { "name", NULL, MORAINE_CELL_NAME },
    { "location", NULL, MORAINE_CELL_NAME },
    { NULL, _ ("Owner"), MORAINE_CELL_NAME },
  };
  MoraineSheet table = { key, columns, G_N_ELEMENTS (columns) };

  moraine_document_begin_table (document, &table);
  for (guint i = 0; leaks != NULL && i < MIN (leaks->len, n); i++)
    {
      const MoraineLeak *leak = &g_array_index (leaks, MoraineLeak, i);
      g_autofree char *bytes = moraine_format_figure (MORAINE_MEASURE_BYTES, leak->bytes);
      g_autofree char *count = moraine_format_count (leak->count);
      g_autofree char *name = moraine_tables_format_name (document, leak->name);
      g_auto (MoraineFrame) frame = { 0 };
      g_autofree char *both = NULL;

      moraine_frame_parse (&frame, leak->label != NULL ? leak->label : "");
      both = g_strchomp (g_strconcat (name, "  ", moraine_frame_short_location (&frame), NULL));
      moraine_document_row (document, (MoraineCell[]){ { (gint64) leak->bytes, bytes },
                                                       { (gint64) leak->count, count },
                                                       { .text = leak->name },
                                                       { .text = frame.location },
                                                       { .text = both } });
    }
  moraine_document_end_table (document);
}

void
moraine_leaks_write (MoraineDocument *document, const MoraineLeft *left, gboolean with_piles)
{
  g_auto (GStrv) known = left != NULL ? moraine_left_describe_known (left) : NULL;

  if (!moraine_document_is_for_people (document))
    {
      moraine_document_field (document, "suppressed_bytes",
                              moraine_document_make_known (left->suppressed, left != NULL));
      write_table (document, "piled_up", left != NULL ? left->piles : NULL, G_MAXUINT);
      write_table (document, "suppressions", left != NULL ? left->known : NULL, G_MAXUINT);
      return;
    }
  if (left != NULL && with_piles && left->piles->len > 0)
    {
      moraine_document_heading (document, _ ("Piled up through the run, and left at exit"));
      write_table (document, NULL, left->piles, MOST_PILES);
    }
  if (left != NULL)
    moraine_document_list (document, NULL, _ ("Known leaks, which are not counted as left"),
                           (const char *const *) known);
}
