#include "reader/massif/steps.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/error.h"
#include "reader/massif/layout-sample.h"
#include "reader/profile-private.h"

#define MAX_PLACES 12
#define BYTES_PER_PLACE (64 << 20)

/* From each place, no more than this is read, and the end is looked for in steps from the first. */
#define REACH (96 << 20)
#define FIRST_TAIL (1 << 20)

/* A pass over fewer nodes than this takes a tenth of a second. */
#define FEW_NODES 2000000

/* Of the earlier snapshots, at least one in so many is in a later version of the run. */
#define MOST_CULLING 4

/* The same file, with no snapshots yet. */
static MoraineProfile *
copy_file (const MoraineProfile *profile)
{
  MoraineProfile *self = moraine_profile_new (profile->name);
  MoraineProfile blank = *self;

  *self = *profile;
  self->name = blank.name;
  self->warnings = blank.warnings;
  self->timeline = NULL;
  moraine_run_copy (&self->run, &profile->run);
  self->body.run = &self->run;
  self->body.fd = fcntl (profile->body.fd, F_DUPFD_CLOEXEC, 0);
  return self;
}

static MoraineProfile *
finish_partial (MoraineProfile *self, GArray *snapshots, gint64 marked)
{
  self->timeline = moraine_timeline_new (snapshots, self->run.time_unit, marked);
  self->timeline->coverage = MORAINE_TIMELINE_PARTIAL;
  return self;
}

static gint64
get_marked (const MoraineTimeline *timeline)
{
  return timeline != NULL && timeline->marked_peak != MORAINE_NONE
             ? (gint64) timeline->snapshots[timeline->marked_peak].number
             : -1;
}

/* Where to read from so as to find the last snapshot, however large its tree is. */
static guint64
find_tail (const MoraineBody *body, guint64 least)
{
  static const char mark[] = "\nsnapshot=";
  g_autofree char *text = g_malloc (FIRST_TAIL + sizeof mark);
  guint64 offset = body->size;

  while (offset > least && body->size - offset < REACH / 2)
    {
      gssize size;

      offset -= MIN (FIRST_TAIL, offset - least);
      size = pread (body->fd, text, FIRST_TAIL + sizeof mark, (off_t) offset);
      if (size <= 0 || memmem (text, size, mark, strlen (mark)) != NULL)
        break;
    }
  return offset;
}

static GArray *
choose_places (const MoraineBody *body)
{
  guint64 length = body->size - body->start.offset;
  guint n = CLAMP (length / BYTES_PER_PLACE, 3, MAX_PLACES);
  GArray *places = g_array_new (FALSE, FALSE, sizeof (guint64));
  guint64 place = 0;

  for (guint i = 0; i + 1 < n; i++)
    {
      place = body->start.offset + length / (n - 1) * i;
      g_array_append_val (places, place);
    }
  place = find_tail (body, place + 1);
  return g_array_append_val (places, place);
}

/* Damage is for the importer to tell. */
static gboolean
conclude (const MoraineProfile *self, GError *failure, GError **error)
{
  gboolean has_failed = failure != NULL;

  if (g_error_matches (failure, MORAINE_ERROR, MORAINE_ERROR_DAMAGED))
    g_clear_error (&failure);
  return moraine_profile_conclude (self, failure, 0, error) && !has_failed;
}

MoraineProfile *
moraine_partial_open (const char *path, guint64 least_size, MoraineSurvey *survey,
                      const MoraineReadOptions *options, GError **error)
{
  MoraineReadOptions quiet = *options;
  g_autoptr (MoraineProfile) self = NULL;
  g_autoptr (GArray) places = NULL;
  g_auto (MoraineIndex) index = { 0 };
  gboolean in_place = FALSE;
  GError *failure = NULL;
  struct stat status;

  /* Opening a pipe here would take its writer away. */
  if (options->nth > 1 || options->parts != NULL || stat (path, &status) != 0 ||
      !S_ISREG (status.st_mode) || (guint64) status.st_size <= least_size ||
      (self = moraine_profile_begin (path, &in_place, error)) == NULL || !in_place)
    return NULL;

  quiet.progress = NULL;
  moraine_profile_measure (self);
  self->run.layout = moraine_layout_sample_read (&self->body, options->cancellable);
  self->next = self->body.start;
  places = choose_places (&self->body);
  moraine_index_sample (&index, &self->body, places, REACH, survey, &quiet, &failure);
  if (!conclude (self, failure, error) || index.snapshots->len == 0)
    return NULL;
  return finish_partial (g_steal_pointer (&self), g_steal_pointer (&index.snapshots), -1);
}

MoraineProfile *
moraine_partial_new_arriving (const char *name, const MoraineRun *run, int fd)
{
  MoraineProfile *self = moraine_profile_new (name);

  moraine_run_copy (&self->run, run);
  self->body.fd = fcntl (fd, F_DUPFD_CLOEXEC, 0);
  self->next = self->body.start = (MorainePlace){ 0, 1 };
  self->is_imported = self->checked = TRUE;
  return self;
}

/* What was sampled beyond the part that has been read stays. */
static void
append_later_samples (GArray *snapshots, const MoraineTimeline *earlier)
{
  guint64 last = snapshots->len > 0
                     ? g_array_index (snapshots, MoraineSnapshot, snapshots->len - 1).number
                     : 0;

  for (guint i = 0; earlier != NULL && i < earlier->n_snapshots; i++)
    if (earlier->snapshots[i].number > last)
      g_array_append_vals (snapshots, &earlier->snapshots[i], 1);
}

static gboolean
numbers_rise (const GArray *snapshots)
{
  const MoraineSnapshot *all = (const MoraineSnapshot *) snapshots->data;

  for (guint i = 1; i < snapshots->len; i++)
    if (all[i].number <= all[i - 1].number)
      return FALSE;
  return snapshots->len > 0;
}

MoraineProfile *
moraine_partial_read_on (const MoraineProfile *profile, guint64 n_bytes, MoraineSurvey *survey,
                         const MoraineReadOptions *options, GError **error)
{
  g_autoptr (MoraineProfile) self = copy_file (profile);
  g_auto (MoraineIndex) index = { 0 };
  GError *failure = NULL;

  if (!moraine_profile_conclude (profile, NULL, 0, error))
    return NULL;
  if (self->is_imported)
    self->body.size = n_bytes;
  else
    moraine_profile_measure (self);
  if (self->run.layout == NULL)
    self->run.layout = moraine_layout_sample_read (&self->body, options->cancellable);

  moraine_index_build_part (&index, &self->body, self->next,
                            self->next.offset + MIN (n_bytes, self->body.size), survey, options,
                            &failure);
  if (!conclude (self, failure, error))
    return NULL;
  if (self->n_settled > 0)
    g_array_prepend_vals (index.snapshots, profile->timeline->snapshots, self->n_settled);
  if (index.marked < 0)
    index.marked = get_marked (profile->timeline);

  self->checked = self->is_imported;
  if (index.next.offset == MORAINE_END_OF_FILE && !self->is_imported)
    return moraine_profile_complete (self, &index,
                                     options->may_grow || self->body.size > profile->body.size)
               ? g_steal_pointer (&self)
               : NULL;

  self->next = (MorainePlace){ MIN (index.next.offset, self->body.size), index.next.line };
  self->n_settled = index.snapshots->len;
  append_later_samples (index.snapshots, profile->timeline);
  if (!numbers_rise (index.snapshots))
    return NULL;
  return finish_partial (g_steal_pointer (&self), g_steal_pointer (&index.snapshots), index.marked);
}

static void
keep_tree (GArray *snapshots, const MoraineTimeline *timeline, guint index)
{
  if (index != MORAINE_NONE)
    {
      index = moraine_timeline_nearest_tree (timeline, index);
      g_array_index (snapshots, MoraineSnapshot, index).n_nodes =
          timeline->snapshots[index].n_nodes;
    }
}

MoraineProfile *
moraine_partial_thin (MoraineProfile *profile, const guint64 *kept, guint n_kept)
{
  const MoraineTimeline *timeline = profile->timeline;
  MoraineRange run = moraine_timeline_get_extent (timeline);
  MoraineProfile *self;
  GArray *snapshots;
  guint64 n_nodes = 0;

  for (guint tree = 0; tree < timeline->n_trees; tree++)
    n_nodes += timeline->snapshots[timeline->trees[tree]].n_nodes;
  if (n_nodes < FEW_NODES || timeline->n_trees < 2 * MAX_PLACES)
    return moraine_profile_ref (profile);

  snapshots = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (MoraineSnapshot)),
                                   timeline->snapshots, timeline->n_snapshots);
  for (guint i = 0; i < snapshots->len; i++)
    g_array_index (snapshots, MoraineSnapshot, i).n_nodes = 0;
  for (guint i = 0; i < MAX_PLACES; i++)
    keep_tree (snapshots, timeline,
               MIN (moraine_timeline_count_before (timeline, run.from + (run.to - run.from) * i /
                                                                            (MAX_PLACES - 1)),
                    timeline->n_snapshots - 1));
  keep_tree (snapshots, timeline, timeline->largest_tree);
  for (guint i = 0; i < n_kept; i++)
    keep_tree (snapshots, timeline, moraine_timeline_find_number (timeline, kept[i]));

  self = copy_file (profile);
  g_array_unref (self->warnings);
  self->warnings = g_array_ref (profile->warnings);
  self->timeline = moraine_timeline_new (snapshots, timeline->unit, get_marked (timeline));
  self->timeline->coverage = MAX (timeline->coverage, MORAINE_TIMELINE_THINNED);
  return self;
}

static gboolean
have_same_header (const MoraineRun *first, const MoraineRun *second)
{
  return g_str_equal (first->command, second->command) &&
         g_str_equal (first->options, second->options) && first->time_unit == second->time_unit;
}

MoraineFileChange
moraine_partial_compare_file (const MoraineProfile *profile, const char *path)
{
  gboolean in_place = FALSE;
  g_autoptr (MoraineProfile) now = g_file_test (path, G_FILE_TEST_IS_REGULAR)
                                       ? moraine_profile_begin (path, &in_place, NULL)
                                       : NULL;

  if (now == NULL || !in_place || !have_same_header (&now->run, &profile->run) ||
      now->body.size < profile->body.size / 2)
    return MORAINE_FILE_DIFFERENT;
  if (profile->is_imported || !moraine_profile_is_same_file (now, profile) ||
      moraine_profile_has_changed (profile))
    return MORAINE_FILE_SIMILAR;
  if (now->body.size == profile->body.size)
    return MORAINE_FILE_UNCHANGED;

  /* A small file is read anew, so that its layout is known from all of it. */
  return profile->body.size > MORAINE_LAYOUT_SAMPLE_SIZE ? MORAINE_FILE_GROWN
                                                         : MORAINE_FILE_SIMILAR;
}

gboolean
moraine_partial_is_same_run (const MoraineProfile *earlier, const MoraineProfile *later)
{
  const MoraineTimeline *old = earlier->timeline;
  const MoraineTimeline *new = later->timeline;
  guint n_used = 0;
  guint n_kept = 0;

  if (!have_same_header (&earlier->run, &later->run) ||
      new->positions[new->n_snapshots - 1] < old->positions[old->n_snapshots - 1])
    return FALSE;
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
         (later->body.size > earlier->body.size ||
          new->positions[new->n_snapshots - 1] > old->positions[old->n_snapshots - 1]);
}

gboolean
moraine_partial_is_being_recorded (const char *path)
{
  struct flock lock = { .l_type = F_RDLCK };
  int fd = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? open (path, O_RDONLY | O_CLOEXEC) : -1;
  gboolean is_held = fd >= 0 && fcntl (fd, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;

  if (fd >= 0)
    close (fd);
  return is_held;
}
