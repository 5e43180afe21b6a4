#include "app/state/query/source-text.h"

#include "analysis/source-finder.h"
#include "model/text.h"

static gboolean
has_line (const char *label)
{
  g_auto (MoraineFrame) frame = { 0 };

  moraine_frame_parse (&frame, label);
  return moraine_frame_get_line (&frame) > 0;
}

const char *
moraine_source_text_choose_label (const MoraineQuery *query, const MoraineTree *tree)
{
  const MoraineSelection *selection = &query->selection;

  if (selection->label != NULL)
    return has_line (selection->label) ? selection->label : NULL;
  for (guint node = 1; tree != NULL && selection->owner == NULL && node < tree->n_nodes; node++)
    if ((tree->nodes[node].flags & (MORAINE_NODE_OWNER | MORAINE_NODE_GROUP)) == MORAINE_NODE_OWNER)
      return !(tree->nodes[node].flags & MORAINE_NODE_FOREIGN) &&
                     has_line (moraine_tree_get_label (tree, node))
                 ? moraine_tree_get_label (tree, node)
                 : NULL;
  return NULL;
}

static const char *
find_chosen (const MoraineQuery *query, const char *name)
{
  for (char **pair = query->chosen_sources; pair != NULL && *pair != NULL; pair += 2)
    if (g_str_equal (pair[0], name))
      return pair[1];
  return NULL;
}

/* Laying out a line of megabytes would take seconds, and GTK would end a line at a lone CR. */
static char *
make_lines_plain (const char *text)
{
  GString *plain = g_string_new (NULL);

  for (const char *end; *text != '\0'; text = end + (*end == '\n'))
    {
      g_autofree char *line = g_strndup (text, strcspn (text, "\n"));
      g_autofree char *clipped = moraine_text_clip (line, MORAINE_MOST_SHOWN);

      g_string_append (plain, g_strchomp (g_strdelimit (clipped, "\r", ' ')));
      end = text + strlen (line);
      if (end[0] == '\n' && end[1] != '\0')
        g_string_append_c (plain, '\n');
    }
  return g_string_free (plain, FALSE);
}

MoraineSourceText *
moraine_source_text_read (const MoraineQuery *query, const char *name, GCancellable *cancellable)
{
  MoraineSourceText *self = g_new0 (MoraineSourceText, 1);
  g_autoptr (MoraineSourceFinder) finder =
      moraine_source_finder_new ((const char *const *) query->source_folders);
  const char *wanted = find_chosen (query, name) != NULL ? find_chosen (query, name) : name;
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;
  gint64 modified = 0;

  self->name = g_strdup (name);
  self->candidates = moraine_source_finder_find (finder, wanted, cancellable);
  if (g_strv_length (self->candidates) != 1)
    return self;

  text = moraine_source_finder_read (*self->candidates, &modified, &error);
  self->text = text != NULL ? make_lines_plain (text) : NULL;
  self->problem = error != NULL ? g_strdup (error->message) : NULL;
  self->is_exact = g_str_equal (*self->candidates, wanted);
  self->is_newer = query->analysis->profile->file.written > 0 &&
                   modified > query->analysis->profile->file.written;
  return self;
}

void
moraine_source_text_free (MoraineSourceText *self)
{
  g_free (self->name);
  g_strfreev (self->candidates);
  g_free (self->text);
  g_free (self->problem);
  g_free (self);
}
