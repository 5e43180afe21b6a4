model_sources = files(
  'error.c',
  'frame.c',
  'range.c',
  'run.c',
  'strings.c',
  'symbol.c',
  'text.c',
  'timeline.c',
  'tree.c',
  'units.c',
)
