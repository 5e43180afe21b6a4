#include "reader/open/merged.h"

#include "model/maths.h"
#include "model/text.h"

/* There may be too many files to keep open. The rest are opened again for each tree. */
#define MOST_OPEN 128

/* The layout of the code is worked out from about so many nodes. */
#define LAYOUT_NODES 65536

typedef struct
{
  MoraineProfile *part;
  guint index;
  const char *path; /* if its file has been closed */
} Entry;

typedef struct
{
  GPtrArray *parts;
  GStringChunk *paths;
  GArray *entries; /* once it is finished, one for each snapshot */
} Merged;

static void
clear (gpointer data)
{
  Merged *merged = data;

  g_ptr_array_unref (merged->parts);
  g_string_chunk_free (merged->paths);
  g_array_unref (merged->entries);
}

static gboolean
walk (const MoraineProfile *self, guint index, MoraineVisitor *visitor, GCancellable *cancellable,
      GError **error)
{
  const Entry *entry =
      &g_array_index (((Merged *) self->contents)->entries, Entry, self->first + index);
  MoraineProfileFile file = { .fd = -1 };
  MoraineProfile part = *entry->part;
  gboolean is_whole;

  /* A file that has gone has changed, which the walk tells. */
  if (entry->path != NULL && moraine_profile_file_open (&file, entry->path, NULL))
    part.file.fd = file.fd;
  is_whole = moraine_profile_walk (&part, entry->index, visitor, cancellable, error);
  moraine_profile_file_close (&file);
  return is_whole;
}

static gboolean
survey_all (const MoraineProfile *self, MoraineSurvey *survey, const MoraineReadOptions *options,
            GError **error)
{
  const MoraineTimeline *timeline = self->timeline;
  MoraineVisitor *visitor;

  moraine_survey_clear (survey);
  visitor = moraine_survey_get_visitor (survey, 0, &self->run);
  for (guint tree = 0; tree < timeline->n_trees; tree++)
    if (!walk (self, timeline->trees[tree], visitor, options->cancellable, error))
      return FALSE;
    else if (visitor->finish != NULL)
      visitor->finish (visitor, timeline->snapshots[timeline->trees[tree]].number);
  return TRUE;
}

static MoraineProfile *
begin (const MoraineProfile *first)
{
  static const MoraineProfileKind kind = { walk, survey_all, clear };
  MoraineProfile *self = moraine_profile_copy (first);
  Merged *merged = g_atomic_rc_box_new (Merged);

  *merged = (Merged){ g_ptr_array_new_with_free_func ((GDestroyNotify) moraine_profile_unref),
                      g_string_chunk_new (1024), g_array_new (FALSE, FALSE, sizeof (Entry)) };
  self->nth = 0;
  self->has_others = self->file.is_in_place = FALSE;
  self->kind = &kind;
  self->contents = merged;
  return self;
}

MoraineProfile *
moraine_merged_add (MoraineProfile *self, MoraineProfile *part, const char *path)
{
  g_autofree char *command = moraine_text_one_line (part->run.command);
  Merged *merged;

  g_clear_pointer (&part->run.layout, moraine_layout_unref);
  self = self != NULL ? self : begin (part);
  merged = self->contents;
  g_ptr_array_add (merged->parts, part);
  if (merged->parts->len > MOST_OPEN && part->file.is_in_place)
    moraine_profile_file_close (&part->file);

  path = part->file.fd < 0 ? g_string_chunk_insert (merged->paths, path) : NULL;
  if (moraine_run_has_command (&self->run, command))
    for (guint i = 0; i < part->timeline->n_snapshots; i++)
      g_array_append_vals (merged->entries, &(Entry){ part, i, path }, 1);
  return self;
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  const Entry *first = a;
  const Entry *second = b;

  return MORAINE_COMPARE (first->part->timeline->positions[first->index],
                          second->part->timeline->positions[second->index]);
}

static gboolean
repeats (const Entry *entry, const Entry *earlier)
{
  const MoraineSnapshot *snapshot = &entry->part->timeline->snapshots[entry->index];
  const MoraineSnapshot *other = &earlier->part->timeline->snapshots[earlier->index];

  return entry->part != earlier->part && compare_times (entry, earlier) == 0 &&
         moraine_snapshot_total (snapshot) == moraine_snapshot_total (other) &&
         (moraine_snapshot_has_tree (other) || !moraine_snapshot_has_tree (snapshot));
}

typedef struct
{
  MoraineVisitor visitor;
  MoraineLayout *layout;
  guint n_nodes;
  gboolean is_caller;
} Sampler;

static gboolean
sample_node (MoraineVisitor *visitor, const MoraineNodeInfo *node)
{
  Sampler *self = (Sampler *) visitor;
  gboolean counts = node->bytes > 0 && self->n_nodes++ < LAYOUT_NODES;

  if (counts)
    moraine_layout_add (self->layout, node->label, node->length,
                        self->is_caller && node->depth > 0);
  self->is_caller = counts && node->n_children > 0;
  return counts;
}

/* Of many trees, some from across the run are enough. */
static gboolean
sample_layout (MoraineProfile *self, guint64 n_nodes, GCancellable *cancellable, GError **error)
{
  Sampler sampler = { { sample_node }, self->run.layout = moraine_layout_new () };

  for (guint64 tree = 0; tree < self->timeline->n_trees; tree += n_nodes / LAYOUT_NODES + 1)
    if (!walk (self, self->timeline->trees[tree], &sampler.visitor, cancellable, error))
      return FALSE;
  moraine_layout_finish (sampler.layout);
  return TRUE;
}

gboolean
moraine_merged_finish (MoraineProfile *self, const MoraineReadOptions *options, GError **error)
{
  Merged *merged = self->contents;
  Entry *entries = (Entry *) merged->entries->data;
  GArray *snapshots = g_array_new (FALSE, FALSE, sizeof (MoraineSnapshot));
  guint64 n_nodes = 0;
  gint64 marked = -1;

  g_array_sort (merged->entries, compare_times);
  for (guint i = 0; i < merged->entries->len; i++)
    {
      const MoraineTimeline *timeline = entries[i].part->timeline;
      MoraineSnapshot snapshot = timeline->snapshots[entries[i].index];

      if (snapshots->len > 0 && repeats (&entries[i], &entries[snapshots->len - 1]))
        continue;
      if (entries[i].part == merged->parts->pdata[0] && entries[i].index == timeline->marked_peak)
        marked = snapshots->len;
      entries[snapshot.number = snapshots->len] = entries[i];
      n_nodes += snapshot.n_nodes;
      g_array_append_val (snapshots, snapshot);
    }
  self->timeline = moraine_timeline_new (snapshots, self->run.time_unit, marked);
  return sample_layout (self, n_nodes, options->cancellable, error);
}
