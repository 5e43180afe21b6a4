core_sources += files(
  'changes.c',
  'frames.c',
  'heaptrack-profile.c',
  'reading.c',
  'replay.c',
  'rust-name.c',
  'sampler.c',
  'stack-keys.c',
  'stack-table.c',
  'stack-walk.c',
)
