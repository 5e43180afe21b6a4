#include "app/state/treat-as-patterns.h"

char *
moraine_treatment_suggest_function (MoraineState *state)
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

char *
moraine_treatment_suggest_file (MoraineState *state)
{
  const char *label = moraine_state_get_query (state)->selection.label;
  g_auto (MoraineFrame) frame = { 0 };
  g_autofree char *name = NULL;

  moraine_frame_parse (&frame, label != NULL ? label : "");
  name = g_path_get_basename (frame.file);
  return *frame.file != '\0' ? g_strconcat ("*@", name, NULL) : NULL;
}
