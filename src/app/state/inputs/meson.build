state_sources += files(
  'input.c',
  'inputs.c',
  'loader-task.c',
  'loader.c',
  'other-profiles.c',
)
