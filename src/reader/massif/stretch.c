#include "reader/massif/stretch.h"

#include "model/limits.h"

typedef struct
{
  MoraineStretch *stretch;
  MorainePass *pass;
  MoraineLineBuffer *lines;
  MoraineWalker *walker;
  MoraineVisitor *visitor;
  guint64 first_line;
} Reading;

static gboolean
peek_past_comments (MoraineLineBuffer *lines, const char **text, const char **end)
{
  while (moraine_line_buffer_peek (lines, text, end))
    {
      if (**text != '#')
        return TRUE;
      moraine_line_buffer_take (lines);
    }
  return FALSE;
}

/* Moves to the first "snapshot=" line of the stretch. No other line can start that way. */
static gboolean
find_first_snapshot (Reading *reading)
{
  MoraineLineBuffer *lines = reading->lines;

  while (!reading->pass->abandoned && moraine_line_buffer_fill (lines) &&
         moraine_line_buffer_tell (lines) < reading->stretch->to)
    for (; lines->next < lines->n_lines; moraine_line_buffer_take (lines))
      {
        const char *text = lines->buffer + lines->starts[lines->next];
        const char *end = lines->buffer + lines->starts[lines->next + 1];

        if (*text == 's' && moraine_syntax_match_field (text, end, MORAINE_FIELD_SNAPSHOT) != NULL)
          return moraine_line_buffer_tell (lines) < reading->stretch->to;
      }
  return FALSE;
}

/* Returns how many fields were read, and sets @damage if that is not all of them. */
static guint
read_fields (Reading *reading, guint64 *values, MoraineDamage *damage)
{
  for (MoraineField field = 0; field < MORAINE_N_FIELDS; field++)
    {
      const char *text;
      const char *end;

      if (!peek_past_comments (reading->lines, &text, &end))
        {
          *damage =
              field == MORAINE_FIELD_TREE ? MORAINE_DAMAGE_CUT_TREE : MORAINE_DAMAGE_CUT_SNAPSHOT;
          return field;
        }
      text = moraine_syntax_match_field (text, end, field);
      if (text == NULL ||
          !moraine_syntax_read_value (text, end, field, reading->pass->unit, &values[field]))
        {
          *damage = MORAINE_DAMAGE_BAD_SNAPSHOT;
          return field;
        }
      moraine_line_buffer_take (reading->lines);
    }
  return MORAINE_N_FIELDS;
}

static MoraineDamage
read_tree (Reading *reading, MoraineSnapshot *snapshot, MorainePlace *tree)
{
  MoraineDamage damage;
  const char *text;
  const char *end;
  guint64 root_line;

  if (!moraine_line_buffer_peek (reading->lines, &text, &end))
    return MORAINE_DAMAGE_CUT_TREE;
  root_line = moraine_line_buffer_count (reading->lines);
  *tree =
      (MorainePlace){ moraine_line_buffer_tell (reading->lines), root_line - reading->first_line };

  damage = moraine_walker_walk (reading->walker, snapshot->heap);
  if (damage != MORAINE_DAMAGE_NONE)
    return damage;

  snapshot->n_nodes = moraine_line_buffer_count (reading->lines) - root_line;
  if (reading->visitor != NULL && reading->visitor->finish != NULL)
    reading->visitor->finish (reading->visitor, snapshot->number);
  return MORAINE_DAMAGE_NONE;
}

static MoraineDamage
read_snapshot (Reading *reading)
{
  guint64 values[MORAINE_N_FIELDS] = { 0 };
  MoraineDamage damage = MORAINE_DAMAGE_NONE;
  MoraineSnapshot snapshot;
  MorainePlace tree = { 0 };

  if (read_fields (reading, values, &damage) < MORAINE_FIELD_TREE)
    return damage;
  snapshot = (MoraineSnapshot){
    .number = values[MORAINE_FIELD_SNAPSHOT],
    .time = values[MORAINE_FIELD_TIME],
    .heap = values[MORAINE_FIELD_HEAP],
    .extra = values[MORAINE_FIELD_EXTRA],
    .stacks = values[MORAINE_FIELD_STACKS],
  };
  if (!moraine_snapshot_total_fits (&snapshot))
    return MORAINE_DAMAGE_BAD_SNAPSHOT;
  if (reading->pass->n_snapshots++ >= MORAINE_MAX_SNAPSHOTS)
    return MORAINE_DAMAGE_TOO_MANY_SNAPSHOTS;

  if (damage == MORAINE_DAMAGE_NONE && values[MORAINE_FIELD_TREE] != MORAINE_HEAP_TREE_EMPTY)
    {
      if (values[MORAINE_FIELD_TREE] == MORAINE_HEAP_TREE_PEAK)
        reading->stretch->marked = (gint64) snapshot.number;
      damage = read_tree (reading, &snapshot, &tree);
    }
  g_array_append_vals (reading->stretch->entries, &(MoraineEntry){ snapshot, tree }, 1);
  reading->stretch->has_last = TRUE;
  return damage;
}

static gboolean
is_done (const Reading *reading)
{
  const GArray *entries = reading->stretch->entries;

  return moraine_line_buffer_tell (reading->lines) >= reading->stretch->to ||
         (reading->stretch->is_one_tree && entries->len > 0 &&
          g_array_index (entries, MoraineEntry, entries->len - 1).snapshot.n_nodes > 0);
}

static MoraineDamage
read_snapshots (Reading *reading)
{
  MoraineDamage damage = MORAINE_DAMAGE_NONE;

  while (damage == MORAINE_DAMAGE_NONE && !reading->pass->abandoned)
    {
      guint64 before_comments = moraine_line_buffer_count (reading->lines);
      const char *text;
      const char *end;

      if (!peek_past_comments (reading->lines, &text, &end))
        {
          gboolean began_another =
              reading->lines->cut || moraine_line_buffer_count (reading->lines) > before_comments;

          return began_another ? MORAINE_DAMAGE_CUT_SNAPSHOT : MORAINE_DAMAGE_NONE;
        }
      if (is_done (reading) &&
          moraine_syntax_match_field (text, end, MORAINE_FIELD_SNAPSHOT) != NULL)
        {
          reading->stretch->next_offset = moraine_line_buffer_tell (reading->lines);
          break;
        }
      reading->stretch->last_offset = moraine_line_buffer_tell (reading->lines);
      reading->stretch->last_line =
          moraine_line_buffer_count (reading->lines) - reading->first_line;
      reading->stretch->has_last = FALSE;
      damage = read_snapshot (reading);
    }
  return damage;
}

/* Whether the stretch is sound, or sound up to a cut that ends the file. */
static gboolean
is_regular (const MoraineStretch *self)
{
  return self->damage == MORAINE_DAMAGE_NONE || self->damage == MORAINE_DAMAGE_CUT_SNAPSHOT ||
         self->damage == MORAINE_DAMAGE_CUT_TREE;
}

void
moraine_stretch_read (MoraineStretch *self, MorainePass *pass, MoraineLineBuffer *lines,
                      MoraineWalker *walker, MoraineVisitor *visitor)
{
  Reading reading = { self, pass, lines, walker, visitor, 0 };

  self->marked = -1;
  self->first_offset = self->next_offset = MORAINE_END_OF_FILE;

  moraine_line_buffer_seek (lines, self->is_first ? self->from : self->from - 1, self->is_first);
  if (self->is_first || find_first_snapshot (&reading))
    {
      self->first_offset = self->is_first ? self->from : moraine_line_buffer_tell (lines);
      reading.first_line = moraine_line_buffer_count (lines);
      self->damage = read_snapshots (&reading);
      self->n_lines = moraine_line_buffer_count (lines) - reading.first_line;
    }

  if (lines->too_long)
    self->damage = MORAINE_DAMAGE_LONG_LINE;
  if (lines->error != NULL || !is_regular (self))
    pass->abandoned = TRUE;
}
