#include "analysis/owners/rules.h"

#include <string.h>

#include "analysis/owners/name.h"
#include "analysis/owners/rule-patterns.h"

/* Takes @patterns. */
static MoraineRules *
rules_new (MoraineRulePatterns *patterns, MoraineCharging charging, MoraineGrouping grouping,
           MoraineMeasure measure)
{
  MoraineRules *self = g_atomic_rc_box_new (MoraineRules);

  *self = (MoraineRules){ charging, grouping, measure, patterns };
  return self;
}

MoraineRules *
moraine_rules_new (const MoraineRulesOptions *options)
{
  MoraineRulePatterns *patterns = moraine_rule_patterns_new ();

  patterns->known_leaks = g_strdupv ((GStrv) options->known_leaks);
  patterns->use_built_in = !options->without_built_in;
  moraine_rule_patterns_add (patterns, USERS_ALLOCATOR, options->allocators);
  moraine_rule_patterns_add (patterns, USERS_LIBRARY, options->libraries);
  moraine_rule_patterns_add (patterns, USERS_CODE, options->my_code);
  return rules_new (patterns, options->charging, options->grouping, options->measure);
}

MoraineRules *
moraine_rules_new_charging (const MoraineRules *rules, MoraineCharging charging)
{
  return rules_new (moraine_rule_patterns_ref (rules->patterns), charging, rules->grouping,
                    rules->measure);
}

MoraineRules *
moraine_rules_new_measuring (const MoraineRules *rules, MoraineMeasure measure)
{
  return rules_new (moraine_rule_patterns_ref (rules->patterns), rules->charging, rules->grouping,
                    measure);
}

MoraineRules *
moraine_rules_new_split (MoraineRules *rules, MoraineSplit split)
{
  MoraineRules *self = moraine_rules_new_charging (rules, rules->charging);

  self->unsplit = moraine_rules_ref (rules);
  self->split = split;
  return self;
}

static void
clear (gpointer data)
{
  MoraineRules *self = data;

  moraine_rule_patterns_unref (self->patterns);
  g_clear_pointer (&self->unsplit, moraine_rules_unref);
  moraine_split_clear (&self->split);
}

MORAINE_DEFINE_REFERENCES (MoraineRules, moraine_rules, clear)

gboolean
moraine_rules_are_alike (const MoraineRules *self, const MoraineRules *other)
{
  for (; self->unsplit != NULL && other->unsplit != NULL;
       self = self->unsplit, other = other->unsplit)
    if (self->split.kind != other->split.kind || !g_str_equal (self->split.name, other->split.name))
      return FALSE;
  return self == other;
}

const char *const *
moraine_rules_get_known_leaks (const MoraineRules *self)
{
  return (const char *const *) self->patterns->known_leaks;
}

guint
moraine_rules_count_splits (const MoraineRules *self)
{
  guint n = 0;

  for (; self->unsplit != NULL; self = self->unsplit)
    n++;
  return n;
}

const MoraineSplit *
moraine_rules_get_split (const MoraineRules *self, guint level)
{
  for (guint later = moraine_rules_count_splits (self) - 1; later > level; later--)
    self = self->unsplit;
  return &self->split;
}

MoraineRole
moraine_rules_judge (const MoraineRules *self, const MoraineFrame *frame, const MoraineRun *run,
                     MoraineCode *code)
{
  g_autofree char *name = moraine_symbol_format (frame->function, MORAINE_SYMBOL_QUALIFIED);
  MoraineJudgedFrame subject = { self->patterns, frame, name, run->layout };
  MoraineRole role;

  subject.is_own = moraine_my_code_is_in_project (&subject);
  role = moraine_allocator_frames_judge (&subject, run);
  if (code != NULL)
    *code = moraine_my_code_judge (&subject, role);
  return role;
}

MoraineJudgement
moraine_rules_judge_label (const MoraineRules *self, const char *label, const MoraineFrame *frame,
                           const MoraineRun *run, gboolean with_code)
{
  MoraineJudgements *known = run->layout != NULL ? self->patterns->judgements : NULL;
  MoraineJudgement judgement = { 0 };
  MoraineCode code = MORAINE_CODE_PLUMBING;
  MoraineRole role;

  if (known != NULL && moraine_judgements_find (known, run->layout, label, &judgement) &&
      (judgement.has_code || !with_code))
    return judgement;
  role = moraine_rules_judge (self, frame, run, with_code ? &code : NULL);
  judgement = (MoraineJudgement){ role, code, with_code };
  if (known != NULL)
    moraine_judgements_add (known, run->layout, label, judgement);
  return judgement;
}

static gboolean
is_of_kind (const MoraineRules *self, const MoraineFrame *frame, MoraineRuleKind kind)
{
  g_autofree char *name = moraine_symbol_format (frame->function, MORAINE_SYMBOL_QUALIFIED);

  return moraine_patterns_match (self->patterns->of[kind], frame, name);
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
moraine_rules_has_inlined_line (const MoraineRules *self, const MoraineFrame *frame)
{
  return is_of_kind (self, frame, SYSTEM) && is_of_kind (self, frame, STANDARD_INLINED) &&
         !moraine_symbol_is_bare (frame->function) && !is_of_kind (self, frame, STANDARD) &&
         !is_of_kind (self, frame, ALLOCATOR);
}

gboolean
moraine_rules_is_kept (const MoraineRules *self, const MoraineFrame *frame)
{
  return is_of_kind (self, frame, KEPT);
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
