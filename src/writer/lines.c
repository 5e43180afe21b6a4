#include "writer/lines.h"

#include <glib/gi18n.h>

#include "model/text.h"
#include "writer/tables.h"

#define QUOTE_ROOM 120

/* The file's lines; none if it is not found. */
static GStrv
read_source (MoraineSourceFinder *finder, const char *file)
{
  g_auto (GStrv) paths = moraine_source_finder_find (finder, file, NULL);
  g_autofree char *text =
      g_strv_length (paths) == 1 ? moraine_source_finder_read (paths[0], NULL, NULL) : NULL;

  return g_strsplit (text != NULL ? text : "", "\n", -1);
}

/* @sources keeps the files that have been read, by name. */
static char *
quote (GHashTable *sources, MoraineSourceFinder *finder, const char *file, guint number)
{
  GStrv lines = g_hash_table_lookup (sources, file);
  g_autofree char *line = NULL;
  g_autofree char *clean = NULL;

  if (lines == NULL)
    g_hash_table_insert (sources, (gpointer) file, lines = read_source (finder, file));
  if (number > g_strv_length (lines))
    return NULL;
  line = g_strstrip (g_strdelimit (g_strdup (lines[number - 1]), "\t", ' '));
  clean = moraine_text_clean (line, strlen (line));
  return moraine_text_clip (clean, QUOTE_ROOM);
}

void
moraine_lines_write (MoraineDocument *document, const MoraineLineTable *table,
                     MoraineSourceFinder *finder)
{
  const MoraineColumn columns[] = {
    { "file", NULL, MORAINE_CELL_NAME, 0 },
    { "line", NULL, MORAINE_CELL_NUMBER, 0 },
    { "function", NULL, MORAINE_CELL_NAME, 0 },
    { moraine_document_get_key (document, "own_bytes"), _ ("Own"), MORAINE_CELL_BYTES,
      MORAINE_BYTES_WIDTH },
    { moraine_document_get_key (document, "bytes"), _ ("Inclusive"), MORAINE_CELL_BYTES,
      MORAINE_BYTES_WIDTH },
    { NULL, _ ("Line"), MORAINE_CELL_NAME, 0 },
  };
  MoraineSheet sheet = { "lines", columns, G_N_ELEMENTS (columns), .is_main = TRUE };
  g_autoptr (GHashTable) sources =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_strfreev);

  moraine_document_begin_table (document, &sheet);
  for (guint i = 0; i < table->lines->len; i++)
    {
      const MoraineSourceLine *line = moraine_line_table_get (table, i);
      const char *file = moraine_strings_get (table->strings, line->file);
      g_autofree char *function = moraine_tables_format_name (
          document, moraine_strings_get (table->strings, line->function));
      g_autofree char *source = moraine_document_is_for_people (document) && !line->is_foreign
                                    ? quote (sources, finder, file, line->line)
                                    : NULL;
      g_autofree char *text =
          g_strdup_printf ("%s:%u  %s%s%s", file, line->line, function,
                           source != NULL ? "  │ " : "", source != NULL ? source : "");

      moraine_document_row (document,
                            (MoraineCell[]){ { .text = file },
                                             { line->line, NULL },
                                             { .text = function },
                                             { (gint64) line->own[MORAINE_NOW], NULL },
                                             { (gint64) line->inclusive[MORAINE_NOW], NULL },
                                             { .text = text } });
    }
  moraine_document_end_table (document);
}
