#include "reader/open/file-change.h"

#include <sys/stat.h>

#include "reader/massif/layout-sample.h"
#include "reader/open/format-probe.h"

/* Of the earlier snapshots, at least one in so many is in a later version of the run. */
#define MOST_CULLING 4

static gboolean
have_same_header (const MoraineRun *first, const MoraineRun *second)
{
  return g_str_equal (first->command, second->command) &&
         g_str_equal (first->options, second->options) && first->time_unit == second->time_unit;
}

/* A file of events only grows, and no longer once it has its end. */
static MoraineFileChange
find_change_of_events (const MoraineProfile *profile, const char *path)
{
  struct stat status;

  if (moraine_profile_file_is_at (&profile->file, path))
    return MORAINE_FILE_UNCHANGED;
  return profile->run.end == MORAINE_END_UNSEEN && stat (path, &status) == 0 &&
                 moraine_profile_file_is_same (
                     &profile->file, &(MoraineProfileFile){ status.st_dev, status.st_ino })
             ? MORAINE_FILE_SIMILAR
             : MORAINE_FILE_DIFFERENT;
}

MoraineFileChange
moraine_file_change_find (const MoraineProfile *profile, const char *path)
{
  g_autoptr (MoraineProfile) now = moraine_probe_header (path);

  if (profile->run.has_counts)
    return find_change_of_events (profile, path);
  if (now == NULL || !have_same_header (&now->run, &profile->run) ||
      now->file.size < profile->file.size / 2)
    return MORAINE_FILE_DIFFERENT;
  if (!profile->file.is_in_place || !moraine_profile_file_is_same (&now->file, &profile->file) ||
      moraine_profile_file_has_changed (&profile->file))
    return MORAINE_FILE_SIMILAR;
  if (now->file.size == profile->file.size)
    return MORAINE_FILE_UNCHANGED;

  /* A small file is read anew, so that its layout is known from all of it. */
  return profile->file.size > MORAINE_LAYOUT_SAMPLE_SIZE ? MORAINE_FILE_GROWN
                                                         : MORAINE_FILE_SIMILAR;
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
