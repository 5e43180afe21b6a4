#include "reader/heaptrack/heaptrack.h"

#include <glib/gi18n.h>

#include "model/error.h"
#include "reader/heaptrack/heaptrack-profile.h"

#define N_BLOCKS 16
#define TELLING_INTERVAL (250 * G_TIME_SPAN_MILLISECOND)
#define PADDED_LINE_END "\n        "
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct
{
  const MoraineProfile *profile;
  const MoraineReadOptions *options; /* to be told what has arrived; or NULL */
  MoraineReplay *replay;
  GAsyncQueue *full; /* blocks of lines; the Reading itself ends the thread */
  GAsyncQueue *spent;
  GThread *thread;
  gboolean has_stopped; /* atomic */
} Reading;

static gboolean
matches (const char *pattern, const GString *start)
{
  return g_regex_match_simple (pattern, start->str, G_REGEX_RAW | G_REGEX_NEWLINE_LF, 0);
}

/* The oldest files have no version, and that of a program which heaptrack could not enter has
 * nothing but its end. */
gboolean
moraine_heaptrack_is_in (const GString *start)
{
  return matches ("^(" BYTE_ORDER_MARK ")?\\s*(v [0-9a-f]+( [0-9a-f]+)?\\s*\n|# strings: 0\\s)",
                  start) ||
         (matches ("^[XIs] ", start) && matches ("\ni [0-9a-f]+ [0-9a-f]+\\s", start) &&
          matches ("\nt 1 0\\s", start));
}

static void
tell (const Reading *self)
{
  g_autoptr (MoraineProfile) part = moraine_profile_copy (self->profile);

  moraine_heaptrack_profile_fill (part, self->replay);
  part->timeline->coverage = MORAINE_TIMELINE_PARTIAL;
  self->options->arrived (self->options->data, part);
}

static gpointer
replay_blocks (gpointer data)
{
  Reading *self = data;
  gint64 due = g_get_monotonic_time () + TELLING_INTERVAL;
  guint64 told_line = 0;

  for (;;)
    {
      GString *block = g_async_queue_timeout_pop (self->full, TELLING_INTERVAL);

      if (block == data)
        return NULL;
      if (block != NULL)
        {
          moraine_replay_read (self->replay, block->str, block->str + block->len);
          g_atomic_int_set (&self->has_stopped, self->replay->damage != MORAINE_DAMAGE_NONE);
          g_async_queue_push (self->spent, block);
        }
      if (self->options != NULL && self->replay->has_events && self->replay->line > told_line &&
          g_get_monotonic_time () >= due)
        {
          tell (self);
          told_line = self->replay->line;
          due = g_get_monotonic_time () + 2 * TELLING_INTERVAL;
        }
    }
}

static void
free_block (gpointer block)
{
  g_string_free (block, TRUE);
}

/* What ends a file too soon, in words; or NULL. @failure is that of unpacking. */
static char *
describe_loss (const MoraineReplay *replay, const GError *failure, gboolean may_grow)
{
  g_autofree char *damage =
      replay->damage != MORAINE_DAMAGE_NONE ? moraine_damage_describe (replay->damage, 0) : NULL;

  if (damage != NULL)
    /* Translators: %s is what is wrong with a line */
    return g_strdup_printf (_ ("%s; all that follows is left out"), damage);
  if (may_grow && !replay->is_closed)
    return NULL;
  if (failure != NULL)
    return g_strdup (failure->message);
  return !replay->is_closed
             ? g_strdup (_ ("the file is cut short, so the end of the run is missing"))
             : NULL;
}

static void
add_warnings (MoraineProfile *profile, const MoraineReplay *replay, guint64 line, const char *loss)
{
  for (guint i = 0; i < replay->warnings->len; i++)
    {
      const MoraineWarning *warning = &g_array_index (replay->warnings, MoraineWarning, i);

      moraine_warnings_add (profile->warnings, warning->line, TRUE, g_strdup (warning->text));
    }
  if (loss != NULL)
    moraine_warnings_add (profile->warnings, line, TRUE, g_strdup (loss));
}

static void
await_replay (Reading *self)
{
  g_async_queue_push (self->full, self);
  g_thread_join (self->thread);
}

/* At the end of what the file has now. */
static gboolean
await_more (gpointer data)
{
  Reading *self = data;
  const MoraineReplay *replay = self->replay;
  gboolean goes_on;

  await_replay (self);
  if ((goes_on = replay->has_events && !replay->is_closing && !self->has_stopped))
    {
      g_autoptr (MoraineProfile) profile = moraine_profile_copy (self->profile);
      g_autofree char *loss = describe_loss (replay, NULL, self->options->may_grow);

      moraine_heaptrack_profile_fill (profile, self->replay);
      add_warnings (profile, replay, replay->line + 1, loss);
      goes_on = self->options->paused (self->options->data, profile);
    }
  self->thread = g_thread_new ("replay", replay_blocks, self);
  return goes_on;
}

/* A last line without its end may be cut, and would still read as a number. */
static void
pass_blocks (Reading *self, MoraineLineReader *input, GError **error)
{
  MoraineLine lines;

  self->thread = g_thread_new ("replay", replay_blocks, self);
  for (guint n = 0; !g_atomic_int_get (&self->has_stopped) &&
                    moraine_line_reader_next_many (input, &lines, error);
       n++)
    {
      GString *block = n < N_BLOCKS ? g_string_new (NULL) : g_async_queue_pop (self->spent);

      g_string_append_len (g_string_truncate (block, 0), lines.text, lines.end - lines.text);
      if (n == 0 && g_str_has_prefix (block->str, BYTE_ORDER_MARK))
        g_string_erase (block, 0, strlen (BYTE_ORDER_MARK));
      g_string_append_len (block, PADDED_LINE_END, sizeof PADDED_LINE_END);
      g_async_queue_push (lines.terminated || *block->str == '#' ? self->full : self->spent,
                          g_string_truncate (block, block->len + 1 - sizeof PADDED_LINE_END));
    }
  await_replay (self);
}

gboolean
moraine_heaptrack_read (MoraineProfile *profile, MoraineUnpacker *unpacker,
                        MoraineLineReader *input, const MoraineReadOptions *options, gboolean tells,
                        guint64 *error_line, GError **error)
{
  g_autoptr (MoraineReplay) replay = moraine_replay_new (
      matches ("\nI [0-9a-f]+00 [0-9a-f]+\\s", moraine_line_reader_get_start (input)));
  g_autoptr (GAsyncQueue) full = g_async_queue_new ();
  g_autoptr (GAsyncQueue) spent = g_async_queue_new_full (free_block);
  g_autoptr (GError) failure = NULL;
  g_autofree char *loss = NULL;
  Reading reading = { profile, tells && options->arrived != NULL ? options : NULL, replay, full,
                      spent };
  guint64 line;

  if (tells)
    moraine_sampler_watch (replay->sampler, options->watch, options->watcher);
  if (tells && options->paused != NULL)
    moraine_unpacker_set_waiting (unpacker, await_more, &reading);
  pass_blocks (&reading, input, &failure);
  moraine_unpacker_set_waiting (unpacker, NULL, NULL);
  line = replay->line + (replay->damage == MORAINE_DAMAGE_NONE);
  if (moraine_damage_is_limit (replay->damage))
    {
      g_clear_error (&failure);
      moraine_damage_set_error (replay->damage, 0, &failure);
    }
  if (failure != NULL && !g_error_matches (failure, MORAINE_ERROR, MORAINE_ERROR_DAMAGED))
    {
      *error_line = failure->domain == MORAINE_ERROR ? line : 0;
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }

  loss = describe_loss (replay, failure, options->may_grow);
  if (!replay->has_events && (loss != NULL || replay->frames.table->nodes.n == 1))
    {
      *error_line = loss != NULL ? line : 0;
      g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_NOT_A_PROFILE,
                           loss != NULL ? loss
                                        : _ ("heaptrack recorded nothing: the program is linked "
                                             "statically, or was killed or replaced by exec at "
                                             "once; Massif can record it"));
      return FALSE;
    }
  moraine_heaptrack_profile_fill (profile, replay);
  add_warnings (profile, replay, line, loss);
  return TRUE;
}
