/* The patterns of each kind of rule, and a frame that is tried against them. Only the code that
 * judges frames includes this, so its names are short. */
#pragma once

#include "analysis/owners/judgements.h"
#include "analysis/owners/patterns.h"
#include "model/layout.h"
#include "model/references.h"
#include "model/symbol.h"

/* data/allocators.rules and data/my-code.rules explain all but the user's three. */
typedef enum
{
  ALLOCATOR,
  INLINED,
  OWNER,
  RESERVED,
  NOT_RUST,
  START_UP,
  POOL,
  LIBRARIES,
  STACKS,
  ARENAS,
  VAGUE,
  ENTRY,
  STANDARD,
  STANDARD_INLINED,
  RUNTIME,
  WRAPPER,
  SYSTEM,
  LIBRARY,
  LINKED_LIBRARY,
  LINKED_RUNTIME,
  MAIN,
  LOOP,
  DISPATCH,
  INTERPRETER,
  KEPT,
  USERS_ALLOCATOR,
  USERS_LIBRARY,
  USERS_CODE,
  N_KINDS
} MoraineRuleKind;

typedef struct _MoraineRulePatterns
{
  MorainePatterns *of[N_KINDS];
  gboolean use_built_in;
  GStrv known_leaks;
  MoraineJudgements *judgements;
} MoraineRulePatterns;

/* With the built-in patterns, and none of the user's yet. */
MoraineRulePatterns *moraine_rule_patterns_new (void);

/* @texts may be NULL. */
void moraine_rule_patterns_add (MoraineRulePatterns *self, MoraineRuleKind kind,
                                const char *const *texts);

/* A frame that is being judged. */
typedef struct _MoraineJudgedFrame
{
  const MoraineRulePatterns *patterns;
  const MoraineFrame *frame;
  const char *name;
  const MoraineLayout *layout;
  gboolean is_own; /* it lies in the user's project, so no list of names applies to it */
} MoraineJudgedFrame;

static inline gboolean
is (const MoraineJudgedFrame *subject, MoraineRuleKind kind)
{
  return moraine_patterns_match (subject->patterns->of[kind], subject->frame, subject->name);
}

/* Only for a bare name: older profiles put a user's own function at the line inlined into it. */
static inline gboolean
is_inlined (const MoraineJudgedFrame *subject, MoraineRuleKind kind)
{
  return !subject->is_own && !subject->frame->in_library &&
         moraine_symbol_is_bare (subject->frame->function) && is (subject, kind);
}

MORAINE_DECLARE_REFERENCES (MoraineRulePatterns, moraine_rule_patterns)
