#include "analysis/listed.h"

void
moraine_listed_clear (gpointer data)
{
  MoraineListed *listed = data;

  g_free (listed->path);
  g_strfreev (listed->parts);
  g_free (listed->name);
  g_free (listed->warning);
  g_free (listed->stamp);
  moraine_delta_unref (listed->delta);
  moraine_run_clear (&listed->run);
}

static void
trace_shape (const MoraineTimeline *timeline, float *shape)
{
  MoraineRange run = moraine_timeline_get_extent (timeline);
  guint first = 0;

  for (guint i = 0; i < MORAINE_SHAPE_LENGTH; i++)
    {
      guint end = moraine_timeline_count_through (
          timeline, run.from + (run.to - run.from) * (i + 0.5) / (MORAINE_SHAPE_LENGTH - 1));

      shape[i] =
          (float)
              timeline->totals[end > first ? moraine_timeline_find_largest (timeline, first, end)
                                           : MAX (end, 1) - 1];
      first = end;
    }
}

static GPid
read_pid (const char *name)
{
  const char *dot = strrchr (name, '.');
  gint64 pid = 0;

  if (dot != NULL)
    g_ascii_string_to_signed (dot + 1, 10, 1, G_MAXINT, &pid, NULL);
  return (GPid) pid;
}

MoraineListed
moraine_listed_describe (const MoraineProfile *profile, const char *path)
{
  const MoraineTimeline *timeline = profile->timeline;
  MoraineListed listed = { g_strdup (path),
                           profile->nth,
                           .name = g_strdup (profile->name),
                           .pid = read_pid (profile->name),
                           .peak = timeline->snapshots[timeline->peak],
                           .n_snapshots = timeline->n_snapshots,
                           .baseline = MORAINE_NONE,
                           .written = profile->file.written,
                           .has_marked_peak = timeline->marked_peak != MORAINE_NONE };

  moraine_run_copy (&listed.run, &profile->run);
  g_clear_pointer (&listed.run.layout, moraine_layout_unref);
  trace_shape (timeline, listed.shape);
  if (profile->warnings->len > 0)
    {
      g_autofree char *damage = moraine_warning_format ((MoraineWarning *) profile->warnings->data);

      listed.warning = g_strconcat (profile->name, ": ", damage, NULL);
    }
  return listed;
}

MoraineListed
moraine_listed_copy (const MoraineListed *listed)
{
  MoraineListed copy = *listed;

  copy.path = g_strdup (listed->path);
  copy.name = g_strdup (listed->name);
  copy.warning = g_strdup (listed->warning);
  copy.delta = NULL;
  copy.stamp = NULL;
  moraine_run_copy (&copy.run, &listed->run);
  return copy;
}

char *
moraine_listed_get_title (const MoraineListed *listed)
{
  g_autofree char *file = g_path_get_basename (listed->name);

  return listed->shares_name ? g_strdup_printf ("%u · %s", listed->nth, file)
                             : g_steal_pointer (&file);
}

const char *
moraine_listed_get_words (const MoraineListed *listed)
{
  return listed->warning != NULL ? _ ("Not compared")
         : listed->delta != NULL ? listed->delta->words
                                 : "";
}
