#include "reader/import/rewriter.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/error.h"
#include "model/limits.h"
#include "model/text.h"
#include "reader/import/spool.h"

/* Room for a child count that is filled in afterwards: enough digits for MORAINE_MAX_NODES. */
#define COUNT_WIDTH 8

/* An --xtree-memory report has no more measures than this after its first. */
#define MAX_MEASURES 5

typedef struct
{
  guint64 bytes_left;
  guint64 count_offset; /* 0 if the count is already written */
  guint32 n_children;
} OpenNode;

struct _MoraineRewriter
{
  MoraineImport *import;
  MoraineSpool *spool;
  GError *refusal;
  gboolean stopped;

  gboolean has_unit;
  guint64 fraction_line; /* where a time first was not a whole number */
  MoraineRun next_run;   /* the header of a further profile */
  guint64 next_run_line; /* 0 while there is none */
  GPtrArray *measures;   /* the names of an xtree report's other "snapshots" */

  guint64 n_snapshots;
  guint64 number;   /* of the last snapshot, as written */
  guint64 expected; /* the number that the next should have in the input */
  guint64 shift;    /* what is added to the input's numbers */
  double time;

  gboolean wants_nodes;
  guint64 tree_field_offset;
  guint n_nodes;
  guint n_open;
  OpenNode open[MORAINE_MAX_DEPTH + 2]; /* the snapshot itself, then one for each depth */
};

MoraineRewriter *
moraine_rewriter_new (MoraineImport *import)
{
  MoraineRewriter *self = g_new0 (MoraineRewriter, 1);

  self->import = import;
  self->spool = moraine_spool_new ();
  self->measures = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  import->marked = -1;
  return self;
}

void
moraine_rewriter_free (MoraineRewriter *self)
{
  moraine_spool_free (self->spool);
  g_clear_error (&self->refusal);
  moraine_run_clear (&self->next_run);
  g_ptr_array_unref (self->measures);
  g_free (self);
}

static void
refuse (MoraineRewriter *self, MoraineDamage limit, guint64 line)
{
  moraine_damage_set_error (limit, 0, self->stopped ? NULL : &self->refusal);
  self->import->error_line = line;
  self->stopped = TRUE;
  self->wants_nodes = FALSE;
}

static MoraineRun *
get_run_to_fill (MoraineRewriter *self, guint64 line)
{
  if (self->n_snapshots == 0 || !self->has_unit)
    return self->import->run;
  if (self->next_run_line == 0)
    {
      self->next_run_line = line;
      self->next_run.time_unit = self->import->run->time_unit;
    }
  return &self->next_run;
}

static void
set_text (char **field, const char *text, gsize length)
{
  g_free (*field);
  *field = moraine_text_clean_lines (text, length);
}

void
moraine_rewriter_set_options (MoraineRewriter *self, const char *text, gsize length, guint64 line)
{
  set_text (&get_run_to_fill (self, line)->options, text, length);
}

void
moraine_rewriter_set_command (MoraineRewriter *self, const char *text, gsize length, guint64 line)
{
  set_text (&get_run_to_fill (self, line)->command, text, length);
}

void
moraine_rewriter_set_report_threshold (MoraineRewriter *self, double percent, guint64 line)
{
  get_run_to_fill (self, line)->report_threshold = percent;
}

void
moraine_rewriter_set_unit (MoraineRewriter *self, MoraineTimeUnit unit)
{
  if (self->next_run_line > 0)
    self->next_run.time_unit = unit;
  else if (self->n_snapshots == 0 || !self->has_unit)
    self->import->run->time_unit = unit;
  self->has_unit = TRUE;
}

static void
close_nodes (MoraineRewriter *self, guint depth)
{
  for (; self->n_open > depth; self->n_open--)
    {
      const OpenNode *node = &self->open[self->n_open];

      if (node->count_offset > 0 && node->n_children > 0)
        moraine_spool_correct_number (self->spool, node->count_offset, node->n_children,
                                      COUNT_WIDTH);
    }
}

static void
write_field (MoraineRewriter *self, MoraineField field, const char *text, guint64 number)
{
  moraine_spool_print (self->spool, moraine_field_get_key (field));
  if (text != NULL)
    moraine_spool_print (self->spool, text);
  else
    moraine_spool_print_number (self->spool, number, 1);
  moraine_spool_print (self->spool, "\n");
}

static void
rewrite_tree_field (MoraineRewriter *self, const char *word)
{
  moraine_spool_rewind (self->spool, self->tree_field_offset);
  write_field (self, MORAINE_FIELD_TREE, word, 0);
}

static void
warn (MoraineRewriter *self, guint64 line, const char *text)
{
  moraine_warnings_add (self->import->warnings, line, TRUE, g_strdup (text));
}

void
moraine_rewriter_stop (MoraineRewriter *self, guint64 line)
{
  if (!self->stopped)
    warn (self, self->next_run_line > 0 ? self->next_run_line : line,
          _ ("another profile begins here; only what comes before it is shown"));
  self->stopped = TRUE;
}

/* Decides whether a snapshot that starts another profile carries on the timeline. */
static gboolean
join_next_profile (MoraineRewriter *self, guint64 number, double time, guint64 line)
{
  const MoraineRun *run = self->import->run;
  gboolean same_run =
      self->next_run_line == 0 || (g_strcmp0 (self->next_run.command, run->command) == 0 &&
                                   self->next_run.time_unit == run->time_unit);

  if (!same_run || time < self->time)
    {
      moraine_rewriter_stop (self, line);
      return FALSE;
    }
  self->shift = self->number + 1 - number;
  self->next_run_line = 0;
  moraine_run_clear (&self->next_run);
  return TRUE;
}

/* May correct @number. */
static gboolean
admit_snapshot (MoraineRewriter *self, guint64 *number, double time, guint64 line)
{
  gboolean is_first = self->n_snapshots == 0;
  gboolean was_seen = !is_first && *number + self->shift <= self->number;

  if (self->stopped || (!is_first && moraine_run_is_xtree (self->import->run)))
    return FALSE;
  if (self->n_snapshots == MORAINE_MAX_SNAPSHOTS)
    {
      refuse (self, MORAINE_DAMAGE_TOO_MANY_SNAPSHOTS, line);
      return FALSE;
    }

  if (self->next_run_line > 0 || (was_seen && *number == 0))
    return join_next_profile (self, *number, time, line) && self->number < G_MAXINT64;
  /* It was pasted twice, or is quoted in the text after the profile. */
  if (was_seen && time <= self->time)
    return FALSE;
  if (was_seen)
    {
      warn (self, line, _ ("this snapshot’s number is out of order, and has been corrected"));
      *number = self->number + 1 - self->shift;
    }
  else if (*number > self->expected)
    {
      warn (self, line, _ ("one or more snapshots are missing before this line"));
    }
  return *number + self->shift <= G_MAXINT64;
}

void
moraine_rewriter_add_snapshot (MoraineRewriter *self, const MoraineSnapshot *totals,
                               const char *time, guint64 line)
{
  double moment = g_ascii_strtod (time, NULL);
  guint64 number = totals->number;

  close_nodes (self, 0);
  self->wants_nodes = admit_snapshot (self, &number, moment, line);
  if (!self->wants_nodes)
    return;

  self->n_snapshots++;
  self->number = number + self->shift;
  self->expected = number + 1;
  self->time = moment;
  self->n_nodes = 0;
  self->open[0] = (OpenNode){ .bytes_left = totals->heap };
  if (self->fraction_line == 0 && time[strspn (time, "0123456789")] != '\0')
    self->fraction_line = line;

  write_field (self, MORAINE_FIELD_SNAPSHOT, NULL, self->number);
  write_field (self, MORAINE_FIELD_TIME, time, 0);
  write_field (self, MORAINE_FIELD_HEAP, NULL, totals->heap);
  write_field (self, MORAINE_FIELD_EXTRA, NULL, totals->extra);
  write_field (self, MORAINE_FIELD_STACKS, NULL, totals->stacks);
  self->tree_field_offset = moraine_spool_tell (self->spool);
  rewrite_tree_field (self, "empty");
}

void
moraine_rewriter_lose_snapshot (MoraineRewriter *self, MoraineDamage damage, guint64 number,
                                guint64 line)
{
  close_nodes (self, 0);
  self->wants_nodes = FALSE;
  self->expected = MAX (self->expected, number + 1);
  moraine_warnings_add_damage (self->import->warnings, line, damage, number + self->shift);
}

void
moraine_rewriter_mark_peak (MoraineRewriter *self)
{
  if (self->wants_nodes)
    self->import->marked = (gint64) self->number;
}

static void
write_node (MoraineRewriter *self, const MoraineNodeLine *node, OpenNode *open)
{
  gboolean counted = node->n_children != MORAINE_UNCOUNTED;

  moraine_spool_write (self->spool, "n", 1);
  open->count_offset = counted ? 0 : moraine_spool_tell (self->spool);
  moraine_spool_print_number (self->spool, counted ? node->n_children : 0,
                              counted ? 1 : COUNT_WIDTH);
  moraine_spool_write (self->spool, ": ", 2);
  moraine_spool_print_number (self->spool, node->bytes, 1);
  moraine_spool_write (self->spool, " ", 1);
  moraine_spool_write (self->spool, node->label, node->length);
  moraine_spool_write (self->spool, "\n", 1);
}

void
moraine_rewriter_add_node (MoraineRewriter *self, const MoraineNodeLine *node, guint64 line)
{
  OpenNode *parent;

  if (!self->wants_nodes)
    {
      if (node->depth == 0 && moraine_run_is_xtree (self->import->run) &&
          self->measures->len < MAX_MEASURES)
        g_ptr_array_add (self->measures, moraine_text_clean (node->label, node->length));
      return;
    }
  if (node->depth > MORAINE_MAX_DEPTH || self->n_nodes == MORAINE_MAX_NODES)
    {
      refuse (self,
              node->depth > MORAINE_MAX_DEPTH ? MORAINE_DAMAGE_TOO_DEEP
                                              : MORAINE_DAMAGE_TOO_MANY_NODES,
              line);
      return;
    }

  close_nodes (self, node->depth);
  parent = &self->open[node->depth];
  if (node->bytes > parent->bytes_left)
    {
      moraine_rewriter_drop_tree (self, MORAINE_DAMAGE_OVERFULL, line);
      return;
    }
  parent->bytes_left -= node->bytes;
  parent->n_children++;

  if (self->n_nodes++ == 0)
    rewrite_tree_field (self, "detailed");
  self->open[++self->n_open] = (OpenNode){ .bytes_left = node->bytes };
  write_node (self, node, &self->open[self->n_open]);
}

void
moraine_rewriter_drop_tree (MoraineRewriter *self, MoraineDamage damage, guint64 line)
{
  if (!self->wants_nodes)
    return;
  self->wants_nodes = FALSE;
  self->n_open = 0;
  rewrite_tree_field (self, "empty");
  moraine_warnings_add_damage (self->import->warnings, line, damage, self->number);
}

gboolean
moraine_rewriter_tree_adds_up (const MoraineRewriter *self)
{
  for (guint i = 1; i < self->n_open; i++)
    if (self->open[i].bytes_left > 0)
      return FALSE;
  return TRUE;
}

gboolean
moraine_rewriter_has_snapshots (const MoraineRewriter *self)
{
  return self->n_snapshots > 0;
}

gboolean
moraine_rewriter_has_stopped (const MoraineRewriter *self)
{
  return self->stopped || moraine_spool_has_failed (self->spool);
}

static void
complete_run (MoraineRewriter *self)
{
  MoraineRun *run = self->import->run;

  if (!self->has_unit)
    {
      run->time_unit = self->fraction_line > 0 ? MORAINE_TIME_SECONDS : MORAINE_TIME_INSTRUCTIONS;
      moraine_warnings_add (
          self->import->warnings, 0, FALSE,
          g_strdup (_ ("the header is missing or garbled, so the unit of time is a guess")));
    }
  if (self->measures->len > 0)
    {
      g_autofree char *names = g_strjoinv ("; ", (GStrv) self->measures->pdata);

      moraine_warnings_add (
          self->import->warnings, 0, FALSE,
          g_strdup_printf (_ ("this xtree report measures one moment in several ways; the bytes "
                              "now allocated are shown, and not: %s"),
                           names));
    }
  if (run->command == NULL)
    run->command = g_strdup ("");
  if (run->options == NULL)
    run->options = g_strdup ("");
}

gboolean
moraine_rewriter_finish (MoraineRewriter *self, GError **error)
{
  if (self->refusal != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->refusal));
      return FALSE;
    }

  complete_run (self);
  if (self->fraction_line > 0 && self->import->run->time_unit != MORAINE_TIME_SECONDS)
    {
      self->import->error_line = self->fraction_line;
      g_set_error_literal (
          error, MORAINE_ERROR, MORAINE_ERROR_NOT_A_PROFILE,
          _ ("this snapshot’s time has a fraction, which only a time in seconds can have"));
      return FALSE;
    }

  close_nodes (self, 0);
  self->import->fd = moraine_spool_finish (self->spool, error);
  return self->import->fd >= 0;
}
