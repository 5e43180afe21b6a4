#include "analysis/budget.h"

#include "analysis/call-path.h"
#include "analysis/names.h"
#include "analysis/patterns.h"
#include "model/symbol.h"

typedef struct
{
  const MoraineTimeline *timeline;
  MoraineRules *rules;
  const MoraineOwnerMeasure *measures;
  guint n_measures;
} Request;

/* What one thread knows of one measure. */
typedef struct
{
  MorainePatterns *patterns;
  GByteArray *answers; /* by label or name */
  guint64 sum;
  MoraineOwnerMeasure result;
} Gauge;

typedef struct
{
  MoraineVisitor visitor;
  const Request *request;
  MoraineCallPath *call_path;
  Gauge gauges[];
} Meter;

static gboolean
matches (const Meter *self, Gauge *gauge, guint32 label)
{
  while (gauge->answers->len <= label)
    g_byte_array_append (gauge->answers, (const guint8[]){ MORAINE_NOT_ASKED }, 1);

  if (gauge->answers->data[label] == MORAINE_NOT_ASKED)
    {
      const char *text =
          moraine_strings_get (moraine_call_path_get_strings (self->call_path), label);
      g_auto (MoraineFrame) frame = { 0 };
      g_autofree char *name = NULL;

      moraine_frame_parse (&frame, text);
      name = moraine_name_is_group (text)
                 ? g_strdup (text)
                 : moraine_symbol_format (frame.function, MORAINE_SYMBOL_QUALIFIED);
      gauge->answers->data[label] =
          !frame.below_threshold && moraine_patterns_match (gauge->patterns, &frame, name)
              ? MORAINE_YES
              : MORAINE_NO;
      gauge->result.matches_a_frame |= gauge->answers->data[label] == MORAINE_YES;
    }
  return gauge->answers->data[label] == MORAINE_YES;
}

static void
charge (Meter *self, guint depth, guint64 bytes)
{
  guint32 label = moraine_call_path_get_step (self->call_path, depth)->owner_label;
  guint32 owner = moraine_call_path_charge (self->call_path, depth);
  const char *name = moraine_strings_get (moraine_call_path_get_strings (self->call_path), owner);

  if (g_str_equal (name, MORAINE_NAME_BELOW_THRESHOLD))
    return;
  for (guint i = 0; i < self->request->n_measures; i++)
    if (matches (self, &self->gauges[i], moraine_name_is_group (name) ? owner : label))
      self->gauges[i].sum += bytes;
}

static gboolean
enter (MoraineVisitor *visitor, const MoraineNodeLine *node)
{
  Meter *self = (Meter *) visitor;
  const MoraineStep *step = moraine_call_path_enter (self->call_path, node);
  gboolean still_looking = FALSE;

  for (Gauge *gauge = self->gauges; gauge < self->gauges + self->request->n_measures; gauge++)
    {
      if (node->depth == 0)
        gauge->sum = 0;
      else if (!gauge->result.matches_a_frame)
        still_looking |= !matches (self, gauge, step->label);
    }
  if (step->is_owner)
    charge (self, node->depth, node->bytes);
  return step->owner == MORAINE_NONE || still_looking;
}

static void
leave (MoraineVisitor *visitor, guint depth, guint64 rest)
{
  Meter *self = (Meter *) visitor;

  if (rest > 0 && moraine_call_path_get_step (self->call_path, depth)->owner == MORAINE_NONE)
    charge (self, depth, rest);
}

static void
keep_largest (MoraineOwnerMeasure *measure, guint64 bytes, guint index)
{
  if (bytes > measure->largest || (bytes == measure->largest && index < measure->index))
    {
      measure->largest = bytes;
      measure->index = index;
    }
}

static void
finish (MoraineVisitor *visitor, guint64 tree_offset)
{
  Meter *self = (Meter *) visitor;
  guint tree = moraine_timeline_find_tree_at (self->request->timeline, tree_offset);

  for (guint i = 0; tree != MORAINE_NONE && i < self->request->n_measures; i++)
    keep_largest (&self->gauges[i].result, self->gauges[i].sum,
                  self->request->timeline->trees[tree]);
}

static void
meter_free (MoraineVisitor *visitor)
{
  Meter *self = (Meter *) visitor;

  for (guint i = 0; i < self->request->n_measures; i++)
    {
      moraine_patterns_free (self->gauges[i].patterns);
      g_byte_array_unref (self->gauges[i].answers);
    }
  moraine_call_path_free (self->call_path);
  g_free (self);
}

static MoraineVisitor *
meter_new (gpointer data, gboolean pages_as_heap)
{
  const Request *request = data;
  Meter *self = g_malloc0 (sizeof *self + request->n_measures * sizeof (Gauge));

  self->visitor = (MoraineVisitor){ enter, leave, finish, meter_free };
  self->request = request;
  self->call_path = moraine_call_path_new (
      &(MoraineCallPathOptions){ .rules = request->rules, .pages_as_heap = pages_as_heap }, NULL);
  for (guint i = 0; i < request->n_measures; i++)
    {
      self->gauges[i] =
          (Gauge){ moraine_patterns_new (), g_byte_array_new (), 0, { .index = MORAINE_NONE } };
      moraine_patterns_add (self->gauges[i].patterns, request->measures[i].pattern);
    }
  return &self->visitor;
}

gboolean
moraine_budget_measure_owners (const MoraineProfile *profile, MoraineRules *rules,
                               MoraineOwnerMeasure *measures, guint n_measures,
                               const MoraineReadOptions *options, GError **error)
{
  Request request = { profile->timeline, rules, measures, n_measures };
  g_auto (MoraineSurvey) survey = { .new_visitor = meter_new, .data = &request };

  if (!moraine_profile_survey (profile, &survey, options, error))
    return FALSE;

  for (guint i = 0; i < n_measures; i++)
    {
      measures[i] = (MoraineOwnerMeasure){ .pattern = measures[i].pattern, .index = MORAINE_NONE };
      for (guint k = 0; k < survey.visitors->len; k++)
        {
          const MoraineOwnerMeasure *part =
              &((Meter *) survey.visitors->pdata[k])->gauges[i].result;

          measures[i].matches_a_frame |= part->matches_a_frame;
          keep_largest (&measures[i], part->largest, part->index);
        }
    }
  return TRUE;
}
