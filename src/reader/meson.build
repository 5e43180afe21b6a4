core_sources += files(
  'damage.c',
  'profile-file.c',
  'profile.c',
  'recording-lock.c',
  'thinning.c',
  'warnings.c',
)

subdir('heaptrack')
subdir('massif')
subdir('open')
subdir('text')
subdir('unpack')
