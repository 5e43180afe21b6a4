/* What the reader hands a tree's nodes to. Embed a MoraineVisitor as a struct's first member. */
#pragma once

#include "model/run.h"
#include "model/tally.h"

typedef struct
{
  guint depth;
  guint32 n_children;
  guint64 bytes;
  const char *label; /* as Massif words it; not terminated, not cleaned, and soon gone */
  gsize length;
  guint32 label_number; /* one text has one number throughout a profile; 0 if they have none */
  const char *object;   /* its library or program, where that is known beside a line; or NULL */
} MoraineNodeInfo;

typedef struct _MoraineVisitor MoraineVisitor;

struct _MoraineVisitor
{
  /* Called in pre-order. Returns TRUE to descend into the node, FALSE to skip all below it.
   * A node at depth 0 starts a new tree, whether or not the last one was finished. */
  gboolean (*enter) (MoraineVisitor *self, const MoraineNodeInfo *node);

  /* Called after the children of a node that was descended into, with the bytes that they do
   * not account for: for a leaf, all of them. Optional. */
  void (*leave) (MoraineVisitor *self, guint depth, guint64 rest);

  /* Called when a tree has proved whole, with the number of its snapshot. Optional. */
  void (*finish) (MoraineVisitor *self, guint64 snapshot);

  /* These two are only for the visitors of a survey. `enter` resets the tally at a root. It and
   * `leave` add each byte under keys that follow from its call path alone, and `finish` takes its
   * figures from nowhere else. So a reader may find each stack's keys once, and fill in the sums.
   */
  void (*free) (MoraineVisitor *self);
  MoraineTally tally;

  /* Unless it is 0, such a reader may keep only so many keys apart: those whose sums get largest,
   * and all below `rest_key`. The others are added up under that. */
  guint most_keys;
  guint32 rest_key;

  /* Of frames in a row that have no symbol and lie in one object, it needs only the first. Nor
   * does it count children, or need a threshold. */
  gboolean skips_unnamed;

  /* In percent. Where no threshold was applied in recording, smaller nodes are gathered in a row.
   */
  double threshold;
};

/* A visit to every tree of a profile. Each thread gets a visitor of its own and some of the trees.
 */
typedef struct
{
  MoraineVisitor *(*new_visitor) (gpointer data, const MoraineRun *run);
  gpointer data;

  GPtrArray *visitors; /* they hold the results, and a later pass uses them again */
} MoraineSurvey;

static inline void
moraine_visitor_free (gpointer self)
{
  moraine_tally_clear (&((MoraineVisitor *) self)->tally);
  ((MoraineVisitor *) self)->free (self);
}

/* For a reader: the visitor of its @nth thread. They are asked for in order, from 0. */
static inline MoraineVisitor *
moraine_survey_get_visitor (MoraineSurvey *survey, guint nth, const MoraineRun *run)
{
  if (survey->visitors == NULL)
    survey->visitors = g_ptr_array_new_with_free_func (moraine_visitor_free);
  if (nth == survey->visitors->len)
    {
      MoraineVisitor *visitor = survey->new_visitor (survey->data, run);

      visitor->tally = moraine_tally_make ();
      g_ptr_array_add (survey->visitors, visitor);
    }
  return survey->visitors->pdata[nth];
}

static inline void
moraine_survey_clear (MoraineSurvey *survey)
{
  g_clear_pointer (&survey->visitors, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineSurvey, moraine_survey_clear)
