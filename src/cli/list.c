#include "writer/list.h"
#include "cli/command.h"

static gboolean
run (MoraineInvocation *invocation, GError **error)
{
  g_autoptr (MoraineListing) listing = NULL;

  if (!moraine_invocation_parse (invocation, NULL, error) ||
      (listing = moraine_listing_new (&(MoraineListingRequest){ invocation->files }, NULL,
                                      error)) == NULL)
    return FALSE;
  for (char **warning = listing->warnings; *warning != NULL; warning++)
    moraine_invocation_warn (NULL, 0, *warning);
  moraine_list_write (&invocation->document, listing);
  return TRUE;
}

const MoraineCommand moraine_list_command = {
  "list",
  N_ ("List the profiles in files, folders and archives, the largest first"),
  "profiles.zip",
  MORAINE_TAKES_FORMAT | MORAINE_TAKES_MARKDOWN | MORAINE_TAKES_PATHS,
  run,
};
