#include "reader/text/report-preamble.h"

#define MS_PRINTS_THRESHOLD 1.0 /* its default, in percent */
#define COMMAND_KEY "Command:"

void
moraine_report_preamble_init (MoraineReportPreamble *self)
{
  *self = (MoraineReportPreamble){ -1, -1, -1, -1 };
}

gboolean
moraine_report_preamble_starts_on (const MoraineLine *line)
{
  return moraine_line_find (line, COMMAND_KEY) != NULL;
}

/* "[3, 7, 79 (peak), 80]" */
static void
read_detailed_list (MoraineReportPreamble *self, const MoraineLine *line, const char *p)
{
  while (p < line->end)
    {
      guint64 number;
      const char *after = moraine_syntax_read_number (p, line->end, &number);

      if (after != NULL)
        self->last_detailed = (gint64) number;
      else if (*p == '(')
        self->marked = self->last_detailed;
      p = after != NULL ? after : p + 1;
    }
}

static double
read_threshold (const MoraineLine *line)
{
  const char *value = moraine_line_find (line, "--threshold=");
  g_autofree char *figure = value != NULL ? g_strndup (value, line->end - value) : NULL;

  return figure != NULL ? g_ascii_strtod (figure, NULL) : MS_PRINTS_THRESHOLD;
}

gboolean
moraine_report_preamble_read (MoraineReportPreamble *self, MoraineAssembler *assembler,
                              const MoraineLine *line)
{
  const char *value;
  guint64 count;

  if ((value = moraine_line_find (line, COMMAND_KEY)) != NULL)
    {
      moraine_report_preamble_init (self);
      moraine_assembler_set_command (assembler, value, line->end - value, line->number);
    }
  else if ((value = moraine_line_find (line, "Massif arguments:")) != NULL)
    {
      moraine_assembler_set_options (assembler, value, line->end - value, line->number);
    }
  else if ((value = moraine_line_find (line, "ms_print arguments:")) != NULL)
    {
      moraine_assembler_set_report_threshold (assembler, read_threshold (line), line->number);
    }
  else if ((value = moraine_line_find (line, "Number of snapshots:")) != NULL)
    {
      if (moraine_syntax_read_number (value, line->end, &count) != NULL)
        self->n_rows = self->rows_to_come = (gint64) count;
    }
  else if ((value = moraine_line_find (line, "Detailed snapshots:")) != NULL)
    {
      read_detailed_list (self, line, value);
    }
  return value != NULL;
}

void
moraine_report_preamble_count_row (MoraineReportPreamble *self, gint64 number)
{
  if (self->rows_to_come > 0)
    self->rows_to_come = MAX (MIN (self->rows_to_come - 1, self->n_rows - 1 - number), 0);
}
