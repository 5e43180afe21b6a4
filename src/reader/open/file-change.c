#include "reader/open/file-change.h"

#include <sys/stat.h>

#include "reader/open/format-probe.h"

/* Of the earlier snapshots, at least one in so many is in a later version of the run. */
#define MOST_CULLING 4

static gboolean
have_same_header (const MoraineRun *first, const MoraineRun *second)
{
  return g_str_equal (first->command, second->command) &&
         g_str_equal (first->options, second->options) && first->time_unit == second->time_unit;
}

MoraineFileChange
moraine_file_change_find (const MoraineProfileFile *seen, const MoraineProfile *profile,
                          const char *path)
{
  g_autoptr (MoraineProfile) now = NULL;
  struct stat status;

  if (moraine_profile_file_is_at (seen, path))
    return MORAINE_FILE_UNCHANGED;
  if (stat (path, &status) == 0 &&
      moraine_profile_file_is_same (seen, &(MoraineProfileFile){ status.st_dev, status.st_ino }) &&
      !moraine_profile_file_has_changed (seen))
    return MORAINE_FILE_GROWN;
  now = moraine_probe_header (path);
  return now != NULL && have_same_header (&now->run, &profile->run) &&
                 now->file.size >= profile->file.size / 2
             ? MORAINE_FILE_SIMILAR
             : MORAINE_FILE_DIFFERENT;
}

gboolean
moraine_file_change_is_same_run (const MoraineProfile *earlier, const MoraineProfile *later)
{
  const MoraineTimeline *old = earlier->timeline;
  const MoraineTimeline *new = later->timeline;
  guint n_used = 0;
  guint n_kept = 0;

  if (!have_same_header (&earlier->run, &later->run) ||
      new->positions[new->n_snapshots - 1] < old->positions[old->n_snapshots - 1])
    return FALSE;
  if (earlier->run.has_counts && later->run.has_counts)
    return moraine_profile_get_total (later, MORAINE_MEASURE_ALLOCATIONS) >=
           moraine_profile_get_total (earlier, MORAINE_MEASURE_ALLOCATIONS);
  for (guint i = 0; i < old->n_snapshots; i++)
    {
      guint same = moraine_timeline_find_same (new, old, i);

      if (new->positions[same] == old->positions[i] &&
          new->snapshots[same].heap != old->snapshots[i].heap)
        return FALSE;
      n_used += old->snapshots[i].heap > 0;
      n_kept += old->snapshots[i].heap > 0 && new->positions[same] == old->positions[i];
    }
  return n_kept * (guint64) MOST_CULLING >= n_used &&
         (later->file.size > earlier->file.size ||
          new->positions[new->n_snapshots - 1] > old->positions[old->n_snapshots - 1]);
}
