reader_sources += files(
  'import.c',
  'input.c',
  'line.c',
  'raw.c',
  'raw-header.c',
  'raw-line.c',
  'report.c',
  'report-line.c',
  'report-preamble.c',
  'rewriter.c',
  'spool.c',
  'transcript.c',
)
