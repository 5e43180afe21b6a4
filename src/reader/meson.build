core_sources += files(
  'damage.c',
  'merge.c',
  'profile.c',
  'progress.c',
  'warnings.c',
)

subdir('massif')
subdir('open')
subdir('text')
subdir('unpack')
