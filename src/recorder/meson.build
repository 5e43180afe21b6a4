core_sources += files(
  'journal.c',
  'output-name.c',
  'process.c',
  'recorder.c',
  'request.c',
  'valgrind-options.c',
  'valgrind.c',
  'vgdb.c',
  'massif-watch.c',
  'work-folder.c',
)
