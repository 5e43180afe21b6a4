#include "app/owner-actions.h"

#include <glib/gi18n.h>

#include "analysis/owners/name.h"
#include "app/state/settings.h"
#include "app/state/state.h"
#include "app/widgets/toast.h"

/* The patterns with which the user can say what the selected code is. Each is NULL if nothing that
 * could be said would apply. */

/* For its function. */
static char *
treatment_suggest_function (MoraineState *state)
{
  const MoraineRules *rules = moraine_state_get_query (state)->analysis->rules;
  const MoraineSelection *selection = &moraine_state_get_query (state)->selection;
  const MoraineTree *tree = moraine_state_get_tree (state);

  if (selection->kind == MORAINE_SELECTED_ROW)
    {
      if (selection->node == MORAINE_NONE)
        return NULL;
      if (!(tree->nodes[selection->node].flags & MORAINE_NODE_GROUP))
        return moraine_rules_suggest_pattern (rules,
                                              moraine_tree_get_label (tree, selection->node));
      if (!(tree->nodes[selection->node].flags & MORAINE_NODE_OWNER))
        return NULL;
    }
  if (selection->owner != NULL)
    return moraine_rules_suggest_owner_pattern (rules, selection->owner);
  return selection->kind == MORAINE_SELECTED_FUNCTION
             ? moraine_rules_suggest_pattern (rules, selection->function)
             : NULL;
}

/* For its whole source file, library or program. */
static char *
treatment_suggest_file (MoraineState *state)
{
  const char *label = moraine_state_get_query (state)->selection.label;
  g_auto (MoraineFrame) frame = { 0 };
  g_autofree char *name = NULL;

  moraine_frame_parse (&frame, label != NULL ? label : "");
  name = g_path_get_basename (frame.file);
  return *frame.file != '\0' ? g_strconcat ("*@", name, NULL) : NULL;
}

/* For what its function leaves at exit, as a suppression. */
static char *
treatment_suggest_leak (MoraineState *state)
{
  const MoraineQuery *query = moraine_state_get_query (state);
  g_auto (MoraineFrame) frame = { 0 };

  if (query->selection.label == NULL || query->analysis->profile->run.end != MORAINE_END_EXIT)
    return NULL;
  moraine_frame_parse (&frame, query->selection.label);
  if (frame.below_threshold || *frame.file == '\0')
    return NULL;
  if (g_regex_match_simple ("^[\\w:]+\\(", frame.function, 0, 0))
    return g_strdup_printf ("^%.*s(", (int) strcspn (frame.function, "("), frame.function);
  return moraine_frame_has_symbol (&frame) ? g_strconcat ("^", frame.function, "$", NULL)
                                           : g_path_get_basename (frame.file);
}

static const struct Treatment
{
  const char *action;
  const char *key;
  char *(*suggest) (MoraineState *state);
  const char *message;
} treatments[] = {
  { "treat-as-allocator", "allocators", treatment_suggest_function,
    N_ ("%s is now treated as an allocator") },
  { "treat-as-known-leak", "known-leaks", treatment_suggest_leak,
    N_ ("%s is now treated as a known leak") },
  { "treat-as-library", "libraries", treatment_suggest_function,
    N_ ("%s is now treated as a library") },
  { "treat-as-my-code", "my-code", treatment_suggest_function,
    N_ ("%s is now treated as your code") },
  { "treat-file-as-library", "libraries", treatment_suggest_file,
    N_ ("%s is now treated as a library") },
  { "treat-file-as-my-code", "my-code", treatment_suggest_file,
    N_ ("%s is now treated as your code") },
};

static const char *const split_actions[] = { [MORAINE_SPLIT_CALLERS] = "split-by-caller",
                                             [MORAINE_SPLIT_LINES] = "split-by-line",
                                             [MORAINE_SPLIT_OTHER] = "split-other" };

static const MoraineQuery *
get_query (gpointer window)
{
  return moraine_state_get_query (moraine_window_get_state (window));
}

static void
treat (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const struct Treatment *treatment = treatments;
  g_autofree char *pattern = NULL;
  g_autofree char *text = NULL;

  while (!g_str_equal (treatment->action, g_action_get_name (G_ACTION (action))))
    treatment++;
  pattern = treatment->suggest (moraine_window_get_state (window));
  text = g_strdup_printf (_ (treatment->message), pattern);
  if (moraine_settings_add (moraine_window_get_settings (window), treatment->key, pattern))
    moraine_toast_offer_undo (window, text, "win.forget-pattern",
                              g_variant_new ("(ss)", treatment->key, pattern));
  else
    moraine_toast_show (window, text);
}

static void
forget_pattern (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *key;
  const char *pattern;

  g_variant_get (parameter, "(&s&s)", &key, &pattern);
  if (g_strv_contains (MORAINE_PATTERN_KEYS, key) || g_str_equal (key, "known-leaks"))
    moraine_settings_remove (moraine_window_get_settings (window), key, pattern);
}

static gboolean
can_split (const MoraineQuery *query, MoraineSplitKind kind)
{
  g_auto (MoraineFrame) frame = { 0 };

  moraine_frame_parse (&frame, query->selection.label != NULL ? query->selection.label : "");
  return query->analysis != NULL && (kind != MORAINE_SPLIT_LINES || !frame.in_library) &&
         moraine_analysis_can_split (query->analysis, query->selection.owner, kind);
}

/* "split" is by callers, or for Other, into its owners. */
static void
split (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  MoraineSplitKind kind = can_split (get_query (window), MORAINE_SPLIT_OTHER)
                              ? MORAINE_SPLIT_OTHER
                              : MORAINE_SPLIT_CALLERS;

  if (g_str_equal (g_action_get_name (G_ACTION (action)), split_actions[MORAINE_SPLIT_LINES]))
    kind = MORAINE_SPLIT_LINES;
  moraine_inputs_split (moraine_window_get_state (window)->inputs,
                        get_query (window)->selection.owner, kind);
  moraine_state_commit (moraine_window_get_state (window));
}

static void
unsplit (GSimpleAction *action, GVariant *n_splits, gpointer window)
{
  const MoraineAnalysis *analysis = get_query (window)->analysis;

  if (analysis != NULL)
    moraine_inputs_unsplit (moraine_window_get_state (window)->inputs,
                            n_splits != NULL ? g_variant_get_uint32 (n_splits)
                                             : moraine_rules_count_splits (analysis->rules) - 1);
  moraine_state_commit (moraine_window_get_state (window));
}

static void
show_only (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  moraine_choices_show_only (moraine_window_get_state (window)->choices,
                             (const char *[]){ get_query (window)->selection.owner, NULL });
  moraine_state_commit (moraine_window_get_state (window));
}

static void
hide (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  moraine_choices_hide (moraine_window_get_state (window)->choices,
                        get_query (window)->selection.owner);
  moraine_state_commit (moraine_window_get_state (window));
}

static void
show_runtime (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  moraine_choices_show_runtime (moraine_window_get_state (window)->choices);
  moraine_state_commit (moraine_window_get_state (window));
}

static void
show_all (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  moraine_choices_show_only (moraine_window_get_state (window)->choices, NULL);
  moraine_state_commit (moraine_window_get_state (window));
}

static void
update (MoraineWindow *window)
{
  const MoraineQuery *query = get_query (window);
  gboolean is_loaded = query->analysis != NULL;
  gboolean has_band = is_loaded && query->selection.owner != NULL &&
                      !g_str_equal (query->selection.owner, MORAINE_NAME_TOTAL);

  for (gsize i = 0; i < G_N_ELEMENTS (treatments); i++)
    {
      gboolean applies =
          is_loaded && (i <= 1 || query->analysis->rules->charging == MORAINE_CHARGE_MY_CODE);
      g_autofree char *pattern =
          applies ? treatments[i].suggest (moraine_window_get_state (window)) : NULL;

      moraine_window_enable_action (window, treatments[i].action, pattern != NULL);
    }
  for (MoraineSplitKind kind = 0; kind < G_N_ELEMENTS (split_actions); kind++)
    moraine_window_enable_action (window, split_actions[kind], can_split (query, kind));
  moraine_window_enable_action (window, "split",
                                can_split (query, MORAINE_SPLIT_CALLERS) ||
                                    can_split (query, MORAINE_SPLIT_OTHER));
  moraine_window_enable_action (window, "unsplit", is_loaded && query->analysis->unsplit != NULL);
  moraine_window_enable_action (window, "show-only", has_band);
  moraine_window_enable_action (window, "hide-band", has_band && query->bands->n_bands > 1);
  moraine_window_enable_action (window, "show-all-bands", moraine_query_hides_bands (query));
}

void
moraine_owner_actions_add (MoraineWindow *window)
{
  static const GActionEntry entries[] = {
    { "forget-pattern", forget_pattern, "(ss)" },
    { "split", split },
    { "unsplit", unsplit },
    { "go-to-split", unsplit, "u" },
    { "show-only", show_only },
    { "hide-band", hide },
    { "show-all-bands", show_all },
    { "show-runtime", show_runtime },
  };
  GActionMap *map = G_ACTION_MAP (window);

  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), window);
  for (gsize i = 0; i < G_N_ELEMENTS (treatments); i++)
    g_action_map_add_action_entries (map, &(GActionEntry){ treatments[i].action, treat }, 1,
                                     window);
  for (gsize i = 0; i < G_N_ELEMENTS (split_actions); i++)
    g_action_map_add_action_entries (map, &(GActionEntry){ split_actions[i], split }, 1, window);
  moraine_state_watch (moraine_window_get_state (window),
                       MORAINE_CHANGED_SELECTION | MORAINE_CHANGED_TREE | MORAINE_CHANGED_BANDS,
                       G_CALLBACK (update), window);
  update (window);
}
