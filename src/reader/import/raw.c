#include "reader/import/raw.h"

#include <string.h>

#include "model/limits.h"

#define MAX_TIME_LENGTH 40

/* Snapshot, time and the three sizes. */
#define ALL_TOTALS ((1U << MORAINE_FIELD_TREE) - 1)

typedef enum
{
  BETWEEN_SNAPSHOTS,
  IN_COMMAND,
  IN_FIELDS,
  IN_TREE,
  AFTER_TREE,
} Place;

struct _MoraineRaw
{
  MoraineRewriter *rewriter;
  Place place;
  gboolean begun;
  gboolean pasted;   /* some record had to be tidied, so labels may need it too */
  gboolean dangling; /* the last thing seen was the start of another snapshot */

  GString *options;
  guint64 options_line;
  GString *command;
  guint64 command_line;
  gsize prefix; /* how much stood before "cmd:" */

  guint fields; /* a bit for each that has been read */
  guint64 values[MORAINE_N_FIELDS];
  char time[MAX_TIME_LENGTH + 1];
  guint64 snapshot_line;
  guint64 garbled_line;

  gsize key_column;  /* where "snapshot=" last stood on its line */
  gboolean in_prose; /* it stood somewhere new */

  MoraineIndent indent;
  guint64 node_line;
  guint64 widest_gap; /* between two nodes of this tree, in lines */
  guint depth;
  guint32 children_left[MORAINE_MAX_DEPTH + 2];
};

MoraineRaw *
moraine_raw_new (MoraineRewriter *rewriter)
{
  MoraineRaw *self = g_new0 (MoraineRaw, 1);

  self->rewriter = rewriter;
  self->options = g_string_new (NULL);
  self->command = g_string_new (NULL);
  return self;
}

void
moraine_raw_free (MoraineRaw *self)
{
  g_string_free (self->options, TRUE);
  g_string_free (self->command, TRUE);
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
  moraine_rewriter_add_snapshot (self->rewriter, &totals, self->time, self->snapshot_line);
  self->begun = TRUE;
  return TRUE;
}

static void
lose_snapshot (MoraineRaw *self, MoraineDamage damage, guint64 line)
{
  /* A lone "snapshot=3" may be a word in the prose around a profile. */
  if (self->fields != 1U << MORAINE_FIELD_SNAPSHOT ||
      (self->begun ? !self->in_prose : self->command_line > 0))
    moraine_rewriter_lose_snapshot (self->rewriter, damage, self->values[MORAINE_FIELD_SNAPSHOT],
                                    self->garbled_line > 0 ? self->garbled_line : line);
}

/* Ends whatever is open, because of what stands on @line or because the input ends there. */
static void
close_place (MoraineRaw *self, guint64 line, gboolean at_end)
{
  if (self->place == IN_COMMAND)
    moraine_rewriter_set_command (self->rewriter, self->command->str, self->command->len,
                                  self->command_line);
  else if (self->place == IN_FIELDS && !add_totals (self))
    lose_snapshot (self, at_end ? MORAINE_DAMAGE_CUT_SNAPSHOT : MORAINE_DAMAGE_BAD_SNAPSHOT, line);
  else if (self->place == IN_FIELDS || self->place == IN_TREE)
    moraine_rewriter_drop_tree (self->rewriter,
                                at_end ? MORAINE_DAMAGE_CUT_TREE : MORAINE_DAMAGE_LOST_NODES, line);
  self->place = BETWEEN_SNAPSHOTS;
}

static void
drop_tree (MoraineRaw *self, MoraineDamage damage, guint64 line)
{
  moraine_rewriter_drop_tree (self->rewriter, damage, line);
  self->place = BETWEEN_SNAPSHOTS;
}

static void
add_node (MoraineRaw *self, MoraineNodeLine *node, gsize indent, guint64 line)
{
  if (moraine_indent_shows_loss (&self->indent, self->depth, indent))
    {
      drop_tree (self, MORAINE_DAMAGE_LOST_NODES, line);
      return;
    }
  self->widest_gap = MAX (self->widest_gap, line - self->node_line);
  self->node_line = line;
  self->dangling = FALSE;

  node->depth = self->depth;
  moraine_rewriter_add_node (self->rewriter, node, line);
  if (self->depth > MORAINE_MAX_DEPTH)
    {
      self->place = BETWEEN_SNAPSHOTS;
      return;
    }

  self->children_left[self->depth]--;
  self->children_left[++self->depth] = node->n_children;
  while (self->depth > 0 && self->children_left[self->depth] == 0)
    self->depth--;
  if (self->depth == 0)
    self->place = AFTER_TREE;
}

gboolean
moraine_raw_read_untouched (MoraineRaw *self, const MoraineLine *line)
{
  const char *text = line->text;
  MoraineNodeLine node;

  if (self->place != IN_TREE || self->pasted || !line->terminated)
    return FALSE;
  while (line->end - text >= 8 && memcmp (text, "        ", 8) == 0)
    text += 8;
  text = moraine_line_skip_spaces (line, text);
  if (!moraine_record_read_node (text, line->end, &node))
    return FALSE;
  add_node (self, &node, text - line->text, line->number);
  return TRUE;
}

/* Returns where the node starts, or NULL. */
static const char *
find_node (const MoraineLine *line, MoraineNodeLine *node)
{
  for (const char *p = line->text; (p = memchr (p, 'n', line->end - p)) != NULL; p++)
    if (moraine_line_is_word_start (line, p) && moraine_record_read_node (p, line->end, node))
      return p;
  return NULL;
}

/* Whether a line that is no node has a child count or an address, and so once was one. */
static gboolean
resembles_node (const MoraineLine *line)
{
  const char *p = moraine_line_find (line, "0x");
  guint32 count;

  while (p != NULL && p < line->end && g_ascii_isxdigit (*p))
    p++;
  if (p != NULL && p < line->end && *p == ':')
    return TRUE;
  for (p = line->text; p < line->end; p++)
    if (moraine_line_is_word_start (line, p) &&
        moraine_record_read_count (p, line->end, &count) != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
read_node (MoraineRaw *self, const MoraineLine *line)
{
  MoraineNodeLine node;
  const char *start = find_node (line, &node);

  if (start == NULL)
    return FALSE;
  if (!line->terminated && !moraine_record_label_is_whole (node.label, node.length))
    return TRUE;

  if (self->place == IN_TREE)
    add_node (self, &node, moraine_line_count_before (line, start, " "), line->number);
  /* A node further away than that is quoted in the text after the profile. */
  else if (self->place == AFTER_TREE && line->number - self->node_line <= self->widest_gap)
    drop_tree (self, MORAINE_DAMAGE_STRAY_NODE, line->number);
  return TRUE;
}

static gboolean
read_time_unit (MoraineRaw *self, const MoraineLine *line)
{
  const char *value = moraine_line_find (line, "time_unit:");
  MoraineTimeUnit unit;

  if (value == NULL || !moraine_time_unit_parse (value, line->end - value, &unit))
    return FALSE;
  close_place (self, line->number, FALSE);
  moraine_rewriter_set_unit (self->rewriter, unit);
  self->pasted |= line->touched;
  return TRUE;
}

static gboolean
read_options_or_command (MoraineRaw *self, const MoraineLine *line)
{
  const char *options = moraine_line_find (line, "desc:");
  const char *command = moraine_line_find (line, "cmd:");

  if (options == NULL && command == NULL)
    return FALSE;
  close_place (self, line->number, FALSE);

  if (command == NULL || (options != NULL && options < command))
    {
      if (self->options_line > 0 && self->options_line + 1 == line->number)
        g_string_append_c (self->options, '\n');
      else
        g_string_truncate (self->options, 0);
      if (self->options->len < MORAINE_MAX_LINE)
        g_string_append_len (self->options, options, line->end - options);
      self->options_line = line->number;
      moraine_rewriter_set_options (self->rewriter, self->options->str, self->options->len,
                                    line->number);
    }
  else
    {
      g_string_append_len (g_string_truncate (self->command, 0), command, line->end - command);
      self->command_line = line->number;
      self->prefix =
          (const char *) memmem (line->text, line->end - line->text, "cmd:", 4) - line->text;
      self->place = IN_COMMAND;
    }
  return TRUE;
}

/* A command runs on to the "time_unit:" line. What pasting put between its lines has no letter. */
static void
continue_command (MoraineRaw *self, const MoraineLine *line)
{
  const char *text = line->text + MIN (self->prefix, (gsize) (line->end - line->text));
  const char *p = text;

  while (p < line->end && (*p == ' ' || *p == '|' || g_ascii_isdigit (*p)))
    p++;
  if (p < line->end && self->command->len < MORAINE_MAX_LINE)
    g_string_append_len (g_string_append_c (self->command, '\n'), text, line->end - text);
}

/* A field is the last word of its line; a log may put a "time=" of its own before it. */
static const char *
find_field (const MoraineLine *line, MoraineField *field)
{
  const char *sign = memrchr (line->text, '=', line->end - line->text);
  const char *key = sign;

  if (sign == NULL || memchr (sign, ' ', line->end - sign) != NULL)
    return NULL;
  while (key > line->text && (g_ascii_isalpha (key[-1]) || key[-1] == '_'))
    key--;
  for (*field = 0; *field < MORAINE_N_FIELDS; ++*field)
    if (moraine_record_match_field (key, line->end, *field) != NULL)
      return sign + 1;
  return NULL;
}

static gboolean
read_value (MoraineRaw *self, const MoraineLine *line, MoraineField field, const char *text)
{
  guint64 value;

  /* The unit may not be known yet, so a time passes as a count or as seconds, and stays text. */
  if (!moraine_record_read_value (text, line->end, field, MORAINE_TIME_INSTRUCTIONS, &value) &&
      !moraine_record_read_value (text, line->end, field, MORAINE_TIME_SECONDS, &value))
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
    moraine_rewriter_mark_peak (self->rewriter);
  if (self->values[MORAINE_FIELD_TREE] != MORAINE_HEAP_TREE_EMPTY)
    {
      self->place = IN_TREE;
      self->node_line = line;
      self->widest_gap = self->depth = 0;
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
  const char *text = find_field (line, &field);
  gboolean expected;
  gsize column;

  if (text == NULL || (self->place == IN_COMMAND && field != MORAINE_FIELD_SNAPSHOT))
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

/* Docker's build log starts each line with "#12". */
static gboolean
is_comment (const MoraineLine *line)
{
  return line->text < line->end && *line->text == '#' &&
         !(line->end - line->text > 1 && g_ascii_isdigit (line->text[1]));
}

gboolean
moraine_raw_read (MoraineRaw *self, const MoraineLine *line)
{
  if (self->place == IN_COMMAND)
    {
      if (read_time_unit (self, line) || read_field (self, line))
        return TRUE;
      /* Nothing has yet shown that "cmd:" was a header's, and not a word in some prose. */
      if (moraine_line_find (line, "desc:") == NULL)
        {
          continue_command (self, line);
          return FALSE;
        }
    }

  if (is_comment (line))
    {
      self->dangling |=
          line->end - line->text <= 2 ? !line->terminated : memcmp (line->text, "#--", 3) == 0;
      return FALSE;
    }
  if (read_node (self, line) || read_time_unit (self, line) ||
      read_options_or_command (self, line) || read_field (self, line))
    return TRUE;

  if (self->place == IN_TREE && line->terminated && resembles_node (line))
    drop_tree (self, MORAINE_DAMAGE_BAD_NODE, line->number);
  return FALSE;
}

void
moraine_raw_finish (MoraineRaw *self, guint64 end_line)
{
  if (self->place == IN_COMMAND && !self->begun)
    return;
  if (self->begun && self->dangling &&
      (self->place == BETWEEN_SNAPSHOTS || self->place == AFTER_TREE))
    moraine_rewriter_lose_snapshot (self->rewriter, MORAINE_DAMAGE_CUT_SNAPSHOT, 0, end_line);
  close_place (self, end_line, TRUE);
}
