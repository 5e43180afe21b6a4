core_sources += files(
  'being-recorded.c',
  'damage.c',
  'profile-file.c',
  'profile.c',
  'provisional-trees.c',
  'warnings.c',
)

subdir('heaptrack')
subdir('massif')
subdir('open')
subdir('text')
subdir('unpack')
