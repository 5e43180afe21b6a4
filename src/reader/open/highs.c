#include "reader/open/highs.h"

#include <glib/gi18n.h>

#include "model/error.h"
#include "reader/heaptrack/heaptrack-profile.h"
#include "reader/open/reader.h"

typedef struct
{
  MoraineStackKeys keys;
  MoraineRange range;
  GArray *sums;
  GArray *highs;
  gboolean has_begun;
} Watcher;

static void
watch (gpointer data, guint32 stack, gint64 change, guint64 time)
{
  Watcher *self = data;

  if (stack >= self->keys.n_stacks || (double) time > self->range.to)
    return;
  if (!self->has_begun && (self->has_begun = (double) time >= self->range.from))
    g_array_append_vals (g_array_set_size (self->highs, 0), self->sums->data, self->sums->len);
  for (const guint32 *key = moraine_stack_keys_get (&self->keys, stack); *key != MORAINE_NONE;
       key++)
    {
      guint64 sum;

      if (*key >= self->sums->len)
        {
          g_array_set_size (self->sums, *key + 1);
          g_array_set_size (self->highs, *key + 1);
        }
      sum = g_array_index (self->sums, guint64, *key) += change;
      if (self->has_begun && sum > g_array_index (self->highs, guint64, *key))
        g_array_index (self->highs, guint64, *key) = sum;
    }
}

GArray *
moraine_highs_find (const MoraineProfile *profile, MoraineVisitor *visitor, GError **error)
{
  g_autoptr (GArray) sums = g_array_new (FALSE, TRUE, sizeof (guint64));
  g_autoptr (GArray) highs = g_array_new (FALSE, TRUE, sizeof (guint64));
  Watcher watcher = { .range = moraine_timeline_get_extent (profile->timeline), sums, highs };
  MoraineReadOptions options = { .nth = profile->has_others || profile->nth > 1 ? profile->nth : 0,
                                 .watch = watch,
                                 .watcher = &watcher };
  g_autoptr (MoraineProfile) again = NULL;

  moraine_heaptrack_profile_init_keys (profile, &watcher.keys, visitor);
  again = moraine_reader_open (profile->path, NULL, &options, error);
  moraine_stack_keys_clear (&watcher.keys);
  if (again == NULL)
    return NULL;
  if (moraine_profile_file_is_same (&again->file, &profile->file) &&
      again->file.written == profile->file.written)
    return g_steal_pointer (&highs);
  g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_CHANGED,
                       _ ("the file has changed since it was opened"));
  moraine_error_locate (error, profile->name, 0);
  return NULL;
}
