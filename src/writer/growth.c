#include "writer/growth.h"

#include <glib/gi18n.h>

#include "writer/tables.h"

void
moraine_write_growth (MoraineDocument *document, const GArray *growths)
{
  const MoraineColumn columns[] = {
    { "name", NULL, MORAINE_CELL_NAME, 0 },
    { "from_bytes", _ ("Early floor"), MORAINE_CELL_BYTES, MORAINE_BYTES_WIDTH },
    { "to_bytes", _ ("Late floor"), MORAINE_CELL_BYTES, MORAINE_BYTES_WIDTH },
    { "growing", NULL, MORAINE_CELL_FLAG, 0 },
    { "uncertain", NULL, MORAINE_CELL_FLAG, 0 },
    { NULL, _ ("Verdict"), MORAINE_CELL_TEXT, 14 },
    { NULL, _ ("Owner"), MORAINE_CELL_NAME, 0 },
  };
  MoraineSheet table = { "owners", columns, G_N_ELEMENTS (columns), .is_main = TRUE };

  moraine_document_begin_table (document, &table);
  for (guint i = 0; i < growths->len; i++)
    {
      const MoraineGrowth *growth = &g_array_index (growths, MoraineGrowth, i);
      g_autofree char *name = moraine_tables_format_name (document, growth->name);

      moraine_document_row (document,
                            (MoraineCell[]){ { .text = name },
                                             { (gint64) growth->from_bytes, NULL },
                                             { (gint64) growth->to_bytes, NULL },
                                             { growth->trend == MORAINE_TREND_GROWING, NULL },
                                             { growth->trend == MORAINE_TREND_UNKNOWN, NULL },
                                             { .text = moraine_trend_describe (growth->trend) },
                                             { .text = name } });
    }
  moraine_document_end_table (document);
}

void
moraine_write_growing (MoraineDocument *document, const GArray *growths)
{
  const MoraineColumn columns[] = {
    { "from_bytes",
      /* Translators: a size at the start of the growth */
      _ ("From"), MORAINE_CELL_BYTES, 20 },
    { "to_bytes",
      /* Translators: a size at the end of the growth */
      _ ("To"), MORAINE_CELL_BYTES, MORAINE_BYTES_WIDTH },
    { "name", _ ("Owner"), MORAINE_CELL_NAME, 0 },
  };
  MoraineSheet table = { "growing", columns, G_N_ELEMENTS (columns) };
  guint n = moraine_growth_count (growths, MORAINE_TREND_GROWING);

  if (n == 0 && moraine_document_is_for_people (document))
    return;
  moraine_document_heading (document, _ ("Still growing near the end"));
  moraine_document_begin_table (document, &table);
  for (guint i = 0; i < n; i++)
    {
      const MoraineGrowth *growth = &g_array_index (growths, MoraineGrowth, i);
      g_autofree char *name = moraine_tables_format_name (document, growth->name);

      moraine_document_row (document, (MoraineCell[]){ { (gint64) growth->from_bytes, NULL },
                                                       { (gint64) growth->to_bytes, NULL },
                                                       { .text = name } });
    }
  moraine_document_end_table (document);
}

void
moraine_write_outcome (MoraineDocument *document, const MoraineOutcome *outcome)
{
  static const char *const kinds[] = { "began", "stopped", "goes-on", "unknown", "slight" };
  const MoraineColumn columns[] = {
    { "name", NULL, MORAINE_CELL_NAME, 0 },
    { "turn", NULL, MORAINE_CELL_TEXT, 0 },
    { "old_bytes", _ ("Late floor before"), MORAINE_CELL_BYTES, MORAINE_BYTES_WIDTH },
    { "new_bytes", _ ("Late floor after"), MORAINE_CELL_BYTES, MORAINE_BYTES_WIDTH },
    { NULL, _ ("Verdict"), MORAINE_CELL_TEXT, 21 },
    { NULL, _ ("Owner"), MORAINE_CELL_NAME, 0 },
  };
  MoraineSheet table = { "growth", columns, G_N_ELEMENTS (columns) };
  g_autofree char *growth = moraine_outcome_describe_growth (outcome);
  g_autofree char *totals = moraine_outcome_describe_totals (outcome);

  moraine_document_say (document, growth);
  moraine_document_say (document, totals);
  if (outcome->turns->len == 0 && moraine_document_is_for_people (document))
    return;

  moraine_document_heading (document, _ ("Growth"));
  moraine_document_begin_table (document, &table);
  for (guint i = 0; i < outcome->turns->len; i++)
    {
      const MoraineTurn *turn = &g_array_index (outcome->turns, MoraineTurn, i);
      g_autofree char *name = moraine_tables_format_name (document, turn->after.name);

      moraine_document_row (document,
                            (MoraineCell[]){ { .text = name },
                                             { .text = kinds[turn->kind] },
                                             { (gint64) turn->before.to_bytes, NULL },
                                             { (gint64) turn->after.to_bytes, NULL },
                                             { .text = moraine_turn_describe (turn->kind) },
                                             { .text = name } });
    }
  moraine_document_end_table (document);
}
