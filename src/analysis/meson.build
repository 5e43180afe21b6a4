core_sources += files(
  'listed.c',
  'listing.c',
  'loading.c',
  'source-finder.c',
)

subdir('bands')
subdir('findings')
subdir('owners')
subdir('trees')
