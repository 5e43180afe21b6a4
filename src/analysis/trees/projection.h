/* Turns the call paths of a recorded tree into those of a derived one, and hands them to a sink:
 * the builder of a tree, or the follower of one row's history. So a row and its history agree. */
#pragma once

#include "analysis/owners/call-path.h"
#include "analysis/trees/name-weights.h"
#include "model/run.h"
#include "model/tree.h"
#include "reader/visitor.h"

typedef enum
{
  MORAINE_TREE_OWNERS,   /* owners, each above its callers */
  MORAINE_TREE_RECORDED, /* as Massif wrote it, from the allocators outward */
  MORAINE_TREE_TOP_DOWN, /* from main towards the allocators */
} MoraineTreeKind;

typedef struct
{
  MoraineTreeKind kind;
  MoraineRules *rules;
  const char *search; /* only paths that match count; may be NULL */
  gboolean comparing; /* recorded frames are merged by function, as addresses may differ */
  gboolean across_runs;
  const MoraineLayout *newer; /* of the later of those runs */
  double
      least_share; /* rows with less of the tree need not be made; their parents keep the bytes */
  guint64 least_bytes; /* callers of an owner that have fewer are gathered as below the threshold */
  gboolean is_rough;   /* only the large rows matter */
  gboolean owners_only; /* the Owners view without its callers */

  /* Rows tell whose code they are. But as recorded, a run of frames without a symbol in one library
   * is one row. */
  gboolean is_for_display;
} MoraineTreeSpec;

/* A sink's row that takes all bytes below it as its own, so that they need not be looked at. */
#define MORAINE_ROW_ABSORBS (MORAINE_NONE - 1)

typedef struct
{
  guint32 name;
  guint32 label;
  MoraineNodeFlags flags;
  guint64 bytes; /* how many came this way, to choose among the labels of merged frames */
} MoraineRowKey;

typedef struct _MoraineSink MoraineSink;

struct _MoraineSink
{
  /* The row under @parent for @key, or MORAINE_NONE if it is of no interest. The root is row 0. */
  guint32 (*child) (MoraineSink *self, guint32 parent, const MoraineRowKey *key);

  /* Adds bytes whose path ends at @row. */
  void (*add) (MoraineSink *self, guint32 row, guint64 bytes, guint32 owner);

  /* Tells that bytes are charged to a recorded row, which is known only further out. Optional. */
  void (*mark_owner) (MoraineSink *self, guint32 row);
};

typedef struct _MoraineProjection MoraineProjection;

/* It passes over what @weights, which may be NULL, show to be below the least share. */
MoraineProjection *moraine_projection_new (const MoraineTreeSpec *spec, const MoraineRun *run,
                                           MoraineStrings *strings, MoraineSink *sink,
                                           const MoraineNameWeights *weights);
void moraine_projection_free (MoraineProjection *self);

MoraineVisitor *moraine_projection_get_visitor (MoraineProjection *self);

/* The label of the last tree's root. */
guint32 moraine_projection_get_root_label (const MoraineProjection *self);

/* Whether any bytes were below the threshold, though a search may have left them out. */
gboolean moraine_projection_met_threshold (const MoraineProjection *self);

/* Sets the spec's `comparing` and `across_runs`. @baseline may be NULL. */
void moraine_tree_spec_set_baseline (MoraineTreeSpec *spec, const MoraineMoment *moment,
                                     const MoraineMoment *baseline);

/* Whether the tree has each node of the file, in the file's order, rather than merged rows. */
gboolean moraine_tree_spec_is_verbatim (const MoraineTreeSpec *spec);

gboolean moraine_tree_spec_keeps_empty_rows (const MoraineTreeSpec *spec);

/* One that charges and searches as @spec does. @strings may be NULL. */
MoraineCallPath *moraine_tree_spec_new_call_path (const MoraineTreeSpec *spec,
                                                  const MoraineRun *run, MoraineStrings *strings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineProjection, moraine_projection_free)
