#include "app/state/state.h"

#include "app/state/query/carry-over.h"
#include "app/state/query/update.h"
#include "model/error.h"

G_DEFINE_FINAL_TYPE (MoraineState, moraine_state, G_TYPE_OBJECT)

typedef struct
{
  GClosure closure;
  MoraineChanges changes;
  void (*callback) (gpointer watcher, MoraineChanges changes);
} Watch;

static void
call_watcher (GClosure *closure, GValue *result, guint n_values, const GValue *values,
              gpointer hint, gpointer data)
{
  const Watch *watch = (Watch *) closure;
  MoraineChanges changes = g_value_get_uint (&values[1]);

  if (changes & watch->changes)
    watch->callback (closure->data, changes);
}

void
moraine_state_watch (MoraineState *self, MoraineChanges changes, GCallback callback,
                     gpointer watcher)
{
  Watch *watch = (Watch *) g_closure_new_object (sizeof (Watch), watcher);

  watch->changes = changes;
  watch->callback = (void (*) (gpointer, MoraineChanges)) callback;
  g_closure_set_marshal (&watch->closure, call_watcher);
  g_signal_connect_closure (self, "changed", &watch->closure, FALSE);
  g_object_set_data_full (watcher, "moraine-state", g_object_ref (self), g_object_unref);
}

static void
keep_trees_in_use (MoraineLoader *loaders, const MoraineQuery *query)
{
  if (query->analysis == NULL)
    return;

  for (MoraineLoader *loader = loaders; loader < loaders + MORAINE_N_INPUTS; loader++)
    {
      loader->kept[0] = loader->kept[1] =
          moraine_query_get_timeline (query)->snapshots[query->snapshot].number;
      if (moraine_query_get_baseline (query) != NULL)
        loader->kept[1] = moraine_moment_get_snapshot (&query->baseline)->number;
    }
}

void
moraine_state_commit (MoraineState *state)
{
  g_autoptr (MoraineState) self = g_object_ref (state);
  MoraineChoices *choices = self->choices;
  MoraineLoader *loader = &self->inputs->loaders[MORAINE_INPUT_PROFILE];

  if (self->is_telling)
    return;

  self->is_telling = TRUE;
  while (choices->changes != 0)
    {
      MoraineChanges changes;

      if (choices->changes & MORAINE_CHANGED_INPUTS)
        moraine_recording_control_follow (self->recorded);
      changes = choices->changes |
                moraine_carry_over_to_liveness (choices, loader->status == MORAINE_READER_WAITING);
      choices->changes = 0;
      changes = moraine_update_all (choices, moraine_input_get_path (&loader->input), changes);
      keep_trees_in_use (self->inputs->loaders, &choices->query);
      g_signal_emit_by_name (self, "changed", changes);
    }
  self->is_telling = FALSE;
}

static void
on_result (gpointer owner, MoraineResultId id)
{
  MoraineState *self = owner;
  gboolean file_changed = g_error_matches (moraine_state_get_result (self, id)->error,
                                           MORAINE_ERROR, MORAINE_ERROR_CHANGED);

  for (MoraineInputId input = 0; file_changed && input < MORAINE_N_INPUTS; input++)
    moraine_loader_check (&self->inputs->loaders[input]);
  moraine_choices_note (self->choices, moraine_result_kinds[id].change |
                                           (file_changed ? MORAINE_CHANGED_INPUTS : 0));
  moraine_state_commit (self);
}

void
moraine_state_set_theme (MoraineState *self, const MoraineTheme *theme)
{
  moraine_theme_clear (&self->theme);
  self->theme = *theme;
  moraine_choices_note (self->choices, MORAINE_CHANGED_THEME);
  moraine_state_commit (self);
}

void
moraine_state_open_all (MoraineState *self, const char *const *paths)
{
  moraine_recording_control_forget (self->recorded);
  moraine_inputs_open_all (self->inputs, paths);
  moraine_state_commit (self);
}

void
moraine_state_open (MoraineState *self, const MoraineInput *input)
{
  const char *path = moraine_input_get_path (input);

  moraine_recording_control_forget (self->recorded);
  if (path != NULL && g_file_test (path, G_FILE_TEST_IS_DIR))
    moraine_inputs_open_all (self->inputs, (const char *[]){ path, NULL });
  else
    moraine_inputs_open (self->inputs, input);
  moraine_state_commit (self);
}

void
moraine_state_compare (MoraineState *self, const MoraineInput *baseline)
{
  moraine_inputs_compare (self->inputs, baseline);
  moraine_state_commit (self);
}

/* A recording is live before its file is, and after. */
MoraineStage
moraine_state_get_stage (MoraineState *self)
{
  MoraineStage stage = moraine_loader_get_stage (&self->inputs->loaders[MORAINE_INPUT_PROFILE]);
  gboolean is_recording = moraine_recording_control_is_running (self->recorded);

  if (stage < MORAINE_STAGE_PROVISIONAL && (is_recording || self->inputs->awaits_listing))
    return MORAINE_STAGE_READING;
  return stage == MORAINE_STAGE_READY && is_recording ? MORAINE_STAGE_LIVE : stage;
}

gboolean
moraine_state_is_empty (MoraineState *self)
{
  return moraine_state_get_stage (self) == MORAINE_STAGE_EMPTY ||
         moraine_state_get_stage (self) == MORAINE_STAGE_FAILED;
}

const MoraineLoader *
moraine_state_find_stale (MoraineState *self)
{
  const MoraineLoader *profile = &self->inputs->loaders[MORAINE_INPUT_PROFILE];
  const MoraineLoader *baseline = &self->inputs->loaders[MORAINE_INPUT_BASELINE];

  if (profile->status == MORAINE_READER_REPLACED &&
      !(moraine_loader_is_opening (profile) && self->recorded->recording != NULL))
    return profile;
  return baseline->status == MORAINE_READER_REPLACED ? baseline : NULL;
}

static void
finalize (GObject *object)
{
  MoraineState *self = MORAINE_STATE (object);

  moraine_recording_control_forget (self->recorded);
  g_free (self->recorded);
  moraine_inputs_free (self->inputs);
  moraine_choices_free (self->choices);
  moraine_theme_clear (&self->theme);
  G_OBJECT_CLASS (moraine_state_parent_class)->finalize (object);
}

static void
moraine_state_class_init (MoraineStateClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
  g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
moraine_state_init (MoraineState *self)
{
  self->choices = moraine_choices_new (on_result, self);
  self->inputs =
      moraine_inputs_new (self->choices, (void (*) (gpointer)) moraine_state_commit, self);
  self->recorded = g_new0 (MoraineRecordingControl, 1);
  self->recorded->inputs = self->inputs;
}

MoraineState *
moraine_state_new (void)
{
  return g_object_new (moraine_state_get_type (), NULL);
}
