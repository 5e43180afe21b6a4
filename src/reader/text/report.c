#include "reader/text/report.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/frame.h"
#include "reader/text/assembler.h"
#include "reader/text/line.h"
#include "reader/text/report-line.h"
#include "reader/text/report-tree.h"

/* In percent: by how much a few shares of two decimals can be out together. */
#define ROUNDING 0.03

/* The lines above a report's first table: its header, and what they promise of the rest. */

/* Each is -1 where nothing is promised. */
typedef struct
{
  gint64 n_rows;
  gint64 rows_to_come;
  gint64 marked;
  gint64 last_detailed;
} MoraineReportPreamble;

#define MS_PRINTS_THRESHOLD 1.0 /* its default, in percent */
#define COMMAND_KEY "Command:"

static void
report_preamble_init (MoraineReportPreamble *self)
{
  *self = (MoraineReportPreamble){ -1, -1, -1, -1 };
}

/* Whether this is the first line of a preamble, and so ends any report before it. */
static gboolean
report_preamble_starts_on (const MoraineLine *line)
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

/* Returns whether the line is one of a preamble. */
static gboolean
report_preamble_read (MoraineReportPreamble *self, MoraineAssembler *assembler,
                      const MoraineLine *line)
{
  const char *value;
  guint64 count;

  if ((value = moraine_line_find (line, COMMAND_KEY)) != NULL)
    {
      report_preamble_init (self);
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

/* Takes the row with this number off those that are still to come. */
static void
report_preamble_count_row (MoraineReportPreamble *self, gint64 number)
{
  if (self->rows_to_come > 0)
    self->rows_to_come = MAX (MIN (self->rows_to_come - 1, self->n_rows - 1 - number), 0);
}

struct _MoraineReport
{
  MoraineAssembler *assembler;
  MoraineReportPreamble preamble;
  MoraineReportTree *tree;
  gboolean begun;
  gboolean has_heading;
  gboolean has_lone_tree; /* that is all there is of this profile */

  gint64 row; /* the number of the last row, until its tree begins; else -1 */
  guint64 row_heap;
  gboolean text_follows_row;
  guint64 tree_number;
  double percent_size;    /* in bytes, by the root of the tree; or 0 */
  gboolean ends_in_entry; /* the last node is one that has no caller */
};

MoraineReport *
moraine_report_new (MoraineAssembler *assembler)
{
  MoraineReport *self = g_new0 (MoraineReport, 1);

  self->assembler = assembler;
  self->tree = moraine_report_tree_new (assembler);
  self->row = -1;
  report_preamble_init (&self->preamble);
  return self;
}

void
moraine_report_free (MoraineReport *self)
{
  moraine_report_tree_free (self->tree);
  g_free (self);
}

gboolean
moraine_report_has_begun (const MoraineReport *self)
{
  return self->begun;
}

static void
begin (MoraineReport *self)
{
  self->begun = TRUE;
  moraine_assembler_set_piece (self->assembler, !self->has_heading);
}

static void
warn_of_part (MoraineReport *self, guint64 line)
{
  g_autofree char *number = moraine_format_number (self->tree_number);

  moraine_assembler_warn (
      self->assembler, line, TRUE,
      self->has_lone_tree
          ? g_strdup (_ ("this is only part of a tree; lines are missing from it"))
          : g_strdup_printf (_ ("the tree of snapshot %s is cut short: lines are missing from it"),
                             number));
}

static void
close_snapshot (MoraineReport *self, guint64 line)
{
  if (!moraine_report_tree_end (self->tree, line))
    warn_of_part (self, line);
  self->row = -1;
  self->percent_size = 0;
}

/* Returns whether @line starts another profile, which is so after a tree that has no table. */
static gboolean
leave_lone_tree (MoraineReport *self, guint64 line)
{
  close_snapshot (self, line);
  if (self->has_lone_tree)
    moraine_assembler_stop (self->assembler, line);
  return self->has_lone_tree;
}

static void
begin_lone_tree (MoraineReport *self, guint64 heap, guint64 line)
{
  begin (self);
  self->has_lone_tree = TRUE;
  moraine_assembler_set_piece (self->assembler, TRUE);
  moraine_assembler_add_lone_tree (self->assembler, heap, line);
  moraine_assembler_warn (
      self->assembler, line, TRUE,
      g_strdup (_ ("this tree has no table above it, so its time and overhead are not known")));
}

/* Without its row, a root is another tree; unless the report has told how many rows it has. */
static void
read_root (MoraineReport *self, MoraineNodeInfo root, const MoraineLine *line, const char *start)
{
  gboolean has_row = self->row >= 0 && (root.bytes == self->row_heap || !self->text_follows_row);

  close_snapshot (self, line->number);
  if (!has_row && !moraine_assembler_has_snapshots (self->assembler))
    begin_lone_tree (self, root.bytes, line->number);
  else if (!has_row && self->preamble.rows_to_come < 0)
    moraine_assembler_stop (self->assembler, line->number);
  else if (!has_row)
    return;
  self->percent_size = (double) root.bytes / MAX (g_ascii_strtod (start, NULL), 0.01);
  moraine_report_tree_begin (self->tree, root, line, start);
}

static void
read_branch (MoraineReport *self, MoraineNodeInfo node, const MoraineLine *line, const char *arrow)
{
  if (!moraine_assembler_has_snapshots (self->assembler))
    {
      begin_lone_tree (self, MORAINE_UNKNOWN_BYTES, line->number);
      moraine_report_tree_begin_rootless (self->tree, MORAINE_UNKNOWN_BYTES, line->number);
    }
  else if (self->row >= 0 && self->text_follows_row && self->preamble.rows_to_come != 0)
    {
      moraine_report_tree_begin_rootless (self->tree, self->row_heap, line->number);
    }
  else if (self->row >= 0 && !self->text_follows_row)
    {
      moraine_assembler_drop_tree (self->assembler, MORAINE_DAMAGE_LOST_NODES, line->number);
    }
  self->row = -1;
  if (!moraine_report_tree_add (self->tree, node, line, arrow))
    leave_lone_tree (self, line->number);
}

/* Before a report has begun, only Massif's own words make a root of a line with a percentage. */
static gboolean
is_root (const MoraineReport *self, const MoraineNodeInfo *node)
{
  return (self->row >= 0 && !self->text_follows_row) ||
         (self->row >= 0 && node->bytes == self->row_heap) ||
         moraine_assembler_names_root (node->label, node->length);
}

static gboolean
is_entry (const MoraineNodeInfo *node)
{
  g_autofree char *label = g_strndup (node->label, node->length);
  g_auto (MoraineFrame) frame = { 0 };

  moraine_frame_parse (&frame, label);
  return frame.below_threshold || g_str_equal (frame.function, "main") ||
         g_str_equal (frame.function, "(below main)");
}

static gboolean
read_node (MoraineReport *self, const MoraineLine *line)
{
  MoraineNodeInfo node;
  const char *start = moraine_report_line_find_node (line, &node);

  if (start == NULL && self->percent_size > 0 && line->end > line->text &&
      (line->terminated || line->end[-1] == ')') &&
      (start = moraine_report_line_find_share (line, &node)) != NULL)
    {
      node.bytes = (guint64) MIN (g_ascii_strtod (start, NULL) * self->percent_size + 0.5, 0x1p62);
      moraine_report_tree_allow_rounding (self->tree, (guint64) (ROUNDING * self->percent_size),
                                          line->number);
    }
  if (start == NULL)
    return FALSE;
  if (!line->terminated && !moraine_syntax_label_is_whole (node.label, node.length))
    return TRUE;
  if (start - line->text >= 2 && memcmp (start - 2, "->", 2) == 0)
    read_branch (self, node, line, start - 2);
  else if (is_root (self, &node))
    read_root (self, node, line, start);
  else
    return FALSE;
  self->ends_in_entry = node.length < 100 && is_entry (&node);
  return TRUE;
}

static gboolean
read_row (MoraineReport *self, const MoraineLine *line)
{
  g_autofree char *time = NULL;
  MoraineSnapshot row;
  guint64 total;
  gboolean adds_up;

  if (!moraine_report_line_find_row (line, self->has_heading && line->terminated, &row, &total))
    return FALSE;

  /* The sum also shows whether the last figure was cut short. */
  adds_up = moraine_snapshot_total_fits (&row) && moraine_snapshot_total (&row) == total;
  if (!self->begun && (!adds_up || row.heap == 0))
    return FALSE;
  if (adds_up ? leave_lone_tree (self, line->number) : self->has_lone_tree)
    return TRUE;
  if (!adds_up)
    {
      close_snapshot (self, line->number);
      if (self->preamble.rows_to_come != 0 && line->terminated)
        moraine_assembler_lose_snapshot (self->assembler, MORAINE_DAMAGE_BAD_SNAPSHOT, row.number,
                                         line->number);
      return TRUE;
    }

  begin (self);
  time = moraine_format_number (row.time);
  moraine_assembler_add_snapshot (self->assembler, &row, time, line->number);
  self->row = (gint64) (self->tree_number = row.number);
  self->row_heap = row.heap;
  self->text_follows_row = FALSE;
  report_preamble_count_row (&self->preamble, self->row);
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
  if (self->row >= 0 && !self->text_follows_row)
    moraine_assembler_drop_tree (self->assembler, MORAINE_DAMAGE_LOST_NODES, line->number);
  if (leave_lone_tree (self, line->number))
    return TRUE;
  moraine_assembler_set_unit (self->assembler, unit);
  self->has_heading = TRUE;
  begin (self);
  return TRUE;
}

static gboolean
read_preamble (MoraineReport *self, const MoraineLine *line)
{
  if (self->begun && !self->has_heading)
    {
      if (moraine_line_find (line, "Massif arguments:") == NULL)
        return FALSE;
      close_snapshot (self, line->number);
      moraine_assembler_stop (self->assembler, line->number);
      return TRUE;
    }
  if (report_preamble_starts_on (line))
    close_snapshot (self, line->number);
  return report_preamble_read (&self->preamble, self->assembler, line);
}

/* Such as "| ..." or "[snip]". */
static gboolean
is_ellipsis (const MoraineLine *line)
{
  g_autofree char *text =
      moraine_line_has_words (line) ? g_strndup (line->text, line->end - line->text) : NULL;

  return text != NULL &&
         g_regex_match_simple ("^[>| ]*(\\.\\.|…|[[(<] *(\\.\\.|…|snip|cut|trunc|omit|elid))", text,
                               G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static void
read_other_line (MoraineReport *self, const MoraineLine *line)
{
  const char *arrow = memmem (line->text, line->end - line->text, "->", 2);

  if (arrow != NULL && line->terminated && arrow + 2 < line->end && g_ascii_isdigit (arrow[2]) &&
      memchr (arrow, '%', line->end - arrow) != NULL)
    moraine_report_tree_drop (self->tree, MORAINE_DAMAGE_BAD_NODE, line->number);
  if (moraine_report_tree_ends_abruptly (self->tree) && !self->ends_in_entry && is_ellipsis (line))
    moraine_report_tree_note_cut (self->tree);
  moraine_report_tree_read_other_line (self->tree, line);
  self->text_follows_row |= moraine_line_has_words (line);
}

void
moraine_report_read (MoraineReport *self, const MoraineLine *line)
{
  if (!read_node (self, line) && !read_row (self, line) && !read_table_head (self, line) &&
      !read_preamble (self, line))
    read_other_line (self, line);
}

/* No count tells whether a tree at the very end is whole. ms_print closes it with a blank line; if
 * an editor has trimmed that from a whole report, the tree has to end as trees do. */
void
moraine_report_finish (MoraineReport *self, guint64 end_line)
{
  gboolean is_abrupt = moraine_report_tree_ends_abruptly (self->tree) && !self->ends_in_entry &&
                       self->preamble.rows_to_come >= 0;

  if (!self->begun)
    return;
  if (self->row >= 0 && self->row == self->preamble.last_detailed)
    moraine_assembler_drop_tree (self->assembler, MORAINE_DAMAGE_CUT_TREE, end_line);
  else if (!moraine_report_tree_end (self->tree, end_line) || is_abrupt)
    warn_of_part (self, end_line);
  else if (self->preamble.rows_to_come > 0)
    moraine_assembler_lose_snapshot (self->assembler, MORAINE_DAMAGE_CUT_SNAPSHOT, 0, end_line);
}
