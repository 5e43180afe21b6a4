#include "analysis/names.h"

#include "model/frame.h"
#include "model/symbol.h"
#include "model/text.h"

static const char *
find_explanation (const char *name)
{
  static const char *const groups[][2] = {
    { MORAINE_NAME_BELOW_THRESHOLD, N_ ("Call paths that Massif’s --threshold left unnamed") },
    { MORAINE_NAME_UNKNOWN, N_ ("Memory without a known call path; in a page profile, mostly what "
                                "was mapped before the program started") },
    { MORAINE_NAME_SHARED_LIBRARIES, N_ ("What the loader mapped, or allocated for libraries") },
    { MORAINE_NAME_THREAD_STACKS, N_ ("Pages mapped for the stacks of threads") },
    { MORAINE_NAME_CUT_BY_DEPTH, N_ ("Call paths that end before they reach main") },
    { MORAINE_NAME_OTHER, N_ ("The owners that have no band of their own") },
    { MORAINE_NAME_NOT_SAMPLED, N_ ("Heap that the trees on either side cannot explain") },
    { MORAINE_NAME_OVERHEAD, N_ ("The allocator’s padding and bookkeeping") },
    { MORAINE_NAME_STACKS, N_ ("The stacks, as measured with --stacks=yes") },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (groups); i++)
    if (g_str_equal (groups[i][0], name))
      return groups[i][1];
  return NULL;
}

gboolean
moraine_name_is_group (const char *name)
{
  return find_explanation (name) != NULL;
}

const char *
moraine_name_explain (const char *name)
{
  const char *explanation = find_explanation (name);

  return explanation != NULL ? _ (explanation) : NULL;
}

char *
moraine_name_display (const char *name, guint room)
{
  g_auto (MoraineFrame) frame = { 0 };
  g_autofree char *function = NULL;
  g_autofree char *location = NULL;
  glong taken;

  if (moraine_name_is_group (name))
    return g_strdup (_ (name));
  if (strlen (name) <= room)
    return g_strdup (name);

  moraine_frame_parse (&frame, name);
  if (*frame.location == '\0')
    return moraine_symbol_shorten (name, room);
  taken = g_utf8_strlen (frame.location, -1) + 3;
  function = moraine_symbol_shorten (frame.function, MAX (room - taken, 0));
  location = moraine_text_clip (frame.location, MORAINE_MOST_SHOWN);
  return g_strdup_printf ("%s (%s)", function, location);
}

void
moraine_caption_init_for_label (MoraineCaption *caption, const char *label, guint room)
{
  g_auto (MoraineFrame) frame = { 0 };

  moraine_frame_parse (&frame, label);
  caption->function =
      moraine_symbol_shorten (frame.function, frame.below_threshold ? MORAINE_WHOLE_NAME : room);
  caption->location = g_strdup (room == MORAINE_WHOLE_NAME ? frame.location
                                                           : moraine_frame_short_location (&frame));
}

void
moraine_caption_init (MoraineCaption *caption, const MoraineTree *tree, guint node, guint room)
{
  if (node == 0)
    *caption = (MoraineCaption){ g_strdup (moraine_tree_get_label (tree, node)), g_strdup ("") };
  else if (tree->nodes[node].flags & MORAINE_NODE_GROUP)
    *caption = (MoraineCaption){
      moraine_name_display (moraine_tree_get_name (tree, node), MORAINE_WHOLE_NAME), g_strdup ("")
    };
  else
    moraine_caption_init_for_label (caption, moraine_tree_get_label (tree, node), room);
}

void
moraine_caption_clear (MoraineCaption *caption)
{
  g_clear_pointer (&caption->function, g_free);
  g_clear_pointer (&caption->location, g_free);
}
