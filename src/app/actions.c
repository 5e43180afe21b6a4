#include "app/actions.h"

#include <glib/gi18n.h>

#include "app/dialogs/clipboard.h"
#include "app/dialogs/export-dialog.h"
#include "app/dialogs/open.h"
#include "app/dialogs/print.h"
#include "app/dialogs/source-file.h"
#include "app/dialogs/warnings.h"
#include "app/owner-actions.h"
#include "app/record-actions.h"
#include "app/state/display.h"
#include "app/state/navigation.h"
#include "app/state/query/source-text.h"
#include "app/views/pages.h"
#include "app/widgets/toast.h"

static const char *const view_names[] = { "owners", "recorded", "top-down", NULL };
static const char *const stage_names[] = { "empty",       "reading", "failed",
                                           "provisional", "ready",   "live" };
static const char *const pairing_names[] = { "peak", "end", "same-point", "", NULL };

/* What must hold for an action to be enabled. */
typedef enum
{
  LOADED = 1 << 0,
  TREES = 1 << 1,
  ZOOMED = 1 << 2,
  CAN_GO_BACK = 1 << 3,
  ROW = 1 << 4,
  SOURCE = 1 << 5,
  COMPARING = 1 << 6,
  CHANGES = 1 << 7,
  ON_DISK = 1 << 8,
  NOT_FIRST = 1 << 9,
  NOT_LAST = 1 << 10,
  NAME = 1 << 11,
  SOURCE_TEXT = 1 << 12,
  LISTED = 1 << 13,
} Needs;

static const MoraineTimeline *
get_timeline (MoraineState *state)
{
  return moraine_query_get_timeline (&state->choices->query);
}

static void
step_snapshot (MoraineState *state, int step)
{
  moraine_navigation_go_to (state, state->choices->query.snapshot + step);
}

static guint
find_tree (const MoraineTimeline *timeline, guint from, int step)
{
  return (step < 0 ? moraine_timeline_previous_tree : moraine_timeline_next_tree) (timeline, from);
}

static void
step_tree (MoraineState *state, int step)
{
  moraine_navigation_go_to (state,
                            find_tree (get_timeline (state), state->choices->query.snapshot, step));
}

static void
go_to_end (MoraineState *state, int side)
{
  moraine_navigation_go_to (state, side < 0 ? 0 : get_timeline (state)->n_snapshots - 1);
}

static void
go_to_peak (MoraineState *state, int unused)
{
  moraine_navigation_go_to (state, get_timeline (state)->peak);
}

static void
zoom_reset (MoraineState *state, int unused)
{
  moraine_choices_remember_range (state->choices);
  moraine_choices_set_range (state->choices, moraine_query_get_extent (&state->choices->query));
}

static void
zoom_back (MoraineState *state, int unused)
{
  moraine_choices_restore_range (state->choices);
}

static void
mark_baseline (MoraineState *state, int unused)
{
  MoraineMoment moment = moraine_query_get_moment (&state->choices->query);

  moraine_inputs_set_baseline (state->inputs, moment.profile, moment.index);
}

static void
mark_process (MoraineState *state, int unused)
{
  guint shown = moraine_inputs_find_listed (state->inputs, MORAINE_INPUT_PROFILE);

  if (moraine_inputs_has_runs (state->inputs))
    moraine_inputs_pin (state->inputs,
                        shown != moraine_inputs_find_pinned (state->inputs) ? shown : MORAINE_NONE);
  else
    moraine_inputs_open_listed (state->inputs, MORAINE_INPUT_BASELINE, shown);
}

static void
step_baseline (MoraineState *state, int step)
{
  const MoraineMoment *baseline = &state->choices->query.baseline;
  guint index = baseline->index != MORAINE_NONE
                    ? find_tree (baseline->profile->timeline, baseline->index, step)
                    : MORAINE_NONE;

  if (index != MORAINE_NONE)
    moraine_inputs_set_baseline (state->inputs, baseline->profile, index);
}

static void
compare_range (GtkWindow *window, MoraineState *state)
{
  if (!moraine_navigation_compare_range (state))
    moraine_toast_show (window, _ ("Only one snapshot has a tree"));
}

static void
stop_comparing (MoraineState *state, int unused)
{
  moraine_inputs_set_baseline (state->inputs, NULL, MORAINE_NONE);
}

static void
reload (MoraineState *state, int unused)
{
  moraine_inputs_reload (state->inputs);
}

static void
stop_reading (MoraineState *state, int unused)
{
  moraine_inputs_cancel (state->inputs);
}

/* Each time, one step back towards the whole chart. */
static void
cancel (MoraineState *state, int unused)
{
  const MoraineQuery *query = &state->choices->query;

  if (query->selection.owner != NULL || query->selection.function != NULL ||
      query->selection.line != NULL)
    moraine_choices_select_owner (state->choices, NULL);
  else if (moraine_query_hides_bands (query))
    moraine_choices_show_only (state->choices, NULL);
  else if (query->analysis != NULL && query->analysis->unsplit != NULL)
    moraine_inputs_unsplit (state->inputs, moraine_rules_count_splits (query->analysis->rules) - 1);
  else
    moraine_inputs_cancel (state->inputs);
}

/* Not GtkApplication's own overlay, which it builds with each window: a tenth of the start. */
static void
show_shortcuts (MoraineWindow *window)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/org/moraine/Moraine/shortcuts.ui");
  GtkWindow *shortcuts = GTK_WINDOW (gtk_builder_get_object (builder, "shortcuts"));

  gtk_window_set_transient_for (shortcuts, GTK_WINDOW (window));
  gtk_window_present (shortcuts);
}

/* A command is one of the three functions. */
static const struct Command
{
  const char *name;
  Needs needs;
  int argument;
  void (*run_with) (MoraineState *state, int argument);
  void (*run) (MoraineWindow *window);
  void (*present) (GtkWindow *window, MoraineState *state);
} commands[] = {
  { "previous-snapshot", LOADED | NOT_FIRST, -1, step_snapshot },
  { "next-snapshot", LOADED | NOT_LAST, 1, step_snapshot },
  { "previous-tree", TREES, -1, step_tree },
  { "next-tree", TREES, 1, step_tree },
  { "first-snapshot", LOADED, -1, go_to_end },
  { "last-snapshot", LOADED, 1, go_to_end },
  { "go-to-peak", LOADED, 0, go_to_peak },
  { "previous-band", LOADED, -1, moraine_navigation_step_band },
  { "next-band", LOADED, 1, moraine_navigation_step_band },
  { "zoom-in", LOADED, 1, moraine_navigation_step_zoom },
  { "zoom-out", ZOOMED, -1, moraine_navigation_step_zoom },
  { "zoom-reset", ZOOMED, 0, zoom_reset },
  { "zoom-back", CAN_GO_BACK, 0, zoom_back },
  { "pan-left", ZOOMED, -1, moraine_navigation_step_aside },
  { "pan-right", ZOOMED, 1, moraine_navigation_step_aside },
  { "mark-baseline", TREES, 0, mark_baseline },
  { "mark-process", LISTED, 0, mark_process },
  { "previous-baseline", COMPARING, -1, step_baseline },
  { "next-baseline", COMPARING, 1, step_baseline },
  { "compare-range", TREES, .present = compare_range },
  { "stop-comparing", COMPARING, 0, stop_comparing },
  { "focus-details", LOADED, .run = moraine_window_focus_details },
  { "reload", ON_DISK, 0, reload },
  { "cancel", 0, 0, cancel },
  { "stop-reading", 0, 0, stop_reading },
  { "search", LOADED, .run = moraine_window_start_search },
  { "focus-chart", LOADED, .run = moraine_window_focus_chart },
  { "show-help-overlay", 0, .run = show_shortcuts },
  { "open", 0, .present = moraine_open_choose_profile },
  { "compare", LOADED, .present = moraine_open_choose_baseline },
  { "print", LOADED, .present = moraine_print_present },
  { "show-warnings", LOADED, .present = moraine_warnings_present },
  { "export", LOADED, .present = moraine_export_dialog_present },
  { "locate-source", SOURCE, .present = moraine_source_file_locate },
  { "open-in-editor", SOURCE_TEXT, .present = moraine_source_file_edit },
  { "paste", 0, .present = moraine_open_paste },
  { "copy-image", LOADED, .present = moraine_clipboard_copy_view },
  { "copy-row", NAME, .present = moraine_clipboard_copy_row },
  { "copy-subtree", ROW, .present = moraine_clipboard_copy_subtree },
  { "copy-comparison", CHANGES, .present = moraine_clipboard_copy_comparison },
};

static void
on_command (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const struct Command *command = commands;

  while (!g_str_equal (command->name, g_action_get_name (G_ACTION (action))))
    command++;
  if (command->present != NULL)
    command->present (window, moraine_window_get_state (window));
  else if (command->run != NULL)
    command->run (window);
  else
    command->run_with (moraine_window_get_state (window), command->argument);
  moraine_state_commit (moraine_window_get_state (window));
}

static void
change_snapshot (GSimpleAction *action, GVariant *number, gpointer window)
{
  MoraineState *state = moraine_window_get_state (window);

  if (state->choices->query.analysis != NULL)
    moraine_choices_set_snapshot (
        state->choices,
        moraine_timeline_find_number (get_timeline (state), g_variant_get_int64 (number)));
  moraine_state_commit (state);
}

static void
change_range (GSimpleAction *action, GVariant *value, gpointer window)
{
  MoraineState *state = moraine_window_get_state (window);
  MoraineRange range;
  double ticks;

  g_variant_get (value, "(dd)", &range.from, &range.to);
  if (state->choices->query.analysis == NULL || !(range.from < range.to))
    return;
  ticks = moraine_time_unit_get_ticks (get_timeline (state)->unit);
  range = moraine_range_intersect ((MoraineRange){ range.from * ticks, range.to * ticks },
                                   moraine_query_get_extent (&state->choices->query));
  if (range.from >= range.to)
    return;
  moraine_choices_remember_range (state->choices);
  moraine_choices_set_range (state->choices, range);
  moraine_state_commit (state);
}

static void
refuse_change (GSimpleAction *action, GVariant *value, gpointer window)
{
}

static void
change_page (GSimpleAction *action, GVariant *name, gpointer window)
{
  moraine_pages_choose (moraine_window_get_state (window), g_variant_get_string (name, NULL));
}

static void
go_to_page (GSimpleAction *action, GVariant *name, gpointer window)
{
  change_page (action, name, window);
  if (moraine_state_get_query (moraine_window_get_state (window))->analysis != NULL)
    moraine_window_focus_details (window);
}

static void
change_view (GSimpleAction *action, GVariant *name, gpointer window)
{
  for (guint i = 0; view_names[i] != NULL; i++)
    if (g_str_equal (view_names[i], g_variant_get_string (name, NULL)))
      {
        moraine_choices_set_tree_kind (moraine_window_get_state (window)->choices, i);
        g_settings_set_enum (moraine_window_get_settings (window), "tree-view", (int) i);
      }
  moraine_state_commit (moraine_window_get_state (window));
}

static void
change_measure (GSimpleAction *action, GVariant *name, gpointer window)
{
  for (MoraineMeasure measure = 0; measure < MORAINE_N_MEASURES; measure++)
    if (g_str_equal (moraine_measure_names[measure], g_variant_get_string (name, NULL)))
      moraine_inputs_set_measure (moraine_window_get_state (window)->inputs, measure);
  moraine_state_commit (moraine_window_get_state (window));
}

static void
change_pairing (GSimpleAction *action, GVariant *name, gpointer window)
{
  MoraineState *state = moraine_window_get_state (window);

  for (MorainePairing pairing = 0; pairing < MORAINE_PAIR_FREELY; pairing++)
    if (state->choices->query.other_run != NULL &&
        g_str_equal (pairing_names[pairing], g_variant_get_string (name, NULL)))
      moraine_choices_set_pairing (state->choices, pairing);
  moraine_state_commit (state);
}

static void
change_scope (GSimpleAction *action, GVariant *name, gpointer window)
{
  g_action_group_activate_action (
      window,
      g_str_equal (g_variant_get_string (name, NULL), "range") ? "compare-range" : "stop-comparing",
      NULL);
}

static void
choose_source (GSimpleAction *action, GVariant *path, gpointer window)
{
  moraine_choices_choose_source (moraine_window_get_state (window)->choices,
                                 g_variant_get_bytestring (path));
  moraine_state_commit (moraine_window_get_state (window));
}

static Needs
find_needs_met (MoraineState *state)
{
  const MoraineQuery *query = moraine_state_get_query (state);
  Needs met = state->inputs->loaders[MORAINE_INPUT_PROFILE].input.file != NULL ||
                      state->inputs->loaders[MORAINE_INPUT_BASELINE].input.file != NULL
                  ? ON_DISK
                  : 0;
  const MoraineSourceText *source = moraine_state_get_result (state, MORAINE_RESULT_SOURCE)->value;

  if (query->analysis == NULL)
    return met;
  return met | LOADED | (moraine_query_get_timeline (query)->n_trees > 0 ? TREES : 0) |
         (moraine_query_is_zoomed (query) ? ZOOMED : 0) |
         (moraine_choices_has_earlier_range (state->choices) ? CAN_GO_BACK : 0) |
         (query->selection.node != MORAINE_NONE ? ROW : 0) |
         (query->selection.function != NULL ? NAME : 0) | (source != NULL ? SOURCE : 0) |
         (source != NULL && source->text != NULL ? SOURCE_TEXT : 0) |
         (query->baseline.profile != NULL ? COMPARING : 0) |
         (moraine_display_get_changes (state) != NULL ? CHANGES : 0) |
         (moraine_inputs_find_listed (state->inputs, MORAINE_INPUT_PROFILE) != MORAINE_NONE ? LISTED
                                                                                            : 0) |
         (query->snapshot > 0 ? NOT_FIRST : 0) |
         (query->snapshot + 1 < moraine_query_get_timeline (query)->n_snapshots ? NOT_LAST : 0);
}

static void
set_state (MoraineWindow *window, const char *name, GVariant *value)
{
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), name)), value);
}

static void
update (MoraineWindow *window)
{
  MoraineState *state = moraine_window_get_state (window);
  const MoraineQuery *query = &state->choices->query;
  Needs met = find_needs_met (state);

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    moraine_window_enable_action (window, commands[i].name, (commands[i].needs & ~met) == 0);
  set_state (window, "compare-at", g_variant_new_string (pairing_names[query->pairing]));
  set_state (window, "measure",
             g_variant_new_string (moraine_measure_names[moraine_query_get_measure (query)]));
  set_state (window, "tree-scope",
             g_variant_new_string (state->choices->compares_range && query->baseline.profile != NULL
                                       ? "range"
                                       : "snapshot"));
  set_state (window, "page", g_variant_new_string (query->page));
  set_state (window, "tree-view", g_variant_new_string (view_names[query->tree_kind]));

  if (query->analysis != NULL)
    {
      double ticks = moraine_time_unit_get_ticks (get_timeline (state)->unit);

      set_state (window, "time-range",
                 g_variant_new ("(dd)", query->range.from / ticks, query->range.to / ticks));
      set_state (window, "snapshot",
                 g_variant_new_int64 (
                     get_timeline (state)->coverage != MORAINE_TIMELINE_PARTIAL
                         ? (gint64) get_timeline (state)->snapshots[query->snapshot].number
                         : -1));
    }
  set_state (window, "stage", g_variant_new_string (stage_names[moraine_state_get_stage (state)]));
}

void
moraine_actions_add (MoraineWindow *window)
{
  static const GActionEntry entries[] = {
    { "snapshot", NULL, "x", "int64 -1", change_snapshot },
    { "time-range", NULL, "(dd)", "(0.0, 0.0)", change_range },
    { "stage", NULL, NULL, "'empty'", refuse_change },
    { "page", NULL, "s", "'tree'", change_page },
    { "go-to-page", go_to_page, "s" },
    { "tree-view", NULL, "s", "'owners'", change_view },
    { "tree-scope", NULL, "s", "'snapshot'", change_scope },
    { "measure", NULL, "s", "'bytes'", change_measure },
    { "compare-at", NULL, "s", "'peak'", change_pairing },
    { "choose-source", choose_source, "ay" },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    g_action_map_add_action_entries (G_ACTION_MAP (window),
                                     &(GActionEntry){ commands[i].name, on_command }, 1, window);
  moraine_owner_actions_add (window);
  moraine_record_actions_add (window);
  moraine_state_watch (moraine_window_get_state (window),
                       MORAINE_CHANGED_ANYTHING & ~MORAINE_CHANGED_THEME, G_CALLBACK (update),
                       window);
  update (window);
}
