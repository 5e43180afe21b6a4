#include "reader/text/assembler.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/error.h"
#include "model/limits.h"
#include "model/text.h"
#include "reader/massif/run-options.h"
#include "reader/text/raw-writer.h"

/* An --xtree-memory report has no more measures than this after its first. */
#define MAX_MEASURES 5

#define MOST_KNOWN 1000

struct _MoraineAssembler
{
  MoraineImport *import;
  MoraineRun *run; /* and the warnings: of the import's profile */
  GArray *warnings;
  const MoraineReadOptions *options;
  MoraineRawWriter *writer;
  GError *refusal;
  gboolean stopped;

  gboolean has_unit;
  MoraineRunHints hints;
  guint64 fraction_line; /* where a time first was not a whole number */
  MoraineRun next_run;   /* the header of a further profile */
  guint64 next_run_line; /* 0 while there is none */
  GPtrArray *measures;   /* the names of an xtree report's other "snapshots" */

  guint64 n_snapshots;
  guint64 number;   /* of the last snapshot, as written */
  guint64 expected; /* the number that the next should have in the input */
  guint64 shift;    /* what is added to the input's numbers */
  double time;
  GHashTable
      *known; /* hashes of the first snapshots, to tell one that is quoted from another run's */
  gboolean follows_heading; /* the unit has been given since the last snapshot */
  guint64 late_start_line;  /* of a first snapshot that is not number 0 */
  guint64 last_line;        /* the last that is known to belong to this profile */

  gboolean wants_nodes;
};

MoraineAssembler *
moraine_assembler_new (MoraineImport *import, const MoraineReadOptions *options)
{
  MoraineAssembler *self = g_new0 (MoraineAssembler, 1);

  self->import = import;
  self->run = &import->profile->run;
  self->warnings = import->profile->warnings;
  self->writer = moraine_raw_writer_new ();
  self->measures = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  self->options = options;
  self->known = g_hash_table_new (NULL, NULL);
  return self;
}

void
moraine_assembler_free (MoraineAssembler *self)
{
  moraine_raw_writer_free (self->writer);
  g_clear_error (&self->refusal);
  moraine_run_clear (&self->next_run);
  g_ptr_array_unref (self->measures);
  g_hash_table_unref (self->known);
  g_free (self);
}

static void
refuse (MoraineAssembler *self, MoraineDamage limit, guint64 line)
{
  moraine_damage_set_error (limit, 0, self->stopped ? NULL : &self->refusal);
  self->import->error_line = line;
  self->stopped = TRUE;
  self->wants_nodes = FALSE;
}

static MoraineRun *
get_run_to_fill (MoraineAssembler *self, guint64 line)
{
  if (self->n_snapshots == 0 || !self->has_unit)
    return self->run;
  if (self->next_run_line == 0)
    {
      self->next_run_line = line;
      self->next_run.time_unit = self->run->time_unit;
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
moraine_assembler_set_options (MoraineAssembler *self, const char *text, gsize length, guint64 line)
{
  set_text (&get_run_to_fill (self, line)->options, text, length);
  moraine_run_options_apply (self->run, self->hints);
}

void
moraine_assembler_set_command (MoraineAssembler *self, const char *text, gsize length, guint64 line)
{
  set_text (&get_run_to_fill (self, line)->command, text, length);
}

void
moraine_assembler_set_report_threshold (MoraineAssembler *self, double percent, guint64 line)
{
  if (get_run_to_fill (self, line) == self->run)
    self->hints.report_threshold = percent;
}

void
moraine_assembler_set_unit (MoraineAssembler *self, MoraineTimeUnit unit)
{
  if (self->next_run_line > 0)
    self->next_run.time_unit = unit;
  else if (self->n_snapshots == 0 || !self->has_unit)
    self->run->time_unit = unit;
  self->has_unit = self->follows_heading = TRUE;
}

static void
warn (MoraineAssembler *self, guint64 line, const char *text)
{
  moraine_warnings_add (self->warnings, line, TRUE, g_strdup (text));
}

static const char *
describe_missing_snapshots (void)
{
  return _ ("one or more snapshots are missing before this line");
}

void
moraine_assembler_stop (MoraineAssembler *self, guint64 line)
{
  if (!self->stopped)
    self->import->next_line = self->next_run_line > 0 ? self->next_run_line : line;
  self->stopped = TRUE;
  self->wants_nodes = FALSE;
}

/* Decides whether a snapshot that starts another profile carries on the timeline. */
static gboolean
join_next_profile (MoraineAssembler *self, guint64 number, double time, guint64 line)
{
  const MoraineRun *run = self->run;
  gboolean same_run =
      self->next_run_line == 0 || (g_strcmp0 (self->next_run.command, run->command) == 0 &&
                                   self->next_run.time_unit == run->time_unit);

  if (!same_run || time < self->time)
    {
      moraine_assembler_stop (self, line);
      return FALSE;
    }
  self->shift = self->number + 1 - number;
  self->next_run_line = 0;
  moraine_run_clear (&self->next_run);
  return TRUE;
}

static gpointer
hash_snapshot (const MoraineSnapshot *snapshot, double time)
{
  return GUINT_TO_POINTER (((guint) snapshot->number * 31 + g_double_hash (&time)) * 31 +
                           g_int64_hash (&snapshot->heap));
}

/* May correct the snapshot's number. */
static gboolean
admit_snapshot (MoraineAssembler *self, MoraineSnapshot *snapshot, double time, guint64 line)
{
  guint64 *number = &snapshot->number;
  gboolean is_first = self->n_snapshots == 0;
  gboolean was_seen = !is_first && *number + self->shift <= self->number;

  if (self->stopped || (!is_first && self->run->is_one_moment))
    return FALSE;
  if (self->n_snapshots == MORAINE_MAX_SNAPSHOTS)
    {
      refuse (self, MORAINE_DAMAGE_TOO_MANY_SNAPSHOTS, line);
      return FALSE;
    }

  if (self->next_run_line > 0 || (was_seen && *number == 0))
    return join_next_profile (self, *number, time, line) && self->number < G_MAXINT64;
  if (was_seen && (self->follows_heading || (self->run->command == NULL && time <= self->time)) &&
      !g_hash_table_contains (self->known, hash_snapshot (snapshot, time)))
    {
      moraine_assembler_stop (self, line);
      return FALSE;
    }
  /* It was pasted twice, or is quoted in the text after the profile. */
  if (was_seen && time <= self->time)
    return FALSE;
  if (was_seen)
    {
      warn (self, line, _ ("this snapshot’s number is out of order, and has been corrected"));
      *number = self->number + 1 - self->shift;
    }
  else if (*number > self->expected && is_first)
    {
      self->late_start_line = line;
    }
  else if (*number > self->expected)
    {
      warn (self, line, describe_missing_snapshots ());
    }
  return *number + self->shift <= G_MAXINT64;
}

static void
tell_what_has_arrived (MoraineAssembler *self)
{
  const MoraineReadOptions *options = self->options;
  MoraineProfile *profile = self->import->profile;

  if (options == NULL || options->arrived == NULL || !self->has_unit ||
      (profile->file.fd = moraine_raw_writer_share (self->writer, &profile->file.size)) < 0)
    return;

  moraine_run_options_apply (self->run, self->hints);
  options->arrived (options->data, profile);
  profile->file.fd = -1;
}

void
moraine_assembler_add_snapshot (MoraineAssembler *self, const MoraineSnapshot *totals,
                                const char *time, guint64 line)
{
  double moment = g_ascii_strtod (time, NULL);
  MoraineSnapshot snapshot = *totals;

  moraine_raw_writer_keep_tree (self->writer);
  self->wants_nodes = admit_snapshot (self, &snapshot, moment, line);
  if (!self->wants_nodes)
    return;

  if (self->n_snapshots < MOST_KNOWN)
    g_hash_table_add (self->known, hash_snapshot (totals, moment));
  self->follows_heading = FALSE;
  self->last_line = line;
  tell_what_has_arrived (self);
  self->n_snapshots++;
  self->expected = snapshot.number + 1;
  snapshot.number += self->shift;
  self->number = snapshot.number;
  self->time = moment;
  if (self->fraction_line == 0 && time[strspn (time, "0123456789")] != '\0')
    self->fraction_line = line;
  moraine_raw_writer_add_snapshot (self->writer, &snapshot, time);
}

void
moraine_assembler_add_lone_tree (MoraineAssembler *self, guint64 heap, guint64 line)
{
  moraine_assembler_add_snapshot (self, &(MoraineSnapshot){ .heap = heap }, "0", line);
  self->has_unit = TRUE;
}

void
moraine_assembler_warn (MoraineAssembler *self, guint64 line, gboolean data_lost, char *text)
{
  if (self->wants_nodes)
    moraine_warnings_add (self->warnings, line, data_lost, text);
  else
    g_free (text);
}

void
moraine_assembler_lose_snapshot (MoraineAssembler *self, MoraineDamage damage, guint64 number,
                                 guint64 line)
{
  moraine_raw_writer_keep_tree (self->writer);
  self->wants_nodes = FALSE;
  self->expected = MAX (self->expected, number + 1);
  moraine_warnings_add_damage (self->warnings, line, damage, number + self->shift);
}

void
moraine_assembler_mark_peak (MoraineAssembler *self)
{
  if (self->wants_nodes)
    self->import->marked = (gint64) self->number;
}

void
moraine_assembler_add_node (MoraineAssembler *self, const MoraineNodeInfo *node, guint64 line)
{
  MoraineDamage damage;

  if (!self->stopped)
    self->last_line = line;
  if (!self->wants_nodes)
    {
      if (node->depth == 0 && self->run->is_one_moment && self->measures->len < MAX_MEASURES)
        g_ptr_array_add (self->measures, moraine_text_clean (node->label, node->length));
      return;
    }

  if (node->depth == 0 && moraine_run_options_is_page_root (node->label, node->length))
    {
      self->hints.has_page_root = TRUE;
      self->run->has_pages = TRUE;
    }
  damage = moraine_raw_writer_add_node (self->writer, node);
  if (moraine_damage_is_limit (damage))
    refuse (self, damage, line);
  else if (damage != MORAINE_DAMAGE_NONE)
    moraine_assembler_drop_tree (self, damage, line);
}

void
moraine_assembler_drop_tree (MoraineAssembler *self, MoraineDamage damage, guint64 line)
{
  if (!self->wants_nodes)
    return;
  self->wants_nodes = FALSE;
  moraine_raw_writer_drop_tree (self->writer);
  moraine_warnings_add_damage (self->warnings, line, damage, self->number);
}

const MoraineRun *
moraine_assembler_get_run (const MoraineAssembler *self)
{
  return self->run;
}

guint64
moraine_assembler_get_last_line (const MoraineAssembler *self)
{
  return self->last_line;
}

void
moraine_assembler_set_piece (MoraineAssembler *self, gboolean is_piece)
{
  self->import->is_piece = is_piece;
}

gboolean
moraine_assembler_has_snapshots (const MoraineAssembler *self)
{
  return self->n_snapshots > 0;
}

gboolean
moraine_assembler_has_stopped (const MoraineAssembler *self)
{
  return self->stopped || moraine_raw_writer_has_failed (self->writer);
}

static void
complete_run (MoraineAssembler *self)
{
  MoraineRun *run = self->run;

  /* One raw snapshot under its header is what `convert --snapshot` writes. */
  if (self->late_start_line > 0 &&
      (self->n_snapshots > 1 || run->command == NULL || self->hints.report_threshold > 0))
    g_array_prepend_vals (
        self->warnings,
        &(MoraineWarning){ self->late_start_line, g_strdup (describe_missing_snapshots ()), TRUE },
        1);
  if (!self->has_unit)
    {
      run->time_unit = self->fraction_line > 0 ? MORAINE_TIME_SECONDS : MORAINE_TIME_INSTRUCTIONS;
      moraine_warnings_add (self->warnings, 0, self->import->is_piece,
                            g_strdup (_ ("the header is missing or garbled, so the unit of time is "
                                         "not known, and is a guess")));
    }
  if (self->measures->len > 0)
    {
      g_autofree char *names = g_strjoinv ("; ", (GStrv) self->measures->pdata);

      moraine_warnings_add (
          self->warnings, 0, FALSE,
          g_strdup_printf (_ ("this xtree report measures one moment in several ways; the bytes "
                              "now allocated are shown, and not: %s"),
                           names));
    }
  if (run->command == NULL)
    run->command = g_strdup ("");
  if (run->options == NULL)
    run->options = g_strdup ("");
  moraine_run_options_apply (run, self->hints);
}

gboolean
moraine_assembler_finish (MoraineAssembler *self, GError **error)
{
  if (self->refusal != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->refusal));
      return FALSE;
    }

  complete_run (self);
  if (self->fraction_line > 0 && self->run->time_unit != MORAINE_TIME_SECONDS)
    {
      self->import->error_line = self->fraction_line;
      g_set_error_literal (
          error, MORAINE_ERROR, MORAINE_ERROR_NOT_A_PROFILE,
          _ ("this snapshot’s time has a fraction, which only a time in seconds can have"));
      return FALSE;
    }

  self->import->profile->file.fd = moraine_raw_writer_finish (self->writer, error);
  return self->import->profile->file.fd >= 0;
}
