#include "app/state/inputs/other-profiles.h"

#include "app/state/inputs/recordings.h"

static void
request_free (gpointer data)
{
  MoraineOtherProfilesRequest *request = data;

  g_strfreev (request->listing.paths);
  moraine_rules_unref (request->listing.rules);
  moraine_input_clear (&request->input);
  moraine_profile_unref (request->profile);
  moraine_listing_unref (request->listing.earlier);
  g_free (request);
}

static gpointer
list (gpointer data, GCancellable *cancellable, GError **error)
{
  const MoraineOtherProfilesRequest *request = data;
  const char *path = moraine_input_get_path (&request->input);
  g_auto (GStrv) folders = NULL;
  g_autoptr (MoraineListing) siblings = NULL;
  g_autoptr (MoraineListing) runs = NULL;

  if (request->listing.paths != NULL)
    return moraine_listing_new (&request->listing, cancellable, error);
  if (request->input.text != NULL)
    return moraine_listing_new_for_text (request->input.text, request->input.name, cancellable,
                                         error);
  if (request->profile->has_others)
    return moraine_listing_new (
        &(MoraineListingRequest){ (char *[]){ (char *) path, NULL }, .finds_runs = TRUE },
        cancellable, error);
  siblings = moraine_listing_new_for_siblings (request->profile, path, cancellable, NULL);
  /* Its largest process stands for a recording among the runs. */
  if (!moraine_recordings_contain (path) ||
      (siblings != NULL && g_strcmp0 (moraine_listing_get (siblings, 0)->path, path) != 0))
    return g_steal_pointer (&siblings);
  folders = moraine_recordings_list_like (path);
  runs = moraine_listing_new (
      &(MoraineListingRequest){ folders, .command = request->profile->run.command, TRUE },
      cancellable, siblings == NULL ? error : NULL);
  return siblings == NULL || (runs != NULL && runs->is_of_runs && runs->profiles->len > 1)
             ? g_steal_pointer (&runs)
             : g_steal_pointer (&siblings);
}

MoraineJob *
moraine_other_profiles_new_job (MoraineJobDoneFunc done, gpointer owner)
{
  return moraine_job_new (
      &(MoraineJobKind){ list, done, request_free, (GDestroyNotify) moraine_listing_unref }, owner);
}

void
moraine_other_profiles_list (MoraineJob *job, const MoraineOtherProfilesRequest *request)
{
  MoraineOtherProfilesRequest *copy = g_new0 (MoraineOtherProfilesRequest, 1);

  copy->listing = (MoraineListingRequest){ g_strdupv (request->listing.paths),
                                           moraine_listing_ref (request->listing.earlier), NULL,
                                           request->listing.finds_runs,
                                           moraine_rules_ref (request->listing.rules) };
  if (request->profile != NULL)
    {
      moraine_input_copy (&copy->input, &request->input);
      copy->profile = moraine_profile_ref (request->profile);
    }
  moraine_job_start (job, copy);
}

guint
moraine_other_profiles_find (const MoraineListing *listing, const MoraineLoader *loader)
{
  for (guint i = 0; listing != NULL && loader->analysis != NULL && i < listing->profiles->len; i++)
    if (g_strcmp0 (moraine_listing_get (listing, i)->path,
                   moraine_input_get_path (&loader->input)) == 0 &&
        moraine_listing_get (listing, i)->nth == loader->analysis->profile->nth)
      return i;
  return MORAINE_NONE;
}

MoraineInput
moraine_other_profiles_make_input (const MoraineListing *listing, guint index)
{
  const MoraineListed *listed = moraine_listing_get (listing, index);
  g_autoptr (GFile) file = listed->path != NULL ? g_file_new_for_path (listed->path) : NULL;
  g_autofree char *name = g_path_get_basename (listed->name);
  MoraineInput input;

  moraine_input_copy (
      &input, &(MoraineInput){ file, NULL, listing->text, name, listed->nth, listed->parts });
  return input;
}
