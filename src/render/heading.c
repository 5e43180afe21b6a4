#include "render/heading.h"

#include "analysis/findings/growth-words.h"
#include "analysis/findings/headline.h"
#include "analysis/findings/outcome-words.h"
#include "model/text.h"

/* Takes both. @second may be NULL. */
static char *
join (char *first, char *second)
{
  char *both = g_strjoin (" · ", first, second, NULL);

  g_free (first);
  g_free (second);
  return both;
}

/* Empty if the picture is of all memory and the whole run. */
static char *
describe_scope (const MorainePicture *picture)
{
  const MoraineChart *chart = &picture->chart;
  g_autoptr (GPtrArray) parts = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  gboolean is_chart = picture->flame.tree == NULL;

  if (is_chart && !moraine_range_equal (
                      chart->range, moraine_comparison_get_extent (chart->baseline, chart->timeline,
                                                                   chart->shares_time)))
    g_ptr_array_add (parts, g_strdup (_ ("A part of the run")));
  if (picture->analysis->unsplit != NULL)
    g_ptr_array_add (parts, moraine_headline_scope (picture->analysis));
  else if (is_chart && moraine_chart_is_partial (chart))
    g_ptr_array_add (parts, picture->hidden_runtime > 0
                                ? moraine_headline_runtime (picture->hidden_runtime)
                                : g_strdup (_ ("Some bands are hidden")));
  return g_strjoinv (" · ", (GStrv) parts->pdata);
}

static char *
describe_run (const MorainePicture *picture, const GArray *growth)
{
  const MoraineProfile *profile = picture->moment.profile;

  return join (
      picture->flame.tree == NULL && moraine_chart_is_part (&picture->chart)
          ? moraine_headline_part (profile, picture->chart.range)
          : join (moraine_headline_highest (profile),
                  picture->hidden_runtime > 0 || !moraine_chart_is_partial (&picture->chart)
                      ? moraine_headline_owner (picture->analysis)
                      : NULL),
      moraine_growth_words_in_brief (growth));
}

void
moraine_heading_init (MoraineHeading *self, const MorainePicture *picture)
{
  const MoraineProfile *profile = picture->moment.profile;
  const MoraineOutcome *outcome = picture->baseline.profile != NULL ? picture->outcome : NULL;
  g_autofree char *command = moraine_headline_title (profile);
  g_autofree char *totals = outcome != NULL ? moraine_outcome_words_for_totals (outcome) : NULL;

  self->part =
      moraine_chart_is_part (&picture->chart)
          ? moraine_analysis_crop ((MoraineAnalysis *) picture->analysis, picture->chart.range)
          : moraine_analysis_ref ((MoraineAnalysis *) picture->analysis);
  self->growth = moraine_growth_find (self->part);
  self->title = outcome != NULL ? moraine_outcome_words_in_brief (outcome)
                                : describe_run (picture, self->growth);
  self->subject =
      join (moraine_text_hide_private (command),
            outcome != NULL ? moraine_headline_files (picture->baseline.profile, profile)
                            : moraine_headline_contents (profile));
  if (picture->title != NULL)
    {
      self->subject = join (self->title, self->subject);
      self->title = moraine_text_clean (picture->title, strlen (picture->title));
    }
  self->totals =
      outcome != NULL
          ? g_strchug (g_strjoin (" ", moraine_outcome_words_for_rest (outcome), totals, NULL))
          : g_strdup ("");
  self->scope = describe_scope (picture);
  self->change =
      picture->baseline.profile != NULL && (outcome == NULL || picture->flame.tree != NULL)
          ? moraine_headline_change (&picture->baseline, &picture->moment)
          : g_strdup ("");
}

void
moraine_heading_clear (MoraineHeading *self)
{
  g_free (self->title);
  g_free (self->subject);
  g_free (self->totals);
  g_free (self->scope);
  g_free (self->change);
  g_clear_pointer (&self->growth, g_array_unref);
  moraine_analysis_unref (self->part);
}
