/* The user's choices, which make up the query, and the results that are kept in step with it.
 * These functions only note what they change. The state acts on that when it is committed. */
#pragma once

#include "app/state/base/changes.h"
#include "app/state/query/results.h"

typedef struct
{
  MoraineQuery query;
  MoraineResults *results;
  MoraineChanges changes;  /* since the last commit */
  gboolean compares_range; /* the baseline and the snapshot keep to the two ends of the range */

  GStrv added_folders; /* of source files, by the user */

  /*< private >*/
  gboolean has_chosen_snapshot; /* until then it follows the peak, as more is read */
  gboolean awaits_verdict;      /* a new comparison is still to move to where that lies */
  GArray *earlier_ranges;
  GStrv flame_path; /* of the query's `flame_zoom`, to find it in the next tree */
} MoraineChoices;

MoraineChoices *moraine_choices_new (MoraineResultFunc arrived, gpointer owner);
void moraine_choices_free (MoraineChoices *self);

static inline void
moraine_choices_note (MoraineChoices *self, MoraineChanges changes)
{
  self->changes |= changes;
}

/* As moraine_choices_set_flame_zoom(), but notes no change. */
void moraine_choices_put_flame_zoom (MoraineChoices *self, guint node);

/* The tree that is shown, which may be a moment behind the query; or NULL. */
static inline MoraineTree *
moraine_choices_get_tree (const MoraineChoices *self)
{
  return moraine_results_get (self->results, MORAINE_RESULT_TREE)->value;
}

void moraine_choices_set_snapshot (MoraineChoices *self, guint index);

/* Selects a snapshot of the other run, and the one that goes with it. */
void moraine_choices_set_snapshot_before (MoraineChoices *self, guint index);

void moraine_choices_set_range (MoraineChoices *self, MoraineRange range);

/* Keeps the range on screen, so that the user can step back to it. */
void moraine_choices_remember_range (MoraineChoices *self);
gboolean moraine_choices_has_earlier_range (MoraineChoices *self);
void moraine_choices_restore_range (MoraineChoices *self);

/* Moves both sides of a comparison of two runs. After that, selecting a snapshot does too. */
void moraine_choices_set_pairing (MoraineChoices *self, MorainePairing pairing);

/* Shows only the bands and owners that have these names; or with NULL, all again. */
void moraine_choices_show_only (MoraineChoices *self, const char *const *names);
void moraine_choices_show_runtime (MoraineChoices *self);
void moraine_choices_hide (MoraineChoices *self, const char *name);

/* The folders that the user has added, besides the profile's and the working folder. */
void moraine_choices_set_source_folders (MoraineChoices *self, const char *const *folders);

/* Says which file the one whose source is wanted is. */
void moraine_choices_choose_source (MoraineChoices *self, const char *path);

/* @name must outlive the state. */
void moraine_choices_set_page (MoraineChoices *self, const char *name, MorainePageNeeds needs);
void moraine_choices_set_tree_kind (MoraineChoices *self, MoraineTreeKind kind);
void moraine_choices_set_resident (MoraineChoices *self, gboolean is_wanted);
void moraine_choices_set_search (MoraineChoices *self, const char *text);
void moraine_choices_set_flame_zoom (MoraineChoices *self, guint node);

/* Selects an owner or a band by name, and with it its row; NULL selects nothing. */
void moraine_choices_select_owner (MoraineChoices *self, const char *owner);

/* Selects a row of the tree, and with it its owner's band. */
void moraine_choices_select_node (MoraineChoices *self, guint node);

/* Selects a function by name, and its band if it is an owner. */
void moraine_choices_select_function (MoraineChoices *self, const char *name);

/* Draws a line of the source that is shown over time; 0 draws none. */
void moraine_choices_select_line (MoraineChoices *self, guint line);
