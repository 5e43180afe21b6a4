reader_sources += files(
  'import.c',
  'input.c',
  'line.c',
  'raw.c',
  'report.c',
  'rewriter.c',
  'spool.c',
)
