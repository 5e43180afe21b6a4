#include "analysis/bands/series.h"
#include "cli/arguments.h"
#include "cli/command.h"
#include "writer/tables.h"

static void
write_sizes (MoraineDocument *document, const GArray *sizes)
{
  const MoraineColumn columns[] = {
    { "size", _ ("Size"), MORAINE_CELL_BYTES, MORAINE_BYTES_WIDTH },
    { "count", _ ("Blocks"), MORAINE_CELL_NUMBER, 13 },
    { NULL, _ ("Bytes"), MORAINE_CELL_BYTES, MORAINE_BYTES_WIDTH },
  };
  MoraineSheet table = { "sizes", columns, G_N_ELEMENTS (columns), .is_main = TRUE };

  moraine_document_begin_table (document, &table);
  for (guint i = 0; i < sizes->len; i++)
    {
      const MoraineBlocks *blocks = &g_array_index (sizes, MoraineBlocks, i);
      g_autofree char *count = moraine_format_count (blocks->count);

      moraine_document_row (document,
                            (MoraineCell[]){ { (gint64) blocks->size },
                                             { (gint64) blocks->count, count },
                                             { (gint64) (blocks->size * blocks->count) } });
    }
  moraine_document_end_table (document);
}

static gboolean
run (MoraineInvocation *invocation, GError **error)
{
  g_autofree char *snapshot = NULL;
  g_autofree char *function = NULL;
  const GOptionEntry entries[] = {
    { "snapshot", 0, 0, G_OPTION_ARG_FILENAME, &snapshot,
      N_ ("A number, or peak (the default), first or last"), "SNAPSHOT" },
    { "function", 0, 0, G_OPTION_ARG_FILENAME, &function,
      N_ ("Only the blocks that pass through these functions"), "GLOB" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (MoraineProfile) profile = NULL;
  g_autoptr (GArray) sizes = NULL;
  MoraineMoment moment;

  if (!moraine_invocation_parse (invocation, entries, error) ||
      !moraine_arguments_check_patterns ("--function", (char *[]){ function, NULL }, error))
    return FALSE;
  moment.profile = profile = moraine_invocation_open (invocation, invocation->files[0], error);
  if (profile == NULL || !moraine_invocation_need_counts (profile, "sizes", error) ||
      !moraine_arguments_read_snapshot (snapshot, "peak", TRUE, &moment, error))
    return FALSE;

  sizes = moraine_series_list_sizes (
      &moment, &(MoraineTreeSpec){ .rules = invocation->rules }, NULL,
      function != NULL ? &(MoraineFrameFilter){ .pattern = function } : NULL);
  if (sizes->len == 0 && function != NULL)
    moraine_invocation_warn (profile->name, 0, _ ("no bytes pass through these functions"));
  moraine_tables_name_moment (&invocation->document, &moment);
  write_sizes (&invocation->document, sizes);
  return TRUE;
}

const MoraineCommand moraine_sizes_command = {
  "sizes",
  N_ ("List the sizes of the blocks in one snapshot of heaptrack"),
  "--function='cache_*' heaptrack.app.4711.zst",
  MORAINE_TAKES_FORMAT | MORAINE_TAKES_MARKDOWN,
  run,
};
