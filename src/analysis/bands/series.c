#include "analysis/bands/series.h"

#include "analysis/bands/estimate.h"
#include "model/maths.h"

struct _MoraineSeries
{
  MoraineProfile *profile;
  guint64 *table; /* for each tree: the series, and the rest of the heap */
};

typedef struct
{
  const MoraineProfile *profile;
  const MoraineTreeSpec *spec;
  const char *const *path;          /* for the history of a row */
  const MoraineFrameFilter *filter; /* for that of some frames; with neither, it is a search */
  guint64 *table;
} Request;

/* One thread's visitor. It is also a sink, whose row N is the first N names of the path. */
typedef struct
{
  MoraineVisitor visitor;
  MoraineSink sink;
  const Request *request;
  MoraineStrings *strings;
  MoraineProjection *projection; /* for a row */
  GArray *path;
  MoraineCallPath *call_path; /* for frames or a search */
  MoraineFrameMatcher *matcher;
  guint match_depth; /* where the path at hand first has such a frame, or MORAINE_NONE */
} Follower;

static Follower *
get_follower (MoraineSink *sink)
{
  return (Follower *) ((char *) sink - G_STRUCT_OFFSET (Follower, sink));
}

static guint32
follow_path (MoraineSink *sink, guint32 parent, const MoraineRowKey *key)
{
  const GArray *path = get_follower (sink)->path;

  if (key->name != g_array_index (path, guint32, parent))
    return MORAINE_NONE;
  return parent + 1 < path->len ? parent + 1 : MORAINE_ROW_ABSORBS;
}

static void
add_at_path (MoraineSink *sink, guint32 row, guint64 bytes, guint32 owner)
{
  if (row == MORAINE_ROW_ABSORBS)
    moraine_tally_add (&get_follower (sink)->visitor.tally, 0, bytes);
}

static gboolean
history_enter (MoraineVisitor *visitor, const MoraineNodeInfo *node)
{
  Follower *self = (Follower *) visitor;
  MoraineVisitor *projection = moraine_projection_get_visitor (self->projection);

  if (node->depth == 0)
    moraine_tally_reset (&visitor->tally);
  return node->bytes > 0 && projection->enter (projection, node);
}

static void
history_leave (MoraineVisitor *visitor, guint depth, guint64 rest)
{
  if (rest > 0)
    {
      MoraineVisitor *projection =
          moraine_projection_get_visitor (((Follower *) visitor)->projection);

      projection->leave (projection, depth, rest);
    }
}

static gboolean
has_frame (Follower *self, guint depth)
{
  return self->matcher == NULL || self->match_depth <= depth;
}

static gboolean
search_enter (MoraineVisitor *visitor, const MoraineNodeInfo *node)
{
  Follower *self = (Follower *) visitor;
  const MoraineStep *step;

  if (node->depth == 0)
    moraine_tally_reset (&visitor->tally);
  if (node->bytes == 0)
    return FALSE;

  step = moraine_call_path_enter (self->call_path, node);
  if (self->matcher != NULL && node->depth <= self->match_depth)
    self->match_depth = node->depth > 0 && moraine_frame_matcher_match (self->matcher, step->label)
                            ? node->depth
                            : MORAINE_NONE;
  if (!step->all_count || !has_frame (self, node->depth))
    return !moraine_step_is_outside (step);

  moraine_tally_add (&visitor->tally, 0, node->bytes);
  return FALSE;
}

/* Under a split, only the end of some paths tells whether they count. */
static void
search_leave (MoraineVisitor *visitor, guint depth, guint64 rest)
{
  Follower *self = (Follower *) visitor;

  if (rest > 0 && has_frame (self, depth) &&
      moraine_call_path_charge (self->call_path, depth).name != MORAINE_NONE)
    moraine_tally_add (&visitor->tally, 0, rest);
}

/* Each tree is one thread's, so no two write the same row. */
static void
follower_finish (MoraineVisitor *visitor, guint64 snapshot)
{
  Follower *self = (Follower *) visitor;
  const MoraineTimeline *timeline = self->request->profile->timeline;
  gsize tree = moraine_timeline_find_tree (timeline, snapshot);
  guint64 sum = moraine_tally_get (&visitor->tally, 0);

  if (tree == MORAINE_NONE)
    return;
  self->request->table[2 * tree] = sum;
  self->request->table[2 * tree + 1] = timeline->snapshots[timeline->trees[tree]].heap - sum;
}

static void
follower_free (MoraineVisitor *visitor)
{
  Follower *self = (Follower *) visitor;

  g_clear_pointer (&self->matcher, moraine_frame_matcher_free);
  g_clear_pointer (&self->call_path, moraine_call_path_free);
  g_clear_pointer (&self->projection, moraine_projection_free);
  g_array_unref (self->path);
  moraine_strings_unref (self->strings);
  g_free (self);
}

static MoraineVisitor *
follower_new (gpointer data, const MoraineRun *run)
{
  const Request *request = data;
  Follower *self = g_new0 (Follower, 1);

  self->request = request;
  self->strings = moraine_strings_new ();
  self->path = g_array_new (FALSE, FALSE, sizeof (guint32));

  if (request->path == NULL)
    {
      gboolean is_split = moraine_rules_count_splits (request->spec->rules) > 0;

      self->visitor = (MoraineVisitor){ search_enter, is_split ? search_leave : NULL,
                                        follower_finish, follower_free, .skips_unnamed = TRUE };
      self->call_path = moraine_tree_spec_new_call_path (request->spec, run, self->strings);
      if (request->filter != NULL)
        self->matcher = moraine_frame_matcher_new (request->filter, &self->call_path->sites);
      return &self->visitor;
    }

  for (const char *const *name = request->path; *name != NULL; name++)
    {
      guint32 id = moraine_strings_intern (self->strings, *name);

      g_array_append_val (self->path, id);
    }
  self->visitor = (MoraineVisitor){ history_enter, history_leave, follower_finish, follower_free };
  self->sink = (MoraineSink){ follow_path, add_at_path };
  self->projection = moraine_projection_new (request->spec, run, self->strings, &self->sink, NULL);
  self->visitor.skips_unnamed = moraine_projection_get_visitor (self->projection)->skips_unnamed;
  return &self->visitor;
}

static MoraineSeries *
gather (MoraineProfile *profile, Request request, const MoraineReadOptions *options, GError **error)
{
  g_autoptr (MoraineSeries) self = g_atomic_rc_box_new (MoraineSeries);
  g_auto (MoraineSurvey) survey = { .new_visitor = follower_new, .data = &request };

  request.profile = profile;
  request.table = g_new0 (guint64, 2 * (gsize) profile->timeline->n_trees);
  *self = (MoraineSeries){ moraine_profile_ref (profile), request.table };
  return moraine_profile_survey (profile, &survey, options, error) ? g_steal_pointer (&self) : NULL;
}

MoraineSeries *
moraine_series_search (MoraineProfile *profile, MoraineRules *rules, const char *text,
                       const MoraineReadOptions *options, GError **error)
{
  MoraineTreeSpec spec = { .rules = rules, .search = text };

  return gather (profile, (Request){ .spec = &spec }, options, error);
}

MoraineSeries *
moraine_series_history (MoraineProfile *profile, const MoraineTreeSpec *spec,
                        const char *const *path, const MoraineReadOptions *options, GError **error)
{
  g_return_val_if_fail (path != NULL && *path != NULL, NULL);

  return gather (profile, (Request){ .spec = spec, .path = path }, options, error);
}

MoraineSeries *
moraine_series_frames (MoraineProfile *profile, const MoraineTreeSpec *spec,
                       const MoraineFrameFilter *filter, const MoraineReadOptions *options,
                       GError **error)
{
  return gather (profile, (Request){ .spec = spec, .filter = filter }, options, error);
}

static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  return MORAINE_COMPARE (((const MoraineBlocks *) b)->size, ((const MoraineBlocks *) a)->size);
}

static int
compare_bytes (gconstpointer a, gconstpointer b)
{
  const MoraineBlocks *first = a;
  const MoraineBlocks *second = b;

  return MORAINE_COMPARE (second->size * second->count, first->size * first->count);
}

GArray *
moraine_series_list_sizes (const MoraineMoment *moment, const MoraineTreeSpec *spec,
                           const char *const *path, const MoraineFrameFilter *filter)
{
  Request request = { moment->profile, spec, path, filter };
  g_auto (MoraineSurvey) survey = { follower_new, &request };
  GArray *sizes = moraine_profile_list_blocks (
      moment->profile, moment->index,
      moraine_survey_get_visitor (&survey, 0, &moment->profile->run), FALSE);
  MoraineBlocks *all = (MoraineBlocks *) sizes->data;
  guint n = 0;

  g_array_sort (sizes, compare_sizes);
  for (guint i = 0; i < sizes->len; i++)
    if (n > 0 && all[n - 1].size == all[i].size)
      all[n - 1].count += all[i].count;
    else
      all[n++] = all[i];
  g_array_sort (g_array_set_size (sizes, n), compare_bytes);
  return sizes;
}

static void
clear (gpointer data)
{
  MoraineSeries *self = data;

  moraine_profile_unref (self->profile);
  g_free (self->table);
}

MORAINE_DEFINE_REFERENCES (MoraineSeries, moraine_series, clear)

guint64
moraine_series_get (const MoraineSeries *self, guint index)
{
  guint64 parts[2];

  moraine_estimate (self->profile->timeline, self->table, G_N_ELEMENTS (parts), index, parts);
  return parts[0];
}

guint64
moraine_series_get_in (const MoraineSeries *self, const MoraineTimeline *timeline, guint index)
{
  const MoraineTimeline *own = self->profile->timeline;
  guint same = own != timeline ? moraine_timeline_find_same (own, timeline, index) : index;
  MoraineBlend blend = moraine_timeline_locate (own, timeline->positions[index]);

  return MIN (own->positions[same] >= timeline->positions[index]
                  ? moraine_series_get (self, same)
                  : (guint64) ((1 - blend.way) * (double) moraine_series_get (self, blend.from) +
                               blend.way * (double) moraine_series_get (self, blend.to)),
              timeline->snapshots[index].heap);
}

gboolean
moraine_series_is_measured (const MoraineSeries *self, const MoraineTimeline *timeline, guint index)
{
  const MoraineTimeline *own = self->profile->timeline;
  guint same = moraine_timeline_find_same (own, timeline, index);

  return moraine_snapshot_has_tree (&own->snapshots[same]) &&
         own->positions[same] == timeline->positions[index];
}
