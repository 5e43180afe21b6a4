/* The state's several profiles: those that were opened together, or are of one run. */
#include "app/state/state-private.h"
#include "reader/open/siblings.h"

/* Either paths, or an input. */
typedef struct
{
  GStrv paths;
  MoraineInput input; /* which holds several profiles; or with `profile`, has siblings */
  MoraineProfile *profile;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  g_strfreev (request->paths);
  moraine_input_clear (&request->input);
  g_clear_pointer (&request->profile, moraine_profile_unref);
  g_free (request);
}

static gpointer
list (gpointer data, GCancellable *cancellable, GError **error)
{
  const Request *request = data;
  const char *path = moraine_input_get_path (&request->input);
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();
  g_auto (GStrv) paths = NULL;

  if (request->paths != NULL)
    return moraine_listing_new ((const char *const *) request->paths, cancellable, error);
  if (request->input.text != NULL)
    return moraine_listing_new_for_text (request->input.text, request->input.name, cancellable,
                                         error);
  if (request->profile != NULL)
    {
      g_auto (GStrv) siblings = moraine_siblings_find (request->profile, path, cancellable);

      if (*siblings == NULL)
        return NULL;
      g_strv_builder_addv (all, (const char **) siblings);
    }
  g_strv_builder_add (all, path);
  paths = g_strv_builder_end (all);
  return moraine_listing_new ((const char *const *) paths, cancellable, error);
}

static void
make_input (const MoraineListing *listing, guint index, MoraineInput *input)
{
  const MoraineListed *listed = moraine_listing_get (listing, index);
  g_autoptr (GFile) file = listed->path != NULL ? g_file_new_for_path (listed->path) : NULL;
  g_autofree char *name = g_path_get_basename (listed->name);

  moraine_input_copy (
      input, &(MoraineInput){ file, NULL, listing->text, name, listed->nth, listed->parts });
}

static void
open_listed (MoraineState *self, MoraineInputId id, guint index)
{
  g_auto (MoraineInput) input = { 0 };

  make_input (self->listing, index, &input);
  if (id == MORAINE_INPUT_BASELINE)
    moraine_state_compare (self, &input);
  else
    moraine_state_switch_profile (self, &input);
}

static void
show_earlier_command (MoraineState *self)
{
  self->shows_earlier_command = FALSE;
  for (guint i = 0; !self->shows_earlier_command && i < self->listing->profiles->len; i++)
    if (g_strcmp0 (moraine_listing_get (self->listing, i)->run.command, self->earlier_command) == 0)
      {
        self->shows_earlier_command = TRUE;
        if (moraine_state_find_listed (self, MORAINE_INPUT_PROFILE) != i)
          open_listed (self, MORAINE_INPUT_PROFILE, i);
      }
}

static void
on_listed (gpointer owner, gpointer data, gpointer listing, const GError *error)
{
  MoraineState *self = owner;
  const Request *request = data;
  MoraineLoader *loader = &self->loaders[MORAINE_INPUT_PROFILE];
  gboolean was_awaited = self->awaits_listing;
  gboolean was_asked_for = was_awaited || (request->paths == NULL && request->profile == NULL);

  self->awaits_listing = FALSE;
  g_clear_pointer (&self->listing, moraine_listing_free);
  self->listing = listing;
  if (was_awaited && listing == NULL)
    {
      moraine_loader_fail (loader, error);
      moraine_state_on_loader_event (self, loader, MORAINE_LOADER_FAILED);
      return;
    }
  /* Of the runs in one text, the first is the one that its author means. */
  if (was_awaited ||
      (was_asked_for && listing != NULL && moraine_listing_get (listing, 0)->path != NULL &&
       moraine_state_find_listed (self, MORAINE_INPUT_PROFILE) != 0 &&
       !g_str_equal (moraine_listing_get (listing, 0)->name, loader->analysis->profile->name)))
    open_listed (self, MORAINE_INPUT_PROFILE, 0);
  else if (listing != NULL && self->earlier_command != NULL && !self->has_chosen_process)
    show_earlier_command (self);
  moraine_state_commit (self, MORAINE_CHANGED_INPUTS | MORAINE_CHANGED_LISTING |
                                  (was_asked_for ? MORAINE_CHANGED_OPENED_SEVERAL : 0));
}

void
moraine_state_init_listing (MoraineState *self)
{
  self->listing_job = moraine_job_new (
      &(MoraineJobKind){ list, on_listed, request_free, (GDestroyNotify) moraine_listing_free },
      self);
}

void
moraine_state_list (MoraineState *self, const char *const *paths)
{
  moraine_job_start (self->listing_job,
                     g_memdup2 (&(Request){ g_strdupv ((GStrv) paths) }, sizeof (Request)));
}

void
moraine_state_list_others (MoraineState *self)
{
  const MoraineLoader *loader = &self->loaders[MORAINE_INPUT_PROFILE];
  MoraineProfile *profile = loader->analysis->profile;
  Request *request;

  if (moraine_input_get_path (&loader->input) == NULL &&
      (loader->input.text == NULL || !profile->has_others))
    return;
  request = g_new0 (Request, 1);
  moraine_input_copy (&request->input, &loader->input);
  request->profile = profile->has_others ? NULL : moraine_profile_ref (profile);
  moraine_job_start (self->listing_job, request);
}

void
moraine_state_open_all (MoraineState *self, const char *const *paths)
{
  MoraineChanges changes = moraine_state_leave_run (self);

  moraine_state_forget_recording (self);
  self->awaits_listing = TRUE;
  moraine_state_list (self, paths);
  moraine_state_commit (self, changes);
}

const MoraineListing *
moraine_state_get_listing (MoraineState *self)
{
  return self->listing != NULL && self->listing->profiles->len > 1 ? self->listing : NULL;
}

guint
moraine_state_find_listed (MoraineState *self, MoraineInputId id)
{
  const MoraineLoader *loader = &self->loaders[id];

  for (guint i = 0;
       self->listing != NULL && loader->analysis != NULL && i < self->listing->profiles->len; i++)
    if (g_strcmp0 (moraine_listing_get (self->listing, i)->path,
                   moraine_input_get_path (&loader->input)) == 0 &&
        moraine_listing_get (self->listing, i)->nth == loader->analysis->profile->nth)
      return i;
  return MORAINE_NONE;
}

void
moraine_state_open_listed (MoraineState *self, MoraineInputId id, guint index)
{
  self->has_chosen_process |= id == MORAINE_INPUT_PROFILE;
  open_listed (self, id, index);
}
