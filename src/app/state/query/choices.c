/* The state's query: its setters, and what is kept of it when the profile is read again. */
#include "analysis/owners/names.h"
#include "app/state/state-private.h"

#define MAX_EARLIER_RANGES 100

static gboolean
is_owner (const MoraineQuery *query, const char *name)
{
  return moraine_strings_lookup (query->analysis->owner_table->owners, name) != MORAINE_NONE;
}

/* A chart that showed everything goes on doing so. */
static void
fit_range (MoraineQuery *query, gboolean was_zoomed)
{
  MoraineRange extent = moraine_query_get_extent (query);

  query->range = was_zoomed ? moraine_range_clamp (query->range, extent) : extent;
}

/* In another run, only its number says which snapshot is the same. */
static guint
find_same (const MoraineTimeline *timeline, const MoraineTimeline *earlier, guint index,
           gboolean is_same_run)
{
  return is_same_run ? moraine_timeline_find_same (timeline, earlier, index)
                     : moraine_timeline_find_number (timeline, earlier->snapshots[index].number);
}

static void
carry_baseline_over (MoraineQuery *query, gboolean is_same_run)
{
  const MoraineTimeline *timeline = moraine_query_get_timeline (query);
  guint same =
      find_same (timeline, query->baseline.profile->timeline, query->baseline.index, is_same_run);

  g_clear_pointer (&query->baseline.profile, moraine_profile_unref);
  if (same != MORAINE_NONE && timeline->n_trees > 0)
    query->baseline = (MoraineMoment){ moraine_profile_ref (query->analysis->profile),
                                       moraine_timeline_nearest_tree (timeline, same) };
}

static void
carry_query_over (MoraineState *self, const MoraineProfile *earlier, gboolean was_zoomed,
                  gboolean is_same_run)
{
  MoraineQuery *query = &self->query;
  const MoraineTimeline *timeline = moraine_query_get_timeline (query);
  guint same = self->has_chosen_snapshot || query->baseline.profile == earlier
                   ? find_same (timeline, earlier->timeline, query->snapshot, is_same_run)
                   : MORAINE_NONE;

  if (query->baseline.profile == earlier)
    carry_baseline_over (query, is_same_run);
  fit_range (query, was_zoomed && timeline->unit == earlier->timeline->unit);
  query->snapshot =
      same != MORAINE_NONE ? same : moraine_timeline_choose_snapshot (timeline, query->range);
  if (!is_same_run)
    g_array_set_size (self->earlier_ranges, 0);
}

/* Whether the same owners have the same bytes in the same tree. */
static gboolean
charge_alike (const MoraineAnalysis *first, const MoraineAnalysis *second)
{
  for (; first->unsplit != NULL && second->unsplit != NULL;
       first = first->unsplit, second = second->unsplit)
    if (moraine_analysis_get_split (first)->kind != moraine_analysis_get_split (second)->kind ||
        !g_str_equal (moraine_analysis_get_split (first)->name,
                      moraine_analysis_get_split (second)->name))
      return FALSE;
  return first->rules == second->rules;
}

static gboolean
is_same_program (const MoraineAnalysis *first, const MoraineAnalysis *second)
{
  g_autofree char *one = moraine_command_get_program (first->profile->run.command);
  g_autofree char *other = moraine_command_get_program (second->profile->run.command);

  return g_str_equal (one, other);
}

/* Bands are of one timeline, so they cannot wait for another thread. */
static void
renew_bands (MoraineState *self)
{
  moraine_results_put (self->results, MORAINE_RESULT_BANDS, &self->query);
  moraine_state_follow_bands (self);
}

/* A band that was split where it is empty is shown where it is largest. */
static void
enter_split (MoraineState *self)
{
  MoraineQuery *query = &self->query;
  const MoraineTimeline *outline = &query->bands->outline;

  moraine_selection_clear (&query->selection);
  if (outline->totals[moraine_query_get_moment (query).index] == 0 &&
      query->baseline.profile == NULL)
    query->snapshot = moraine_timeline_choose_snapshot (outline, query->range);
}

MoraineChanges
moraine_state_put_analysis (MoraineState *self, MoraineAnalysis *analysis, gboolean is_same_run)
{
  MoraineQuery *query = &self->query;
  g_autoptr (MoraineAnalysis) earlier = query->analysis;
  gboolean was_zoomed = earlier != NULL && moraine_query_is_zoomed (query);
  gboolean is_alike = earlier != NULL && charge_alike (earlier, analysis);
  gboolean is_update = is_same_run && is_alike;
  const char *owner = query->selection.owner;
  MoraineChanges changes = MORAINE_CHANGED_TIMELINE | MORAINE_CHANGED_BANDS |
                           MORAINE_CHANGED_SNAPSHOT | MORAINE_CHANGED_RANGE;

  /* What was read from the same file under the same layout of its code still holds. */
  if (is_update)
    moraine_results_outdate (self->results,
                             earlier->profile->run.layout != analysis->profile->run.layout ||
                                 analysis->unsplit != NULL);
  else
    moraine_results_forget (self->results);
  query->analysis = moraine_analysis_ref (analysis);
  if (!is_alike || !is_same_program (earlier, analysis))
    {
      g_clear_pointer (&query->only, g_strfreev);
      g_clear_pointer (&query->hidden, g_strfreev);
    }

  if (earlier == NULL)
    {
      query->range = moraine_query_get_extent (query);
      query->snapshot =
          moraine_timeline_choose_snapshot (analysis->profile->timeline, query->range);
    }
  else if (earlier->profile != analysis->profile)
    {
      carry_query_over (self, earlier->profile, was_zoomed, is_same_run);
    }
  renew_bands (self);
  if (is_update)
    return changes;

  if (owner != NULL && !moraine_name_is_group (owner) && !is_owner (query, owner))
    moraine_selection_clear (&query->selection);
  if (earlier != NULL &&
      moraine_rules_count_splits (analysis->rules) > moraine_rules_count_splits (earlier->rules))
    enter_split (self);
  return changes | MORAINE_CHANGED_TEXT | MORAINE_CHANGED_ANALYSIS | MORAINE_CHANGED_SELECTION |
         MORAINE_CHANGED_TREE | MORAINE_CHANGED_GRAPH | MORAINE_CHANGED_SERIES |
         MORAINE_CHANGED_FINDINGS;
}

MoraineChanges
moraine_state_put_baseline (MoraineState *self, MoraineMoment baseline)
{
  MoraineQuery *query = &self->query;
  g_autoptr (MoraineProfile) earlier = query->baseline.profile;
  gboolean was_zoomed = moraine_query_is_zoomed (query);

  if (baseline.profile != NULL)
    moraine_profile_ref (baseline.profile);
  if (query->other_run != NULL && query->other_run->profile != baseline.profile)
    g_clear_pointer (&query->other_run, moraine_analysis_unref);
  query->baseline = baseline;
  query->baseline_version += earlier != baseline.profile;
  fit_range (query, was_zoomed);
  return MORAINE_CHANGED_BASELINE | MORAINE_CHANGED_RANGE;
}

static void
put_flame_zoom (MoraineState *self, guint node)
{
  self->query.flame_zoom = node;
  g_strfreev (self->flame_path);
  self->flame_path = node != 0 ? moraine_tree_get_path (moraine_state_get_tree (self), node) : NULL;
}

static void
locate_selection (MoraineState *self)
{
  moraine_selection_locate (&self->query.selection, moraine_state_get_tree (self),
                            self->query.bands);
}

void
moraine_state_follow_tree (MoraineState *self)
{
  const MoraineTree *tree = moraine_state_get_tree (self);
  guint zoom = tree != NULL && self->flame_path != NULL
                   ? moraine_tree_find_path (tree, (const char *const *) self->flame_path)
                   : MORAINE_NONE;

  put_flame_zoom (self, zoom != MORAINE_NONE ? zoom : 0);
  locate_selection (self);
}

void
moraine_state_set_snapshot (MoraineState *self, guint index)
{
  self->has_chosen_snapshot |= index != MORAINE_NONE;
  if (index == MORAINE_NONE || index == self->query.snapshot)
    return;
  self->query.snapshot = index;
  if (self->query.pairing != MORAINE_PAIR_FREELY)
    self->query.pairing = index == moraine_query_get_timeline (&self->query)->largest_tree
                              ? MORAINE_PAIR_PEAKS
                              : MORAINE_PAIR_SAME_POINT;
  moraine_state_commit (self, MORAINE_CHANGED_SNAPSHOT | moraine_state_pair (self));
}

void
moraine_state_set_range (MoraineState *self, MoraineRange range)
{
  range = moraine_range_clamp (range, moraine_query_get_extent (&self->query));
  if (moraine_range_equal (range, self->query.range))
    return;
  self->query.range = range;
  moraine_state_commit (self, MORAINE_CHANGED_RANGE);
}

void
moraine_state_remember_range (MoraineState *self)
{
  if (self->earlier_ranges->len == MAX_EARLIER_RANGES)
    g_array_remove_index (self->earlier_ranges, 0);
  g_array_append_val (self->earlier_ranges, self->query.range);
}

gboolean
moraine_state_has_earlier_range (MoraineState *self)
{
  return self->earlier_ranges->len > 0;
}

void
moraine_state_restore_range (MoraineState *self)
{
  GArray *ranges = self->earlier_ranges;
  MoraineRange range = self->query.range;

  while (ranges->len > 0 && moraine_range_equal (range, self->query.range))
    {
      range = g_array_index (ranges, MoraineRange, ranges->len - 1);
      g_array_set_size (ranges, ranges->len - 1);
    }
  self->query.range = moraine_range_clamp (range, moraine_query_get_extent (&self->query));
  moraine_state_commit (self, MORAINE_CHANGED_RANGE);
}

void
moraine_state_set_baseline (MoraineState *self, MoraineProfile *profile, guint index)
{
  MoraineQuery *query = &self->query;
  MoraineChanges changes = 0;

  if (profile != query->baseline.profile)
    {
      moraine_loader_close (&self->loaders[MORAINE_INPUT_BASELINE]);
      /* A new comparison opens on its largest change, and recorded rows have other names in one. */
      if (profile != NULL || query->tree_kind == MORAINE_TREE_RECORDED)
        moraine_selection_clear (&query->selection);
      changes = MORAINE_CHANGED_INPUTS | MORAINE_CHANGED_SELECTION;
    }
  query->pairing = MORAINE_PAIR_FREELY;
  changes |= moraine_state_put_baseline (self, (MoraineMoment){ profile, index });
  moraine_state_commit (self, changes);
}

void
moraine_state_set_page (MoraineState *self, const char *name, MorainePageNeeds needs)
{
  if (g_strcmp0 (name, self->query.page) == 0)
    return;
  self->query.page = name;
  self->query.needs = needs;
  moraine_state_commit (self, MORAINE_CHANGED_PAGE);
}

void
moraine_state_set_tree_kind (MoraineState *self, MoraineTreeKind kind)
{
  MoraineSelection *selection = &self->query.selection;

  if (kind == self->query.tree_kind)
    return;
  self->query.tree_kind = kind;
  put_flame_zoom (self, 0);
  moraine_selection_set (selection, MORAINE_SELECTED_BAND, selection->owner, NULL);
  moraine_state_commit (self, MORAINE_CHANGED_TREE_KIND | MORAINE_CHANGED_SELECTION);
}

void
moraine_state_set_search (MoraineState *self, const char *text)
{
  if (text != NULL && *text == '\0')
    text = NULL;
  if (g_strcmp0 (text, self->query.search) == 0)
    return;
  g_free (self->query.search);
  self->query.search = g_strdup (text);
  moraine_state_commit (self, MORAINE_CHANGED_SEARCH);
}

void
moraine_state_set_flame_zoom (MoraineState *self, guint node)
{
  put_flame_zoom (self, node);
  moraine_state_commit (self, MORAINE_CHANGED_SELECTION);
}

/* The selected row must not lie outside the flame graph's zoom. */
static void
commit_selection (MoraineState *self)
{
  const MoraineTree *tree = moraine_state_get_tree (self);
  guint node = self->query.selection.node;
  guint zoom = self->query.flame_zoom;

  self->has_chosen_snapshot |= self->query.selection.kind == MORAINE_SELECTED_ROW;
  if (node != MORAINE_NONE && (node >= tree->nodes[zoom].end || zoom >= tree->nodes[node].end))
    put_flame_zoom (self, 0);
  moraine_state_commit (self, MORAINE_CHANGED_SELECTION);
}

void
moraine_state_select_owner (MoraineState *self, const char *owner)
{
  moraine_selection_set (&self->query.selection, MORAINE_SELECTED_BAND, owner, NULL);
  locate_selection (self);
  commit_selection (self);
}

void
moraine_state_select_function (MoraineState *self, const char *name)
{
  moraine_selection_set (&self->query.selection, MORAINE_SELECTED_FUNCTION,
                         is_owner (&self->query, name) ? name : NULL, name);
  locate_selection (self);
  commit_selection (self);
}

void
moraine_state_select_node (MoraineState *self, guint node)
{
  if (node != 0)
    moraine_selection_set_row (&self->query.selection, moraine_state_get_tree (self), node);
  else
    moraine_selection_clear (&self->query.selection);
  commit_selection (self);
}
