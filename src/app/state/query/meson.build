state_sources += files(
  'choices.c',
  'pairing.c',
  'query.c',
  'recent-trees.c',
  'result-kinds.c',
  'results.c',
  'selection.c',
  'source-text.c',
)
