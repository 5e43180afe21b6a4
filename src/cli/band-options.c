#include "cli/band-options.h"

#include "analysis/owners/name.h"
#include "cli/arguments.h"
#include "model/error.h"

void
moraine_band_options_init (MoraineBandOptions *self)
{
  *self = (MoraineBandOptions){
    .entries = {
      { "split", 0, 0, G_OPTION_ARG_FILENAME, &self->split,
        N_ ("Only these owners’ bytes, by their callers, or by their lines with --group-by=line"),
        "GLOB" },
      { "only", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->only,
        N_ ("Show only these bands; repeatable"), "GLOB" },
      { "hide", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->hidden,
        N_ ("Leave these bands out; repeatable"), "GLOB" },
    },
  };
}

void
moraine_band_options_clear (MoraineBandOptions *self)
{
  g_free (self->split);
  g_strfreev (self->only);
  g_strfreev (self->hidden);
}

/* Adds the names of the owners that match, and with @with_bands those of the other bands. */
static gboolean
add_matches (GStrvBuilder *names, const MoraineAnalysis *analysis, const char *glob,
             gboolean with_bands, GError **error)
{
  g_auto (GStrv) owners = moraine_owner_table_match (analysis->owner_table, glob);
  gboolean found = *owners != NULL;

  g_strv_builder_addv (names, (const char **) owners);
  for (MoraineBandKind kind = MORAINE_BAND_OTHER; with_bands && kind < MORAINE_N_BAND_KINDS; kind++)
    if (g_pattern_match_simple (glob, moraine_band_kind_get_title (kind)))
      {
        g_strv_builder_add (names, moraine_band_kind_get_title (kind));
        found = TRUE;
      }
  if (found)
    return TRUE;
  moraine_arguments_refuse (error, _ ("“%s” matches no owner; “moraine-cli growth” lists them"),
                            glob);
  moraine_error_locate (error, analysis->profile->name, 0);
  return FALSE;
}

MoraineAnalysis *
moraine_band_options_analyse (MoraineBandOptions *self, MoraineInvocation *invocation,
                              GError **error)
{
  g_autoptr (GStrvBuilder) owners = g_strv_builder_new ();
  g_autoptr (MoraineAnalysis) analysis = NULL;
  MoraineSplitKind kind = invocation->rules->grouping == MORAINE_GROUP_BY_LINE
                              ? MORAINE_SPLIT_LINES
                              : MORAINE_SPLIT_CALLERS;

  if (!moraine_arguments_check_patterns ("--split", (char *[]){ self->split, NULL }, error) ||
      !moraine_arguments_check_patterns ("--only", self->only, error) ||
      !moraine_arguments_check_patterns ("--hide", self->hidden, error) ||
      (analysis = moraine_invocation_analyse (invocation, invocation->files[0], error)) == NULL)
    return NULL;
  if (self->split == NULL)
    return g_steal_pointer (&analysis);

  if (g_str_equal (self->split, MORAINE_NAME_OTHER))
    return moraine_analysis_split (analysis, analysis->profile,
                                   (MoraineSplit){ MORAINE_SPLIT_OTHER, g_strdup (self->split),
                                                   moraine_bands_list_names (analysis->bands) },
                                   NULL, &invocation->read, error);
  if (!add_matches (owners, analysis, self->split, FALSE, error))
    return NULL;
  return moraine_analysis_split (
      analysis, analysis->profile,
      (MoraineSplit){ kind, g_strdup (self->split), g_strv_builder_end (owners) }, NULL,
      &invocation->read, error);
}

static gboolean
expand (const MoraineAnalysis *analysis, const MoraineAnalysis *before, GStrv globs, GStrv *names,
        GError **error)
{
  g_autoptr (GStrvBuilder) found = g_strv_builder_new ();

  for (char **glob = globs; glob != NULL && *glob != NULL; glob++)
    {
      gboolean was_there = before != NULL && add_matches (found, before, *glob, TRUE, NULL);

      if (!add_matches (found, analysis, *glob, TRUE, was_there ? NULL : error) && !was_there)
        return FALSE;
    }
  *names = globs != NULL ? g_strv_builder_end (found) : NULL;
  return TRUE;
}

MoraineBands *
moraine_band_options_choose (const MoraineBandOptions *self, const MoraineAnalysis *analysis,
                             MoraineBandChoice choice, GError **error)
{
  g_auto (GStrv) only = NULL;
  g_auto (GStrv) hidden = NULL;

  if (!expand (analysis, choice.before, self->only, &only, error) ||
      !expand (analysis, choice.before, self->hidden, &hidden, error))
    return NULL;
  choice.only = (const char *const *) only;
  choice.hidden = (const char *const *) hidden;
  return moraine_band_choice_apply (&choice, analysis);
}
