core_sources += files(
  'change-sums.c',
  'frames.c',
  'heaptrack-profile.c',
  'heaptrack.c',
  'replay.c',
  'rust-name.c',
  'sampler.c',
  'stack-keys.c',
  'stack-table.c',
  'stack-walk.c',
)
