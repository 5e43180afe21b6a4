#include "analysis/pattern-size.h"

#include "analysis/owners/call-path.h"
#include "analysis/owners/frame-matcher.h"
#include "reader/open/highs.h"

/* Each pattern has these keys in the tally. */
enum
{
  SEEN,
  SEEN_OR_CUT,
  UNNAMED,
  N_KEYS
};

typedef struct
{
  const MoraineRun *run;
  const MoraineTimeline *timeline;
  MoraineRules *rules;
  const MorainePatternSize *sizes;
  guint n_sizes;
} Request;

/* What one thread knows of one pattern. */
typedef struct
{
  MoraineFrameMatcher *matcher;
  guint match_depth; /* where the path at hand first has a matching frame, or MORAINE_NONE */
  gboolean names_a_class;
  MorainePatternSize result;
} Gauge;

typedef struct
{
  MoraineVisitor visitor;
  const Request *request;
  MoraineCallPath *call_path;
  Gauge gauges[];
} Meter;

static gboolean
matches (Gauge *gauge, guint32 label)
{
  gboolean answer = moraine_frame_matcher_match (gauge->matcher, label);

  gauge->result.matches_a_frame |= answer;
  return answer;
}

static void
add (Meter *self, const Gauge *gauge, guint first_key, guint last_key, guint64 bytes)
{
  for (guint key = first_key; key <= last_key; key++)
    moraine_tally_add (&self->visitor.tally, (gauge - self->gauges) * N_KEYS + key, bytes);
}

static gboolean
owns_unnamed_callee (Meter *self, Gauge *gauge, guint depth)
{
  guint32 label = self->call_path->steps[depth].label;

  return moraine_sites_get (&self->call_path->sites, label)->role == MORAINE_ROLE_OWNER &&
         matches (gauge, label);
}

/* The runtime's pool is among the shared libraries, but a budget on its function measures it too.
 */
static gboolean
owns (Meter *self, Gauge *gauge, const MoraineOwner *owner)
{
  MoraineSites *sites = &self->call_path->sites;
  const MoraineSite *site = owner->depth > 0 ? moraine_sites_get (sites, owner->label) : NULL;

  if (site == NULL)
    return matches (gauge, owner->name);
  if (site->group == MORAINE_NONE)
    return matches (gauge, owner->label);
  if (site->is_threshold_row)
    return FALSE;
  if (matches (gauge, site->group))
    return TRUE;
  if (site->role == MORAINE_ROLE_RUNTIME_POOL)
    return matches (gauge, owner->label);
  return site->role == MORAINE_ROLE_SHARED_LIBRARIES && owner->depth > 1 &&
         owns_unnamed_callee (self, gauge, owner->depth - 1);
}

static void
charge (Meter *self, guint depth, guint64 bytes)
{
  MoraineOwner owner = moraine_call_path_charge (self->call_path, depth);

  for (Gauge *gauge = self->gauges; gauge < self->gauges + self->request->n_sizes; gauge++)
    if (!gauge->result.is_inclusive && owns (self, gauge, &owner))
      add (self, gauge, SEEN, SEEN_OR_CUT, bytes);
    else if (gauge->names_a_class && bytes > 0 && owner.depth > 0 && !gauge->result.misses_inlined)
      gauge->result.misses_inlined =
          moraine_sites_is_bare_method (&self->call_path->sites, owner.label);
}

/* Returns whether the gauge needs the node's callers. */
static gboolean
watch (Meter *self, Gauge *gauge, const MoraineStep *step, guint depth)
{
  if (!gauge->result.is_inclusive)
    return !gauge->result.matches_a_frame && (depth == 0 || !matches (gauge, step->label));
  if (depth > gauge->match_depth)
    return FALSE;

  gauge->match_depth = depth > 0 && matches (gauge, step->label) ? depth : MORAINE_NONE;
  if (gauge->match_depth == depth)
    add (self, gauge, SEEN, SEEN_OR_CUT, step->bytes);
  return gauge->match_depth != depth && (step->bytes > 0 || !gauge->result.matches_a_frame);
}

/* Where a path ends early, what follows could still have matched. */
static void
note_unseen (Meter *self, Gauge *gauge, const MoraineStep *step, guint depth)
{
  guint key = step->below_threshold ? UNNAMED : SEEN_OR_CUT;

  if (step->bytes > 0 &&
      (gauge->result.is_inclusive
           ? gauge->match_depth > depth
           : !step->is_settled || (step->below_threshold && step->settles)) &&
      (step->below_threshold ||
       moraine_call_path_is_cut (self->call_path, depth, self->request->run->depth)))
    add (self, gauge, key, key, step->bytes);
}

static gboolean
enter (MoraineVisitor *visitor, const MoraineNodeInfo *node)
{
  Meter *self = (Meter *) visitor;
  const MoraineStep *step = moraine_call_path_enter (self->call_path, node);
  gboolean goes_on = !step->is_settled;

  if (node->depth == 0)
    moraine_tally_reset (&visitor->tally);
  for (guint i = 0; i < self->request->n_sizes; i++)
    {
      goes_on |= watch (self, &self->gauges[i], step, node->depth);
      if (step->is_leaf)
        note_unseen (self, &self->gauges[i], step, node->depth);
    }
  if (step->settles)
    charge (self, node->depth, node->bytes);
  return goes_on;
}

static void
leave (MoraineVisitor *visitor, guint depth, guint64 rest)
{
  Meter *self = (Meter *) visitor;

  if (rest > 0 && !self->call_path->steps[depth].is_settled)
    charge (self, depth, rest);
}

static void
keep_largest (MorainePatternSize *size, guint64 bytes, guint index)
{
  if (bytes > size->largest || (bytes == size->largest && index < size->index))
    {
      size->largest = bytes;
      size->index = index;
    }
}

static void
finish (MoraineVisitor *visitor, guint64 snapshot)
{
  Meter *self = (Meter *) visitor;
  const Request *request = self->request;
  guint tree = moraine_timeline_find_tree (request->timeline, snapshot);

  for (guint i = 0; tree != MORAINE_NONE && i < request->n_sizes; i++)
    {
      MorainePatternSize *result = &self->gauges[i].result;
      guint index = request->timeline->trees[tree];
      guint64 limit = request->sizes[i].limit;
      guint64 seen = moraine_tally_get (&visitor->tally, i * N_KEYS + SEEN);

      keep_largest (result, seen, index);
      if (moraine_tally_get (&visitor->tally, i * N_KEYS + SEEN_OR_CUT) > MAX (limit, seen))
        result->spots |= MORAINE_BLIND_CUT_PATHS;
      if (moraine_tally_get (&visitor->tally, i * N_KEYS + UNNAMED) > limit &&
          request->run->threshold / 100 * (double) request->timeline->totals[index] >
              (double) limit)
        result->spots |= MORAINE_BLIND_THRESHOLD;
    }
}

static void
meter_free (MoraineVisitor *visitor)
{
  Meter *self = (Meter *) visitor;

  for (guint i = 0; i < self->request->n_sizes; i++)
    moraine_frame_matcher_free (self->gauges[i].matcher);
  moraine_call_path_free (self->call_path);
  g_free (self);
}

static MoraineVisitor *
meter_new (gpointer data, const MoraineRun *run)
{
  const Request *request = data;
  Meter *self = g_malloc0 (sizeof *self + request->n_sizes * sizeof (Gauge));

  self->visitor = (MoraineVisitor){ enter, leave, finish, meter_free };
  self->request = request;
  self->call_path = moraine_call_path_new (&(MoraineSiteOptions){ request->rules, run }, NULL);
  for (guint i = 0; i < request->n_sizes; i++)
    self->gauges[i] = (Gauge){
      moraine_frame_matcher_new (&(MoraineFrameFilter){ .pattern = request->sizes[i].pattern },
                                 &self->call_path->sites),
      .names_a_class = strstr (request->sizes[i].pattern, "::") != NULL,
      .result = { .is_inclusive = request->sizes[i].is_inclusive, .index = MORAINE_NONE },
    };
  return &self->visitor;
}

gboolean
moraine_pattern_size_measure (const MoraineProfile *profile, MoraineRules *rules,
                              MorainePatternSize *sizes, guint n_sizes,
                              const MoraineReadOptions *options, GError **error)
{
  Request request = { &profile->run, profile->timeline, rules, sizes, n_sizes };
  g_auto (MoraineSurvey) survey = { .new_visitor = meter_new, .data = &request };
  g_autoptr (GArray) found = NULL;
  const guint64 *highs = NULL;

  if (!moraine_profile_survey (profile, &survey, options, error))
    return FALSE;
  if (moraine_highs_can_be_found (profile))
    {
      if ((found = moraine_highs_find (profile, survey.visitors->pdata[0], error)) == NULL)
        return FALSE;
      highs = (const guint64 *) g_array_set_size (found, n_sizes * N_KEYS)->data;
    }

  for (guint i = 0; i < n_sizes; i++)
    {
      sizes[i] = (MorainePatternSize){ sizes[i].pattern, sizes[i].limit, sizes[i].is_inclusive,
                                       .index = MORAINE_NONE };
      for (guint k = 0; k < survey.visitors->len; k++)
        {
          const MorainePatternSize *part = &((Meter *) survey.visitors->pdata[k])->gauges[i].result;

          sizes[i].matches_a_frame |= part->matches_a_frame;
          sizes[i].misses_inlined |= part->misses_inlined;
          sizes[i].spots |= part->spots;
          keep_largest (&sizes[i], part->largest, part->index);
        }
    }
  for (gsize i = 0; highs != NULL && i < n_sizes; i++)
    {
      sizes[i].largest = MAX (sizes[i].largest, highs[i * N_KEYS + SEEN]);
      sizes[i].spots |= highs[i * N_KEYS + SEEN_OR_CUT] > MAX (sizes[i].limit, sizes[i].largest)
                            ? MORAINE_BLIND_CUT_PATHS
                            : 0;
    }
  return TRUE;
}
