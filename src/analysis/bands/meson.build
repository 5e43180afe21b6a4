core_sources += files(
  'analysis.c',
  'band-choice.c',
  'bands.c',
  'estimate.c',
  'owner-table.c',
  'passed-callers.c',
  'ranking.c',
  'renamed.c',
  'series.c',
)
