state_sources += files(
  'recent-commands.c',
  'record-form.c',
  'recorder-thread.c',
  'recording-control.c',
)
