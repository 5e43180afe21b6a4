#include "config.h"

#include "app/state/settings.h"

static void
add_source (GSettingsSchemaSource **source, const char *folder)
{
  GSettingsSchemaSource *added =
      g_settings_schema_source_new_from_directory (folder, *source, TRUE, NULL);

  if (added != NULL)
    {
      g_clear_pointer (source, g_settings_schema_source_unref);
      *source = added;
    }
}

/* GLib aborts without the schema, and does not look under an unusual prefix or in a build folder.
 */
GSettings *
moraine_settings_new (void)
{
  GSettingsSchemaSource *source = g_settings_schema_source_get_default ();
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *beside = g_path_get_dirname (program != NULL ? program : ".");
  g_autoptr (GSettingsSchema) schema = NULL;

  if (source != NULL)
    g_settings_schema_source_ref (source);
  add_source (&source, MORAINE_SCHEMA_DIR);
  add_source (&source, beside);
  schema = source != NULL ? g_settings_schema_source_lookup (source, MORAINE_APP_ID, TRUE) : NULL;
  g_clear_pointer (&source, g_settings_schema_source_unref);
  return schema != NULL ? g_settings_new_full (schema, NULL, NULL)
                        : g_settings_new (MORAINE_APP_ID);
}

static void
apply_rules (GSettings *settings, MoraineState *state)
{
  g_auto (GStrv) allocators = g_settings_get_strv (settings, "allocators");
  g_auto (GStrv) libraries = g_settings_get_strv (settings, "libraries");
  g_auto (GStrv) my_code = g_settings_get_strv (settings, "my-code");
  g_auto (GStrv) known_leaks = g_settings_get_strv (settings, "known-leaks");
  g_autoptr (MoraineRules) rules = moraine_rules_new (&(MoraineRulesOptions){
      g_settings_get_enum (settings, "charge-to"), g_settings_get_enum (settings, "group-by"),
      (const char *const *) allocators, (const char *const *) libraries,
      (const char *const *) my_code, !g_settings_get_boolean (settings, "built-in-allocators"),
      .known_leaks = (const char *const *) known_leaks });

  moraine_inputs_set_rules (state->inputs, rules, g_settings_get_int (settings, "bands"));
}

static void
apply_folders (GSettings *settings, MoraineState *state)
{
  g_auto (GStrv) folders = g_settings_get_strv (settings, "source-folders");

  moraine_choices_set_source_folders (state->choices, (const char *const *) folders);
}

static void
on_changed (GSettings *settings, const char *key, MoraineState *state)
{
  static const char *const rule_keys[] = { "allocators", "libraries",           "my-code",
                                           "charge-to",  "built-in-allocators", "group-by",
                                           "bands",      "known-leaks",         NULL };

  if (g_strv_contains (rule_keys, key))
    apply_rules (settings, state);
  else if (g_str_equal (key, "source-folders"))
    apply_folders (settings, state);
  else if (g_str_equal (key, "show-resident"))
    moraine_choices_set_resident (state->choices, g_settings_get_boolean (settings, key));
  moraine_state_commit (state);
}

void
moraine_settings_apply (GSettings *settings, MoraineState *state)
{
  g_signal_connect_object (settings, "changed", G_CALLBACK (on_changed), state, G_CONNECT_DEFAULT);
  apply_rules (settings, state);
  apply_folders (settings, state);
  on_changed (settings, "show-resident", state);
  moraine_choices_set_tree_kind (state->choices, g_settings_get_enum (settings, "tree-view"));
  moraine_state_commit (state);
}

static gboolean
set_listed (GSettings *settings, const char *key, const char *pattern, gboolean wanted)
{
  g_auto (GStrv) before = g_settings_get_strv (settings, key);
  g_autoptr (GPtrArray) after = g_ptr_array_new ();

  if (g_strv_contains ((const char *const *) before, pattern) == wanted)
    return FALSE;
  for (char **other = before; *other != NULL; other++)
    if (!g_str_equal (*other, pattern))
      g_ptr_array_add (after, *other);
  if (wanted)
    g_ptr_array_add (after, (gpointer) pattern);
  g_ptr_array_add (after, NULL);
  return g_settings_set_strv (settings, key, (const char *const *) after->pdata);
}

gboolean
moraine_settings_add (GSettings *settings, const char *key, const char *item)
{
  for (const char *const *other = MORAINE_PATTERN_KEYS;
       *other != NULL && g_strv_contains (MORAINE_PATTERN_KEYS, key); other++)
    if (!g_str_equal (*other, key))
      set_listed (settings, *other, item, FALSE);
  return set_listed (settings, key, item, TRUE);
}

gboolean
moraine_settings_remove (GSettings *settings, const char *key, const char *item)
{
  return set_listed (settings, key, item, FALSE);
}
