#include "analysis/owners/rule-patterns.h"

#include <gio/gio.h>

#include "analysis/owners/rules-resource.h"

void
moraine_rule_patterns_add (MoraineRulePatterns *self, MoraineRuleKind kind,
                           const char *const *texts)
{
  for (; texts != NULL && *texts != NULL; texts++)
    moraine_patterns_add (self->of[kind], *texts);
}

static void
add_built_in_line (MoraineRulePatterns *patterns, const char *line)
{
  static const char *const keywords[USERS_ALLOCATOR] = {
    "allocator", "inlined", "owner",     "reserved",         "not-rust",
    "start-up",  "pool",    "libraries", "stacks",           "arenas",
    "vague",     "entry",   "standard",  "standard-inlined", "runtime",
    "wrapper",   "system",  "library",   "linked-library",   "linked-runtime",
    "main",      "loop",    "dispatch",  "interpreter",      "kept",
  };
  g_auto (GStrv) words = g_strsplit (line, " ", -1);

  for (MoraineRuleKind kind = 0; kind < G_N_ELEMENTS (keywords); kind++)
    if (g_str_equal (words[0], keywords[kind]))
      {
        moraine_rule_patterns_add (patterns, kind, (const char *const *) words + 1);
        return;
      }
  g_critical ("Unknown kind of allocator rule: %s", line);
}

static void
add_built_in (MoraineRulePatterns *patterns, const char *path)
{
  g_autoptr (GBytes) text = g_resource_lookup_data (moraine_rules_get_resource (), path, 0, NULL);
  g_auto (GStrv) lines = g_strsplit (g_bytes_get_data (text, NULL), "\n", -1);

  for (char **line = lines; *line != NULL; line++)
    if (**line != '\0' && **line != '#')
      add_built_in_line (patterns, *line);
}

static void
clear (gpointer data)
{
  for (MoraineRuleKind kind = 0; kind < N_KINDS; kind++)
    moraine_patterns_free (((MoraineRulePatterns *) data)->of[kind]);
  moraine_judgements_free (((MoraineRulePatterns *) data)->judgements);
  g_strfreev (((MoraineRulePatterns *) data)->known_leaks);
}

MORAINE_DEFINE_REFERENCES (MoraineRulePatterns, moraine_rule_patterns, clear)

MoraineRulePatterns *
moraine_rule_patterns_new (void)
{
  MoraineRulePatterns *patterns = g_atomic_rc_box_new0 (MoraineRulePatterns);

  patterns->judgements = moraine_judgements_new ();
  for (MoraineRuleKind kind = 0; kind < N_KINDS; kind++)
    patterns->of[kind] = moraine_patterns_new ();
  add_built_in (patterns, "/org/moraine/Moraine/allocators.rules");
  add_built_in (patterns, "/org/moraine/Moraine/my-code.rules");
  return patterns;
}
