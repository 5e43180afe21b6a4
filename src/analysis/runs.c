#include "analysis/runs.h"

#include "analysis/loading.h"

static gboolean
are_alike (const MoraineAnalysis *first, const MoraineAnalysis *second)
{
  return first != NULL && first->profile->run.engine == second->profile->run.engine &&
         first->profile->run.has_pages == second->profile->run.has_pages &&
         !moraine_outcome_are_different_programs (first, second);
}

static void
warn (MoraineListed *listed, const char *text)
{
  if (listed->warning == NULL)
    listed->warning = g_strconcat (listed->name, ": ", text, NULL);
}

/* An archive is read once, in the order in which it was packed. */
static gboolean
is_out_of_order (const MoraineListed *before, const MoraineListed *listed)
{
  return g_strcmp0 (before->path, listed->path) == 0 && strverscmp (before->name, listed->name) > 0;
}

static void
catch_up (MoraineRuns *self, const GArray *all)
{
  const MoraineListed *listed = &g_array_index (all, MoraineListed, self->passed - 1);
  MoraineReadOptions options = *self->options;

  options.nth = listed->nth;
  moraine_analysis_unref (self->last);
  self->last =
      moraine_loading_open (listed->path, self->rules, MORAINE_DEFAULT_BANDS, &options, NULL);
  self->places[0] = self->passed - 1;
  self->passed = 0;
}

void
moraine_runs_add (MoraineRuns *self, GArray *all, MoraineProfile *profile)
{
  MoraineListed *listed = &g_array_index (all, MoraineListed, all->len - 1);
  g_autoptr (GError) error = NULL;
  g_autoptr (MoraineAnalysis) analysis = moraine_analysis_new (
      profile, self->rules, MORAINE_DEFAULT_BANDS, NULL, self->options, &error);

  if (analysis == NULL)
    {
      warn (listed, error->message);
      return;
    }
  MORAINE_BLIND_SPOTS_FOREACH (spot, profile->run.blind_spots & MORAINE_BLIND_ABOUT_THE_END)
    warn (listed, moraine_blind_spots_describe (spot));
  if (self->last != NULL &&
      is_out_of_order (&g_array_index (all, MoraineListed, self->places[0]), listed))
    warn (listed, _ ("the archive has this run after a later one, so it is not compared; unpack it "
                     "to have all in order"));
  if (listed->warning != NULL)
    {
      listed->delta = moraine_delta_new (NULL, analysis);
      return;
    }

  if (self->passed > 0)
    catch_up (self, all);
  if (self->last != NULL && !are_alike (self->last, analysis))
    {
      MoraineAnalysis *unlike = self->last;
      guint place = self->places[0];

      self->last = are_alike (self->other, analysis) ? g_steal_pointer (&self->other) : NULL;
      moraine_analysis_unref (self->other);
      self->other = unlike;
      self->places[0] = self->places[1];
      self->places[1] = place;
      if (self->last == NULL)
        warn (listed, _ ("this is of another program or engine than the run before, so the two are "
                         "not compared"));
    }
  listed->delta = moraine_delta_new (self->last, analysis);
  listed->baseline = self->last != NULL ? self->places[0] : MORAINE_NONE;
  listed->is_whole = TRUE;
  self->places[0] = all->len - 1;
  moraine_analysis_unref (self->last);
  self->last = g_steal_pointer (&analysis);
}

void
moraine_runs_pass (MoraineRuns *self, const GArray *listed)
{
  if (g_array_index (listed, MoraineListed, listed->len - 1).is_whole)
    self->passed = listed->len;
}

void
moraine_runs_clear (MoraineRuns *self)
{
  moraine_analysis_unref (self->last);
  moraine_analysis_unref (self->other);
}
