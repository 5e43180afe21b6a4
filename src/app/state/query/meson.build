state_sources += files(
  'carry-over.c',
  'choices.c',
  'pairing.c',
  'query.c',
  'recent-trees.c',
  'result-kinds.c',
  'results.c',
  'selection.c',
  'source-text.c',
  'update.c',
)
