/* Follows a walk through a tree, and knows for each open node who owns its bytes. Every visitor
 * that cares about owners goes through a call path, so they all agree. Labels and names are ids in
 * one table of strings; what is worked out about a label is remembered. */
#pragma once

#include "analysis/rules.h"
#include "model/strings.h"
#include "reader/record.h"

/* For remembering a yes or no about a label, in memory that starts as zeros. */
typedef enum
{
  MORAINE_NOT_ASKED,
  MORAINE_NO,
  MORAINE_YES
} MoraineAnswer;

typedef struct
{
  guint32 label;
  guint32 owner;       /* MORAINE_NONE while the path is still in allocators */
  guint32 owner_label; /* the owner's frame; until there is one, the frame to fall back on */
  gboolean is_owner;
  gboolean is_leaf;
  gboolean below_threshold;
  gboolean matched; /* the search matches this frame or one before it, or there is no search */
} MoraineStep;

typedef struct
{
  MoraineRules *rules;
  gboolean pages_as_heap;
  const char *search;   /* text to look for in functions and locations, in any case; or NULL */
  gboolean across_runs; /* make names that hold for another build of the program */
} MoraineCallPathOptions;

typedef struct _MoraineCallPath MoraineCallPath;

/* @strings may be NULL, for a table of its own. */
MoraineCallPath *moraine_call_path_new (const MoraineCallPathOptions *options,
                                        MoraineStrings *strings);
void moraine_call_path_free (MoraineCallPath *self);

MoraineStrings *moraine_call_path_get_strings (const MoraineCallPath *self);

const MoraineStep *moraine_call_path_enter (MoraineCallPath *self, const MoraineNodeLine *node);
const MoraineStep *moraine_call_path_get_step (const MoraineCallPath *self, guint depth);

/* The owner of bytes whose path ends at the open node at @depth. */
guint32 moraine_call_path_charge (MoraineCallPath *self, guint depth);

/* What a frame is called among functions: with its file, if the name says little by itself. */
guint32 moraine_call_path_name_function (MoraineCallPath *self, guint32 label);

/* What a frame is called among callers: with its line, if owners are grouped by line. */
guint32 moraine_call_path_name_caller (MoraineCallPath *self, guint32 label);

/* Whether the open node at @depth has no symbol, and cannot be told from the one that it calls. */
gboolean moraine_call_path_repeats_unnamed (MoraineCallPath *self, guint depth);

/* Whether the path that ends at the leaf at @depth was cut off by Massif's --depth=@limit. */
gboolean moraine_call_path_is_cut (MoraineCallPath *self, guint depth, guint limit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineCallPath, moraine_call_path_free)
