state_sources += files(
  'input.c',
  'inputs.c',
  'loader.c',
  'other-profiles.c',
  'recordings.c',
)
