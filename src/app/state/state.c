#include "app/state/state.h"

#include "analysis/names.h"

G_DEFINE_FINAL_TYPE (MoraineState, moraine_state, G_TYPE_OBJECT)

/* In the order of MoraineProps. Each property's value is where in the state its data lies. */
static const struct
{
  const char *name;
  gsize offset;
} properties[] = {
  { "loading", offsetof (MoraineState, loading) },
  { "analysis", offsetof (MoraineState, sight.analysis) },
  { "snapshot", offsetof (MoraineState, sight.snapshot) },
  { "range", offsetof (MoraineState, sight.range) },
  { "baseline", offsetof (MoraineState, sight.baseline) },
  { "page", offsetof (MoraineState, sight.page) },
  { "view", offsetof (MoraineState, sight.view) },
  { "search", offsetof (MoraineState, sight.search) },
  { "selection", offsetof (MoraineState, sight.owner) },
  { "tree", offsetof (MoraineState, sight.tree) },
  { "graph", offsetof (MoraineState, sight.graph) },
  { "series", offsetof (MoraineState, sight.matches) },
  { "insights", offsetof (MoraineState, advice) },
  { "theme", offsetof (MoraineState, theme) },
};

void
moraine_state_watch (MoraineState *self, MoraineProps props, GCallback callback, gpointer watcher)
{
  g_object_set_data_full (watcher, "moraine-state", g_object_ref (self), g_object_unref);
  for (guint i = 0; i < G_N_ELEMENTS (properties); i++)
    if (props & 1U << i)
      {
        g_autofree char *signal = g_strconcat ("notify::", properties[i].name, NULL);

        g_signal_connect_object (self, signal, callback, watcher, G_CONNECT_SWAPPED);
      }
}

void
moraine_state_notify (MoraineState *self, MoraineProps props)
{
  for (guint i = 0; i < G_N_ELEMENTS (properties); i++)
    if (props & 1U << i)
      g_object_notify (G_OBJECT (self), properties[i].name);
}

static void
set_text (char **field, const char *text)
{
  char *copy = g_strdup (text);

  g_free (*field);
  *field = copy;
}

static void
set_row (MoraineSight *sight, guint node)
{
  g_auto (MoraineCaption) caption = { 0 };

  g_strfreev (sight->path);
  sight->node = node;
  sight->path = node != MORAINE_NONE ? moraine_tree_get_path (sight->tree, node) : NULL;
  if (node != MORAINE_NONE)
    moraine_caption_init (&caption, sight->tree, node, MORAINE_WHOLE_NAME);
  set_text (&sight->row_name, caption.function);
}

static guint
find_owner_row (const MoraineSight *sight)
{
  const MoraineTree *tree = sight->tree;
  const MoraineBands *bands = sight->analysis->bands;
  guint band = moraine_bands_find (bands, sight->owner);
  guint row;

  if (tree == NULL || sight->owner == NULL)
    return MORAINE_NONE;

  row = moraine_tree_find_owner (tree, sight->owner);
  if (row != MORAINE_NONE || band == MORAINE_NONE ||
      !g_str_equal (bands->bands[band].name, sight->owner))
    return row;

  /* No row has the band's own name, as for Other, so its first row stands for it. */
  for (guint node = 1; node < tree->n_nodes; node++)
    if ((tree->nodes[node].flags & MORAINE_NODE_OWNER) &&
        moraine_bands_find (bands, moraine_tree_get_owner (tree, node)) == band)
      return node;
  return MORAINE_NONE;
}

static void
forget_row (MoraineSight *sight)
{
  set_row (sight, MORAINE_NONE);
  sight->path_follows_owner = TRUE;
}

static void
forget_results (MoraineState *self)
{
  MoraineSight *sight = &self->sight;

  g_clear_pointer (&sight->tree, moraine_tree_unref);
  g_clear_pointer (&sight->changes, moraine_tree_unref);
  g_clear_pointer (&sight->graph, moraine_call_graph_unref);
  g_clear_pointer (&sight->matches, moraine_series_unref);
  g_clear_pointer (&sight->history, moraine_series_unref);
  g_clear_pointer (&self->tree_failure, g_free);
  g_clear_pointer (&self->growing, g_array_unref);
  sight->node = MORAINE_NONE;
  sight->flame_zoom = 0;
}

/* A chart that showed everything goes on doing so. */
static void
fit_range (MoraineSight *sight, gboolean was_zoomed)
{
  MoraineRange extent = moraine_sight_get_extent (sight);

  sight->range = was_zoomed ? moraine_range_clamp (sight->range, extent) : extent;
}

static void
carry_baseline_over (MoraineSight *sight)
{
  const MoraineTimeline *timeline = moraine_sight_get_timeline (sight);
  guint same = moraine_timeline_find_number (
      timeline, moraine_moment_get_snapshot (&sight->baseline)->number);

  g_clear_pointer (&sight->baseline.profile, moraine_profile_unref);
  if (same != MORAINE_NONE && timeline->n_trees > 0)
    sight->baseline = (MoraineMoment){ moraine_profile_ref (sight->analysis->profile),
                                       moraine_timeline_nearest_tree (timeline, same) };
}

static void
carry_view_over (MoraineState *self, const MoraineProfile *earlier, gboolean was_zoomed)
{
  MoraineSight *sight = &self->sight;
  const MoraineTimeline *timeline = moraine_sight_get_timeline (sight);
  guint same =
      moraine_timeline_find_number (timeline, earlier->timeline->snapshots[sight->snapshot].number);

  if (sight->baseline.profile == earlier)
    carry_baseline_over (sight);
  fit_range (sight, was_zoomed && timeline->unit == earlier->timeline->unit);
  sight->snapshot =
      same != MORAINE_NONE ? same : moraine_timeline_choose_snapshot (timeline, sight->range);
  g_array_set_size (self->earlier_ranges, 0);
}

void
moraine_state_set_analysis (MoraineState *self, MoraineAnalysis *analysis)
{
  MoraineSight *sight = &self->sight;
  g_autoptr (MoraineAnalysis) earlier = sight->analysis;
  gboolean was_zoomed = earlier != NULL && moraine_sight_is_zoomed (sight);

  sight->analysis = analysis;
  forget_results (self);
  if (earlier == NULL)
    {
      sight->range = moraine_sight_get_extent (sight);
      sight->snapshot =
          moraine_timeline_choose_snapshot (analysis->profile->timeline, sight->range);
    }
  else if (earlier->profile != analysis->profile)
    {
      carry_view_over (self, earlier->profile, was_zoomed);
    }

  if (sight->owner != NULL && !moraine_name_is_group (sight->owner) &&
      moraine_strings_lookup (analysis->owner_table->owners, sight->owner) == MORAINE_NONE)
    {
      g_clear_pointer (&sight->owner, g_free);
      forget_row (sight);
    }
  self->loading.status = MORAINE_STATUS_READY;

  /* Views first let go of what they hold of the earlier analysis. */
  moraine_state_notify (self, MORAINE_PROP_TREE | MORAINE_PROP_GRAPH);
  moraine_state_notify (self, MORAINE_PROP_LOADING | MORAINE_PROP_ANALYSIS | MORAINE_PROP_SNAPSHOT |
                                  MORAINE_PROP_RANGE | MORAINE_PROP_SELECTION |
                                  MORAINE_PROP_INSIGHTS);
}

void
moraine_state_set_tree (MoraineState *self, MoraineTree *tree, const char *failure)
{
  MoraineSight *sight = &self->sight;
  g_autoptr (MoraineTree) earlier = sight->tree;
  g_auto (GStrv) zoom = earlier != NULL ? moraine_tree_get_path (earlier, sight->flame_zoom) : NULL;

  sight->tree = tree;
  sight->tree_is_current = TRUE;
  set_text (&self->tree_failure, failure);
  sight->flame_zoom =
      tree != NULL && zoom != NULL ? moraine_tree_find_path (tree, (const char *const *) zoom) : 0;
  if (sight->flame_zoom == MORAINE_NONE)
    sight->flame_zoom = 0;

  /* A path that this tree lacks is kept for the next. */
  sight->node = tree != NULL && sight->path != NULL
                    ? moraine_tree_find_path (tree, (const char *const *) sight->path)
                    : MORAINE_NONE;
  if (sight->node == MORAINE_NONE && sight->path_follows_owner && sight->owner != NULL)
    set_row (sight, find_owner_row (sight));
  moraine_state_notify (self, MORAINE_PROP_TREE);
}

void
moraine_state_set_snapshot (MoraineState *self, guint index)
{
  if (index == MORAINE_NONE || index == self->sight.snapshot)
    return;
  self->sight.snapshot = index;
  moraine_state_notify (self, MORAINE_PROP_SNAPSHOT);
}

void
moraine_state_set_range (MoraineState *self, MoraineRange range)
{
  range = moraine_range_clamp (range, moraine_sight_get_extent (&self->sight));
  if (moraine_range_equal (range, self->sight.range))
    return;
  self->sight.range = range;
  moraine_state_notify (self, MORAINE_PROP_RANGE);
}

void
moraine_state_set_baseline (MoraineState *self, MoraineProfile *profile, guint index)
{
  g_autoptr (MoraineProfile) earlier = self->sight.baseline.profile;
  gboolean was_zoomed = moraine_sight_is_zoomed (&self->sight);

  self->sight.baseline =
      (MoraineMoment){ profile != NULL ? moraine_profile_ref (profile) : NULL, index };
  fit_range (&self->sight, was_zoomed);
  /* A new comparison opens on its largest change, and recorded rows have other names in one. */
  if (earlier != profile && (profile != NULL || self->sight.view == MORAINE_TREE_RECORDED))
    moraine_state_select_owner (self, NULL);
  moraine_state_notify (self, MORAINE_PROP_BASELINE | MORAINE_PROP_RANGE);
}

void
moraine_state_set_page (MoraineState *self, MorainePage page)
{
  self->sight.page = page;
  moraine_state_notify (self, MORAINE_PROP_PAGE);
}

void
moraine_state_set_view (MoraineState *self, MoraineTreeKind view)
{
  if (view == self->sight.view)
    return;
  self->sight.view = view;
  self->sight.flame_zoom = 0;
  forget_row (&self->sight);
  moraine_state_notify (self, MORAINE_PROP_VIEW | MORAINE_PROP_SELECTION);
}

void
moraine_state_set_search (MoraineState *self, const char *text)
{
  if (text != NULL && *text == '\0')
    text = NULL;
  if (g_strcmp0 (text, self->sight.search) == 0)
    return;
  set_text (&self->sight.search, text);
  moraine_state_notify (self, MORAINE_PROP_SEARCH);
}

void
moraine_state_set_flame_zoom (MoraineState *self, guint node)
{
  self->sight.flame_zoom = node;
  moraine_state_notify (self, MORAINE_PROP_SELECTION);
}

void
moraine_state_select_owner (MoraineState *self, const char *owner)
{
  set_text (&self->sight.owner, owner);
  self->sight.path_follows_owner = TRUE;
  set_row (&self->sight, find_owner_row (&self->sight));
  moraine_state_notify (self, MORAINE_PROP_SELECTION);
}

void
moraine_state_select_function (MoraineState *self, const char *name)
{
  MoraineSight *sight = &self->sight;

  set_text (&sight->owner,
            moraine_strings_lookup (sight->analysis->owner_table->owners, name) != MORAINE_NONE
                ? name
                : NULL);
  sight->path_follows_owner = TRUE;
  set_row (sight, find_owner_row (sight));
  set_text (&sight->row_name, name);
  moraine_state_notify (self, MORAINE_PROP_SELECTION);
}

void
moraine_state_select_node (MoraineState *self, guint node)
{
  set_text (&self->sight.owner, node != 0 ? moraine_tree_get_owner (self->sight.tree, node) : NULL);
  self->sight.path_follows_owner = FALSE;
  set_row (&self->sight, node != 0 ? node : MORAINE_NONE);
  moraine_state_notify (self, MORAINE_PROP_SELECTION);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_pointer (value, G_STRUCT_MEMBER_P (object, properties[id - 1].offset));
}

static void
finalize (GObject *object)
{
  MoraineState *self = MORAINE_STATE (object);

  forget_results (self);
  moraine_sight_clear (&self->sight);
  g_free (self->loading.name);
  g_free (self->loading.failure);
  g_clear_pointer (&self->loading.preview, moraine_timeline_free);
  g_strfreev (self->advice);
  moraine_theme_clear (&self->theme);
  g_array_unref (self->earlier_ranges);
  G_OBJECT_CLASS (moraine_state_parent_class)->finalize (object);
}

static void
moraine_state_class_init (MoraineStateClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = get_property;
  object_class->finalize = finalize;
  for (guint i = 0; i < G_N_ELEMENTS (properties); i++)
    g_object_class_install_property (
        object_class, i + 1,
        g_param_spec_pointer (properties[i].name, NULL, NULL,
                              G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
}

static void
moraine_state_init (MoraineState *self)
{
  self->sight.node = MORAINE_NONE;
  self->earlier_ranges = g_array_new (FALSE, FALSE, sizeof (MoraineRange));
}

MoraineState *
moraine_state_new (void)
{
  return g_object_new (moraine_state_get_type (), NULL);
}
