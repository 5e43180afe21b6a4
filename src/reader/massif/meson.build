core_sources += files(
  'header.c',
  'index.c',
  'layout-sample.c',
  'line-buffer.c',
  'massif-profile.c',
  'run-options.c',
  'scan.c',
  'steps.c',
  'stretch.c',
  'syntax.c',
  'walker.c',
)
