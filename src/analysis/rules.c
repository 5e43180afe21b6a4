#include "analysis/rules.h"

#include <gio/gio.h>
#include <string.h>

#include "analysis/names.h"
#include "analysis/patterns.h"
#include "analysis/rules-resource.h"
#include "model/symbol.h"

typedef enum
{
  ALLOCATOR,
  INLINED,
  OWNER,
  START_UP,
  LIBRARIES,
  STACKS,
  VAGUE,
  ENTRY,
  USERS,
  N_KINDS
} Kind;

struct _MoraineRules
{
  MorainePatterns *patterns[N_KINDS];
  gboolean use_built_in;
  MoraineGrouping grouping;
};

static void
add_built_in_line (MoraineRules *self, const char *line)
{
  static const char *const keywords[] = { "allocator", "inlined", "owner", "start-up",
                                          "libraries", "stacks",  "vague", "entry" };
  g_auto (GStrv) words = g_strsplit (line, " ", -1);

  for (Kind kind = 0; kind < G_N_ELEMENTS (keywords); kind++)
    if (g_str_equal (words[0], keywords[kind]))
      {
        for (char **word = words + 1; *word != NULL; word++)
          moraine_patterns_add (self->patterns[kind], *word);
        return;
      }
  g_critical ("Unknown kind of allocator rule: %s", line);
}

MoraineRules *
moraine_rules_new (const char *const *allocators, gboolean use_built_in, MoraineGrouping grouping)
{
  MoraineRules *self = g_atomic_rc_box_new0 (MoraineRules);
  g_autoptr (GBytes) text = g_resource_lookup_data (
      moraine_rules_get_resource (), "/org/moraine/Moraine/allocators.rules", 0, NULL);
  g_auto (GStrv) lines = g_strsplit (g_bytes_get_data (text, NULL), "\n", -1);

  self->use_built_in = use_built_in;
  self->grouping = grouping;
  for (Kind kind = 0; kind < N_KINDS; kind++)
    self->patterns[kind] = moraine_patterns_new ();
  for (char **line = lines; *line != NULL; line++)
    if (**line != '\0' && **line != '#')
      add_built_in_line (self, *line);
  for (; allocators != NULL && *allocators != NULL; allocators++)
    moraine_patterns_add (self->patterns[USERS], *allocators);
  return self;
}

static void
clear (gpointer data)
{
  for (Kind kind = 0; kind < N_KINDS; kind++)
    moraine_patterns_free (((MoraineRules *) data)->patterns[kind]);
}

MoraineRules *
moraine_rules_ref (MoraineRules *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
moraine_rules_unref (MoraineRules *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

MoraineGrouping
moraine_rules_get_grouping (const MoraineRules *self)
{
  return self->grouping;
}

MoraineRole
moraine_rules_get_role (const MoraineRules *self, const MoraineFrame *frame, gboolean pages_as_heap)
{
  g_autofree char *name = moraine_symbol_format (frame->function, MORAINE_SYMBOL_QUALIFIED);
  MorainePatterns *const *patterns = self->patterns;

  if (moraine_patterns_match (patterns[USERS], frame, name))
    return MORAINE_ROLE_ALLOCATOR;
  if (!self->use_built_in || moraine_patterns_match (patterns[OWNER], frame, name))
    return MORAINE_ROLE_OWNER;
  if (moraine_patterns_match (patterns[ALLOCATOR], frame, name) ||
      (!frame->in_library && moraine_symbol_is_bare (frame->function) &&
       moraine_patterns_match (patterns[INLINED], frame, name)))
    return MORAINE_ROLE_ALLOCATOR;
  if (moraine_patterns_match (patterns[START_UP], frame, name) ||
      (pages_as_heap && moraine_patterns_match (patterns[LIBRARIES], frame, name)))
    return MORAINE_ROLE_SHARED_LIBRARIES;
  if (pages_as_heap && moraine_patterns_match (patterns[STACKS], frame, name))
    return MORAINE_ROLE_THREAD_STACKS;
  return MORAINE_ROLE_OWNER;
}

static gboolean
is_of_kind (const MoraineRules *self, const MoraineFrame *frame, Kind kind)
{
  g_autofree char *name = moraine_symbol_format (frame->function, MORAINE_SYMBOL_QUALIFIED);

  return moraine_patterns_match (self->patterns[kind], frame, name);
}

gboolean
moraine_rules_is_vague (const MoraineRules *self, const MoraineFrame *frame)
{
  gsize word = strcspn (frame->function, ":<(");

  if (!moraine_frame_has_symbol (frame))
    return TRUE;
  /* Most names are settled by their first scope, without being read to the end. */
  return frame->function[word] != ':' && moraine_symbol_is_bare (frame->function) &&
         is_of_kind (self, frame, VAGUE);
}

gboolean
moraine_rules_is_entry (const MoraineRules *self, const MoraineFrame *frame)
{
  return is_of_kind (self, frame, ENTRY);
}

char *
moraine_rules_suggest_pattern (const MoraineRules *self, const char *label)
{
  g_auto (MoraineFrame) frame = { 0 };
  g_autofree char *name = NULL;

  moraine_frame_parse (&frame, label);
  if (frame.below_threshold || moraine_name_is_group (label) ||
      moraine_rules_is_entry (self, &frame))
    return NULL;
  name = moraine_symbol_format (frame.function, MORAINE_SYMBOL_QUALIFIED);
  if (*frame.file == '\0' || !moraine_rules_is_vague (self, &frame))
    return g_steal_pointer (&name);
  return g_strconcat (name, "@", moraine_frame_short_file (&frame), NULL);
}

char *
moraine_rules_suggest_owner_pattern (const MoraineRules *self, const char *owner)
{
  if (self->grouping == MORAINE_GROUP_BY_FILE && !moraine_name_is_group (owner))
    return g_strconcat ("*@", owner, NULL);
  return moraine_rules_suggest_pattern (self, owner);
}
