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
  g_autoptr (MoraineRules) rules = moraine_rules_new (
      (const char *const *) allocators, g_settings_get_boolean (settings, "built-in-allocators"),
      g_settings_get_enum (settings, "group-by"));

  moraine_state_set_rules (state, rules, g_settings_get_int (settings, "bands"));
}

static void
on_changed (GSettings *settings, const char *key, MoraineState *state)
{
  static const char *const rule_keys[] = { "allocators", "built-in-allocators", "group-by", "bands",
                                           NULL };

  if (g_strv_contains (rule_keys, key))
    apply_rules (settings, state);
}

void
moraine_settings_apply (GSettings *settings, MoraineState *state)
{
  g_signal_connect_object (settings, "changed", G_CALLBACK (on_changed), state, G_CONNECT_DEFAULT);
  apply_rules (settings, state);
  moraine_state_set_tree_kind (state, g_settings_get_enum (settings, "tree-view"));
}

static gboolean
set_allocator (GSettings *settings, const char *pattern, gboolean wanted)
{
  g_auto (GStrv) before = g_settings_get_strv (settings, "allocators");
  g_autoptr (GPtrArray) after = g_ptr_array_new ();

  if (g_strv_contains ((const char *const *) before, pattern) == wanted)
    return FALSE;
  for (char **other = before; *other != NULL; other++)
    if (!g_str_equal (*other, pattern))
      g_ptr_array_add (after, *other);
  if (wanted)
    g_ptr_array_add (after, (gpointer) pattern);
  g_ptr_array_add (after, NULL);
  return g_settings_set_strv (settings, "allocators", (const char *const *) after->pdata);
}

gboolean
moraine_settings_add_allocator (GSettings *settings, const char *pattern)
{
  return set_allocator (settings, pattern, TRUE);
}

gboolean
moraine_settings_remove_allocator (GSettings *settings, const char *pattern)
{
  return set_allocator (settings, pattern, FALSE);
}
