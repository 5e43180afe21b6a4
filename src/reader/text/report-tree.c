#include "reader/text/report-tree.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/frame.h"
#include "model/limits.h"
#include "reader/text/report-line.h"

/* In a page profile, Massif's own children can be short by a few hundredths of the heap. */
#define MASSIFS_SHORTFALL 0.05

#define MOST_PATHS 200000
#define HASH_FACTOR G_GUINT64_CONSTANT (0x100000001B3)

typedef struct
{
  guint64 bytes;
  guint64 bytes_left;
  guint64 n_gaps; /* that had come before it */
  guint64 path;   /* a hash of the labels up to it */
  gboolean has_line;
  gsize column;
  guint rails;
  guint n_children;
  gboolean has_threshold_row;
} Open;

struct _MoraineReportTree
{
  MoraineAssembler *assembler;
  gboolean is_open;
  gboolean is_rootless;
  gboolean is_whole;
  gboolean has_told_of_shortfall;
  gboolean has_told_of_callers;
  gboolean is_padded;   /* a node's line had trailing blanks, so those of other lines say nothing */
  gboolean is_skipping; /* the last node was one that is quoted again */
  gboolean follows_gap; /* text has come since the last node, and may stand for lines left out */
  gboolean follows_node; /* nothing has */
  guint64 n_gaps;
  guint64 rounding;   /* by how many bytes a sum may be out */
  guint rail_lines;   /* lines of bare rails since the last node */
  guint filler_lines; /* how many such lines the paste has put between any two lines */
  guint prefix_rails; /* how many rails a log has put before every line */
  GHashTable *paths;  /* from the hash of a call path to whether it had callers */
  GHashTable
      *branches; /* without a root: hashes of each node with its size, and of each branch without */
  MoraineIndent indent;
  guint indent_depth; /* of the node from which that counts */
  guint depth;
  Open open[MORAINE_MAX_DEPTH + 2];
};

MoraineReportTree *
moraine_report_tree_new (MoraineAssembler *assembler)
{
  MoraineReportTree *self = g_new0 (MoraineReportTree, 1);

  self->assembler = assembler;
  self->branches = g_hash_table_new (NULL, NULL);
  self->paths = g_hash_table_new (NULL, NULL);
  return self;
}

void
moraine_report_tree_free (MoraineReportTree *self)
{
  g_hash_table_unref (self->paths);
  g_hash_table_unref (self->branches);
  g_free (self);
}

void
moraine_report_tree_drop (MoraineReportTree *self, MoraineDamage damage, guint64 line)
{
  if (self->is_open)
    moraine_assembler_drop_tree (self->assembler, damage, line);
  self->is_open = self->is_whole = FALSE;
}

static guint64
hash_label (guint64 hash, const MoraineNodeInfo *node)
{
  for (gsize i = 0; i < node->length; i++)
    hash = (hash ^ (guchar) node->label[i]) * HASH_FACTOR;
  return hash;
}

static void
open_node (MoraineReportTree *self, MoraineNodeInfo node, Open place, guint64 line)
{
  place.bytes = place.bytes_left = node.bytes;
  place.n_gaps = self->n_gaps;
  place.path = node.depth > 0 ? hash_label (self->open[node.depth - 1].path, &node) : 0;
  place.has_line = node.length > 2 && moraine_syntax_has_address (&node) &&
                   node.label[node.length - 1] == ')' &&
                   g_ascii_isdigit (node.label[node.length - 2]);
  self->open[node.depth] = place;
  self->depth = node.depth;
  self->rail_lines = 0;
  self->follows_gap = self->is_skipping = FALSE;
  self->follows_node = TRUE;
  self->is_open = node.depth <= MORAINE_MAX_DEPTH;
  moraine_assembler_add_node (self->assembler, &node, line);
}

void
moraine_report_tree_begin (MoraineReportTree *self, MoraineNodeInfo root, const MoraineLine *line,
                           const char *start)
{
  self->is_rootless = FALSE;
  self->is_whole = TRUE;
  self->is_padded |= line->n_trimmed > 0;
  self->prefix_rails = moraine_report_line_count_rails (line, start);
  self->indent_depth = root.depth = 0;
  moraine_indent_shows_loss (&self->indent, 0, moraine_line_count_before (line, start, " |") / 2);
  open_node (self, root, (Open){ .rails = self->prefix_rails }, line->number);
}

void
moraine_report_tree_begin_rootless (MoraineReportTree *self, guint64 bytes, guint64 line)
{
  self->is_rootless = TRUE;
  self->is_whole = FALSE;
  open_node (self,
             (MoraineNodeInfo){ 0, MORAINE_UNCOUNTED, bytes, MORAINE_MISSING_ROOT,
                                strlen (MORAINE_MISSING_ROOT) },
             (Open){ 0 }, line);
  self->follows_gap = TRUE;
}

/* heaptrack puts an empty threshold row in the place of all children. */
static gboolean
is_massifs_shortfall (const MoraineReportTree *self, const Open *node)
{
  return (node->n_children > 0 && node->bytes_left == node->bytes && node->has_threshold_row) ||
         (moraine_assembler_get_run (self->assembler)->has_pages && !self->follows_gap &&
          (double) node->bytes_left <= MASSIFS_SHORTFALL * (double) self->open[0].bytes);
}

static void
account_for_shortfall (MoraineReportTree *self, guint64 line)
{
  const Open *node = &self->open[self->depth];

  if (is_massifs_shortfall (self, node))
    {
      if (!self->has_told_of_shortfall)
        moraine_assembler_warn (
            self->assembler, line, FALSE,
            g_strdup (
                _ ("some children add up to less than their parent, as Massif’s own can in a page "
                   "profile; if lines were lost instead, their bytes are with the parent")));
      self->has_told_of_shortfall = TRUE;
    }
  else if (node->n_gaps == self->n_gaps)
    {
      moraine_report_tree_drop (self, MORAINE_DAMAGE_LOST_NODES, line);
    }
  else
    {
      self->is_whole = FALSE;
      moraine_assembler_add_node (self->assembler,
                                  &(MoraineNodeInfo){ self->depth + 1, 0, node->bytes_left,
                                                      MORAINE_MISSING_LABEL,
                                                      strlen (MORAINE_MISSING_LABEL) },
                                  moraine_assembler_get_last_line (self->assembler));
    }
}

/* Sums cannot show that a node has lost all of its callers. Another tree with the same path can. */
static gboolean
contradicts_earlier_tree (MoraineReportTree *self, const Open *node)
{
  gpointer path = GSIZE_TO_POINTER (node->path);
  gpointer had_callers;

  if (!node->has_line || node->bytes == 0 || !self->is_whole || self->follows_gap ||
      self->follows_node)
    return FALSE;
  if (g_hash_table_lookup_extended (self->paths, path, NULL, &had_callers))
    return (had_callers != NULL) != (node->n_children > 0);
  if (g_hash_table_size (self->paths) < MOST_PATHS)
    g_hash_table_insert (self->paths, path, GINT_TO_POINTER (node->n_children > 0));
  return FALSE;
}

/* Leaves the node at @depth the deepest that is open; or with -1, none. */
static void
close_nodes (MoraineReportTree *self, int depth, guint64 line)
{
  for (int closing = (int) self->depth; self->is_open && closing > depth; closing--)
    {
      const Open *node = &self->open[closing];

      self->depth = closing;
      if (node->bytes_left > self->rounding && node->bytes != MORAINE_UNKNOWN_BYTES &&
          (node->n_children > 0 || closing == 0))
        account_for_shortfall (self, line);
      else if (contradicts_earlier_tree (self, node) && !self->has_told_of_callers)
        {
          self->has_told_of_callers = TRUE;
          moraine_assembler_warn (self->assembler, line, TRUE,
                                  g_strdup (_ ("a call path ends sooner in one tree than in "
                                               "another, so lines are missing from one of them")));
        }
    }
}

/* The depth that the rails give a node, or 0 if they give none. */
static guint
follow_rails (const MoraineReportTree *self, guint rails)
{
  guint depth = self->depth;

  if (self->rail_lines <= self->filler_lines)
    return rails >= self->open[depth].rails && rails <= self->open[depth].rails + 1 ? depth + 1 : 0;
  while (depth > 0 && self->open[depth].rails != rails)
    depth--;
  return depth;
}

/* Pasting may take spaces from any line, so only too many of them tell. */
static gboolean
is_indented_for (const MoraineReportTree *self, guint depth, gsize column)
{
  return depth <= self->indent_depth || !self->indent.is_true || self->indent.deepest == 0 ||
         column / 2 + 1 <= self->indent.origin + depth - self->indent_depth;
}

/* After a gap, a node goes under the nearest open one that starts further left and has room for it.
 * Returns 0 if there is none. */
static guint
follow_column (const MoraineReportTree *self, gsize column, guint64 bytes)
{
  guint parent = self->depth;

  while (parent > 0 &&
         (self->open[parent].column >= column || self->open[parent].bytes_left < bytes))
    parent--;
  return self->open[parent].bytes_left >= bytes && (bytes > 0 || parent > 0 || self->is_rootless)
             ? parent + 1
             : 0;
}

/* Whether a poster has kept only the lines of one level. Had the node before been a last child, as
 * the lack of a rail under it says, its parent would have no bytes left for this one. */
static gboolean
follows_its_sibling (const MoraineReportTree *self, Open place, guint64 bytes)
{
  const Open *last = &self->open[self->depth];

  if (self->depth == 0 || self->rail_lines > self->filler_lines || place.rails != last->rails ||
      place.column != last->column || bytes == 0 || last[-1].bytes_left < bytes)
    return FALSE;
  return last[-1].bytes != MORAINE_UNKNOWN_BYTES
             ? !moraine_assembler_get_run (self->assembler)->has_pages || self->depth == 1
             : place.rails == 0 && bytes != last->bytes;
}

/* Returns 0, and sets @damage unless the node is only quoted again. */
static guint
find_depth (MoraineReportTree *self, Open place, guint64 bytes, MoraineDamage *damage)
{
  gboolean is_first_branch = self->is_rootless && self->depth == 0;
  gboolean is_sibling = follows_its_sibling (self, place, bytes);
  guint depth =
      is_first_branch || is_sibling || self->is_skipping ? 0 : follow_rails (self, place.rails);
  const Open *last = &self->open[self->depth];

  self->follows_gap |= is_sibling;
  self->n_gaps += is_sibling;
  if (depth == 0)
    *damage = self->rail_lines > self->filler_lines ? MORAINE_DAMAGE_STRAY_NODE
                                                    : MORAINE_DAMAGE_LOST_NODES;
  else if (!is_indented_for (self, depth, place.column) ||
           (self->follows_gap && depth > self->depth && depth > 1 && self->indent.is_true &&
            place.column <= last->column && bytes != last->bytes))
    *damage = MORAINE_DAMAGE_LOST_NODES;
  else if (bytes > self->open[depth - 1].bytes_left)
    *damage = MORAINE_DAMAGE_OVERFULL;
  else
    return depth;

  if (!self->follows_gap && !self->is_skipping &&
      !(self->is_rootless && *damage == MORAINE_DAMAGE_STRAY_NODE))
    return 0;
  *damage = MORAINE_DAMAGE_NONE;
  depth = self->follows_gap || self->is_skipping ? follow_column (self, place.column, bytes) : 1;
  if (depth > 0)
    {
      self->is_whole = FALSE;
      self->indent_depth = depth;
    }
  return depth;
}

gboolean
moraine_report_tree_add (MoraineReportTree *self, MoraineNodeInfo node, const MoraineLine *line,
                         const char *arrow)
{
  Open place = { .column = moraine_line_count_before (line, arrow, " |"),
                 .rails = moraine_report_line_count_rails (line, arrow) };
  MoraineDamage damage = MORAINE_DAMAGE_NONE;
  Open *parent;

  if (!self->is_open)
    return TRUE;
  /* Text between branches may be followed by a quotation, or by the same branch from another run.
   */
  if (self->open[0].bytes == MORAINE_UNKNOWN_BYTES && (self->follows_gap || self->is_skipping))
    {
      if (g_hash_table_contains (self->branches,
                                 GSIZE_TO_POINTER (hash_label (node.bytes + 1, &node))))
        return self->is_skipping = TRUE;
      if (g_hash_table_contains (self->branches, GSIZE_TO_POINTER (hash_label (0, &node))))
        return FALSE;
    }

  /* The root's first child is known to follow it directly. */
  if (self->depth == 0 && !self->is_rootless)
    self->filler_lines = self->rail_lines;
  self->is_padded |= line->n_trimmed > 0;
  node.depth = find_depth (self, place, node.bytes - MIN (node.bytes, self->rounding), &damage);
  self->is_skipping = node.depth == 0;
  if (damage != MORAINE_DAMAGE_NONE)
    moraine_report_tree_drop (self, damage, line->number);
  close_nodes (self, node.depth > 0 ? (int) node.depth - 1 : G_MAXINT, line->number);
  if (node.depth == 0 || !self->is_open)
    return TRUE;

  if (self->is_rootless)
    g_hash_table_add (self->branches, GSIZE_TO_POINTER (hash_label (node.bytes + 1, &node)));
  if (self->is_rootless && node.depth == 1)
    g_hash_table_add (self->branches, GSIZE_TO_POINTER (hash_label (0, &node)));
  self->indent_depth = MIN (self->indent_depth, node.depth);
  moraine_indent_shows_loss (&self->indent, node.depth - self->indent_depth, place.column / 2 + 1);
  parent = &self->open[node.depth - 1];
  if (node.bytes + self->rounding > parent->bytes_left)
    node.bytes = parent->bytes_left;
  parent->bytes_left -= node.bytes;
  parent->n_children++;
  parent->has_threshold_row |= node.length > 3 && memcmp (node.label, "in ", 3) == 0;
  open_node (self, node, place, line->number);
  return TRUE;
}

void
moraine_report_tree_allow_rounding (MoraineReportTree *self, guint64 bytes, guint64 line)
{
  if (self->rounding == 0)
    moraine_assembler_warn (self->assembler, line, TRUE,
                            g_strdup (_ ("some lines have only a percentage, so their sizes are "
                                         "rounded")));
  self->rounding = bytes + 1;
}

/* ms_print follows a leaf with a line that is as wide as its children's indentation would be. */
static gboolean
shows_lost_callers (const MoraineReportTree *self, const MoraineLine *line)
{
  return self->follows_node && !self->is_padded && self->depth > 0 && self->indent.is_true &&
         self->filler_lines == 0 && line->n_trimmed > 0 &&
         moraine_line_count_before (line, line->end, " |") + line->n_trimmed >=
             self->open[self->depth].column + 4;
}

void
moraine_report_tree_read_other_line (MoraineReportTree *self, const MoraineLine *line)
{
  gboolean is_rails = line->end > line->text && line->end[-1] == '|' &&
                      moraine_report_line_count_rails (line, line->end) > self->prefix_rails;

  if (!self->is_open)
    return;
  if ((is_rails || line->end == line->text) && shows_lost_callers (self, line))
    moraine_report_tree_drop (self, MORAINE_DAMAGE_LOST_NODES, line->number);
  self->follows_node &= !line->terminated;
  self->rail_lines += is_rails;
  if (!is_rails && moraine_line_has_words (line))
    {
      self->follows_gap = TRUE;
      self->n_gaps++;
    }
}

gboolean
moraine_report_tree_end (MoraineReportTree *self, guint64 line)
{
  if (!self->is_open)
    return TRUE;
  /* A node with rails before it has relatives still to come. */
  self->is_whole &= self->depth == 0 || self->open[self->depth].rails == self->prefix_rails;
  self->n_gaps++;
  close_nodes (self, -1, line);
  self->rounding = 0;
  self->is_open = FALSE;
  return self->is_whole;
}

gboolean
moraine_report_tree_ends_abruptly (const MoraineReportTree *self)
{
  return self->is_open && self->follows_node && self->open[self->depth].bytes > 0;
}

void
moraine_report_tree_note_cut (MoraineReportTree *self)
{
  self->is_whole = FALSE;
}
