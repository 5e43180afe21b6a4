#include "reader/import/import.h"

#include <glib/gi18n.h>

#include "model/error.h"
#include "reader/import/input.h"
#include "reader/import/raw.h"
#include "reader/import/report-line.h"
#include "reader/import/report.h"

/* Input with NUL bytes that has shown no snapshot after this many bytes is not read to its end. */
#define BINARY_PATIENCE (1 << 20)

typedef struct
{
  MoraineInput *input;
  MoraineAssembler *assembler;
  MoraineRaw *raw;
  MoraineReport *report;
  GString *scratch;
  gboolean has_bare_returns;
} Importer;

static void
finish_grammars (Importer *importer, guint64 end_line)
{
  moraine_raw_finish (importer->raw, end_line);
  moraine_report_finish (importer->report, end_line);
}

/* Both grammars listen until one of them has found a snapshot. */
static void
read_line (Importer *importer, MoraineLine *line)
{
  gboolean is_raw = moraine_raw_has_begun (importer->raw);
  MoraineTimeUnit unit;

  if (is_raw && moraine_raw_read_untouched (importer->raw, line))
    return;

  moraine_line_tidy (line, importer->scratch);
  importer->has_bare_returns |=
      line->number == 1 && memchr (line->text, '\r', line->end - line->text) != NULL;
  if (!moraine_report_has_begun (importer->report) && moraine_raw_read (importer->raw, line))
    return;
  if (!is_raw)
    moraine_report_read (importer->report, line);

  /* A record of the other grammar starts another profile. */
  if (is_raw ? moraine_report_line_find_unit (line, &unit)
             : moraine_report_has_begun (importer->report) &&
                   moraine_line_find (line, "mem_heap_extra_B=") != NULL)
    {
      finish_grammars (importer, line->number);
      moraine_assembler_stop (importer->assembler, line->number);
    }
}

static gboolean
is_binary (const Importer *importer)
{
  return moraine_input_is_binary (importer->input) &&
         !moraine_assembler_has_snapshots (importer->assembler);
}

static gboolean
read_lines (Importer *importer, MoraineLine *line, GError **error)
{
  while (!moraine_assembler_has_stopped (importer->assembler) &&
         moraine_input_next (importer->input, line, error))
    {
      read_line (importer, line);
      if (is_binary (importer) && moraine_input_get_size (importer->input) > BINARY_PATIENCE)
        break;
    }
  return *error == NULL;
}

static void
explain_lack_of_snapshots (const Importer *importer, MoraineImport *import, GError **error)
{
  const char *cause =
      _ ("this is not a Massif profile or a report of ms_print: it has no snapshot");

  if (import->warnings->len > 0)
    {
      cause = g_array_index (import->warnings, MoraineWarning, 0).text;
      import->error_line = g_array_index (import->warnings, MoraineWarning, 0).line;
    }
  else if (moraine_input_get_size (importer->input) == 0)
    {
      cause = _ ("the file is empty; Massif writes its profile only when the program exits");
    }
  else if (is_binary (importer))
    {
      cause = _ ("this is not text in UTF-8, so not a Massif profile");
    }
  else if (importer->has_bare_returns)
    {
      cause = _ ("its lines end in a carriage return alone, which Massif never writes");
    }
  g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_NOT_A_PROFILE, cause);
}

static gboolean
run (Importer *importer, MoraineImport *import, GError **error)
{
  g_autoptr (GError) failure = NULL;
  MoraineLine line = { 0 };
  guint64 end_line;

  read_lines (importer, &line, &failure);
  end_line = line.number + (line.number == 0 || line.terminated);

  /* A packed file that is cut or garbled still gives what came before. */
  if (failure != NULL && g_error_matches (failure, MORAINE_ERROR, MORAINE_ERROR_DAMAGED))
    {
      moraine_warnings_add (import->warnings, line.number > 0 ? end_line : 0, TRUE,
                            g_strdup (failure->message));
    }
  else if (failure != NULL && !(failure->domain == MORAINE_ERROR && is_binary (importer)))
    {
      import->error_line = failure->domain == MORAINE_ERROR ? end_line : 0;
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }

  if (!moraine_assembler_has_stopped (importer->assembler))
    finish_grammars (importer, end_line);
  if (!moraine_assembler_has_snapshots (importer->assembler))
    {
      explain_lack_of_snapshots (importer, import, error);
      return FALSE;
    }
  return moraine_assembler_finish (importer->assembler, error);
}

gboolean
moraine_import (MoraineImport *import, GInputStream *stream, GError **error)
{
  g_autoptr (MoraineInput) input = moraine_input_new (stream, import->options);
  g_autoptr (MoraineAssembler) assembler = moraine_assembler_new (import);
  g_autoptr (MoraineRaw) raw = moraine_raw_new (assembler);
  g_autoptr (MoraineReport) report = moraine_report_new (assembler);
  g_autoptr (GString) scratch = g_string_new (NULL);

  return run (&(Importer){ input, assembler, raw, report, scratch }, import, error);
}
