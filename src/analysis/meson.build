core_sources += files(
  'listed-profile.c',
  'profile-list.c',
  'loading.c',
  'source-finder.c',
  'vgdb-snapshot-files.c',
)

subdir('bands')
subdir('findings')
subdir('owners')
subdir('trees')
