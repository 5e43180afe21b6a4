#include "cli/band-options.h"
#include "cli/command.h"
#include "writer/tables.h"

static gboolean
run (MoraineInvocation *invocation, GError **error)
{
  g_auto (MoraineBandOptions) options = { 0 };
  g_autoptr (MoraineAnalysis) analysis = NULL;
  g_autoptr (MoraineBands) bands = NULL;

  moraine_band_options_init (&options);
  if (!moraine_invocation_parse (invocation, options.entries, error) ||
      (analysis = moraine_band_options_analyse (&options, invocation, error)) == NULL ||
      (bands = moraine_band_options_choose (
           &options, analysis,
           (MoraineBandChoice){ moraine_timeline_get_extent (analysis->profile->timeline) },
           error)) == NULL)
    return FALSE;
  moraine_tables_write_bands (&invocation->document, bands);
  return TRUE;
}

const MoraineCommand moraine_bands_command = {
  "bands",
  N_ ("List the chart’s bands, with their bytes at every snapshot"),
  "--bands=5 --format=json massif.out.4711",
  MORAINE_TAKES_FORMAT | MORAINE_TAKES_OWNERS | MORAINE_TAKES_MEASURE,
  run,
};
