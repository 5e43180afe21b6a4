#include "analysis/vgdb-snapshot-files.h"

#include "model/maths.h"
#include "reader/open/reader.h"

/* Whether it may be one of the snapshots that vgdb asked for. */
static gboolean
is_moment (const MoraineListed *listed)
{
  return listed->nth == 0 && listed->n_snapshots == 1 && listed->peak.time > 0 &&
         !listed->has_marked_peak && listed->warning == NULL && !listed->run.was_recorded;
}

/* Puts the moments of one run next to each other, in the order of time. */
static int
compare_runs (gconstpointer a, gconstpointer b)
{
  const MoraineListed *first = a;
  const MoraineListed *second = b;
  int order = MORAINE_COMPARE (is_moment (first), is_moment (second));

  order = order != 0 ? order : strcmp (first->run.command, second->run.command);
  order = order != 0 ? order : strcmp (first->run.options, second->run.options);
  return order != 0 ? order : MORAINE_COMPARE (first->run.time_unit, second->run.time_unit);
}

static int
compare_moments (gconstpointer a, gconstpointer b)
{
  int order = compare_runs (a, b);

  return order != 0 ? order
                    : MORAINE_COMPARE (((const MoraineListed *) a)->peak.time,
                                       ((const MoraineListed *) b)->peak.time);
}

/* Two sizes at one time are two runs. */
static gboolean
are_one_run (const MoraineListed *moments, guint n)
{
  for (guint i = 1; i < n; i++)
    if (moments[i].peak.time == moments[i - 1].peak.time &&
        moments[i].peak.heap != moments[i - 1].peak.heap)
      return FALSE;
  return is_moment (moments) && moments[0].peak.time < moments[n - 1].peak.time;
}

/* Makes the first of the @n moments stand for all. */
static gboolean
merge_run (MoraineReadOptions options, MoraineListed *moments, guint n)
{
  g_auto (GStrv) parts = g_new0 (char *, n + 1);
  g_autoptr (MoraineProfile) profile = NULL;

  for (guint i = 0; i < n; i++)
    parts[i] = g_strdup (moments[i].path);
  options.parts = (const char *const *) parts;
  if ((profile = moraine_reader_open (parts[0], NULL, &options, NULL)) == NULL)
    return FALSE;
  moraine_listed_clear (moments);
  *moments = moraine_listed_describe (profile, parts[0]);
  moments->parts = g_steal_pointer (&parts);
  moments->pid = 0;
  return TRUE;
}

void
moraine_snapshot_files_merge (GArray *profiles, const MoraineReadOptions *options)
{
  g_array_sort (profiles, compare_moments);
  for (guint first = 0, n; first < profiles->len; first += n)
    {
      MoraineListed *moments = &g_array_index (profiles, MoraineListed, first);

      for (n = 1; first + n < profiles->len && compare_runs (moments, moments + n) == 0; n++)
        ;
      if (are_one_run (moments, n) && merge_run (*options, moments, n))
        {
          g_array_remove_range (profiles, first + 1, n - 1);
          n = 1;
        }
    }
}
