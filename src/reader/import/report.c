#include "reader/import/report.h"

#include <string.h>

#include "model/frame.h"
#include "model/limits.h"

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

struct _MoraineReport
{
  MoraineRewriter *rewriter;
  gboolean begun;

  /* What the lines above the first table promise; -1 where they do not. */
  gint64 n_rows;
  gint64 rows_to_come;
  gint64 marked;
  gint64 last_detailed;

  gint64 row; /* the number of the last row, until its tree begins; else -1 */

  gboolean in_tree;
  gboolean looks_final; /* the last node is one that a whole tree can end with */
  gboolean ended;       /* a line that is no part of the tree has come since that node */
  guint rail_lines;     /* lines of bare rails since that node */
  guint filler_lines;   /* how many such lines the paste has put between any two lines */
  guint prefix_rails;   /* how many rails a log has put before every line */
  MoraineIndent indent;
  guint depth;
  guint rails[MORAINE_MAX_DEPTH + 2]; /* of each open node */
};

MoraineReport *
moraine_report_new (MoraineRewriter *rewriter)
{
  MoraineReport *self = g_new0 (MoraineReport, 1);

  self->rewriter = rewriter;
  self->rows_to_come = self->marked = self->last_detailed = self->row = -1;
  return self;
}

void
moraine_report_free (MoraineReport *self)
{
  g_free (self);
}

gboolean
moraine_report_has_begun (const MoraineReport *self)
{
  return self->begun;
}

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
  return moraine_record_read_number (first, digits + sizeof digits, value) != NULL ? p : NULL;
}

/* Reads "85.47% (1,600B) LABEL", and returns where the percentage starts; or NULL. */
static const char *
find_node (const MoraineLine *line, MoraineNodeLine *node)
{
  const char *percent = memmem (line->text, line->end - line->text, "% (", 3);
  const char *close = percent != NULL ? memmem (percent, line->end - percent, "B) ", 3) : NULL;

  if (close == NULL || read_figure_before (line, close, &node->bytes) != percent + 3)
    return NULL;
  node->n_children = MORAINE_UNCOUNTED;
  node->label = close + 3;
  node->length = line->end - node->label;
  while (percent > line->text && (g_ascii_isdigit (percent[-1]) || percent[-1] == '.'))
    percent--;
  return percent;
}

static guint
count_rails (const char *text, const char *end)
{
  guint count = 0;

  for (; text < end; text++)
    count += *text == '|';
  return count;
}

static void
drop_tree (MoraineReport *self, MoraineDamage damage, guint64 line)
{
  moraine_rewriter_drop_tree (self->rewriter, damage, line);
  self->in_tree = FALSE;
}

/* A node with rails before it has relatives still to come, as has a root that holds bytes. */
static gboolean
more_is_due (const MoraineReport *self)
{
  return self->depth > 0 ? self->rails[self->depth] > self->prefix_rails : !self->looks_final;
}

static void
close_tree (MoraineReport *self, guint64 line)
{
  if (self->in_tree && more_is_due (self))
    drop_tree (self, MORAINE_DAMAGE_LOST_NODES, line);
  self->in_tree = FALSE;
}

static gboolean
can_end_a_tree (const MoraineNodeLine *node)
{
  g_autofree char *label = g_strndup (node->label, node->length);
  g_auto (MoraineFrame) frame = { 0 };

  moraine_frame_parse (&frame, label);
  return frame.below_threshold || g_str_equal (frame.function, "main") ||
         g_str_equal (frame.function, "(below main)");
}

static void
add_node (MoraineReport *self, MoraineNodeLine *node, guint rails, guint64 line)
{
  node->depth = self->depth;
  self->rails[self->depth] = rails;
  self->rail_lines = 0;
  self->ended = FALSE;
  self->looks_final = rails == self->prefix_rails && (node->bytes == 0 || can_end_a_tree (node));
  self->in_tree = self->depth <= MORAINE_MAX_DEPTH;
  moraine_rewriter_add_node (self->rewriter, node, line);
}

static void
place_node (MoraineReport *self, MoraineNodeLine *node, guint rails, gsize indent, guint64 line)
{
  guint previous = self->rails[self->depth];

  /* The root's first child is known to follow it directly. */
  if (self->depth == 0)
    self->filler_lines = self->rail_lines;

  if (self->rail_lines <= self->filler_lines)
    {
      self->depth++;
      if (rails < previous || rails > previous + 1)
        {
          drop_tree (self, MORAINE_DAMAGE_LOST_NODES, line);
          return;
        }
    }
  else
    {
      while (self->depth > 0 && self->rails[self->depth] != rails)
        self->depth--;
      if (self->depth == 0)
        {
          drop_tree (self, MORAINE_DAMAGE_STRAY_NODE, line);
          return;
        }
    }
  if (moraine_indent_shows_loss (&self->indent, self->depth, indent / 2 + 1))
    drop_tree (self, MORAINE_DAMAGE_LOST_NODES, line);
  else
    add_node (self, node, rails, line);
}

static gboolean
read_node (MoraineReport *self, const MoraineLine *line)
{
  MoraineNodeLine node;
  const char *start = find_node (line, &node);
  gboolean has_arrow;
  guint rails;

  if (start == NULL)
    return FALSE;
  has_arrow = start - line->text >= 2 && memcmp (start - 2, "->", 2) == 0;
  rails = count_rails (line->text, start);

  if (!line->terminated && !moraine_record_label_is_whole (node.label, node.length))
    {
      if (self->in_tree || self->row >= 0)
        drop_tree (self, MORAINE_DAMAGE_CUT_TREE, line->number);
    }
  else if (self->row >= 0 && has_arrow)
    {
      drop_tree (self, MORAINE_DAMAGE_LOST_NODES, line->number);
    }
  else if (self->row >= 0)
    {
      self->depth = 0;
      self->prefix_rails = rails;
      moraine_indent_shows_loss (&self->indent, 0,
                                 moraine_line_count_before (line, start, " |") / 2);
      add_node (self, &node, rails, line->number);
    }
  else if (self->in_tree && has_arrow)
    {
      place_node (self, &node, rails, moraine_line_count_before (line, start - 2, " |"),
                  line->number);
    }
  else if (self->in_tree && self->depth == 0)
    {
      drop_tree (self, MORAINE_DAMAGE_BAD_NODE, line->number);
    }
  else
    {
      close_tree (self, line->number);
    }
  self->row = -1;
  return TRUE;
}

static gboolean
read_row (MoraineReport *self, const MoraineLine *line)
{
  guint64 figures[N_COLUMNS];
  const char *p = line->end;
  MoraineSnapshot totals;
  char time[24];

  for (int column = N_COLUMNS - 1; column >= 0; column--)
    {
      p = read_figure_before (line, p, &figures[column]);
      if (p == NULL || (column > 0 && (p == line->text || p[-1] != ' ')))
        return FALSE;
      while (p > line->text && p[-1] == ' ')
        p--;
    }

  close_tree (self, line->number);
  self->row = -1;
  totals = (MoraineSnapshot){ .number = figures[ROW_NUMBER],
                              .heap = figures[ROW_HEAP],
                              .extra = figures[ROW_EXTRA],
                              .stacks = figures[ROW_STACKS] };
  /* The sum also shows whether the last figure was cut short. */
  if (!moraine_snapshot_total_fits (&totals) ||
      moraine_snapshot_total (&totals) != figures[ROW_TOTAL])
    {
      if (self->rows_to_come != 0 && line->terminated)
        moraine_rewriter_lose_snapshot (self->rewriter, MORAINE_DAMAGE_BAD_SNAPSHOT, totals.number,
                                        line->number);
      return TRUE;
    }

  g_snprintf (time, sizeof time, "%" G_GUINT64_FORMAT, figures[ROW_TIME]);
  moraine_rewriter_add_snapshot (self->rewriter, &totals, time, line->number);
  self->row = (gint64) totals.number;
  if (self->rows_to_come > 0)
    self->rows_to_come = MAX (MIN (self->rows_to_come - 1, self->n_rows - 1 - self->row), 0);
  if (self->row == self->marked)
    moraine_rewriter_mark_peak (self->rewriter);
  return TRUE;
}

gboolean
moraine_report_is_table_head (const MoraineLine *line)
{
  return moraine_line_find (line, "useful-heap(B)") != NULL &&
         moraine_line_find (line, "time(") != NULL;
}

static gboolean
read_table_head (MoraineReport *self, const MoraineLine *line)
{
  const char *name = moraine_line_find (line, "time(");
  const char *close = name != NULL ? memchr (name, ')', line->end - name) : NULL;
  MoraineTimeUnit unit;

  if (close == NULL || !moraine_report_is_table_head (line) ||
      !moraine_time_unit_parse (name, close - name, &unit))
    return FALSE;
  /* A table is broken off only for a tree. */
  if (self->row >= 0)
    drop_tree (self, MORAINE_DAMAGE_LOST_NODES, line->number);
  close_tree (self, line->number);
  moraine_rewriter_set_unit (self->rewriter, unit);
  self->begun = TRUE;
  self->row = -1;
  return TRUE;
}

/* "[3, 7, 79 (peak), 80]" */
static void
read_detailed_list (MoraineReport *self, const MoraineLine *line, const char *p)
{
  while (p < line->end)
    {
      guint64 number;
      const char *after = moraine_record_read_number (p, line->end, &number);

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

  return figure != NULL ? g_ascii_strtod (figure, NULL) : MORAINE_DEFAULT_THRESHOLD;
}

static gboolean
read_preamble (MoraineReport *self, const MoraineLine *line)
{
  const char *value;
  guint64 count;

  if ((value = moraine_line_find (line, "Command:")) != NULL)
    {
      close_tree (self, line->number);
      self->rows_to_come = self->marked = self->last_detailed = self->row = -1;
      moraine_rewriter_set_command (self->rewriter, value, line->end - value, line->number);
    }
  else if ((value = moraine_line_find (line, "Massif arguments:")) != NULL)
    {
      moraine_rewriter_set_options (self->rewriter, value, line->end - value, line->number);
    }
  else if ((value = moraine_line_find (line, "ms_print arguments:")) != NULL)
    {
      moraine_rewriter_set_report_threshold (self->rewriter, read_threshold (line), line->number);
    }
  else if ((value = moraine_line_find (line, "Number of snapshots:")) != NULL)
    {
      if (moraine_record_read_number (value, line->end, &count) != NULL)
        self->n_rows = self->rows_to_come = (gint64) count;
    }
  else if ((value = moraine_line_find (line, "Detailed snapshots:")) != NULL)
    {
      read_detailed_list (self, line, value);
    }
  return value != NULL;
}

static void
read_between_nodes (MoraineReport *self, const MoraineLine *line)
{
  if (moraine_line_find (line, "->") != NULL &&
      (!line->terminated || memchr (line->text, '%', line->end - line->text) != NULL))
    drop_tree (self, line->terminated ? MORAINE_DAMAGE_BAD_NODE : MORAINE_DAMAGE_CUT_TREE,
               line->number);
  else if (line->end > line->text && line->end[-1] == '|' &&
           count_rails (line->text, line->end) > self->prefix_rails)
    self->rail_lines++;
  else if (line->terminated)
    self->ended = TRUE;
}

void
moraine_report_read (MoraineReport *self, const MoraineLine *line)
{
  if (self->begun && (read_node (self, line) || read_row (self, line)))
    return;
  if (!read_table_head (self, line) && !read_preamble (self, line) && self->in_tree)
    read_between_nodes (self, line);
}

/* No count tells whether a tree at the very end is whole. ms_print closes it with a blank line;
 * if an editor has trimmed that, the tree has to add up and end as trees do. */
static gboolean
last_tree_is_whole (const MoraineReport *self)
{
  gboolean adds_up = moraine_rewriter_tree_adds_up (self->rewriter);

  if (more_is_due (self))
    return FALSE;
  if (self->ended)
    return adds_up || self->looks_final || self->rows_to_come == 0;
  return adds_up && self->looks_final;
}

void
moraine_report_finish (MoraineReport *self, guint64 end_line)
{
  if (!self->begun)
    return;
  if (self->in_tree ? !last_tree_is_whole (self)
                    : self->row >= 0 && self->row == self->last_detailed)
    drop_tree (self, MORAINE_DAMAGE_CUT_TREE, end_line);
  else if (self->rows_to_come > 0)
    moraine_rewriter_lose_snapshot (self->rewriter, MORAINE_DAMAGE_CUT_SNAPSHOT, 0, end_line);
}
