core_sources += files(
  'damage.c',
  'profile-file.c',
  'profile.c',
  'provisional-trees.c',
  'recording-lock.c',
  'warnings.c',
)

subdir('heaptrack')
subdir('massif')
subdir('open')
subdir('text')
subdir('unpack')
