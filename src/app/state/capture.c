#include "app/state/capture.h"

#include "app/state/display.h"
#include "model/text.h"

MoraineCapture *
moraine_capture_new (MoraineState *state, MoraineCaptureKind kind)
{
  MoraineQuery *query = moraine_query_copy (moraine_state_get_query (state));
  MoraineCapture capture = {
    .picture = { .moment = moraine_query_get_moment (query),
                 .chart = moraine_display_get_chart (state),
                 .changes = moraine_display_get_changes (state),
                 .outcome = moraine_state_get_result (state, MORAINE_RESULT_OUTCOME)->value,
                 .analysis = query->analysis,
                 .hidden_runtime =
                     query->hidden == NULL ? moraine_query_get_hidden_runtime (query) : 0,
                 .width = MORAINE_PICTURE_WIDTH,
                 .height = MORAINE_PICTURE_HEIGHT },
    .query = query,
  };
  MorainePicture *picture = &capture.picture;

  if (moraine_query_get_baseline (query) != NULL)
    picture->baseline = query->baseline;
  if (kind == MORAINE_CAPTURE_FLAME)
    picture->flame = moraine_display_get_flame (state);
  picture->chart.search_text = picture->flame.search = query->search;
  picture->chart.history_name = capture.history_name = g_strdup (picture->chart.history_name);
  moraine_outcome_ref ((MoraineOutcome *) picture->outcome);
  moraine_tree_ref ((MoraineTree *) picture->flame.tree);
  moraine_tree_ref ((MoraineTree *) picture->changes);
  moraine_series_ref ((MoraineSeries *) picture->chart.search);
  moraine_series_ref ((MoraineSeries *) picture->chart.history);
  moraine_series_ref ((MoraineSeries *) picture->chart.search_before);
  moraine_series_ref ((MoraineSeries *) picture->chart.history_before);
  return g_memdup2 (&capture, sizeof capture);
}

void
moraine_capture_name (MoraineCapture *self, const char *title, const char *before,
                      const char *after)
{
  const char **places[] = { &self->picture.title, &self->picture.chart.labels[0],
                            &self->picture.chart.labels[1] };
  const char *texts[] = { title, before, after };

  self->names = g_new0 (char *, G_N_ELEMENTS (texts) + 1);
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      self->names[i] = g_strstrip (moraine_text_clean (texts[i], strlen (texts[i])));
      *places[i] = *self->names[i] != '\0' ? self->names[i] : NULL;
    }
}

void
moraine_capture_free (MoraineCapture *self)
{
  moraine_outcome_unref ((MoraineOutcome *) self->picture.outcome);
  moraine_tree_unref ((MoraineTree *) self->picture.flame.tree);
  moraine_tree_unref ((MoraineTree *) self->picture.changes);
  moraine_series_unref ((MoraineSeries *) self->picture.chart.search);
  moraine_series_unref ((MoraineSeries *) self->picture.chart.history);
  moraine_series_unref ((MoraineSeries *) self->picture.chart.search_before);
  moraine_series_unref ((MoraineSeries *) self->picture.chart.history_before);
  g_free (self->history_name);
  g_strfreev (self->names);
  g_strfreev (self->source_folders);
  moraine_query_free (self->query);
  g_free (self);
}
