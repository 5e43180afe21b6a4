#include "reader/text/raw.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/limits.h"
#include "reader/text/assembler.h"
#include "reader/text/line.h"
#include "reader/text/raw-line.h"

#define MAX_TIME_LENGTH 40

/* Snapshot, time and the three sizes. */
#define ALL_TOTALS ((1U << MORAINE_FIELD_TREE) - 1)

/* The "desc:" and "cmd:" of a raw profile, either of which may have several lines. */

/* Nodes of a raw tree that come before any snapshot, as `tail` leaves them. */

#define MOST_NODES 100000

typedef struct
{
  char *label; /* may have NUL bytes in it */
  gsize length;
  guint64 bytes;
  guint32 n_children;
  gsize indent;
  guint64 line;
} Node;

static void
clear_node (gpointer data)
{
  g_free (((Node *) data)->label);
}

/* An array to gather them in. */
static GArray *
raw_piece_new (void)
{
  GArray *piece = g_array_new (FALSE, FALSE, sizeof (Node));

  g_array_set_clear_func (piece, clear_node);
  return piece;
}

static void
raw_piece_add (GArray *piece, const MoraineNodeInfo *node, gsize indent, guint64 line)
{
  if (piece->len < MOST_NODES)
    g_array_append_vals (piece,
                         &(Node){ g_memdup2 (node->label, node->length), node->length, node->bytes,
                                  node->n_children, indent, line },
                         1);
}

static void
add (MoraineAssembler *assembler, guint depth, const Node *node)
{
  moraine_assembler_add_node (
      assembler,
      &(MoraineNodeInfo){ depth, MORAINE_UNCOUNTED, node->bytes, node->label, node->length },
      node->line);
}

/* Makes a profile of them. */
/* What comes before the first of the outermost nodes has lost its owner, and is left out. */
static void
raw_piece_assemble (const GArray *piece, MoraineAssembler *assembler)
{
  const Node *nodes = (const Node *) piece->data;
  guint32 children_left[MORAINE_MAX_DEPTH + 2] = { 0 };
  const Node *first = nodes;
  guint depth;

  if (piece->len < 2)
    return;
  for (const Node *node = nodes; node < nodes + piece->len; node++)
    if (node->indent < first->indent ||
        (node->indent == 0 && first->n_children == 0 && node->n_children > 0))
      first = node;

  depth = !moraine_assembler_names_root (first->label, first->length);
  moraine_assembler_set_piece (assembler, TRUE);
  moraine_assembler_add_lone_tree (assembler, depth > 0 ? MORAINE_UNKNOWN_BYTES : first->bytes,
                                   first->line);
  moraine_assembler_warn (assembler, first->line, TRUE,
                          g_strdup (_ ("this is only part of a tree; lines are missing from it")));
  if (depth > 0)
    add (assembler, 0,
         &(Node){ (char *) MORAINE_MISSING_ROOT, strlen (MORAINE_MISSING_ROOT),
                  MORAINE_UNKNOWN_BYTES, .line = first->line });
  for (const Node *node = first; node < nodes + piece->len && depth <= MORAINE_MAX_DEPTH; node++)
    {
      add (assembler, depth, node);
      children_left[depth]--;
      children_left[++depth] = node->n_children;
      while (depth > 1 && children_left[depth] == 0)
        depth--;
    }
}

/* Warns that they are left out, as a snapshot has followed. */
static void
raw_piece_leave_out (const GArray *piece, MoraineAssembler *assembler)
{
  g_autofree char *last = NULL;

  if (piece->len == 0)
    return;
  last = moraine_format_number (g_array_index (piece, Node, piece->len - 1).line);
  moraine_assembler_warn (
      assembler, g_array_index (piece, Node, 0).line, TRUE,
      g_strdup_printf (_ ("the lines from here to line %s are left out: they are the end of a tree "
                          "whose snapshot is not in the text"),
                       last));
}

typedef struct
{
  MoraineAssembler *assembler;
  guint64 command_line; /* where the last command began; 0 before the first */
  gboolean in_command;

  /*< private >*/
  GString *options;
  guint64 options_line;
  GString *command;
  gsize prefix; /* how much stood before "cmd:" */
} MoraineRawHeader;

#define OPTIONS_KEY "desc:"
#define COMMAND_KEY "cmd:"

static void
raw_header_init (MoraineRawHeader *self, MoraineAssembler *assembler)
{
  *self = (MoraineRawHeader){ .assembler = assembler,
                              .options = g_string_new (NULL),
                              .command = g_string_new (NULL) };
}

static void
raw_header_clear (MoraineRawHeader *self)
{
  g_string_free (self->options, TRUE);
  g_string_free (self->command, TRUE);
}

static gboolean
raw_header_is_on (const MoraineLine *line)
{
  return moraine_line_find (line, OPTIONS_KEY) != NULL ||
         moraine_line_find (line, COMMAND_KEY) != NULL;
}

static void
read_options (MoraineRawHeader *self, const MoraineLine *line, const char *options)
{
  if (self->options_line > 0 && self->options_line + 1 == line->number)
    g_string_append_c (self->options, '\n');
  else
    g_string_truncate (self->options, 0);

  if (self->options->len < MORAINE_MAX_LINE)
    g_string_append_len (self->options, options, line->end - options);
  self->options_line = line->number;
  moraine_assembler_set_options (self->assembler, self->options->str, self->options->len,
                                 line->number);
}

static void
begin_command (MoraineRawHeader *self, const MoraineLine *line, const char *command)
{
  const char *key = memmem (line->text, line->end - line->text, COMMAND_KEY, strlen (COMMAND_KEY));

  g_string_append_len (g_string_truncate (self->command, 0), command, line->end - command);
  self->command_line = line->number;
  self->prefix = key - line->text;
  self->in_command = TRUE;
}

/* Takes a line for which raw_header_is_on() holds. */
static void
raw_header_read (MoraineRawHeader *self, const MoraineLine *line)
{
  const char *options = moraine_line_find (line, OPTIONS_KEY);
  const char *command = moraine_line_find (line, COMMAND_KEY);

  if (command == NULL || (options != NULL && options < command))
    read_options (self, line, options);
  else
    begin_command (self, line, command);
}

/* A command runs on to the "time_unit:" line, and only then reaches the assembler. */
static void
raw_header_continue_command (MoraineRawHeader *self, const MoraineLine *line)
{
  const char *text = line->text + MIN (self->prefix, (gsize) (line->end - line->text));
  const char *p = text;

  /* What pasting put between the command's lines has no letter. */
  while (p < line->end && (*p == ' ' || *p == '|' || g_ascii_isdigit (*p)))
    p++;
  if (p < line->end && self->command->len < MORAINE_MAX_LINE)
    g_string_append_len (g_string_append_c (self->command, '\n'), text, line->end - text);
}

static void
raw_header_end_command (MoraineRawHeader *self)
{
  if (self->in_command)
    moraine_assembler_set_command (self->assembler, self->command->str, self->command->len,
                                   self->command_line);
  self->in_command = FALSE;
}

typedef enum
{
  BETWEEN_SNAPSHOTS,
  IN_FIELDS,
  IN_TREE,
  AFTER_TREE,
} Place;

struct _MoraineRaw
{
  MoraineAssembler *assembler;
  MoraineRawHeader header;
  GArray *piece;
  Place place;
  gboolean begun;
  gboolean pasted;   /* some record had to be tidied, so labels may need it too */
  gboolean dangling; /* the last thing seen was the start of another snapshot */

  guint fields; /* a bit for each that has been read */
  guint64 values[MORAINE_N_FIELDS];
  char time[MAX_TIME_LENGTH + 1];
  guint64 snapshot_line;
  guint64 garbled_line;

  gsize key_column; /* where "snapshot=" last stood on its line */
  gsize field_indent;
  gboolean in_prose; /* it stood somewhere new */

  MoraineIndent indent;
  guint64 node_line;
  guint64 widest_gap; /* between two nodes of this tree, in lines */
  guint depth;
  guint32 children_left[MORAINE_MAX_DEPTH + 2];
  guint64 bytes_left[MORAINE_MAX_DEPTH + 2];
  guint n_nodes;
  gboolean is_heaptracks; /* which counts children that it leaves out */
};

MoraineRaw *
moraine_raw_new (MoraineAssembler *assembler)
{
  MoraineRaw *self = g_new0 (MoraineRaw, 1);

  self->assembler = assembler;
  self->piece = raw_piece_new ();
  raw_header_init (&self->header, assembler);
  return self;
}

void
moraine_raw_free (MoraineRaw *self)
{
  raw_header_clear (&self->header);
  g_array_unref (self->piece);
  g_free (self);
}

gboolean
moraine_raw_has_begun (const MoraineRaw *self)
{
  return self->begun;
}

static gboolean
add_totals (MoraineRaw *self)
{
  MoraineSnapshot totals = {
    .number = self->values[MORAINE_FIELD_SNAPSHOT],
    .heap = self->values[MORAINE_FIELD_HEAP],
    .extra = self->values[MORAINE_FIELD_EXTRA],
    .stacks = self->values[MORAINE_FIELD_STACKS],
  };

  if (self->fields != ALL_TOTALS || !moraine_snapshot_total_fits (&totals))
    return FALSE;
  moraine_assembler_add_snapshot (self->assembler, &totals, self->time, self->snapshot_line);
  if (!self->begun && totals.number > 0)
    raw_piece_leave_out (self->piece, self->assembler);
  self->begun = TRUE;
  self->is_heaptracks |=
      strchr (self->time, '.') != NULL ||
      moraine_assembler_get_run (self->assembler)->time_unit == MORAINE_TIME_SECONDS;
  return TRUE;
}

static void
lose_snapshot (MoraineRaw *self, MoraineDamage damage, guint64 line)
{
  /* A lone "snapshot=3" may be a word in the prose around a profile. */
  if (self->fields != 1U << MORAINE_FIELD_SNAPSHOT ||
      (self->begun ? !self->in_prose : self->header.command_line > 0))
    moraine_assembler_lose_snapshot (self->assembler, damage, self->values[MORAINE_FIELD_SNAPSHOT],
                                     self->garbled_line > 0 ? self->garbled_line : line);
}

/* The children that heaptrack leaves out hold nothing, unless it leaves out all. */
static void
close_counted_nodes (MoraineRaw *self, gsize depth)
{
  while (self->is_heaptracks && self->depth > depth &&
         (self->bytes_left[self->depth] == 0 || self->children_left[self->depth] == 0 ||
          (self->n_nodes == 1 && depth == 0)))
    self->depth--;
}

/* Ends whatever is open, because of what stands on @line or because the input ends there. */
static void
close_place (MoraineRaw *self, guint64 line, gboolean at_end)
{
  raw_header_end_command (&self->header);
  close_counted_nodes (self, 0);
  if (self->place == IN_TREE && self->depth == 0 && self->n_nodes > 0)
    self->place = AFTER_TREE;
  if (self->place == IN_FIELDS && !add_totals (self))
    lose_snapshot (self, at_end ? MORAINE_DAMAGE_CUT_SNAPSHOT : MORAINE_DAMAGE_BAD_SNAPSHOT, line);
  else if (self->place == IN_FIELDS || self->place == IN_TREE)
    moraine_assembler_drop_tree (
        self->assembler, at_end ? MORAINE_DAMAGE_CUT_TREE : MORAINE_DAMAGE_LOST_NODES, line);
  self->place = BETWEEN_SNAPSHOTS;
}

static void
drop_tree (MoraineRaw *self, MoraineDamage damage, guint64 line)
{
  moraine_assembler_drop_tree (self->assembler, damage, line);
  self->place = BETWEEN_SNAPSHOTS;
}

static void
add_node (MoraineRaw *self, MoraineNodeInfo *node, gsize indent, guint64 line)
{
  guint32 n_children = node->n_children;

  if (self->indent.is_true && indent > self->indent.origin)
    close_counted_nodes (self, indent - self->indent.origin);
  if (moraine_indent_shows_loss (&self->indent, self->depth, indent) ||
      (self->depth > 0 ? node->length == 0
                       : indent > self->field_indent && moraine_syntax_has_address (node)))
    {
      drop_tree (self, node->length > 0 ? MORAINE_DAMAGE_LOST_NODES : MORAINE_DAMAGE_BAD_NODE,
                 line);
      return;
    }
  self->widest_gap = MAX (self->widest_gap, line - self->node_line);
  self->node_line = line;
  self->dangling = FALSE;

  node->depth = self->depth;
  node->n_children = self->is_heaptracks ? MORAINE_UNCOUNTED : n_children;
  self->n_nodes++;
  moraine_assembler_add_node (self->assembler, node, line);
  if (self->depth > MORAINE_MAX_DEPTH)
    {
      self->place = BETWEEN_SNAPSHOTS;
      return;
    }

  self->children_left[self->depth]--;
  self->bytes_left[self->depth] -= node->bytes;
  self->children_left[++self->depth] = n_children;
  self->bytes_left[self->depth] = node->bytes;
  while (self->depth > 0 && self->children_left[self->depth] == 0)
    self->depth--;
  if (self->depth == 0)
    self->place = AFTER_TREE;
}

gboolean
moraine_raw_read_untouched (MoraineRaw *self, const MoraineLine *line)
{
  const char *text = line->text;
  MoraineNodeInfo node;

  if (self->place != IN_TREE || self->pasted || !line->terminated)
    return FALSE;
  while (line->end - text >= 8 && memcmp (text, "        ", 8) == 0)
    text += 8;
  text = moraine_line_skip_spaces (line, text);
  if (!moraine_syntax_read_node (text, line->end, &node))
    return FALSE;
  add_node (self, &node, text - line->text, line->number);
  return TRUE;
}

static gboolean
read_node (MoraineRaw *self, const MoraineLine *line)
{
  MoraineNodeInfo node;
  const char *start = moraine_raw_line_find_node (line, &node);

  if (start == NULL || (node.length == 0 && self->place != IN_TREE))
    return FALSE;
  if (!line->terminated && !moraine_syntax_label_is_whole (node.label, node.length))
    return TRUE;

  if (self->place == IN_TREE)
    add_node (self, &node, moraine_line_count_before (line, start, " "), line->number);
  else if (!self->begun && self->fields == 0)
    raw_piece_add (self->piece, &node, moraine_line_count_before (line, start, " "), line->number);
  /* A node further away than that is quoted in the text after the profile. */
  else if (self->place == AFTER_TREE && line->number - self->node_line <= self->widest_gap)
    drop_tree (self, MORAINE_DAMAGE_STRAY_NODE, line->number);
  return TRUE;
}

static gboolean
read_time_unit (MoraineRaw *self, const MoraineLine *line)
{
  MoraineTimeUnit unit;

  if (!moraine_raw_line_find_unit (line, &unit))
    return FALSE;
  close_place (self, line->number, FALSE);
  moraine_assembler_set_unit (self->assembler, unit);
  self->pasted |= line->touched;
  return TRUE;
}

static gboolean
read_header (MoraineRaw *self, const MoraineLine *line)
{
  if (!raw_header_is_on (line))
    return FALSE;

  close_place (self, line->number, FALSE);
  raw_header_read (&self->header, line);
  return TRUE;
}

static gboolean
read_value (MoraineRaw *self, const MoraineLine *line, MoraineField field, const char *text)
{
  guint64 value;

  /* The unit may not be known yet, so a time passes as a count or as seconds, and stays text. */
  if (!moraine_syntax_read_value (text, line->end, field, MORAINE_TIME_INSTRUCTIONS, &value) &&
      !moraine_syntax_read_value (text, line->end, field, MORAINE_TIME_SECONDS, &value))
    return FALSE;
  if (field == MORAINE_FIELD_TIME)
    {
      if (line->end - text > MAX_TIME_LENGTH)
        return FALSE;
      *(char *) mempcpy (self->time, text, line->end - text) = '\0';
    }
  self->values[field] = value;
  return TRUE;
}

static void
open_tree (MoraineRaw *self, guint64 line)
{
  self->place = BETWEEN_SNAPSHOTS;
  if (!add_totals (self))
    {
      lose_snapshot (self, MORAINE_DAMAGE_BAD_SNAPSHOT, line);
      return;
    }
  if (self->values[MORAINE_FIELD_TREE] == MORAINE_HEAP_TREE_PEAK)
    moraine_assembler_mark_peak (self->assembler);
  if (self->values[MORAINE_FIELD_TREE] != MORAINE_HEAP_TREE_EMPTY)
    {
      self->place = IN_TREE;
      self->node_line = line;
      self->widest_gap = self->depth = self->n_nodes = 0;
    }
}

static void
open_snapshot (MoraineRaw *self, guint64 line)
{
  close_place (self, line, FALSE);
  self->place = IN_FIELDS;
  self->fields = 0;
  self->snapshot_line = line;
  self->garbled_line = 0;
  self->values[MORAINE_FIELD_SNAPSHOT]++; /* for the warning, should its own number be lost */
}

static gboolean
read_field (MoraineRaw *self, const MoraineLine *line)
{
  MoraineField field;
  const char *text = moraine_raw_line_find_field (line, &field);
  gboolean expected;
  gsize column;

  if (text == NULL || (self->header.in_command && field != MORAINE_FIELD_SNAPSHOT))
    return FALSE;

  expected = self->place == IN_FIELDS && !(self->fields & 1U << field);
  column = text - strlen (moraine_field_get_key (field)) - line->text;
  if (field == MORAINE_FIELD_SNAPSHOT)
    {
      self->in_prose = column > self->key_column + 1;
      self->key_column = column;
    }
  /* Of two times, the one that is in line with the other fields is not a log's. */
  expected |= self->place == IN_FIELDS && field == MORAINE_FIELD_TIME &&
              column == self->key_column && !(self->fields & 1U << MORAINE_FIELD_HEAP);
  /* A heap size out of turn means that the first line of its snapshot was lost. */
  if (field == MORAINE_FIELD_SNAPSHOT || (field == MORAINE_FIELD_HEAP && !expected && self->begun))
    open_snapshot (self, line->number);
  else if (!expected)
    return FALSE;

  self->field_indent = moraine_line_count_before (line, line->text + column, " ");
  self->pasted |= line->touched;
  self->dangling = FALSE;
  if (!line->terminated && field != MORAINE_FIELD_TREE)
    return TRUE;
  if (!read_value (self, line, field, text))
    self->garbled_line = line->terminated ? line->number : 0;
  else if (field == MORAINE_FIELD_TREE)
    open_tree (self, line->number);
  else
    self->fields |= 1U << field;
  return TRUE;
}

gboolean
moraine_raw_read (MoraineRaw *self, const MoraineLine *line)
{
  if (self->header.in_command)
    {
      if (read_time_unit (self, line) || read_field (self, line))
        return TRUE;
      /* Nothing has yet shown that "cmd:" was a header's, and not a word in some prose. */
      if (moraine_line_find (line, "desc:") == NULL)
        {
          raw_header_continue_command (&self->header, line);
          return FALSE;
        }
    }

  if (moraine_raw_line_is_comment (line))
    {
      self->dangling |= moraine_raw_line_is_rule (line);
      return FALSE;
    }
  if (read_node (self, line) || read_time_unit (self, line) || read_header (self, line) ||
      read_field (self, line))
    return TRUE;

  if (self->place == IN_TREE && line->terminated && moraine_raw_line_resembles_node (line))
    drop_tree (self, MORAINE_DAMAGE_BAD_NODE, line->number);
  return FALSE;
}

void
moraine_raw_finish (MoraineRaw *self, guint64 end_line)
{
  if (self->header.in_command && !self->begun)
    return;
  if (self->begun && self->dangling && !self->header.in_command &&
      (self->place == BETWEEN_SNAPSHOTS || self->place == AFTER_TREE))
    moraine_assembler_lose_snapshot (self->assembler, MORAINE_DAMAGE_CUT_SNAPSHOT, 0, end_line);
  close_place (self, end_line, TRUE);
  if (!moraine_assembler_has_snapshots (self->assembler))
    raw_piece_assemble (self->piece, self->assembler);
}
