#include "reader/text/report-line.h"

#include <string.h>

/* A row's figures, from left to right. */
enum
{
  ROW_NUMBER,
  ROW_TIME,
  ROW_TOTAL,
  ROW_HEAP,
  ROW_EXTRA,
  ROW_STACKS,
  N_COLUMNS
};

/* Reads "1,234,567" backwards from @end, and returns where it starts; or NULL. */
static const char *
read_figure_before (const MoraineLine *line, const char *end, guint64 *value)
{
  char digits[32];
  char *first = digits + sizeof digits;
  const char *p = end;

  for (; p > line->text && first > digits && (g_ascii_isdigit (p[-1]) || p[-1] == ','); p--)
    if (p[-1] != ',')
      *--first = p[-1];
  return moraine_syntax_read_number (first, digits + sizeof digits, value) != NULL ? p : NULL;
}

/* Without a remark that the poster has put after it, such as "<-- here". */
static gsize
measure_label (const char *label, const char *end)
{
  const char *arrow = memmem (label, end - label, " <-", 3);
  const char *last = arrow;

  while (last != NULL && last > label && *last == ' ')
    last--;
  return (arrow != NULL && *last == ')' ? last + 1 : end) - label;
}

const char *
moraine_report_line_find_node (const MoraineLine *line, MoraineNodeInfo *node)
{
  const char *percent = memmem (line->text, line->end - line->text, "% (", 3);
  const char *close = percent != NULL ? memmem (percent, line->end - percent, "B) ", 3) : NULL;

  if (close == NULL || read_figure_before (line, close, &node->bytes) != percent + 3)
    return NULL;
  node->n_children = MORAINE_UNCOUNTED;
  node->label = close + 3;
  node->length = measure_label (node->label, line->end);
  while (percent > line->text && (g_ascii_isdigit (percent[-1]) || percent[-1] == '.'))
    percent--;
  return percent;
}

const char *
moraine_report_line_find_share (const MoraineLine *line, MoraineNodeInfo *node)
{
  const char *start = moraine_line_find (line, "->");
  const char *p = start;

  while (p != NULL && p < line->end && (g_ascii_isdigit (*p) || *p == '.'))
    p++;
  if (p == NULL || p - start < 4 || p[-3] != '.' || line->end - p < 3 || memcmp (p, "% ", 2) != 0 ||
      (p[2] == '(' && line->end - p > 3 && g_ascii_isdigit (p[3])))
    return NULL;
  node->n_children = MORAINE_UNCOUNTED;
  node->label = p + 2;
  node->length = measure_label (node->label, line->end);
  return start;
}

static gboolean
find_figures (const MoraineLine *line, int n_columns, MoraineSnapshot *row, guint64 *total)
{
  guint64 figures[N_COLUMNS] = { 0 };
  const char *p = line->end;

  for (int column = n_columns - 1; column >= 0; column--)
    {
      p = read_figure_before (line, p, &figures[column]);
      if (p == NULL || (column > 0 && (p == line->text || p[-1] != ' ')))
        return FALSE;
      p -= moraine_line_count_before (line, p, " ");
    }

  *row = (MoraineSnapshot){ .number = figures[ROW_NUMBER],
                            .time = figures[ROW_TIME],
                            .heap = figures[ROW_HEAP],
                            .extra = figures[ROW_EXTRA],
                            .stacks = figures[ROW_STACKS] };
  *total = figures[ROW_TOTAL];
  return TRUE;
}

/* Mail wraps a row before its last column, which is mostly 0, as the sum then shows. */
gboolean
moraine_report_line_find_row (const MoraineLine *line, gboolean may_be_wrapped,
                              MoraineSnapshot *row, guint64 *total)
{
  if (find_figures (line, N_COLUMNS, row, total) && moraine_snapshot_total (row) == *total)
    return TRUE;
  return (may_be_wrapped && find_figures (line, N_COLUMNS - 1, row, total) &&
          moraine_snapshot_total (row) == *total) ||
         find_figures (line, N_COLUMNS, row, total);
}

gboolean
moraine_report_line_find_unit (const MoraineLine *line, MoraineTimeUnit *unit)
{
  const char *name = moraine_line_find (line, "time(");
  const char *close = name != NULL ? memchr (name, ')', line->end - name) : NULL;

  return close != NULL && moraine_line_find (line, "useful-heap(B)") != NULL &&
         moraine_time_unit_parse (name, close - name, unit);
}

guint
moraine_report_line_count_rails (const MoraineLine *line, const char *position)
{
  guint count = 0;

  for (const char *p = line->text; p < position; p++)
    count += *p == '|';
  return count;
}
