#include "reader/merge.h"

#include "model/maths.h"
#include "model/text.h"

typedef struct
{
  MoraineSnapshot snapshot;
  double position;
  guint file;
  guint index;
} Entry;

typedef struct
{
  const char *const *paths;
  MoraineReadOptions options;
  GArray *entries;
  GPtrArray *profiles; /* NULL for a file of one snapshot, as there may be too many to keep open */
} Merge;

static void
unref_if_open (gpointer profile)
{
  g_clear_pointer ((MoraineProfile **) &profile, moraine_profile_unref);
}

static gboolean
gather (Merge *self, GError **error)
{
  g_autofree char *command = NULL;

  for (guint file = 0; self->paths[file] != NULL; file++)
    {
      g_autoptr (MoraineProfile) profile =
          moraine_profile_open (self->paths[file], NULL, &self->options, error);
      const MoraineTimeline *timeline;

      if (profile == NULL)
        return FALSE;
      if (command == NULL)
        command = moraine_text_one_line (profile->run.command);
      timeline = profile->timeline;
      for (guint i = 0;
           i < timeline->n_snapshots && moraine_run_has_command (&profile->run, command); i++)
        g_array_append_vals (
            self->entries, &(Entry){ timeline->snapshots[i], timeline->positions[i], file, i }, 1);
      g_ptr_array_add (self->profiles,
                       timeline->n_snapshots > 1 ? g_steal_pointer (&profile) : NULL);
    }
  return TRUE;
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return MORAINE_COMPARE (((const Entry *) a)->position, ((const Entry *) b)->position);
}

static gboolean
repeats (const Entry *entry, const Entry *earlier)
{
  return earlier != NULL && entry->file != earlier->file && entry->position == earlier->position &&
         moraine_snapshot_total (&entry->snapshot) == moraine_snapshot_total (&earlier->snapshot) &&
         (moraine_snapshot_has_tree (&earlier->snapshot) ||
          !moraine_snapshot_has_tree (&entry->snapshot));
}

static gboolean
hand_over (Merge *self, MoraineMergeFunc func, gpointer data, GError **error)
{
  const Entry *earlier = NULL;
  guint64 number = 0;

  for (guint i = 0; i < self->entries->len; i++)
    {
      const Entry *entry = &g_array_index (self->entries, Entry, i);
      MoraineProfile *kept = self->profiles->pdata[entry->file];
      g_autoptr (MoraineProfile) profile = NULL;

      if (repeats (entry, earlier))
        continue;
      profile = kept != NULL
                    ? moraine_profile_ref (kept)
                    : moraine_profile_open (self->paths[entry->file], NULL, &self->options, error);
      if (profile == NULL ||
          !func (data, profile, entry->index, number++,
                 entry->file == 0 && entry->index == profile->timeline->marked_peak, error))
        return FALSE;
      earlier = entry;
    }
  return TRUE;
}

gboolean
moraine_merge (const char *const *paths, MoraineMergeFunc func, gpointer data,
               GCancellable *cancellable, GError **error)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_autoptr (GPtrArray) profiles = g_ptr_array_new_with_free_func (unref_if_open);
  Merge self = { paths, { .cancellable = cancellable }, entries, profiles };

  if (!gather (&self, error))
    return FALSE;
  g_array_sort (entries, compare_times);
  return hand_over (&self, func, data, error);
}
