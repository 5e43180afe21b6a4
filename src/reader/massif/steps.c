#include "reader/massif/steps.h"

#include <unistd.h>

#include "reader/massif/massif-profile.h"

#define MAX_PLACES 12
#define BYTES_PER_PLACE (64 << 20)

/* From each place, no more than this is read, and the end is looked for in steps from the first. */
#define REACH (96 << 20)
#define FIRST_TAIL (1 << 20)

/* Where to read from so as to find the last snapshot, however large its tree is. */
static guint64
find_tail (const MoraineProfileFile *file, guint64 least)
{
  static const char mark[] = "\nsnapshot=";
  g_autofree char *text = g_malloc (FIRST_TAIL + sizeof mark);
  guint64 offset = file->size;

  while (offset > least && file->size - offset < REACH / 2)
    {
      gssize size;

      offset -= MIN (FIRST_TAIL, offset - least);
      size = pread (file->fd, text, FIRST_TAIL + sizeof mark, (off_t) offset);
      if (size <= 0 || memmem (text, size, mark, strlen (mark)) != NULL)
        break;
    }
  return offset;
}

static GArray *
choose_places (const MoraineProfileFile *file, guint64 start)
{
  guint64 length = file->size - start;
  guint n = CLAMP (length / BYTES_PER_PLACE, 3, MAX_PLACES);
  GArray *places = g_array_new (FALSE, FALSE, sizeof (guint64));
  guint64 place = 0;

  for (guint i = 0; i + 1 < n; i++)
    {
      place = start + length / (n - 1) * i;
      g_array_append_val (places, place);
    }
  place = find_tail (file, place + 1);
  return g_array_append_val (places, place);
}

/* Returns FALSE unless there are snapshots, and their numbers rise. */
static gboolean
fill_in_part (MoraineProfile *self, MoraineIndex *index)
{
  const MoraineEntry *entries = (const MoraineEntry *) index->entries->data;

  for (guint i = 1; i < index->entries->len; i++)
    if (entries[i].snapshot.number <= entries[i - 1].snapshot.number)
      return FALSE;
  if (index->entries->len == 0)
    return FALSE;

  moraine_massif_profile_fill (self, index);
  self->timeline->coverage = MORAINE_TIMELINE_PARTIAL;
  return TRUE;
}

gboolean
moraine_steps_sample (MoraineProfile *self, MoraineSurvey *survey,
                      const MoraineReadOptions *options, GError **error)
{
  MoraineReadOptions quiet = *options;
  g_autoptr (GArray) places = NULL;
  g_auto (MoraineIndex) index = { 0 };
  GError *failure = NULL;

  quiet.progress = NULL;
  moraine_massif_profile_measure (self, options->cancellable);
  places = choose_places (&self->file, moraine_body_get (self)->start.offset);
  moraine_index_sample (&index, self, places, REACH, survey, &quiet, &failure);
  return moraine_massif_profile_conclude (self, failure, error) && fill_in_part (self, &index);
}

static void
append_entries (GArray *entries, const MoraineProfile *profile, guint first, guint end)
{
  for (guint i = first; i < end; i++)
    g_array_append_vals (
        entries,
        &(MoraineEntry){ profile->timeline->snapshots[i], moraine_body_get (profile)->trees[i] },
        1);
}

/* Puts before the new snapshots those that @earlier had read. */
static void
prepend_settled (MoraineIndex *index, const MoraineProfile *earlier)
{
  g_autoptr (GArray) later = index->entries;

  index->entries = g_array_new (FALSE, FALSE, sizeof (MoraineEntry));
  append_entries (index->entries, earlier, 0, moraine_body_get (earlier)->n_settled);
  g_array_append_vals (index->entries, later->data, later->len);
  if (index->marked < 0)
    index->marked = moraine_timeline_get_marked (earlier->timeline);
}

/* What was sampled beyond the part that has been read stays. */
static void
append_later_samples (GArray *entries, const MoraineProfile *earlier)
{
  guint64 last = entries->len > 0
                     ? g_array_index (entries, MoraineEntry, entries->len - 1).snapshot.number
                     : 0;
  guint first = earlier->timeline->n_snapshots;

  while (first > 0 && earlier->timeline->snapshots[first - 1].number > last)
    first--;
  append_entries (entries, earlier, first, earlier->timeline->n_snapshots);
}

MoraineProfile *
moraine_steps_read_on (const MoraineProfile *profile, guint64 n_bytes, MoraineSurvey *survey,
                       const MoraineReadOptions *options, GError **error)
{
  const MoraineBody *earlier = moraine_body_get (profile); /* NULL for what has just arrived */
  g_autoptr (MoraineProfile) self = moraine_profile_copy (profile);
  MoraineBody *body =
      moraine_massif_profile_begin (self, earlier != NULL ? earlier->start : MORAINE_START_OF_FILE);
  MorainePlace start = earlier != NULL ? earlier->next : body->start;
  g_auto (MoraineIndex) index = { 0 };
  GError *failure = NULL;

  if (!moraine_profile_conclude (profile, NULL, 0, error))
    return NULL;
  if (!self->file.is_in_place)
    self->file.size = n_bytes;
  moraine_massif_profile_measure (self, options->cancellable);

  moraine_index_build (&index, self, start, start.offset + MIN (n_bytes, self->file.size), survey,
                       options, &failure);
  if (!moraine_massif_profile_conclude (self, failure, error))
    return NULL;
  if (earlier != NULL)
    prepend_settled (&index, profile);

  if (index.next.offset == MORAINE_END_OF_FILE && self->file.is_in_place)
    return moraine_massif_profile_complete (
               self, &index, options->may_grow || self->file.size > profile->file.size)
               ? g_steal_pointer (&self)
               : NULL;

  body->next = (MorainePlace){ MIN (index.next.offset, self->file.size), index.next.line };
  body->n_settled = index.entries->len;
  if (earlier != NULL)
    append_later_samples (index.entries, profile);
  return fill_in_part (self, &index) ? g_steal_pointer (&self) : NULL;
}
