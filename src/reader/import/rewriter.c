#include "reader/import/rewriter.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/error.h"
#include "model/limits.h"
#include "model/text.h"
#include "reader/import/transcript.h"

/* An --xtree-memory report has no more measures than this after its first. */
#define MAX_MEASURES 5

struct _MoraineRewriter
{
  MoraineImport *import;
  MoraineTranscript *transcript;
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
};

MoraineRewriter *
moraine_rewriter_new (MoraineImport *import)
{
  MoraineRewriter *self = g_new0 (MoraineRewriter, 1);

  self->import = import;
  self->transcript = moraine_transcript_new ();
  self->measures = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  import->marked = -1;
  return self;
}

void
moraine_rewriter_free (MoraineRewriter *self)
{
  moraine_transcript_free (self->transcript);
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
  MoraineSnapshot snapshot = *totals;

  moraine_transcript_keep_tree (self->transcript);
  self->wants_nodes = admit_snapshot (self, &snapshot.number, moment, line);
  if (!self->wants_nodes)
    return;

  self->n_snapshots++;
  self->expected = snapshot.number + 1;
  snapshot.number += self->shift;
  self->number = snapshot.number;
  self->time = moment;
  if (self->fraction_line == 0 && time[strspn (time, "0123456789")] != '\0')
    self->fraction_line = line;
  moraine_transcript_add_snapshot (self->transcript, &snapshot, time);
}

void
moraine_rewriter_lose_snapshot (MoraineRewriter *self, MoraineDamage damage, guint64 number,
                                guint64 line)
{
  moraine_transcript_keep_tree (self->transcript);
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

void
moraine_rewriter_add_node (MoraineRewriter *self, const MoraineNodeLine *node, guint64 line)
{
  MoraineDamage damage;

  if (!self->wants_nodes)
    {
      if (node->depth == 0 && moraine_run_is_xtree (self->import->run) &&
          self->measures->len < MAX_MEASURES)
        g_ptr_array_add (self->measures, moraine_text_clean (node->label, node->length));
      return;
    }

  damage = moraine_transcript_add_node (self->transcript, node);
  if (moraine_damage_is_limit (damage))
    refuse (self, damage, line);
  else if (damage != MORAINE_DAMAGE_NONE)
    moraine_rewriter_drop_tree (self, damage, line);
}

void
moraine_rewriter_drop_tree (MoraineRewriter *self, MoraineDamage damage, guint64 line)
{
  if (!self->wants_nodes)
    return;
  self->wants_nodes = FALSE;
  moraine_transcript_drop_tree (self->transcript);
  moraine_warnings_add_damage (self->import->warnings, line, damage, self->number);
}

gboolean
moraine_rewriter_tree_adds_up (const MoraineRewriter *self)
{
  return moraine_transcript_tree_adds_up (self->transcript);
}

gboolean
moraine_rewriter_has_snapshots (const MoraineRewriter *self)
{
  return self->n_snapshots > 0;
}

gboolean
moraine_rewriter_has_stopped (const MoraineRewriter *self)
{
  return self->stopped || moraine_transcript_has_failed (self->transcript);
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

  self->import->fd = moraine_transcript_finish (self->transcript, error);
  return self->import->fd >= 0;
}
