#include "writer/trend.h"
#include "cli/command.h"

static gboolean
run (MoraineInvocation *invocation, GError **error)
{
  g_autoptr (MoraineListing) listing = NULL;

  if (!moraine_invocation_parse (invocation, NULL, error) ||
      (listing = moraine_listing_new (
           &(MoraineListingRequest){ invocation->files, .rules = invocation->rules }, NULL,
           error)) == NULL)
    return FALSE;
  for (char **warning = listing->warnings; *warning != NULL; warning++)
    moraine_invocation_warn (NULL, 0, *warning);
  moraine_trend_write (&invocation->document, listing);
  return TRUE;
}

const MoraineCommand moraine_trend_command = {
  "trend",
  N_ ("Show how each run differs from the one before"),
  "runs/ --format=markdown",
  MORAINE_TAKES_FORMAT | MORAINE_TAKES_MARKDOWN | MORAINE_TAKES_PATHS | MORAINE_TAKES_OWNERS,
  run,
};
