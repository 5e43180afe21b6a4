#include "writer/trend.h"

#include "writer/tables.h"

#define MOST_NAME_WIDTH 40

static char *
list_owners (const MoraineDelta *delta)
{
  static const MoraineColumn columns[] = { { "name", NULL, MORAINE_CELL_NAME },
                                           { "bytes", NULL, MORAINE_CELL_BYTES },
                                           { "change", NULL, MORAINE_CELL_JSON } };
  GString *json = g_string_new ("[");

  for (guint i = 0; delta != NULL && i < delta->owners->len; i++)
    {
      const MoraineOwnerPair *pair = &g_array_index (delta->owners, MoraineOwnerPair, i);
      g_autofree char *change =
          moraine_document_make_known (moraine_owner_pair_get_change (pair), delta->is_compared);
      g_autofree char *row = moraine_document_make_row (
          &(MoraineSheet){ NULL, columns, G_N_ELEMENTS (columns) },
          (MoraineCell[]){ { .text = pair->name }, { (gint64) pair->after }, { .text = change } });

      g_string_append_printf (json, "%s%s", i > 0 ? "," : "", row);
    }
  return g_string_free (g_string_append_c (json, ']'), FALSE);
}

static char *
list_turns (const MoraineDelta *delta)
{
  static const MoraineColumn columns[] = { { "name", NULL, MORAINE_CELL_NAME },
                                           { "turn", NULL, MORAINE_CELL_TEXT } };
  GString *json = g_string_new ("[");

  for (guint i = 0; delta != NULL && i < delta->turns->len; i++)
    {
      const MoraineTurn *turn = &g_array_index (delta->turns, MoraineTurn, i);
      g_autofree char *row = moraine_document_make_row (
          &(MoraineSheet){ NULL, columns, G_N_ELEMENTS (columns) },
          (MoraineCell[]){ { .text = turn->name }, { .text = moraine_turn_names[turn->kind] } });

      g_string_append_printf (json, "%s%s", i > 0 ? "," : "", row);
    }
  return g_string_free (g_string_append_c (json, ']'), FALSE);
}

static void
write_run (MoraineDocument *document, const MoraineListed *listed)
{
  const MoraineDelta *delta = listed->delta;
  gboolean is_json = document->format == MORAINE_FORMAT_JSON;
  gboolean is_compared = delta != NULL && delta->is_compared;
  g_autofree char *name = moraine_listed_get_title (listed);
  g_autofree char *peak =
      is_json ? moraine_tables_format_snapshot (&listed->peak, listed->run.time_unit)
              : moraine_format_size (moraine_snapshot_total (&listed->peak));
  g_autofree char *change = is_json || is_compared
                                ? moraine_document_make_known (delta->peak_change, is_compared)
                                : g_strdup ("");
  g_autofree char *owners = list_owners (delta);
  g_autofree char *turns = list_turns (delta);
  const char *words = moraine_listed_get_words (listed);
  g_autofree char *marked = g_strconcat (is_compared && delta->weight < 0 ? "▲ " : "", words, NULL);

  moraine_document_row (document,
                        (MoraineCell[]){ { .text = listed->name },
                                         { .text = name },
                                         { (gint64) moraine_snapshot_total (&listed->peak), peak },
                                         { .text = change },
                                         { .text = owners },
                                         { .text = turns },
                                         { .text = words },
                                         { .text = marked } });
}

void
moraine_trend_write (MoraineDocument *document, const MoraineListing *listing)
{
  gboolean is_json = document->format == MORAINE_FORMAT_JSON;
  MoraineColumn columns[] = {
    { "file", NULL, MORAINE_CELL_NAME },
    { NULL, _ ("Run"), MORAINE_CELL_NAME },
    { "peak", _ ("Peak"), is_json ? MORAINE_CELL_JSON : MORAINE_CELL_BYTES, 10 },
    { "peak_change", NULL, MORAINE_CELL_JSON },
    { is_json ? "owners" : NULL, NULL, MORAINE_CELL_JSON },
    { is_json ? "growth" : NULL, NULL, MORAINE_CELL_JSON },
    { "change", NULL, MORAINE_CELL_TEXT },
    { NULL, _ ("Since the run before"), MORAINE_CELL_PROSE },
  };
  MoraineSheet table = { "runs", columns, G_N_ELEMENTS (columns), .is_main = TRUE };

  for (guint i = 0; i < listing->profiles->len; i++)
    {
      g_autofree char *name = moraine_listed_get_title (moraine_listing_get (listing, i));

      columns[1].width =
          MAX (columns[1].width, (int) MIN (g_utf8_strlen (name, -1), MOST_NAME_WIDTH));
    }
  moraine_document_begin_table (document, &table);
  for (guint i = 0; i < listing->profiles->len; i++)
    write_run (document, moraine_listing_get (listing, i));
  moraine_document_end_table (document);
  if (document->format != MORAINE_FORMAT_TEXT)
    moraine_document_list (document, "warnings", _ ("Warnings"),
                           (const char *const *) listing->warnings);
}
