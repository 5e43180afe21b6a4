core_sources += files(
  'header.c',
  'index.c',
  'layout-sample.c',
  'line-buffer.c',
  'run-options.c',
  'scan.c',
  'steps.c',
  'stretch.c',
  'syntax.c',
  'walk.c',
)
