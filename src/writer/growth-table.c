#include "writer/growth-table.h"

#include <glib/gi18n.h>

#include "analysis/findings/growth-words.h"
#include "analysis/findings/outcome-words.h"
#include "writer/tables.h"

static const char *const kind_words[] = { "owner", "below-threshold", "small-owners", "total" };

/* In bytes for each of the file's units of time. */
static char *
format_rate (const MoraineGrowth *growth, MoraineTimeUnit unit)
{
  char figure[G_ASCII_DTOSTR_BUF_SIZE];
  double duration = growth->duration / moraine_time_unit_get_ticks (unit);

  return g_strdup (
      g_ascii_formatd (figure, sizeof figure, "%.6g",
                       duration > 0 ? MAX (moraine_growth_get_gain (growth), 0) / duration : 0));
}

static void
write_rows (MoraineDocument *document, const char *key, const GArray *growths, guint n,
            MoraineTimeUnit unit)
{
  gboolean is_main = g_str_equal (key, "owners");
  const MoraineColumn columns[] = {
    { "name", NULL, MORAINE_CELL_NAME, 0 },
    { "from_bytes", _ ("Early floor"), MORAINE_CELL_BYTES, MORAINE_BYTES_WIDTH },
    { "to_bytes", _ ("Late floor"), MORAINE_CELL_BYTES, MORAINE_BYTES_WIDTH },
    { is_main ? "growing" : NULL, NULL, MORAINE_CELL_FLAG, 0 },
    { is_main ? "uncertain" : NULL, NULL, MORAINE_CELL_FLAG, 0 },
    { "kind", NULL, MORAINE_CELL_TEXT, 0 },
    { "freed_at_exit", NULL, MORAINE_CELL_FLAG, 0 },
    { "rate", NULL, MORAINE_CELL_JSON, 0 },
    /* Translators: how fast some memory grows */
    { NULL, _ ("Rate"), MORAINE_CELL_TEXT, 35 },
    { NULL, _ ("Verdict"), MORAINE_CELL_TEXT, 19 },
    { NULL, _ ("Owner"), MORAINE_CELL_NAME, 0 },
  };
  MoraineSheet table = { key, columns, G_N_ELEMENTS (columns), .is_main = is_main };

  moraine_document_begin_table (document, &table);
  for (guint i = 0; i < n; i++)
    {
      const MoraineGrowth *growth = &g_array_index (growths, MoraineGrowth, i);
      g_autofree char *name = moraine_tables_format_name (document, growth->name);
      g_autofree char *rate = format_rate (growth, unit);
      g_autofree char *rate_in_words = moraine_growth_words_for_rate (growth, unit);

      moraine_document_row (document,
                            (MoraineCell[]){ { .text = name },
                                             { (gint64) growth->from_bytes, NULL },
                                             { (gint64) growth->to_bytes, NULL },
                                             { growth->trend == MORAINE_TREND_GROWING, NULL },
                                             { growth->trend == MORAINE_TREND_UNKNOWN, NULL },
                                             { .text = kind_words[growth->kind] },
                                             { growth->is_freed, NULL },
                                             { .text = rate },
                                             { .text = rate_in_words },
                                             { .text = moraine_growth_words_for_trend (growth) },
                                             { .text = name } });
    }
  moraine_document_end_table (document);
}

void
moraine_growth_table_write (MoraineDocument *document, const GArray *growths, MoraineTimeUnit unit)
{
  write_rows (document, "owners", growths, growths->len, unit);
}

void
moraine_growth_table_write_growing (MoraineDocument *document, const GArray *growths,
                                    MoraineTimeUnit unit)
{
  guint n = moraine_growth_count (growths, MORAINE_TREND_GROWING);

  if (n == 0 && moraine_document_is_for_people (document))
    return;
  moraine_document_heading (document, _ ("Still growing near the end"));
  write_rows (document, "growing", growths, n, unit);
}

void
moraine_growth_table_write_outcome (MoraineDocument *document, const MoraineOutcome *outcome)
{
  gboolean is_in_use = document->measure == MORAINE_MEASURE_BYTES;
  const MoraineColumn columns[] = {
    { "name", NULL, MORAINE_CELL_NAME, 0 },
    { "turn", NULL, MORAINE_CELL_TEXT, 0 },
    { moraine_document_get_key (document, "old_bytes"), _ ("Late floor before"), MORAINE_CELL_BYTES,
      MORAINE_BYTES_WIDTH },
    { moraine_document_get_key (document, "new_bytes"), _ ("Late floor after"), MORAINE_CELL_BYTES,
      MORAINE_BYTES_WIDTH },
    { NULL, _ ("Verdict"), MORAINE_CELL_TEXT, 21 },
    { NULL, _ ("Owner"), MORAINE_CELL_NAME, 0 },
  };
  MoraineSheet table = { "growth", columns, G_N_ELEMENTS (columns) };
  g_autofree char *growth = moraine_outcome_words_for_growth (outcome);
  g_autofree char *totals = moraine_outcome_words_for_totals (outcome);

  moraine_document_say (document, growth);
  moraine_document_say (document, totals);
  if ((outcome->turns->len == 0 || !is_in_use) && moraine_document_is_for_people (document))
    return;

  moraine_document_heading (document, _ ("Growth"));
  moraine_document_begin_table (document, &table);
  for (guint i = 0; i < outcome->turns->len; i++)
    {
      const MoraineTurn *turn = &g_array_index (outcome->turns, MoraineTurn, i);
      g_autofree char *name = moraine_tables_format_name (document, turn->name);

      moraine_document_row (
          document, (MoraineCell[]){ { .text = name },
                                     { .text = moraine_turn_names[turn->kind] },
                                     { (gint64) turn->old_amount, NULL },
                                     { (gint64) turn->new_amount, NULL },
                                     { .text = moraine_outcome_words_for_kind (turn->kind) },
                                     { .text = name } });
    }
  moraine_document_end_table (document);
}
