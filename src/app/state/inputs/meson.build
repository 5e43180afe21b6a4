state_sources += files(
  'input.c',
  'inputs.c',
  'load-and-follow.c',
  'loader-task.c',
  'other-profiles.c',
)
