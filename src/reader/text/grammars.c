#include "reader/text/grammars.h"

#include <glib/gi18n.h>

#include "model/error.h"
#include "reader/text/html.h"
#include "reader/text/line-joiner.h"
#include "reader/text/raw.h"
#include "reader/text/refusal.h"
#include "reader/text/report-line.h"
#include "reader/text/report.h"

/* Input with NUL bytes that has shown no snapshot after this many bytes is not read to its end. */
#define BINARY_PATIENCE (1 << 20)

typedef struct
{
  MoraineLineReader *input;
  MoraineAssembler *assembler;
  MoraineRaw *raw;
  MoraineReport *report;
  GString *scratch;
  MoraineLineJoiner joiner;
  gboolean is_html;
} Reading;

static void
finish_grammars (Reading *self, guint64 end_line)
{
  moraine_raw_finish (self->raw, end_line);
  moraine_report_finish (self->report, end_line);
}

/* Both grammars listen until one of them has found a snapshot. */
static void
read_tidied_line (Reading *self, const MoraineLine *line)
{
  gboolean is_raw = moraine_raw_has_begun (self->raw);
  MoraineTimeUnit unit;

  if (!moraine_report_has_begun (self->report) &&
      (is_raw || moraine_report_line_find_node (line, &(MoraineNodeInfo){ 0 }) == NULL) &&
      moraine_raw_read (self->raw, line))
    return;
  if (!is_raw)
    moraine_report_read (self->report, line);

  /* A record of the other grammar starts another profile. */
  if (is_raw ? moraine_report_line_find_unit (line, &unit)
             : moraine_report_has_begun (self->report) &&
                   moraine_line_find (line, "mem_heap_extra_B=") != NULL)
    {
      finish_grammars (self, line->number);
      moraine_assembler_stop (self->assembler, line->number);
    }
}

static gboolean
read_untouched (Reading *self, const MoraineLine *line)
{
  return !self->is_html && moraine_raw_read_untouched (self->raw, line);
}

static void
read_line (Reading *self, MoraineLine line)
{
  gboolean is_whole = moraine_line_joiner_can_skip (&self->joiner, &line);

  if (is_whole && read_untouched (self, &line))
    return;
  moraine_line_reader_remember (self->input, &line);
  self->is_html |= memmem (line.text, line.end - line.text, "-&gt;", strlen ("-&gt;")) != NULL;
  if (!is_whole)
    moraine_line_joiner_mend (&self->joiner, self->input, self->is_html, &line);
  if (!is_whole && read_untouched (self, &line))
    return;
  moraine_line_tidy (&line, self->is_html, self->scratch);
  read_tidied_line (self, &line);
}

static gboolean
is_binary (const Reading *self)
{
  return !moraine_assembler_has_snapshots (self->assembler) &&
         moraine_refusal_is_binary (moraine_line_reader_get_start (self->input));
}

static void
read_lines (Reading *self, MoraineLine *line, GError **error)
{
  const GString *start = moraine_line_reader_get_start (self->input);
  gboolean is_hopeless = FALSE;

  for (guint64 n = 0; !moraine_assembler_has_stopped (self->assembler) &&
                      moraine_line_reader_next (self->input, line, error);
       n++)
    {
      if (n == 0)
        {
          self->is_html = moraine_html_is_in (start->str, start->len);
          is_hopeless = moraine_refusal_is_binary (start);
        }
      read_line (self, *line);
      if (is_hopeless && moraine_line_reader_get_size (self->input) > BINARY_PATIENCE &&
          is_binary (self))
        break;
    }
}

static gboolean
run (Reading *self, MoraineImport *import, GError **error)
{
  g_autoptr (GError) failure = NULL;
  MoraineLine line = { 0 };
  guint64 end_line;

  read_lines (self, &line, &failure);
  end_line = line.number + (line.number == 0 || line.terminated);

  /* A packed file that is cut or garbled still gives what came before. */
  if (failure != NULL && g_error_matches (failure, MORAINE_ERROR, MORAINE_ERROR_DAMAGED))
    {
      moraine_warnings_add (import->profile->warnings, line.number > 0 ? end_line : 0, TRUE,
                            g_strdup (failure->message));
    }
  else if (failure != NULL && !(failure->domain == MORAINE_ERROR && is_binary (self)))
    {
      import->error_line = failure->domain == MORAINE_ERROR && line.number > 0 ? end_line : 0;
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }

  if (!moraine_assembler_has_stopped (self->assembler))
    finish_grammars (self, end_line);
  if (!moraine_assembler_has_snapshots (self->assembler))
    return FALSE;
  if (self->joiner.doubtful_line > 0)
    moraine_warnings_add (
        import->profile->warnings, self->joiner.doubtful_line, TRUE,
        g_strdup (_ (
            "long lines were wrapped or chopped, so one function may appear under several names")));
  if (import->next_line > 0)
    moraine_line_reader_go_back (self->input,
                                 moraine_assembler_get_last_line (self->assembler) + 1);
  return moraine_assembler_finish (self->assembler, error);
}

gboolean
moraine_grammars_read (MoraineImport *import, MoraineLineReader *input,
                       const MoraineReadOptions *options, GError **error)
{
  g_autoptr (MoraineAssembler) assembler = moraine_assembler_new (import, options);
  g_autoptr (MoraineRaw) raw = moraine_raw_new (assembler);
  g_autoptr (MoraineReport) report = moraine_report_new (assembler);
  g_autoptr (GString) scratch = g_string_new (NULL);
  Reading self = { input, assembler, raw, report, scratch };
  gboolean is_read;

  moraine_line_joiner_init (&self.joiner);
  is_read = run (&self, import, error);
  moraine_line_joiner_clear (&self.joiner);
  return is_read;
}
