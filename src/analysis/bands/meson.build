core_sources += files(
  'analysis.c',
  'band-choice.c',
  'band-order.c',
  'bands.c',
  'estimate.c',
  'owner-highs.c',
  'owner-table.c',
  'passed-callers.c',
  'ranking.c',
  'series.c',
)
