/* Which bands the state shows: those of the range, without the hidden ones. */
#include "app/state/state-private.h"

/* Most steps of a zoom choose the same bands again, and then nothing is to be painted anew. */
MoraineChanges
moraine_state_follow_bands (MoraineState *self)
{
  MoraineBands *chosen = moraine_state_get_result (self, MORAINE_RESULT_BANDS)->value;
  MoraineBands *bands = chosen != NULL ? chosen : self->query.analysis->stacked;
  MoraineBands *earlier = self->query.bands;

  if (bands == earlier || (earlier != NULL && moraine_bands_are_alike (bands, earlier)))
    return 0;
  self->query.bands = moraine_bands_ref (bands);
  g_clear_pointer (&earlier, moraine_bands_unref);
  return MORAINE_CHANGED_BANDS;
}

void
moraine_state_show_only (MoraineState *self, const char *name)
{
  GStrv only = name != NULL ? g_strdupv ((char *[]){ (char *) name, NULL }) : NULL;

  g_clear_pointer (&self->query.hidden, g_strfreev);
  g_strfreev (self->query.only);
  self->query.only = only;
  moraine_state_commit (self, MORAINE_CHANGED_BANDS);
}

void
moraine_state_hide (MoraineState *self, const char *name)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  if (self->query.hidden != NULL)
    g_strv_builder_addv (names, (const char **) self->query.hidden);
  g_strv_builder_add (names, name);
  g_strfreev (self->query.hidden);
  self->query.hidden = g_strv_builder_end (names);
  moraine_selection_clear (&self->query.selection);
  moraine_state_commit (self, MORAINE_CHANGED_BANDS | MORAINE_CHANGED_SELECTION);
}
