#include "app/state/capture.h"

#include "app/state/display.h"

static void
apply (gconstpointer object, GDestroyNotify func)
{
  if (object != NULL)
    func ((gpointer) object);
}

static void
for_each_result (const MorainePicture *picture, GCallback tree_func, GCallback series_func)
{
  apply (picture->flame.tree, (GDestroyNotify) tree_func);
  apply (picture->changes, (GDestroyNotify) tree_func);
  apply (picture->chart.search, (GDestroyNotify) series_func);
  apply (picture->chart.history, (GDestroyNotify) series_func);
  apply (picture->chart.baseline_series, (GDestroyNotify) series_func);
}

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
  if (picture->chart.baseline_name != NULL)
    picture->chart.baseline_name = query->selection.owner;
  apply (picture->outcome, (GDestroyNotify) G_CALLBACK (moraine_outcome_ref));
  for_each_result (picture, G_CALLBACK (moraine_tree_ref), G_CALLBACK (moraine_series_ref));
  return g_memdup2 (&capture, sizeof capture);
}

void
moraine_capture_free (MoraineCapture *self)
{
  for_each_result (&self->picture, G_CALLBACK (moraine_tree_unref),
                   G_CALLBACK (moraine_series_unref));
  apply (self->picture.outcome, (GDestroyNotify) moraine_outcome_unref);
  g_free (self->history_name);
  moraine_query_free (self->query);
  g_free (self);
}
