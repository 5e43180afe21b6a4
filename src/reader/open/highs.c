#include "reader/open/highs.h"

#include "reader/heaptrack/heaptrack-profile.h"
#include "reader/open/reader.h"

typedef struct
{
  MoraineStackKeys keys;
  MoraineRange range;
  guint64 *sums;
  guint64 *highs;
  guint n;
  gboolean has_begun;
} Watcher;

static void
watch (gpointer data, guint32 stack, gint64 change, guint64 time)
{
  Watcher *self = data;

  if (stack >= self->keys.n_stacks || (double) time > self->range.to)
    return;
  if (!self->has_begun && (self->has_begun = (double) time >= self->range.from))
    for (guint key = 0; key < self->n; key++)
      self->highs[key] = MAX (self->highs[key], self->sums[key]);
  for (const guint32 *key = moraine_stack_keys_get (&self->keys, stack); *key != MORAINE_NONE;
       key++)
    if (*key < self->n && (self->sums[*key] += change) > self->highs[*key] && self->has_begun)
      self->highs[*key] = self->sums[*key];
}

gboolean
moraine_highs_find (const MoraineProfile *profile, const char *path, MoraineVisitor *visitor,
                    guint64 *highs, guint n, GError **error)
{
  g_autofree guint64 *sums = g_new0 (guint64, n);
  Watcher watcher = { .range = moraine_timeline_get_extent (profile->timeline), sums, highs, n };
  g_autoptr (MoraineProfile) again = NULL;

  moraine_heaptrack_profile_init_keys (profile, &watcher.keys, visitor);
  again = moraine_reader_open (path, NULL,
                               &(MoraineReadOptions){ .nth = profile->has_others ? profile->nth : 0,
                                                      .watch = watch,
                                                      .watcher = &watcher },
                               error);
  moraine_stack_keys_clear (&watcher.keys);
  return again != NULL;
}
