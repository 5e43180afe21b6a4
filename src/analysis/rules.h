/* What decides who owns a byte: which frames are allocators, and how owners are grouped. Rules
 * never change, and may be shared between threads. */
#pragma once

#include "model/frame.h"

typedef enum
{
  MORAINE_GROUP_BY_FUNCTION,
  MORAINE_GROUP_BY_LINE,
  MORAINE_GROUP_BY_FILE,
} MoraineGrouping;

typedef enum
{
  MORAINE_ROLE_OWNER,
  MORAINE_ROLE_ALLOCATOR,
  MORAINE_ROLE_SHARED_LIBRARIES,
  MORAINE_ROLE_THREAD_STACKS,
} MoraineRole;

typedef struct _MoraineRules MoraineRules;

/* @allocators are the user's own patterns, and may be NULL. */
MoraineRules *moraine_rules_new (const char *const *allocators, gboolean use_built_in,
                                 MoraineGrouping grouping);
MoraineRules *moraine_rules_ref (MoraineRules *self);
void moraine_rules_unref (MoraineRules *self);

MoraineGrouping moraine_rules_get_grouping (const MoraineRules *self);

MoraineRole moraine_rules_get_role (const MoraineRules *self, const MoraineFrame *frame,
                                    gboolean pages_as_heap);

/* Whether the function's name says too little without its file. */
gboolean moraine_rules_is_vague (const MoraineRules *self, const MoraineFrame *frame);

/* Whether a call path that ends at this frame is whole. */
gboolean moraine_rules_is_entry (const MoraineRules *self, const MoraineFrame *frame);

/* A pattern that makes an allocator of the frame, or owner grouped by function or line, that is
 * called @label; or NULL if it stands for no code, or has no caller to be charged instead. */
char *moraine_rules_suggest_pattern (const MoraineRules *self, const char *label);

/* The same for an owner as these rules group and name it. */
char *moraine_rules_suggest_owner_pattern (const MoraineRules *self, const char *owner);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineRules, moraine_rules_unref)
