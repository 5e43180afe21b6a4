#include "analysis/trees/projection.h"

#include "analysis/owners/name.h"
#include "model/limits.h"

/* An open node's row. In the Owners view, it holds only for the owner at one depth. */
typedef struct
{
  guint32 row;
  guint32 owner_depth;
  gboolean is_small; /* its row is the threshold row of it or of a callee */
} Level;

struct _MoraineProjection
{
  MoraineVisitor visitor;
  MoraineTreeSpec spec;
  MoraineSink *sink;
  MoraineCallPath *call_path;
  MoraineSites *sites;
  MoraineStrings *strings;
  const MoraineNameWeights *weights;
  guint depth_limit;
  gboolean wants_empty_nodes;
  guint32 below_threshold;
  gboolean met_threshold;
  Level levels[MORAINE_MAX_DEPTH + 1];
};

void
moraine_tree_spec_set_baseline (MoraineTreeSpec *spec, const MoraineMoment *moment,
                                const MoraineMoment *baseline)
{
  spec->comparing = baseline != NULL;
  spec->across_runs = baseline != NULL && baseline->profile != moment->profile;
  spec->newer = moment->profile->run.layout;
}

gboolean
moraine_tree_spec_is_verbatim (const MoraineTreeSpec *spec)
{
  return spec->kind == MORAINE_TREE_RECORDED && !spec->comparing;
}

gboolean
moraine_tree_spec_keeps_empty_rows (const MoraineTreeSpec *spec)
{
  return moraine_tree_spec_is_verbatim (spec) && spec->search == NULL &&
         moraine_rules_count_splits (spec->rules) == 0;
}

MoraineCallPath *
moraine_tree_spec_new_call_path (const MoraineTreeSpec *spec, const MoraineRun *run,
                                 MoraineStrings *strings)
{
  return moraine_call_path_new (
      &(MoraineSiteOptions){ spec->rules, run, spec->search, spec->across_runs, spec->newer },
      strings);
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

static MoraineNodeFlags
get_flags (MoraineProjection *self, guint32 label)
{
  MoraineCode code;

  if (!self->spec.is_for_display)
    return 0;
  code = moraine_sites_get_judged (self->sites, label, TRUE)->code;
  if (code == MORAINE_CODE_PLUMBING || code == MORAINE_CODE_RUNTIME)
    return MORAINE_NODE_FOREIGN | MORAINE_NODE_RUNTIME;
  return moraine_code_is_foreign (code) ? MORAINE_NODE_FOREIGN : 0;
}

static guint32
descend_to_frame (MoraineProjection *self, guint32 row, guint depth, guint64 bytes,
                  MoraineNodeFlags flags)
{
  const MoraineStep *step = &self->call_path->steps[depth];
  MoraineRowKey key = { step->label, step->label, flags, bytes };

  if (row >= MORAINE_ROW_ABSORBS)
    return row;
  if (!step->below_threshold)
    key.flags |= get_flags (self, step->label);
  if (!moraine_tree_spec_is_verbatim (&self->spec))
    {
      if (step->below_threshold)
        return descend_to_group (
            self, row, moraine_sites_get_judged (self->sites, step->label, FALSE)->group, flags);
      key.name = moraine_sites_name_caller (self->sites, step->label);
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
  return self->spec.is_for_display && moraine_call_path_repeats_unnamed (self->call_path, depth);
}

/* An owner that is a file, or "Shared libraries", has its frames as its first level. */
static guint32
descend_to_owner (MoraineProjection *self, const MoraineOwner *owner)
{
  const MoraineStep *step = &self->call_path->steps[owner->depth];
  guint32 row;

  if (owner->is_frame)
    return descend (self, 0,
                    (MoraineRowKey){ owner->name, owner->label,
                                     MORAINE_NODE_OWNER | get_flags (self, owner->label),
                                     step->bytes });

  row = descend_to_group (self, 0, owner->name, MORAINE_NODE_OWNER);
  if (owner->depth == 0 || step->below_threshold)
    return row;
  return descend_to_frame (self, row, owner->depth, step->bytes, 0);
}

static guint32
descend_to_caller (MoraineProjection *self, guint32 row, guint depth)
{
  return self->spec.owners_only || is_folded (self, depth)
             ? row
             : descend_to_frame (self, row, depth, self->call_path->steps[depth].bytes, 0);
}

/* An owner may be known only further out than its frame, so the rows between are made late. Those
 * that were made for the same owner on the way here are used again. */
static guint32
descend_from_owner (MoraineProjection *self, const MoraineOwner *owner, guint depth)
{
  Level *levels = self->levels;
  guint at = depth;

  while (at > owner->depth && levels[at].owner_depth != owner->depth)
    at--;
  if (levels[at].owner_depth != owner->depth)
    levels[at] = (Level){ descend_to_owner (self, owner), owner->depth };
  for (at++; at <= depth; at++)
    levels[at] = (Level){ descend_to_caller (self, levels[at - 1].row, at), owner->depth };
  return levels[depth].row;
}

static guint32
descend_from_the_top (MoraineProjection *self, const MoraineOwner *owner, guint depth,
                      guint64 bytes)
{
  guint32 row = 0;

  if (depth == 0)
    return descend_to_group (self, 0, owner->name, MORAINE_NODE_OWNER);
  if (moraine_call_path_is_cut (self->call_path, depth, self->depth_limit))
    row = descend_to_group (self, 0,
                            moraine_strings_intern (self->strings, MORAINE_NAME_CUT_BY_DEPTH), 0);

  for (; depth > 0 && row < MORAINE_ROW_ABSORBS; depth--)
    if (depth == owner->depth || !is_folded (self, depth))
      row = descend_to_frame (self, row, depth, bytes,
                              depth == owner->depth ? MORAINE_NODE_OWNER : 0);
  return row;
}

/* The row that keeps the bytes of a node whose own row would be too small; or MORAINE_NONE. */
static guint32
find_keeper (MoraineProjection *self, const MoraineNodeInfo *node)
{
  if (self->weights == NULL || node->depth == 0 ||
      !moraine_name_weights_is_small (self->weights, node, self->spec.least_share))
    return MORAINE_NONE;
  if (self->spec.kind == MORAINE_TREE_TOP_DOWN)
    return node->n_children == 0 && node->depth < self->depth_limit ? 0 : MORAINE_NONE;
  return self->spec.kind == MORAINE_TREE_RECORDED ||
                 self->call_path->steps[node->depth - 1].is_settled
             ? self->levels[node->depth - 1].row
             : MORAINE_NONE;
}

static gboolean
enter (MoraineVisitor *visitor, const MoraineNodeInfo *node)
{
  MoraineProjection *self = (MoraineProjection *) visitor;
  Level *level = &self->levels[node->depth];
  guint32 keeper;
  const MoraineStep *step;

  if (node->bytes == 0 && node->depth > 0 && !self->wants_empty_nodes)
    return FALSE;

  if ((keeper = find_keeper (self, node)) != MORAINE_NONE)
    {
      self->sink->add (self->sink, keeper, node->bytes, MORAINE_NONE);
      return FALSE;
    }

  step = moraine_call_path_enter (self->call_path, node);
  self->met_threshold |= step->below_threshold && node->bytes > 0;
  if (moraine_step_is_outside (step))
    return FALSE;

  *level = (Level){ 0, MORAINE_NONE };
  if (node->bytes < self->spec.least_bytes && node->depth > 0 && step[-1].is_settled)
    {
      level->is_small = TRUE;
      level->row = level[-1].is_small
                       ? level[-1].row
                       : descend_to_group (self, level[-1].row, self->below_threshold, 0);
    }
  else if (self->spec.kind == MORAINE_TREE_RECORDED && node->depth > 0)
    level->row = descend_to_frame (self, level[-1].row, node->depth, node->bytes, 0);
  else if (self->spec.kind == MORAINE_TREE_OWNERS && step->is_settled)
    descend_from_owner (self, &step->owner, node->depth);

  if (step->all_count && (level->row == MORAINE_ROW_ABSORBS || level->is_small ||
                          (self->spec.owners_only && step->is_settled)))
    {
      self->sink->add (self->sink, level->row, node->bytes, step->owner.name);
      return FALSE;
    }
  return level->row != MORAINE_NONE;
}

static void
leave (MoraineVisitor *visitor, guint depth, guint64 rest)
{
  MoraineProjection *self = (MoraineProjection *) visitor;
  guint32 row = self->levels[depth].row;
  MoraineOwner owner;

  if (rest == 0 || (owner = moraine_call_path_charge (self->call_path, depth)).name == MORAINE_NONE)
    return;

  if (self->spec.kind == MORAINE_TREE_TOP_DOWN)
    row = descend_from_the_top (self, &owner, depth, rest);
  else if (self->spec.kind == MORAINE_TREE_OWNERS && !self->levels[depth].is_small)
    row = descend_from_owner (self, &owner, depth);
  else if (self->sink->mark_owner != NULL && owner.depth > 0 &&
           self->spec.kind == MORAINE_TREE_RECORDED)
    self->sink->mark_owner (self->sink, self->levels[owner.depth].row);
  if (row != MORAINE_NONE)
    self->sink->add (self->sink, row, rest, owner.name);
}

MoraineProjection *
moraine_projection_new (const MoraineTreeSpec *spec, const MoraineRun *run, MoraineStrings *strings,
                        MoraineSink *sink, const MoraineNameWeights *weights)
{
  MoraineProjection *self = g_new (MoraineProjection, 1);

  self->visitor = (MoraineVisitor){ .enter = enter, .leave = leave };
  self->visitor.skips_unnamed = spec->kind == MORAINE_TREE_OWNERS &&
                                (spec->owners_only || spec->is_for_display || spec->is_rough);
  self->spec = *spec;
  self->sink = sink;
  self->met_threshold = FALSE;
  self->weights = weights;
  self->call_path = moraine_tree_spec_new_call_path (spec, run, strings);
  self->sites = &self->call_path->sites;
  self->strings = strings;
  self->depth_limit = run->depth;
  self->wants_empty_nodes = moraine_tree_spec_keeps_empty_rows (spec);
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
  return self->call_path->steps[0].label;
}

gboolean
moraine_projection_met_threshold (const MoraineProjection *self)
{
  return self->met_threshold;
}
