#include "app/actions.h"

#include <glib/gi18n.h>

#include "app/dialogs/clipboard.h"
#include "app/dialogs/export-dialog.h"
#include "app/dialogs/file-chooser.h"
#include "app/settings.h"
#include "app/state/navigation.h"

#define ZOOM_STEP 2.0
#define PAN_STEP 0.2

static const char *const page_names[] = { "tree", "flame", "functions", "snapshots", NULL };
static const char *const view_names[] = { "owners", "recorded", "top-down", NULL };

/* What must hold for an action to be enabled. */
typedef enum
{
  LOADED = 1 << 0,
  TREES = 1 << 1,
  ZOOMED = 1 << 2,
  CAN_GO_BACK = 1 << 3,
  ROW = 1 << 4,
  CODE = 1 << 5,
  COMPARING = 1 << 6,
  CHANGES = 1 << 7,
  ON_DISK = 1 << 8,
  NOT_FIRST = 1 << 9,
  NOT_LAST = 1 << 10,
  NAME = 1 << 11,
} Needs;

static MoraineState *
get_state (gpointer window)
{
  return moraine_window_get_state (window);
}

static const MoraineSight *
get_sight (gpointer window)
{
  return &get_state (window)->sight;
}

static const MoraineTimeline *
get_timeline (gpointer window)
{
  return moraine_sight_get_timeline (get_sight (window));
}

static void
go_to (MoraineWindow *window, guint index)
{
  moraine_navigation_go_to (get_state (window), index);
}

static void
step_snapshot (MoraineWindow *window, int step)
{
  go_to (window, get_sight (window)->snapshot + step);
}

static guint
find_tree (const MoraineTimeline *timeline, guint from, int step)
{
  return (step < 0 ? moraine_timeline_previous_tree : moraine_timeline_next_tree) (timeline, from);
}

static void
step_tree (MoraineWindow *window, int step)
{
  go_to (window, find_tree (get_timeline (window), get_sight (window)->snapshot, step));
}

static void
go_to_end (MoraineWindow *window, int side)
{
  go_to (window, side < 0 ? 0 : get_timeline (window)->n_snapshots - 1);
}

static void
go_to_peak (MoraineWindow *window, int unused)
{
  go_to (window, get_timeline (window)->peak);
}

static void
step_band (MoraineWindow *window, int step)
{
  moraine_navigation_step_band (get_state (window), step);
}

static void
zoom (MoraineWindow *window, int direction)
{
  moraine_navigation_zoom_at_selection (get_state (window),
                                        direction > 0 ? ZOOM_STEP : 1 / ZOOM_STEP);
}

static void
zoom_reset (MoraineWindow *window, int unused)
{
  moraine_navigation_remember (get_state (window));
  moraine_state_set_range (get_state (window), moraine_sight_get_extent (get_sight (window)));
}

static void
zoom_back (MoraineWindow *window, int unused)
{
  moraine_navigation_step_back (get_state (window));
}

static void
pan (MoraineWindow *window, int direction)
{
  moraine_navigation_pan (get_state (window), direction * PAN_STEP);
}

static void
mark_baseline (MoraineWindow *window, int unused)
{
  MoraineMoment moment = moraine_sight_get_moment (get_sight (window));

  moraine_state_set_baseline (get_state (window), moment.profile, moment.index);
}

static void
step_baseline (MoraineWindow *window, int step)
{
  const MoraineMoment *baseline = &get_sight (window)->baseline;
  guint index = baseline->index != MORAINE_NONE
                    ? find_tree (baseline->profile->timeline, baseline->index, step)
                    : MORAINE_NONE;

  if (index != MORAINE_NONE)
    moraine_state_set_baseline (get_state (window), baseline->profile, index);
}

static void
compare_range (MoraineWindow *window, int unused)
{
  if (!moraine_navigation_compare_range (get_state (window)))
    moraine_window_tell (window, _ ("This range has fewer than two snapshots with a tree"));
}

static void
stop_comparing (MoraineWindow *window, int unused)
{
  moraine_state_set_baseline (get_state (window), NULL, MORAINE_NONE);
}

static char *
suggest_pattern (const MoraineSight *sight)
{
  const MoraineRules *rules = sight->analysis->rules;

  if (sight->node != MORAINE_NONE && !sight->path_follows_owner &&
      !(sight->tree->nodes[sight->node].flags & MORAINE_NODE_GROUP))
    return moraine_rules_suggest_pattern (rules, moraine_tree_get_label (sight->tree, sight->node));
  if (sight->owner != NULL &&
      (sight->path_follows_owner || (sight->node != MORAINE_NONE &&
                                     (sight->tree->nodes[sight->node].flags & MORAINE_NODE_OWNER))))
    return moraine_rules_suggest_owner_pattern (rules, sight->owner);
  return sight->path == NULL && sight->row_name != NULL
             ? moraine_rules_suggest_pattern (rules, sight->row_name)
             : NULL;
}

static void
treat_as_allocator (MoraineWindow *window, int unused)
{
  g_autofree char *pattern = suggest_pattern (get_sight (window));
  /* Translators: %s is a function */
  g_autofree char *text = g_strdup_printf (_ ("%s is now treated as an allocator"), pattern);

  if (moraine_settings_add_allocator (moraine_window_get_settings (window), pattern))
    moraine_window_offer_undo (window, text, "win.forget-allocator", pattern);
  else
    moraine_window_tell (window, text);
}

static void
focus_details (MoraineWindow *window, int unused)
{
  moraine_state_set_page (get_state (window), get_sight (window)->page);
}

static void
reload (MoraineWindow *window, int unused)
{
  moraine_loader_reload (moraine_window_get_loader (window));
}

static void
cancel (MoraineWindow *window, int unused)
{
  if (get_state (window)->loading.busy)
    moraine_loader_cancel (moraine_window_get_loader (window));
  else if (get_sight (window)->analysis != NULL)
    moraine_state_select_owner (get_state (window), NULL);
}

/* A command is one of the two functions. */
static const struct Command
{
  const char *name;
  Needs needs;
  int argument;
  void (*run_with) (MoraineWindow *window, int argument);
  void (*run) (MoraineWindow *window);
} commands[] = {
  { "previous-snapshot", LOADED | NOT_FIRST, -1, step_snapshot },
  { "next-snapshot", LOADED | NOT_LAST, 1, step_snapshot },
  { "previous-tree", TREES, -1, step_tree },
  { "next-tree", TREES, 1, step_tree },
  { "first-snapshot", LOADED, -1, go_to_end },
  { "last-snapshot", LOADED, 1, go_to_end },
  { "go-to-peak", LOADED, 0, go_to_peak },
  { "previous-band", LOADED, -1, step_band },
  { "next-band", LOADED, 1, step_band },
  { "zoom-in", LOADED, 1, zoom },
  { "zoom-out", ZOOMED, -1, zoom },
  { "zoom-reset", ZOOMED, 0, zoom_reset },
  { "zoom-back", CAN_GO_BACK, 0, zoom_back },
  { "pan-left", ZOOMED, -1, pan },
  { "pan-right", ZOOMED, 1, pan },
  { "mark-baseline", TREES, 0, mark_baseline },
  { "previous-baseline", COMPARING, -1, step_baseline },
  { "next-baseline", COMPARING, 1, step_baseline },
  { "compare-range", TREES, 0, compare_range },
  { "stop-comparing", COMPARING, 0, stop_comparing },
  { "treat-as-allocator", CODE, 0, treat_as_allocator },
  { "focus-details", LOADED, 0, focus_details },
  { "reload", ON_DISK, 0, reload },
  { "cancel", 0, 0, cancel },
  { "search", LOADED, .run = moraine_window_start_search },
  { "focus-chart", LOADED, .run = moraine_window_focus_chart },
  { "open", 0, .run = moraine_dialogs_open },
  { "compare", LOADED, .run = moraine_dialogs_compare },
  { "print", LOADED, .run = moraine_dialogs_print },
  { "show-warnings", LOADED, .run = moraine_dialogs_show_warnings },
  { "export", LOADED, .run = moraine_export_dialog_present },
  { "paste", 0, .run = moraine_clipboard_paste },
  { "copy-image", LOADED, .run = moraine_clipboard_copy_view },
  { "copy-row", NAME, .run = moraine_clipboard_copy_row },
  { "copy-subtree", ROW, .run = moraine_clipboard_copy_subtree },
  { "copy-comparison", CHANGES, .run = moraine_clipboard_copy_comparison },
};

static void
on_command (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const struct Command *command = commands;

  while (!g_str_equal (command->name, g_action_get_name (G_ACTION (action))))
    command++;
  if (command->run != NULL)
    command->run (window);
  else
    command->run_with (window, command->argument);
}

static void
change_snapshot (GSimpleAction *action, GVariant *number, gpointer window)
{
  if (get_sight (window)->analysis != NULL)
    moraine_state_set_snapshot (
        get_state (window),
        moraine_timeline_find_number (get_timeline (window), g_variant_get_int64 (number)));
}

static void
change_range (GSimpleAction *action, GVariant *value, gpointer window)
{
  MoraineRange range;
  double ticks;

  g_variant_get (value, "(dd)", &range.from, &range.to);
  if (get_sight (window)->analysis == NULL || !(range.from < range.to))
    return;
  ticks = moraine_time_ticks_per_unit (get_timeline (window)->unit);
  range = moraine_range_intersect ((MoraineRange){ range.from * ticks, range.to * ticks },
                                   moraine_sight_get_extent (get_sight (window)));
  if (range.from >= range.to)
    return;
  moraine_navigation_remember (get_state (window));
  moraine_state_set_range (get_state (window), range);
}

static void
change_page (GSimpleAction *action, GVariant *name, gpointer window)
{
  for (guint i = 0; page_names[i] != NULL; i++)
    if (g_str_equal (page_names[i], g_variant_get_string (name, NULL)))
      moraine_state_set_page (get_state (window), i);
}

static void
change_view (GSimpleAction *action, GVariant *name, gpointer window)
{
  for (guint i = 0; view_names[i] != NULL; i++)
    if (g_str_equal (view_names[i], g_variant_get_string (name, NULL)))
      {
        moraine_state_set_view (get_state (window), i);
        g_settings_set_enum (moraine_window_get_settings (window), "tree-view", (int) i);
      }
}

static void
forget_allocator (GSimpleAction *action, GVariant *pattern, gpointer window)
{
  moraine_settings_remove_allocator (moraine_window_get_settings (window),
                                     g_variant_get_string (pattern, NULL));
}

static GSimpleAction *
get_action (MoraineWindow *window, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), name));
}

static Needs
find_needs_met (MoraineState *state)
{
  const MoraineSight *sight = &state->sight;
  Needs met = state->loading.can_reload ? ON_DISK : 0;
  g_autofree char *pattern = NULL;

  if (sight->analysis == NULL)
    return met;
  pattern = suggest_pattern (sight);
  return met | LOADED | (moraine_sight_get_timeline (sight)->n_trees > 0 ? TREES : 0) |
         (moraine_sight_is_zoomed (sight) ? ZOOMED : 0) |
         (state->earlier_ranges->len > 0 ? CAN_GO_BACK : 0) |
         (sight->node != MORAINE_NONE ? ROW : 0) | (sight->row_name != NULL ? NAME : 0) |
         (pattern != NULL ? CODE : 0) | (sight->baseline.profile != NULL ? COMPARING : 0) |
         (moraine_sight_get_changes (sight) != NULL ? CHANGES : 0) |
         (sight->snapshot > 0 ? NOT_FIRST : 0) |
         (sight->snapshot + 1 < moraine_sight_get_timeline (sight)->n_snapshots ? NOT_LAST : 0);
}

static void
update (MoraineWindow *window)
{
  const MoraineSight *sight = get_sight (window);
  Needs met = find_needs_met (get_state (window));

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    g_simple_action_set_enabled (get_action (window, commands[i].name),
                                 (commands[i].needs & ~met) == 0);
  g_simple_action_set_state (get_action (window, "page"),
                             g_variant_new_string (page_names[sight->page]));
  g_simple_action_set_state (get_action (window, "tree-view"),
                             g_variant_new_string (view_names[sight->view]));

  if (sight->analysis != NULL)
    {
      double ticks = moraine_time_ticks_per_unit (get_timeline (window)->unit);

      g_simple_action_set_state (
          get_action (window, "time-range"),
          g_variant_new ("(dd)", sight->range.from / ticks, sight->range.to / ticks));
      g_simple_action_set_state (
          get_action (window, "snapshot"),
          g_variant_new_int64 ((gint64) get_timeline (window)->snapshots[sight->snapshot].number));
    }
}

void
moraine_actions_add (MoraineWindow *window)
{
  static const GActionEntry entries[] = {
    { "snapshot", NULL, "x", "int64 -1", change_snapshot },
    { "time-range", NULL, "(dd)", "(0.0, 0.0)", change_range },
    { "page", NULL, "s", "'tree'", change_page },
    { "tree-view", NULL, "s", "'owners'", change_view },
    { "forget-allocator", forget_allocator, "s" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    g_action_map_add_action_entries (G_ACTION_MAP (window),
                                     &(GActionEntry){ commands[i].name, on_command }, 1, window);
  moraine_state_watch (get_state (window), MORAINE_PROP_ALL & ~MORAINE_PROP_THEME,
                       G_CALLBACK (update), window);
  update (window);
}
