core_sources += files(
  'frames.c',
  'heaptrack-profile.c',
  'line-parser.c',
  'read-threads.c',
  'rust-name.c',
  'sampler.c',
  'stack-keys.c',
  'stack-table.c',
  'stack-walk.c',
  'weight-changes.c',
)
