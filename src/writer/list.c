#include "writer/list.h"

#include <glib/gi18n.h>

#include "model/text.h"
#include "writer/tables.h"

#define COMMAND_ROOM 80

static char *
name_for_people (const MoraineListed *listed, gboolean needs_nth)
{
  g_autofree char *lines = moraine_text_clip (listed->run.command, COMMAND_ROOM);
  g_autofree char *command = moraine_text_one_line (lines);
  g_autofree char *option =
      needs_nth ? g_strdup_printf (" --profile=%u", listed->nth) : g_strdup ("");

  return g_strconcat (listed->name, option, "  ", command, NULL);
}

void
moraine_list_write (MoraineDocument *document, const MoraineListing *listing)
{
  gboolean is_json = document->format == MORAINE_FORMAT_JSON;
  const MoraineColumn columns[] = {
    { "file", NULL, MORAINE_CELL_NAME, 0 },
    { "profile", NULL, MORAINE_CELL_NUMBER, 0 },
    { "command", NULL, MORAINE_CELL_NAME, 0 },
    { "peak", _ ("Peak"), is_json ? MORAINE_CELL_JSON : MORAINE_CELL_BYTES, MORAINE_BYTES_WIDTH },
    { "snapshot_count", _ ("Snapshots"), MORAINE_CELL_NUMBER, 9 },
    { NULL, _ ("File and command"), MORAINE_CELL_NAME, 0 },
  };
  MoraineSheet table = { "profiles", columns, G_N_ELEMENTS (columns), .is_main = TRUE };
  gboolean has_second = FALSE;

  for (guint i = 0; i < listing->profiles->len; i++)
    has_second |= moraine_listing_get (listing, i)->nth > 1;
  moraine_document_begin_table (document, &table);
  for (guint i = 0; i < listing->profiles->len; i++)
    {
      const MoraineListed *listed = moraine_listing_get (listing, i);
      g_autofree char *name = name_for_people (listed, has_second && listed->nth > 0);
      g_autofree char *peak =
          is_json ? moraine_tables_format_snapshot (&listed->peak, listed->run.time_unit) : NULL;
      MoraineCell cells[] = {
        { .text = listed->name },        { MAX (listed->nth, 1), NULL },
        { .text = listed->run.command }, { (gint64) moraine_snapshot_total (&listed->peak), peak },
        { listed->n_snapshots, NULL },   { .text = name }
      };

      moraine_document_row (document, cells);
    }
  moraine_document_end_table (document);
  if (is_json)
    moraine_document_list (document, "warnings", NULL, (const char *const *) listing->warnings);
}
