#include "writer/budget-table.h"

#include <glib/gi18n.h>

#include "analysis/owners/name.h"
#include "writer/tables.h"

static char *
describe_result (const MoraineBudget *budget)
{
  g_autofree char *excess =
      moraine_format_figure (budget->measure, MAX (budget->actual - budget->limit, 0));

  if (moraine_budget_judge (budget) == MORAINE_BUDGET_EXCEEDED)
    /* Translators: %s is by how many bytes a budget was exceeded */
    return g_strdup_printf (_ ("EXCEEDED by %s"), excess);
  return g_strdup (budget->doubt != NULL ? _ ("NOT CHECKED") : _ ("passed"));
}

static void
write_causes (MoraineDocument *document, const GArray *budgets)
{
  for (guint i = 0, n = 0; i < budgets->len; i++)
    {
      const MoraineBudget *budget = &g_array_index (budgets, MoraineBudget, i);
      g_autofree char *line = g_strjoin (": ", budget->name, budget->doubt, NULL);

      if (moraine_budget_judge (budget) != MORAINE_BUDGET_NOT_CHECKED)
        continue;
      if (n++ == 0)
        moraine_document_heading (document, _ ("Not checked"));
      moraine_document_say (document, line);
    }
}

void
moraine_budget_table_write (MoraineDocument *document, const GArray *budgets, gboolean is_strict,
                            gboolean names_files)
{
  static const char *const results[] = { "passed", "not-checked", "exceeded" };
  const MoraineColumn columns[] = {
    { "name", NULL, MORAINE_CELL_NAME, 0 },
    { NULL, _ ("Result"), MORAINE_CELL_TEXT, 28 },
    { "limit", _ ("Limit"), MORAINE_CELL_BYTES, MORAINE_BYTES_WIDTH },
    { "actual", _ ("Actual"), MORAINE_CELL_BYTES, MORAINE_BYTES_WIDTH },
    { "passed", NULL, MORAINE_CELL_FLAG, 0 },
    { "measures_nothing", NULL, MORAINE_CELL_FLAG, 0 },
    { "result", NULL, MORAINE_CELL_TEXT, 0 },
    { "cause", NULL, MORAINE_CELL_TEXT, 0 },
    { "file", NULL, MORAINE_CELL_NAME, 0 },
    { "owner", NULL, MORAINE_CELL_NAME, 0 },
    { NULL, _ ("Budget"), MORAINE_CELL_NAME, 0 },
  };
  MoraineSheet table = { "checks", columns, G_N_ELEMENTS (columns), .is_main = TRUE };

  moraine_document_begin_table (document, &table);
  for (guint i = 0; i < budgets->len; i++)
    {
      const MoraineBudget *budget = &g_array_index (budgets, MoraineBudget, i);
      MoraineBudgetResult result = moraine_budget_judge (budget);
      gboolean is_open = result == MORAINE_BUDGET_NOT_CHECKED;
      g_autofree char *words = describe_result (budget);
      g_autofree char *limit = moraine_format_figure (budget->measure, budget->limit);
      g_autofree char *actual = budget->actual < 0
                                    ? moraine_format_change_exact (budget->measure, budget->actual)
                                    : moraine_format_figure (budget->measure, budget->actual);
      g_autofree char *owner =
          budget->owner != NULL ? moraine_name_display (budget->owner, MORAINE_LONG_NAME) : NULL;
      g_autofree char *name = g_strjoin (" · ", budget->name, owner, NULL);
      g_autofree char *title =
          g_strjoin (" · ", name, names_files ? budget->profile->name : NULL, NULL);

      moraine_document_row (
          document,
          (MoraineCell[]){ { .text = budget->name },
                           { .text = words },
                           { budget->limit, limit },
                           { budget->actual, is_open ? "?" : actual },
                           { result == MORAINE_BUDGET_PASSED || (is_open && !is_strict), NULL },
                           { is_open, NULL },
                           { .text = results[result] },
                           { .text = is_open ? budget->doubt : "" },
                           { .text = budget->profile->name },
                           { .text = budget->owner != NULL ? budget->owner : "" },
                           { .text = title } });
    }
  moraine_document_end_table (document);
  write_causes (document, budgets);
}

void
moraine_budget_table_write_sight (MoraineDocument *document, MoraineSight sight,
                                  const char *const *told)
{
  static const MoraineColumn columns[] = { { "kind", NULL, MORAINE_CELL_TEXT },
                                           { "message", NULL, MORAINE_CELL_TEXT } };
  MoraineSheet table = { "blind_spots", columns, G_N_ELEMENTS (columns) };
  gboolean for_people = moraine_document_is_for_people (document);
  guint n = 0;

  if (!for_people)
    moraine_document_begin_table (document, &table);
  MORAINE_BLIND_SPOTS_FOREACH (spot, sight.spots)
    {
      const char *message = moraine_sight_describe (sight, spot);

      if (!for_people)
        moraine_document_row (document,
                              (MoraineCell[]){ { .text = moraine_blind_spots_get_kind (spot) },
                                               { .text = message } });
      if (!for_people || g_strv_contains (told, message))
        continue;
      if (n++ == 0)
        moraine_document_heading (document, _ ("What the recording lacks"));
      moraine_document_say (document, message);
    }
  if (!for_people)
    moraine_document_end_table (document);
}
