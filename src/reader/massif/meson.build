core_sources += files(
  'header.c',
  'index.c',
  'layout-sample.c',
  'line-buffer.c',
  'massif-profile.c',
  'read-in-steps.c',
  'run-options.c',
  'scan.c',
  'stretch.c',
  'syntax.c',
  'walk.c',
)
