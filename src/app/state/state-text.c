/* Which source file the state shows, and where it is looked for. */
#include "app/state/query/source-text.h"
#include "app/state/state-private.h"

static GStrv
list_folders (MoraineState *self)
{
  GFile *file = self->loaders[MORAINE_INPUT_PROFILE].input.file;
  g_autoptr (GStrvBuilder) folders = g_strv_builder_new ();

  if (file != NULL && g_file_peek_path (file) != NULL)
    {
      g_autofree char *beside = g_path_get_dirname (g_file_peek_path (file));

      g_strv_builder_add (folders, beside);
    }
  if (self->added_folders != NULL)
    g_strv_builder_addv (folders, (const char **) self->added_folders);
  g_strv_builder_add (folders, ".");
  return g_strv_builder_end (folders);
}

MoraineChanges
moraine_state_follow_source (MoraineState *self)
{
  MoraineQuery *query = &self->query;
  const char *label = query->needs & MORAINE_NEEDS_SOURCE
                          ? moraine_source_text_choose_label (query, moraine_state_get_tree (self))
                          : NULL;
  g_autofree char *earlier = g_steal_pointer (&query->source_name);
  g_auto (MoraineFrame) frame = { 0 };

  if (label != NULL)
    {
      moraine_frame_parse (&frame, label);
      query->source_name = g_steal_pointer (&frame.file);
      g_strfreev (query->source_folders);
      query->source_folders = list_folders (self);
    }
  return g_strcmp0 (earlier, query->source_name) != 0 ? MORAINE_CHANGED_TEXT : 0;
}

void
moraine_state_set_source_folders (MoraineState *self, const char *const *folders)
{
  g_strfreev (self->added_folders);
  self->added_folders = g_strdupv ((GStrv) folders);
  moraine_state_commit (self, MORAINE_CHANGED_TEXT);
}

void
moraine_state_choose_source (MoraineState *self, const char *path)
{
  MoraineQuery *query = &self->query;
  g_autoptr (GStrvBuilder) pairs = g_strv_builder_new ();

  if (query->source_name == NULL)
    return;
  g_strv_builder_add_many (pairs, query->source_name, path, NULL);
  if (query->chosen_sources != NULL)
    g_strv_builder_addv (pairs, (const char **) query->chosen_sources);
  g_strfreev (query->chosen_sources);
  query->chosen_sources = g_strv_builder_end (pairs);
  moraine_state_commit (self, MORAINE_CHANGED_TEXT);
}

void
moraine_state_select_line (MoraineState *self, guint line)
{
  MoraineQuery *query = &self->query;

  g_clear_pointer (&query->selection.line, g_free);
  if (line > 0 && query->source_name != NULL)
    query->selection.line = g_strdup_printf ("%s:%u", query->source_name, line);
  moraine_state_commit (self, MORAINE_CHANGED_SERIES | MORAINE_CHANGED_TEXT);
}
