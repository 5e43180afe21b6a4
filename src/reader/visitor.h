/* What the reader hands a tree's nodes to. Embed a MoraineVisitor as a struct's first member. */
#pragma once

#include "model/run.h"
#include "reader/massif/syntax.h"

typedef struct _MoraineVisitor MoraineVisitor;

struct _MoraineVisitor
{
  /* Called in pre-order. Returns TRUE to descend into the node, FALSE to skip all below it.
   * A node at depth 0 starts a new tree, whether or not the last one was finished. */
  gboolean (*enter) (MoraineVisitor *self, const MoraineNodeInfo *node);

  /* Called after the children of a node that was descended into, with the bytes that they do
   * not account for: for a leaf, all of them. Optional. */
  void (*leave) (MoraineVisitor *self, guint depth, guint64 rest);

  /* Called when a tree has proved whole, with its place in the file. Optional. */
  void (*finish) (MoraineVisitor *self, guint64 tree_offset);

  /* Only for the visitors of a survey. */
  void (*free) (MoraineVisitor *self);
};

/* A visit to every tree of a file. Each thread gets a visitor of its own and some of the trees. */
typedef struct
{
  MoraineVisitor *(*new_visitor) (gpointer data, const MoraineRun *run);
  gpointer data;

  GPtrArray
      *visitors; /* set by the reader, and used again by a later pass; they hold the results */
} MoraineSurvey;

static inline void
moraine_survey_clear (MoraineSurvey *survey)
{
  g_clear_pointer (&survey->visitors, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineSurvey, moraine_survey_clear)
