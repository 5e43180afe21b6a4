#include "writer/lines.h"

#include "analysis/owners/patterns.h"
#include "cli/arguments.h"
#include "cli/command.h"
#include "writer/tables.h"

static void
keep_lines_of (MoraineLineTable *table, const char *glob)
{
  g_autoptr (MorainePatterns) patterns = moraine_patterns_new ();
  guint n_kept = 0;

  moraine_patterns_add (patterns, glob);
  for (guint i = 0; i < table->lines->len; i++)
    if (moraine_patterns_match_name (
            patterns,
            moraine_strings_get (table->strings, moraine_line_table_get (table, i)->label)))
      *moraine_line_table_get (table, n_kept++) = *moraine_line_table_get (table, i);
  g_array_set_size (table->lines, n_kept);
}

static MoraineSourceFinder *
make_finder (const char *profile_path, GStrv folders)
{
  g_auto (GStrv) usual = moraine_source_finder_list_folders (profile_path, NULL);

  return moraine_source_finder_new ((const char *const *) (folders != NULL ? folders : usual));
}

static gboolean
run (MoraineInvocation *invocation, GError **error)
{
  g_autofree char *snapshot = NULL;
  g_autofree char *function = NULL;
  g_auto (GStrv) folders = NULL;
  const GOptionEntry entries[] = {
    { "snapshot", 0, 0, G_OPTION_ARG_FILENAME, &snapshot,
      N_ ("A number, or peak (the default), first or last"), "SNAPSHOT" },
    { "function", 0, 0, G_OPTION_ARG_FILENAME, &function, N_ ("Only the lines of these functions"),
      "GLOB" },
    { "source", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &folders,
      N_ ("Where to look for source files (default: here, and beside the profile); repeatable"),
      "DIR" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (MoraineProfile) profile = NULL;
  g_autoptr (MoraineLineTable) table = NULL;
  g_autoptr (MoraineSourceFinder) finder = NULL;
  MoraineMoment moment;

  if (!moraine_invocation_parse (invocation, entries, error) ||
      !moraine_arguments_check_patterns ("--function", (char *[]){ function, NULL }, error))
    return FALSE;
  moment.profile = profile = moraine_invocation_open (invocation, invocation->files[0], error);
  if (profile == NULL ||
      !moraine_arguments_read_snapshot (snapshot, "peak", TRUE, &moment, error) ||
      (table = moraine_line_table_new (&(MoraineTreeSpec){ .rules = invocation->rules },
                                       MORAINE_LINES_OF_FUNCTIONS, &moment, NULL, NULL, error)) ==
          NULL)
    return FALSE;

  if (table->lines->len == 0)
    moraine_invocation_warn (profile->name, 0, _ ("no frame has a source line; compile with -g"));
  if (function != NULL)
    keep_lines_of (table, function);
  finder = make_finder (invocation->files[0], folders);
  moraine_tables_name_moment (&invocation->document, &moment);
  moraine_lines_write (&invocation->document, table, finder);
  return TRUE;
}

const MoraineCommand moraine_lines_command = {
  "lines",
  N_ ("List the source lines that hold memory in one snapshot"),
  "--function='parse*' --source=src massif.out.4711",
  MORAINE_TAKES_FORMAT | MORAINE_TAKES_MARKDOWN | MORAINE_TAKES_OWNERS | MORAINE_TAKES_MEASURE,
  run,
};
