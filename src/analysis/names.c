#include "analysis/names.h"

#include "model/frame.h"
#include "model/symbol.h"

gboolean
moraine_name_is_group (const char *name)
{
  static const char *const groups[] = {
    MORAINE_NAME_BELOW_THRESHOLD,  MORAINE_NAME_UNKNOWN,
    MORAINE_NAME_SHARED_LIBRARIES, MORAINE_NAME_THREAD_STACKS,
    MORAINE_NAME_CUT_BY_DEPTH,     MORAINE_NAME_OTHER,
    MORAINE_NAME_NOT_SAMPLED,      MORAINE_NAME_OVERHEAD,
    MORAINE_NAME_STACKS,           NULL,
  };

  return g_strv_contains (groups, name);
}

char *
moraine_name_display (const char *name, guint room)
{
  g_auto (MoraineFrame) frame = { 0 };
  g_autofree char *function = NULL;
  glong taken;

  if (moraine_name_is_group (name))
    return g_strdup (_ (name));
  if (g_utf8_strlen (name, -1) <= room)
    return g_strdup (name);

  moraine_frame_parse (&frame, name);
  if (*frame.location == '\0')
    return moraine_symbol_shorten (name, room);
  taken = g_utf8_strlen (frame.location, -1) + 3;
  function = moraine_symbol_shorten (frame.function, MAX (room - taken, 0));
  return g_strdup_printf ("%s (%s)", function, frame.location);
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
