core_sources += files(
  'listed.c',
  'listing.c',
  'loading.c',
  'pattern-size.c',
  'processes.c',
  'runs.c',
  'source-finder.c',
)

subdir('bands')
subdir('findings')
subdir('owners')
subdir('trees')
