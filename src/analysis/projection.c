#include "analysis/projection.h"

#include "analysis/names.h"
#include "model/limits.h"

struct _MoraineProjection
{
  MoraineVisitor visitor;
  MoraineTreeSpec spec;
  MoraineSink *sink;
  MoraineCallPath *call_path;
  MoraineStrings *strings;
  guint depth_limit;
  gboolean wants_empty_nodes;
  guint32 below_threshold;
  gboolean met_threshold;
  guint32 rows[MORAINE_MAX_DEPTH + 1]; /* for each open node */
};

gboolean
moraine_tree_spec_is_verbatim (const MoraineTreeSpec *spec)
{
  return spec->kind == MORAINE_TREE_RECORDED && !spec->comparing;
}

static guint32
descend (MoraineProjection *self, guint32 row, MoraineRowKey key)
{
  return row >= MORAINE_ROW_ABSORBS ? row : self->sink->child (self->sink, row, &key);
}

static guint32
descend_to_group (MoraineProjection *self, guint32 row, guint32 name, MoraineNodeFlags flags)
{
  if (name == self->below_threshold)
    flags |= MORAINE_NODE_BELOW_THRESHOLD;
  return descend (self, row, (MoraineRowKey){ name, name, flags | MORAINE_NODE_GROUP, 0 });
}

static guint32
descend_to_frame (MoraineProjection *self, guint32 row, const MoraineStep *step, guint64 bytes,
                  MoraineNodeFlags flags)
{
  MoraineRowKey key = { step->label, step->label, flags, bytes };

  if (!moraine_tree_spec_is_verbatim (&self->spec))
    {
      if (step->below_threshold)
        return descend_to_group (self, row, self->below_threshold, flags);
      key.name = moraine_call_path_name_caller (self->call_path, step->label);
    }
  else if (step->below_threshold)
    {
      /* Its label counts places, and so changes from one snapshot to the next. */
      key.name = self->below_threshold;
      key.flags |= MORAINE_NODE_BELOW_THRESHOLD;
    }
  return descend (self, row, key);
}

static gboolean
is_folded (MoraineProjection *self, guint depth)
{
  return self->spec.folds_unnamed && moraine_call_path_repeats_unnamed (self->call_path, depth);
}

/* An owner that is a file, or "Shared libraries", has its frames as its first level. */
static guint32
descend_to_owner (MoraineProjection *self, guint depth, guint64 bytes)
{
  const MoraineStep *step = moraine_call_path_get_step (self->call_path, depth);
  guint32 owner = moraine_call_path_charge (self->call_path, depth);
  guint32 row;

  if (step->owner_label != MORAINE_NONE &&
      owner == moraine_call_path_name_caller (self->call_path, step->owner_label))
    return descend (self, 0,
                    (MoraineRowKey){ owner, step->owner_label, MORAINE_NODE_OWNER, bytes });

  row = descend_to_group (self, 0, owner, MORAINE_NODE_OWNER);
  if (step->owner_label == MORAINE_NONE || step->below_threshold)
    return row;
  return descend_to_frame (self, row, &(MoraineStep){ .label = step->owner_label }, bytes, 0);
}

static guint32
descend_from_the_top (MoraineProjection *self, guint depth, guint64 bytes)
{
  guint32 row = 0;

  if (depth == 0)
    return descend_to_group (self, 0, moraine_call_path_charge (self->call_path, 0),
                             MORAINE_NODE_OWNER);
  if (moraine_call_path_is_cut (self->call_path, depth, self->depth_limit))
    row = descend_to_group (self, 0,
                            moraine_strings_intern (self->strings, MORAINE_NAME_CUT_BY_DEPTH), 0);

  for (; depth > 0 && row < MORAINE_ROW_ABSORBS; depth--)
    {
      const MoraineStep *step = moraine_call_path_get_step (self->call_path, depth);

      if (!is_folded (self, depth))
        row = descend_to_frame (self, row, step, bytes, step->is_owner ? MORAINE_NODE_OWNER : 0);
    }
  return row;
}

static gboolean
enter (MoraineVisitor *visitor, const MoraineNodeLine *node)
{
  MoraineProjection *self = (MoraineProjection *) visitor;
  guint32 *row = &self->rows[node->depth];
  const MoraineStep *step;

  if (node->bytes == 0 && node->depth > 0 && !self->wants_empty_nodes)
    return FALSE;

  step = moraine_call_path_enter (self->call_path, node);
  self->met_threshold |= step->below_threshold && node->bytes > 0;
  if (node->depth == 0 || self->spec.kind == MORAINE_TREE_TOP_DOWN)
    *row = 0;
  else if (self->spec.kind == MORAINE_TREE_RECORDED)
    *row = descend_to_frame (self, row[-1], step, node->bytes,
                             step->is_owner ? MORAINE_NODE_OWNER : 0);
  else if (step->is_owner)
    *row = descend_to_owner (self, node->depth, node->bytes);
  else if (step->owner == MORAINE_NONE || is_folded (self, node->depth))
    *row = row[-1];
  else
    *row = descend_to_frame (self, row[-1], step, node->bytes, 0);

  if (*row == MORAINE_ROW_ABSORBS && step->matched)
    {
      self->sink->add (self->sink, *row, node->bytes, step->owner);
      return FALSE;
    }
  return *row != MORAINE_NONE;
}

static void
leave (MoraineVisitor *visitor, guint depth, guint64 rest)
{
  MoraineProjection *self = (MoraineProjection *) visitor;
  const MoraineStep *step = moraine_call_path_get_step (self->call_path, depth);
  guint32 row = self->rows[depth];

  if (rest == 0 || !step->matched)
    return;

  if (self->spec.kind == MORAINE_TREE_TOP_DOWN)
    row = descend_from_the_top (self, depth, rest);
  else if (self->spec.kind == MORAINE_TREE_OWNERS && step->owner == MORAINE_NONE)
    row = descend_to_owner (self, depth, rest);
  if (row != MORAINE_NONE)
    self->sink->add (self->sink, row, rest, moraine_call_path_charge (self->call_path, depth));
}

MoraineProjection *
moraine_projection_new (const MoraineTreeSpec *spec, const MoraineRun *run, MoraineStrings *strings,
                        MoraineSink *sink)
{
  MoraineCallPathOptions options = { spec->rules, moraine_run_is_pages_as_heap (run), spec->search,
                                     spec->across_runs };
  MoraineProjection *self = g_new (MoraineProjection, 1);

  self->visitor = (MoraineVisitor){ .enter = enter, .leave = leave };
  self->spec = *spec;
  self->sink = sink;
  self->met_threshold = FALSE;
  self->call_path = moraine_call_path_new (&options, strings);
  self->strings = strings;
  self->depth_limit = moraine_run_get_depth (run);
  self->wants_empty_nodes = moraine_tree_spec_is_verbatim (spec) && spec->search == NULL;
  self->below_threshold = moraine_strings_intern (strings, MORAINE_NAME_BELOW_THRESHOLD);
  return self;
}

void
moraine_projection_free (MoraineProjection *self)
{
  moraine_call_path_free (self->call_path);
  g_free (self);
}

MoraineVisitor *
moraine_projection_get_visitor (MoraineProjection *self)
{
  return &self->visitor;
}

guint32
moraine_projection_get_root_label (const MoraineProjection *self)
{
  return moraine_call_path_get_step (self->call_path, 0)->label;
}

gboolean
moraine_projection_met_threshold (const MoraineProjection *self)
{
  return self->met_threshold;
}
