/* Follows a walk through a tree, and knows for each open node who owns its bytes. Every visitor
 * that cares about owners goes through a call path, so they all agree. */
#pragma once

#include "analysis/owners/claim.h"
#include "model/limits.h"
#include "reader/visitor.h"

typedef struct
{
  guint32 name;  /* MORAINE_NONE for bytes that lie outside a split */
  guint32 label; /* of its frame; MORAINE_NONE if the path has none */
  guint depth;
  gboolean is_frame; /* it is a function or a line, and not a file or a group */
} MoraineOwner;

typedef struct
{
  guint32 label;
  guint64 bytes;
  gboolean is_leaf;
  gboolean below_threshold;
  gboolean is_settled; /* all of its bytes have one owner, which is this frame or one before it */
  gboolean settles;    /* and that was not known at its parent */
  gboolean all_count;  /* all of its bytes match the search and lie inside the splits */
  MoraineOwner owner;  /* once it is settled */

  /*< private >*/
  gboolean matched;
  MoraineClaim claim;
} MoraineStep;

typedef struct
{
  MoraineSites sites;

  /*< private >*/
  gboolean is_my_code;
  guint32 unknown;
  guint n_splits;
  MoraineSplitKind splits[MORAINE_MAX_SPLITS];
  GArray *listings; /* by name */
  GArray *labels;   /* by the reader's number: an id + 1 */

  /*< public >*/
  MoraineStep steps[MORAINE_MAX_DEPTH + 1]; /* of the open nodes, by depth */
} MoraineCallPath;

/* @strings may be NULL, for a table of its own. */
MoraineCallPath *moraine_call_path_new (const MoraineSiteOptions *options, MoraineStrings *strings);
void moraine_call_path_free (MoraineCallPath *self);

const MoraineStep *moraine_call_path_enter (MoraineCallPath *self, const MoraineNodeInfo *node);

/* The owner of bytes whose path ends at the open node at @depth. Its name is MORAINE_NONE if they
 * do not count, because of a search or a split. */
MoraineOwner moraine_call_path_charge (MoraineCallPath *self, guint depth);

/* Whether the open node at @depth has no symbol, and cannot be told from the one that it calls. */
gboolean moraine_call_path_repeats_unnamed (MoraineCallPath *self, guint depth);

/* Whether the path that ends at the leaf at @depth was cut off by Massif's --depth=@limit. */
gboolean moraine_call_path_is_cut (MoraineCallPath *self, guint depth, guint limit);

/* Whether none of a node's bytes count. */
static inline gboolean
moraine_step_is_outside (const MoraineStep *step)
{
  return step->is_settled && step->owner.name == MORAINE_NONE;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineCallPath, moraine_call_path_free)
