#include "writer/budget-table.h"

#include <glib/gi18n.h>

#include "writer/tables.h"

void
moraine_budget_table_write (MoraineDocument *document, const GArray *checks, gboolean is_strict)
{
  const MoraineColumn columns[] = {
    { "name", NULL, MORAINE_CELL_NAME, 0 },
    { NULL, _ ("Result"), MORAINE_CELL_TEXT, 28 },
    { "limit", _ ("Limit"), MORAINE_CELL_BYTES, MORAINE_BYTES_WIDTH },
    { "actual", _ ("Actual"), MORAINE_CELL_BYTES, MORAINE_BYTES_WIDTH },
    { "passed", NULL, MORAINE_CELL_FLAG, 0 },
    { "measures_nothing", NULL, MORAINE_CELL_FLAG, 0 },
    { NULL, _ ("Budget"), MORAINE_CELL_NAME, 0 },
  };
  MoraineSheet table = { "checks", columns, G_N_ELEMENTS (columns), .is_main = TRUE };

  moraine_document_begin_table (document, &table);
  for (guint i = 0; i < checks->len; i++)
    {
      const MoraineCheck *check = &g_array_index (checks, MoraineCheck, i);
      gboolean passed = moraine_budget_passed (check);
      g_autofree char *excess =
          moraine_format_figure (check->measure, passed ? 0 : check->actual - check->limit);
      g_autofree char *result =
          /* Translators: %s is by how many bytes a budget was exceeded */
          passed ? g_strdup (_ ("passed")) : g_strdup_printf (_ ("FAILED by %s"), excess);
      g_autofree char *limit = moraine_format_figure (check->measure, check->limit);
      g_autofree char *actual = check->actual < 0
                                    ? moraine_format_change_exact (check->measure, check->actual)
                                    : moraine_format_figure (check->measure, check->actual);
      const char *nothing =
          is_strict ? _ ("FAILED: measures nothing") : _ ("passed, but measures nothing");

      moraine_document_row (
          document, (MoraineCell[]){ { .text = check->name },
                                     { .text = check->measures_nothing ? nothing : result },
                                     { check->limit, limit },
                                     { check->actual, actual },
                                     { passed && !(is_strict && check->measures_nothing), NULL },
                                     { check->measures_nothing, NULL },
                                     { .text = check->name } });
    }
  moraine_document_end_table (document);
}
