core_sources += files(
  'journal.c',
  'process.c',
  'recorder.c',
  'request.c',
  'valgrind.c',
  'watch.c',
  'work-folder.c',
)
