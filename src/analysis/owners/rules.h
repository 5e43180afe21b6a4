/* What decides who owns a byte: which frames are allocators and whose code the others are, how
 * owners are grouped, what is measured, and which bands have been split. Rules never change, and
 * may be shared between threads. */
#pragma once

#include "analysis/owners/judgements.h"
#include "analysis/owners/my-code.h"
#include "analysis/owners/split.h"
#include "model/run.h"

typedef enum
{
  MORAINE_GROUP_BY_FUNCTION,
  MORAINE_GROUP_BY_LINE,
  MORAINE_GROUP_BY_FILE,
} MoraineGrouping;

typedef enum
{
  MORAINE_CHARGE_ANY_CODE, /* the first frame that is not an allocator */
  MORAINE_CHARGE_MY_CODE,  /* the first frame that the user could edit */
} MoraineCharging;

/* The lists are the user's own patterns, and may be NULL. */
typedef struct
{
  MoraineCharging charging;
  MoraineGrouping grouping;
  const char *const *allocators;
  const char *const *libraries;
  const char *const *my_code;
  gboolean without_built_in;
  MoraineMeasure measure;         /* for a profile that has it */
  const char *const *known_leaks; /* as in suppressions.h */
} MoraineRulesOptions;

typedef struct _MoraineRules MoraineRules;

struct _MoraineRules
{
  MoraineCharging charging;
  MoraineGrouping grouping;
  MoraineMeasure measure;

  /*< private >*/
  struct _MoraineRulePatterns *patterns;
  MoraineRules *unsplit; /* these rules without `split`; NULL if there is none */
  MoraineSplit split;
};

MoraineRules *moraine_rules_new (const MoraineRulesOptions *options);

/* The same patterns and grouping, charged or measured in another way, and without splits. */
MoraineRules *moraine_rules_new_charging (const MoraineRules *rules, MoraineCharging charging);
MoraineRules *moraine_rules_new_measuring (const MoraineRules *rules, MoraineMeasure measure);

static inline MoraineRules *
moraine_rules_new_recharged (const MoraineRules *rules)
{
  return moraine_rules_new_charging (rules, rules->charging == MORAINE_CHARGE_MY_CODE
                                                ? MORAINE_CHARGE_ANY_CODE
                                                : MORAINE_CHARGE_MY_CODE);
}

/* @rules with one more split. Takes what @split holds. */
MoraineRules *moraine_rules_new_split (MoraineRules *rules, MoraineSplit split);

/* Whether they are the same rules, but for splits that were made apart from the same bands. */
gboolean moraine_rules_are_alike (const MoraineRules *self, const MoraineRules *other);

/* The user's; or NULL. */
const char *const *moraine_rules_get_known_leaks (const MoraineRules *self);

guint moraine_rules_count_splits (const MoraineRules *self);
const MoraineSplit *moraine_rules_get_split (const MoraineRules *self, guint level);

/* @code may be NULL. */
MoraineRole moraine_rules_judge (const MoraineRules *self, const MoraineFrame *frame,
                                 const MoraineRun *run, MoraineCode *code);

/* The same for the @frame that was parsed from @label, remembering the answer. */
MoraineJudgement moraine_rules_judge_label (const MoraineRules *self, const char *label,
                                            const MoraineFrame *frame, const MoraineRun *run,
                                            gboolean with_code);

/* Whether the function's name says too little without its file. */
gboolean moraine_rules_is_vague (const MoraineRules *self, const MoraineFrame *frame);

/* Whether the frame has the name of one function, but a line of the standard library that was
 * inlined into it. Valgrind writes that where it finds no record of the inlining. */
gboolean moraine_rules_has_inlined_line (const MoraineRules *self, const MoraineFrame *frame);

/* Whether what the frame allocates is the runtime's, which keeps it until the exit. */
gboolean moraine_rules_is_kept (const MoraineRules *self, const MoraineFrame *frame);

/* Whether a call path that ends at this frame is whole. */
gboolean moraine_rules_is_entry (const MoraineRules *self, const MoraineFrame *frame);

/* A pattern for the frame, or owner grouped by function or line, that is called @label; or NULL if
 * it stands for no code, or has no caller to be charged instead. */
char *moraine_rules_suggest_pattern (const MoraineRules *self, const char *label);

/* The same for an owner as these rules group and name it. */
char *moraine_rules_suggest_owner_pattern (const MoraineRules *self, const char *owner);

MORAINE_DECLARE_REFERENCES (MoraineRules, moraine_rules)
