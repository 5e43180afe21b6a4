core_sources += files(
  'header.c',
  'layout-sample.c',
  'line-buffer.c',
  'line-start-scan.c',
  'massif-profile.c',
  'parallel-index.c',
  'read-in-steps.c',
  'run-options.c',
  'stretch.c',
  'syntax.c',
  'walk.c',
)
