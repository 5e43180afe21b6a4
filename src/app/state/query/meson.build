state_sources += files(
  'carry-over.c',
  'choices.c',
  'query.c',
  'result-kinds.c',
  'results.c',
  'selection.c',
  'source-text.c',
  'update.c',
)
