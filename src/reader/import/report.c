#include "reader/import/report.h"

#include <string.h>

#include "model/frame.h"
#include "model/limits.h"
#include "reader/import/report-line.h"
#include "reader/import/report-preamble.h"

struct _MoraineReport
{
  MoraineAssembler *assembler;
  gboolean begun;
  MoraineReportPreamble preamble;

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
moraine_report_new (MoraineAssembler *assembler)
{
  MoraineReport *self = g_new0 (MoraineReport, 1);

  self->assembler = assembler;
  self->row = -1;
  moraine_report_preamble_init (&self->preamble);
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

static void
drop_tree (MoraineReport *self, MoraineDamage damage, guint64 line)
{
  moraine_assembler_drop_tree (self->assembler, damage, line);
  self->in_tree = FALSE;
}

/* A node with rails before it has relatives still to come, as has a root that holds bytes. */
static gboolean
more_is_due (const MoraineReport *self)
{
  return self->depth > 0 ? self->rails[self->depth] > self->prefix_rails : !self->looks_final;
}

static void
close_snapshot (MoraineReport *self, guint64 line)
{
  if (self->in_tree && more_is_due (self))
    drop_tree (self, MORAINE_DAMAGE_LOST_NODES, line);
  self->in_tree = FALSE;
  self->row = -1;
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
  moraine_assembler_add_node (self->assembler, node, line);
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
  const char *start = moraine_report_line_find_node (line, &node);
  gboolean has_arrow;
  guint rails;

  if (start == NULL)
    return FALSE;
  has_arrow = start - line->text >= 2 && memcmp (start - 2, "->", 2) == 0;
  rails = moraine_report_line_count_rails (line, start);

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
      close_snapshot (self, line->number);
    }
  self->row = -1;
  return TRUE;
}

static gboolean
read_row (MoraineReport *self, const MoraineLine *line)
{
  g_autofree char *time = NULL;
  MoraineSnapshot row;
  guint64 total;

  if (!moraine_report_line_find_row (line, &row, &total))
    return FALSE;
  close_snapshot (self, line->number);

  /* The sum also shows whether the last figure was cut short. */
  if (!moraine_snapshot_total_fits (&row) || moraine_snapshot_total (&row) != total)
    {
      if (self->preamble.rows_to_come != 0 && line->terminated)
        moraine_assembler_lose_snapshot (self->assembler, MORAINE_DAMAGE_BAD_SNAPSHOT, row.number,
                                         line->number);
      return TRUE;
    }

  time = moraine_format_number (row.time);
  moraine_assembler_add_snapshot (self->assembler, &row, time, line->number);
  self->row = (gint64) row.number;
  moraine_report_preamble_count_row (&self->preamble, self->row);
  if (self->row == self->preamble.marked)
    moraine_assembler_mark_peak (self->assembler);
  return TRUE;
}

static gboolean
read_table_head (MoraineReport *self, const MoraineLine *line)
{
  MoraineTimeUnit unit;

  if (!moraine_report_line_find_unit (line, &unit))
    return FALSE;
  /* A table is broken off only for a tree. */
  if (self->row >= 0)
    drop_tree (self, MORAINE_DAMAGE_LOST_NODES, line->number);
  close_snapshot (self, line->number);
  moraine_assembler_set_unit (self->assembler, unit);
  self->begun = TRUE;
  return TRUE;
}

static gboolean
read_preamble (MoraineReport *self, const MoraineLine *line)
{
  if (moraine_report_preamble_starts_on (line))
    close_snapshot (self, line->number);
  return moraine_report_preamble_read (&self->preamble, self->assembler, line);
}

static void
read_between_nodes (MoraineReport *self, const MoraineLine *line)
{
  if (moraine_line_find (line, "->") != NULL &&
      (!line->terminated || memchr (line->text, '%', line->end - line->text) != NULL))
    drop_tree (self, line->terminated ? MORAINE_DAMAGE_BAD_NODE : MORAINE_DAMAGE_CUT_TREE,
               line->number);
  else if (line->end > line->text && line->end[-1] == '|' &&
           moraine_report_line_count_rails (line, line->end) > self->prefix_rails)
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
  gboolean adds_up = moraine_assembler_tree_adds_up (self->assembler);

  if (more_is_due (self))
    return FALSE;
  if (self->ended)
    return adds_up || self->looks_final || self->preamble.rows_to_come == 0;
  return adds_up && self->looks_final;
}

void
moraine_report_finish (MoraineReport *self, guint64 end_line)
{
  if (!self->begun)
    return;
  if (self->in_tree ? !last_tree_is_whole (self)
                    : self->row >= 0 && self->row == self->preamble.last_detailed)
    drop_tree (self, MORAINE_DAMAGE_CUT_TREE, end_line);
  else if (self->preamble.rows_to_come > 0)
    moraine_assembler_lose_snapshot (self->assembler, MORAINE_DAMAGE_CUT_SNAPSHOT, 0, end_line);
}
