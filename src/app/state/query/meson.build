state_sources += files(
  'choices.c',
  'query.c',
  'recent-trees.c',
  'reload-carry-over.c',
  'result-kinds.c',
  'results.c',
  'selection.c',
  'source-text.c',
  'update.c',
)
