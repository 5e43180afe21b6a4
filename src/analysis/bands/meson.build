core_sources += files(
  'analysis.c',
  'band-choice.c',
  'band-order.c',
  'bands.c',
  'owner-ranking.c',
  'owner-table.c',
  'passed-callers.c',
  'renamed-owners.c',
  'series.c',
  'treeless-estimate.c',
)
