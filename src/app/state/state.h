/* What one window shows, in three parts, of which each knows only those before it. A view reads the
 * state, calls the functions of its parts, and then commits. It watches the state's one signal, and
 * knows no other view. */
#pragma once

#include "app/state/recording/recording-control.h"
#include "render/theme.h"

G_DECLARE_FINAL_TYPE (MoraineState, moraine_state, MORAINE, STATE, GObject)

/* The parts stay where they are for as long as the state lives. */
struct _MoraineState
{
  GObject parent_instance;
  MoraineChoices *choices;
  MoraineInputs *inputs;
  MoraineRecordingControl *recorded;
  MoraineTheme theme;

  /*< private >*/
  gboolean is_telling;
};

MoraineState *moraine_state_new (void);

/* Ends an action: asks for the results that the query now calls for, and tells the watchers, once.
 * The functions of this file commit by themselves. */
void moraine_state_commit (MoraineState *state);

/* Calls @callback with @watcher and all that has changed, whenever one of @changes has, until
 * @watcher is disposed of. The watcher keeps the state alive. A change that a watcher makes is told
 * after all watchers have heard of the one before. */
void moraine_state_watch (MoraineState *self, MoraineChanges changes, GCallback callback,
                          gpointer watcher);

/* The state that @watcher watches. */
static inline MoraineState *
moraine_state_of (gpointer watcher)
{
  return g_object_get_data (watcher, "moraine-state");
}

static inline const MoraineQuery *
moraine_state_get_query (MoraineState *self)
{
  return &self->choices->query;
}

static inline const MoraineResult *
moraine_state_get_result (MoraineState *self, MoraineResultId id)
{
  return moraine_results_get (self->choices->results, id);
}

static inline MoraineTree *
moraine_state_get_tree (MoraineState *self)
{
  return moraine_choices_get_tree (self->choices);
}

/* Takes what @theme holds. */
void moraine_state_set_theme (MoraineState *self, const MoraineTheme *theme);

/* The first two end the recording and any comparison. A folder stands for its profiles. */
void moraine_state_open (MoraineState *self, const MoraineInput *input);
void moraine_state_open_all (MoraineState *self, const char *const *paths);
void moraine_state_compare (MoraineState *self, const MoraineInput *baseline);

MoraineStage moraine_state_get_stage (MoraineState *self);

/* Whether there is no profile, and none is being read. */
gboolean moraine_state_is_empty (MoraineState *self);

/* The profile's or the baseline's loader, if its file has changed on disk; or NULL. */
const MoraineLoader *moraine_state_find_stale (MoraineState *self);
